# The main project includes this too, so that the linter sees these sources.

add_library(scene_objects OBJECT EXCLUDE_FROM_ALL)
shmup_add_folder(scene_objects ${CMAKE_CURRENT_LIST_DIR}/scenes)
shmup_set_warnings(scene_objects)
target_link_libraries(scene_objects PUBLIC libshmup::core)

add_executable(scenes EXCLUDE_FROM_ALL)
target_link_libraries(scenes PRIVATE scene_objects)

# The same objects, with the linker taking std_sine.cpp's definition in place of the library's.
add_executable(scenes_with_std_sin EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/std_sine.cpp)
target_link_libraries(scenes_with_std_sin PRIVATE scene_objects)
target_link_options(scenes_with_std_sin PRIVATE LINKER:--allow-multiple-definition)

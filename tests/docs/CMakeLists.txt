if(NOT TARGET libshmup::app)
    return()
endif()

# Each C++ block of the manual becomes the body of a function that is compiled and never linked.
# Those of the README and the tutorial are whole programs, which tests/package and tests/examples build.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
list(FILTER pages EXCLUDE REGEX "/tutorial\\.md$")
set(blocks ${CMAKE_CURRENT_BINARY_DIR}/blocks.cpp)
add_custom_command(OUTPUT ${blocks} DEPENDS ${pages} extract_blocks.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -DOUTPUT=${blocks} -P ${CMAKE_CURRENT_SOURCE_DIR}/extract_blocks.cmake)
add_library(shmup_doc_blocks OBJECT ${blocks})
target_include_directories(shmup_doc_blocks PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(shmup_doc_blocks PRIVATE libshmup::shmup)
set_target_properties(shmup_doc_blocks PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
if(NOT MSVC)
    target_compile_options(shmup_doc_blocks PRIVATE -O0)
endif()

shmup_add_tests(SOURCES cookbook.cpp cookbook_test.cpp manual_test.cpp LIBRARIES libshmup::formats)
add_dependencies(test-docs shmup_doc_blocks)

add_executable(shmup_cookbook_pictures cookbook.cpp cookbook_pictures.cpp)
shmup_set_warnings(shmup_cookbook_pictures)
set_target_properties(shmup_cookbook_pictures PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(shmup_cookbook_pictures PRIVATE libshmup::shmup)
target_compile_definitions(shmup_cookbook_pictures PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_custom_target(cookbook-pictures COMMAND xvfb-run -a $<TARGET_FILE:shmup_cookbook_pictures> VERBATIM)

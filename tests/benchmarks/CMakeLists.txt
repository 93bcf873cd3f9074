find_package(benchmark REQUIRED)
find_package(box2d REQUIRED)
find_package(hwy REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
find_library(BULLETML_LIBRARY bulletml REQUIRED)

add_executable(shmup-bench)
shmup_add_folder(shmup-bench ${CMAKE_CURRENT_SOURCE_DIR})
shmup_compile_separately(move_only.cpp libbulletml.cpp peer_bullets.cpp)
shmup_set_warnings(shmup-bench)
target_include_directories(shmup-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(shmup-bench PRIVATE libshmup::shmup benchmark::benchmark hwy::hwy box2d::box2d
                      ${CHIPMUNK_LIBRARY} ${BULLETML_LIBRARY})
target_compile_definitions(shmup-bench PRIVATE BENCH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

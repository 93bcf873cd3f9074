cmake_minimum_required(VERSION 3.25)
project(libshmup_examples CXX)
find_package(libshmup REQUIRED)

foreach(example first_game first_platformer first_tanks tutorial arena run_and_gun spell_cards)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE libshmup::shmup)
endforeach()
target_compile_definitions(spell_cards PRIVATE EXAMPLES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)
add_executable(own_engine own_engine.cpp)
target_link_libraries(own_engine PRIVATE libshmup::core glfw OpenGL::GL)

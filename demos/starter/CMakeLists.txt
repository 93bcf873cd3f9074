cmake_minimum_required(VERSION 3.25)
project(rockfall CXX)
find_package(libshmup REQUIRED)

# The rules need no window, so a test can play them.
add_library(rules STATIC src/game.cpp)
target_include_directories(rules PUBLIC src)
target_link_libraries(rules PUBLIC libshmup::formats)

# With WIN32, Windows opens no console beside the game.
add_executable(rockfall WIN32 src/main.cpp src/screens.cpp src/view.cpp)
target_link_libraries(rockfall PRIVATE rules libshmup::app)
shmup_ship_game(rockfall ASSETS assets WEB_TITLE Rockfall)

if(NOT CMAKE_CROSSCOMPILING)
    enable_testing()
    add_executable(game_test tests/game_test.cpp)
    target_link_libraries(game_test PRIVATE rules)
    add_test(NAME game COMMAND game_test ${PROJECT_SOURCE_DIR}/assets)
endif()

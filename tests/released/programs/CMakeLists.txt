# Builds a release's demos/ and cmake/ folders, which ../run puts beside a copy of this file, on an installed library.
cmake_minimum_required(VERSION 3.25)
project(released_programs CXX)

find_package(libshmup REQUIRED)
include(cmake/ShmupTargets.cmake)
add_subdirectory(demos)
add_subdirectory(demos/examples)

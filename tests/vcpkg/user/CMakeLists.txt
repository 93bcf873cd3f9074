# Links what the find modules give, and prints which build of each library it got.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES C)

set(CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/../../../cmake/package)
# Twice, since a project may find libshmup twice.
foreach(package OpenALSoft SndFile Unibreak ENet Sodium OpenALSoft SndFile Unibreak ENet Sodium)
    find_package(${package} REQUIRED)
endforeach()
if(NOT CMAKE_FIND_FRAMEWORK STREQUAL "FIRST")
    message(FATAL_ERROR "The project's own CMAKE_FIND_FRAMEWORK was changed")
endif()

add_executable(user main.c)
target_link_libraries(user PRIVATE OpenAL::OpenAL SndFile::sndfile Unibreak::unibreak ENet::enet Sodium::sodium)

# Gives Unibreak::unibreak, from libunibreak's files, since most builds of it have no CMake package.

include(${CMAKE_CURRENT_LIST_DIR}/ShmupImportLibrary.cmake)
_shmup_import_library(Unibreak Unibreak::unibreak HEADER linebreak.h NAMES unibreak libunibreak
                     ADVICE "On Debian it is libunibreak-dev.")

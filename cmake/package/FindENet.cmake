# Gives ENet::enet, from ENet's files, since most builds of it have no CMake package.

include(${CMAKE_CURRENT_LIST_DIR}/ShmupImportLibrary.cmake)
_shmup_import_library(ENet ENet::enet HEADER enet/enet.h NAMES enet enet64
                     ADVICE "Only libshmup::net and the games need it. On Debian it is libenet-dev.")
if(ENet_FOUND AND WIN32)
    set_property(TARGET ENet::enet APPEND PROPERTY INTERFACE_LINK_LIBRARIES ws2_32 winmm)
endif()

# Gives ENet::enet, from ENet's files, since most builds of it have no CMake package.

include(FindPackageHandleStandardArgs)
find_path(ENet_INCLUDE_DIR enet/enet.h)
find_library(ENet_LIBRARY NAMES enet enet64)
mark_as_advanced(ENet_INCLUDE_DIR ENet_LIBRARY)
find_package_handle_standard_args(ENet REQUIRED_VARS ENet_LIBRARY ENet_INCLUDE_DIR
    REASON_FAILURE_MESSAGE "Only libshmup::net and the games need it. On Debian it is libenet-dev.")

if(ENet_FOUND AND NOT TARGET ENet::enet)
    add_library(ENet::enet UNKNOWN IMPORTED)
    set_target_properties(ENet::enet PROPERTIES IMPORTED_LOCATION ${ENet_LIBRARY}
                          INTERFACE_INCLUDE_DIRECTORIES ${ENet_INCLUDE_DIR})
    if(WIN32)
        set_target_properties(ENet::enet PROPERTIES INTERFACE_LINK_LIBRARIES "ws2_32;winmm")
    endif()
endif()

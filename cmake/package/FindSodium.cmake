# Gives Sodium::sodium, from libsodium's files, since it has no CMake package.

include(${CMAKE_CURRENT_LIST_DIR}/ShmupImportLibrary.cmake)
_shmup_import_library(Sodium Sodium::sodium HEADER sodium.h NAMES sodium libsodium
                     ADVICE "Only libshmup::net and the games need it. On Debian it is libsodium-dev.")
if(Sodium_FOUND AND WIN32)
    # Without this the header asks for a DLL. With it, calls link to either kind of library.
    set_property(TARGET Sodium::sodium APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS SODIUM_STATIC)
elseif(Sodium_FOUND)
    # A static libsodium does not bring its own.
    find_package(Threads QUIET)
    set_property(TARGET Sodium::sodium APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${CMAKE_THREAD_LIBS_INIT})
endif()

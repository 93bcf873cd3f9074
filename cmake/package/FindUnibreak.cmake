# Gives Unibreak::unibreak, from libunibreak's files, since most builds of it have no CMake package.

include(FindPackageHandleStandardArgs)
find_path(Unibreak_INCLUDE_DIR linebreak.h)
find_library(Unibreak_LIBRARY NAMES unibreak libunibreak)
mark_as_advanced(Unibreak_INCLUDE_DIR Unibreak_LIBRARY)
find_package_handle_standard_args(Unibreak REQUIRED_VARS Unibreak_LIBRARY Unibreak_INCLUDE_DIR)

if(Unibreak_FOUND AND NOT TARGET Unibreak::unibreak)
    add_library(Unibreak::unibreak UNKNOWN IMPORTED)
    set_target_properties(Unibreak::unibreak PROPERTIES IMPORTED_LOCATION ${Unibreak_LIBRARY}
                          INTERFACE_INCLUDE_DIRECTORIES ${Unibreak_INCLUDE_DIR})
endif()

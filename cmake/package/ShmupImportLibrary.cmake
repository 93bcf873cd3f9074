# What the find modules beside this file share.

include(FindPackageHandleStandardArgs)

# Finds a C library by its header and file names, sets PACKAGE_FOUND, and makes the imported target.
# vcpkg has each library twice, in lib and debug/lib, and a plain find_library may give either to every
# configuration. Visual Studio cannot link the two kinds into one program.
function(_shmup_import_library package target)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "HEADER;ADVICE" "NAMES")
    find_path(${package}_INCLUDE_DIR ${arg_HEADER})
    get_filename_component(prefix "${${package}_INCLUDE_DIR}" DIRECTORY)
    if(${package}_INCLUDE_DIR AND IS_DIRECTORY "${prefix}/debug/lib")
        set(only_there NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
        find_library(${package}_LIBRARY NAMES ${arg_NAMES} PATHS "${prefix}/lib" ${only_there})
        find_library(${package}_LIBRARY_DEBUG NAMES ${arg_NAMES} PATHS "${prefix}/debug/lib" ${only_there})
    endif()
    find_library(${package}_LIBRARY NAMES ${arg_NAMES})
    mark_as_advanced(${package}_INCLUDE_DIR ${package}_LIBRARY ${package}_LIBRARY_DEBUG)
    find_package_handle_standard_args(${package} REQUIRED_VARS ${package}_LIBRARY ${package}_INCLUDE_DIR
                                      REASON_FAILURE_MESSAGE "${arg_ADVICE}")
    set(${package}_FOUND ${${package}_FOUND} PARENT_SCOPE)
    if(NOT ${package}_FOUND OR TARGET ${target})
        return()
    endif()

    add_library(${target} UNKNOWN IMPORTED)
    set_target_properties(${target} PROPERTIES IMPORTED_LOCATION "${${package}_LIBRARY}"
                          INTERFACE_INCLUDE_DIRECTORIES "${${package}_INCLUDE_DIR}")
    if(${package}_LIBRARY_DEBUG)
        set_target_properties(${target} PROPERTIES IMPORTED_CONFIGURATIONS "RELEASE;DEBUG"
                              IMPORTED_LOCATION_RELEASE "${${package}_LIBRARY}"
                              IMPORTED_LOCATION_DEBUG "${${package}_LIBRARY_DEBUG}")
    endif()
endfunction()

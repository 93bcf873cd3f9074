# Gives SndFile::sndfile: from libsndfile's own package where it has one (vcpkg), else from its files.

find_package(SndFile CONFIG QUIET)
include(FindPackageHandleStandardArgs)
if(TARGET SndFile::sndfile)
    set(SndFile_FOUND TRUE)
    return()
endif()

find_path(SndFile_INCLUDE_DIR sndfile.h)
find_library(SndFile_LIBRARY NAMES sndfile libsndfile-1)
mark_as_advanced(SndFile_INCLUDE_DIR SndFile_LIBRARY)
find_package_handle_standard_args(SndFile REQUIRED_VARS SndFile_LIBRARY SndFile_INCLUDE_DIR)

if(SndFile_FOUND)
    add_library(SndFile::sndfile UNKNOWN IMPORTED)
    set_target_properties(SndFile::sndfile PROPERTIES IMPORTED_LOCATION ${SndFile_LIBRARY}
                          INTERFACE_INCLUDE_DIRECTORIES ${SndFile_INCLUDE_DIR})
endif()

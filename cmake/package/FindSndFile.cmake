# Gives SndFile::sndfile: from libsndfile's own package where it has one (vcpkg), else from its files.
# Only the package names the codecs that a static build needs.

find_package(SndFile CONFIG QUIET)
if(TARGET SndFile::sndfile)
    set(SndFile_FOUND TRUE)
    return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/ShmupImportLibrary.cmake)
_shmup_import_library(SndFile SndFile::sndfile HEADER sndfile.h NAMES sndfile libsndfile-1
                     ADVICE "On Debian it is libsndfile1-dev.")

# Gives OpenAL::OpenAL: from OpenAL Soft's own package where it has one (vcpkg, Homebrew), else from its files.
# Only the package names the libraries and frameworks that a static build needs.

# A function, to keep these settings, and the variables that the package sets, from the caller.
function(_shmup_find_openal_soft)
    # Apple's own OpenAL framework lacks OpenAL Soft's extensions.
    set(CMAKE_FIND_FRAMEWORK NEVER)
    # The package of OpenAL Soft 1.23 asks for a version of CMake that CMake 4 refuses.
    set(CMAKE_POLICY_VERSION_MINIMUM 3.10)
    # Homebrew keeps it out of the usual folders.
    find_package(OpenAL CONFIG QUIET PATHS /opt/homebrew/opt/openal-soft /usr/local/opt/openal-soft)
    if(NOT TARGET OpenAL::OpenAL)
        find_package(OpenAL MODULE QUIET)
    endif()
endfunction()

if(NOT TARGET OpenAL::OpenAL)
    _shmup_find_openal_soft()
endif()

set(OpenALSoft_TARGET "")
if(TARGET OpenAL::OpenAL)
    set(OpenALSoft_TARGET OpenAL::OpenAL)
endif()
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(OpenALSoft REQUIRED_VARS OpenALSoft_TARGET
    REASON_FAILURE_MESSAGE "On Debian it is libopenal-dev, and in vcpkg and Homebrew openal-soft.")

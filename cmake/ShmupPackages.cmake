# `cpack` in the build folder makes two archives that work wherever they are unpacked: the games, and the library.

# The library takes along the notices of what is compiled into it, which its users' machines may not have.
block()
    include(${PROJECT_SOURCE_DIR}/cmake/package/ShmupShipNotices.cmake)
    set(prefixes ${CMAKE_PREFIX_PATH} ${CMAKE_FIND_ROOT_PATH})
    set(notices ${PROJECT_BINARY_DIR}/notices)
    file(REMOVE_RECURSE ${notices})
    _shmup_write_named_notices(${notices}
        "${_shmup_compiled_into_core};${_shmup_compiled_into_formats};${_shmup_compiled_into_app}" lacking)
    install(DIRECTORY ${notices} DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/libshmup COMPONENT library)
endblock()

if(SHMUP_BUILD_DEMOS)
    get_property(demos GLOBAL PROPERTY shmup_installed_demos)
    foreach(demo IN LISTS demos)
        get_target_property(settings ${demo} _SHMUP_SHIP_SETTINGS)
        install(CODE "execute_process(COMMAND \"${CMAKE_COMMAND}\" \"-DSETTINGS=${settings}\" -DSTEP=add
                          \"-DINTO=\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\"
                          -P \"${PROJECT_SOURCE_DIR}/cmake/package/ShmupShipRun.cmake\" COMMAND_ERROR_IS_FATAL ANY)"
                COMPONENT notes EXCLUDE_FROM_ALL)
    endforeach()
    install(FILES ${PROJECT_SOURCE_DIR}/cmake/games_readme.txt DESTINATION . RENAME README.txt COMPONENT notes
            EXCLUDE_FROM_ALL)
    install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION . COMPONENT notes EXCLUDE_FROM_ALL)
endif()

if(WIN32)
    set(CPACK_GENERATOR ZIP)
else()
    set(CPACK_GENERATOR TGZ)
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git" "^${PROJECT_BINARY_DIR}/")
if(SHMUP_BUILD_DEMOS)
    # `notes` ships each game whole. The component `games` would add the programs again, which CMake 4 refuses.
    set(CPACK_COMPONENTS_ALL library notes)
endif()
include(CPack)

if(SHMUP_BUILD_DEMOS)
    # The notes, shared libraries and licences are for the archive alone: an ordinary install must not have them.
    cpack_add_component(notes GROUP games)
endif()

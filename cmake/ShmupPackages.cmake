# `cpack` in the build folder makes two archives that work wherever they are unpacked: the games, and the library.

if(SHMUP_BUILD_DEMOS)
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
include(CPack)

if(SHMUP_BUILD_DEMOS)
    # The notes lie at the top of the archive, where an ordinary install must not put them.
    cpack_add_component(games GROUP games)
    cpack_add_component(notes GROUP games)
endif()

# _shmup_web_site(TARGET SITE_FOLDER [TITLE text] [PAGE file] [PAGE_FILES path...] [ASSETS from to [from to]...])
#
# Adds the target TARGET-site, which fills SITE_FOLDER with a static site that runs the program. Each `from` is a
# file or a folder, which the program finds at `to`, a path from its `program_folder()`. PAGE stands in for
# web/index.html, and PAGE_FILES are copied beside it.
function(_shmup_web_site target site_folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "TITLE;PAGE" "PAGE_FILES;ASSETS")
    set(web_folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/web)
    set(work_folder ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}-site.dir)
    set(source_folder ${CMAKE_CURRENT_SOURCE_DIR})
    if(NOT DEFINED arg_TITLE)
        set(arg_TITLE ${target})
    endif()
    if(NOT arg_PAGE)
        set(arg_PAGE ${web_folder}/index.html)
    endif()

    # The settings go through a file, since a command line would not carry every title whole.
    set(settings "")
    foreach(name site_folder source_folder arg_TITLE arg_PAGE arg_PAGE_FILES arg_ASSETS)
        string(APPEND settings "set(${name} [=======[${${name}}]=======])\n")
    endforeach()
    file(WRITE ${work_folder}/settings.cmake "${settings}")
    add_custom_target(${target}-site VERBATIM COMMENT "Making the site of ${target}"
        COMMAND ${CMAKE_COMMAND} -Dscript=$<TARGET_FILE:${target}> -Dwork_folder=${work_folder}
                -P ${web_folder}/make_site.cmake)
    add_dependencies(${target}-site ${target})
endfunction()

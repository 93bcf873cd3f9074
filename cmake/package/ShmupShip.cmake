# shmup_ship_game(TARGET [ASSETS folder] [ASSETS_DESTINATION path] [FILES file...] [NOTICES name[=file]...]
#                 [WEB_TITLE text] [WEB_PAGE file])
#
# Adds the target TARGET-ship, which makes a folder and an archive for players: see docs/shipping.md. This file
# prepares the program, and writes down the settings that ShmupShipRun.cmake reads at build time.

include_guard(GLOBAL)
cmake_policy(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/ShmupShipArguments.cmake")

function(shmup_ship_game target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "ASSETS;ASSETS_DESTINATION;WEB_TITLE;WEB_PAGE" "FILES;NOTICES")
    _shmup_ship_check_call()
    _shmup_ship_resolve_paths()

    # Assets that lie above the program's folder put the program in bin/.
    set(program_folder .)
    set(rpath "$ORIGIN/lib")
    if(arg_ASSETS_DESTINATION MATCHES "^\\.\\./")
        set(program_folder bin)
        set(rpath "$ORIGIN/../lib")
    endif()

    set(work "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}-ship.dir")
    set(settings "${work}/settings-$<CONFIG>.cmake")
    set(run "${CMAKE_COMMAND}" "-DSETTINGS=${settings}")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ShmupShipRun.cmake")
    set_target_properties(${target} PROPERTIES _SHMUP_SHIP_SETTINGS "${settings}")

    if(EMSCRIPTEN)
        set(platform web)
    elseif(WIN32)
        set(platform windows)
        _shmup_ship_prepare_for_windows()
    elseif(APPLE)
        set(platform macos)
        target_link_options(${target} PRIVATE LINKER:-headerpad_max_install_names)
    else()
        string(TOLOWER "${CMAKE_SYSTEM_NAME}" platform)
        # An RPATH also finds the libraries that other libraries need, which the linker's usual RUNPATH does not.
        # The flags are in a file, since CMake's versions and generators escape a dollar sign differently.
        file(CONFIGURE OUTPUT "${work}/rpath.txt" CONTENT "-Wl,--disable-new-dtags -Wl,-rpath,@rpath@\n" @ONLY)
        target_link_options(${target} PRIVATE "@${work}/rpath.txt")
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${work}/rpath.txt")
    endif()
    set(folder "${PROJECT_BINARY_DIR}/shipped/${target}-${platform}")

    add_custom_target(${target}-ship COMMAND ${run} -DSTEP=ship -P "${script}" DEPENDS ${generated} VERBATIM
                      COMMENT "Shipping ${target}")
    add_dependencies(${target}-ship ${target})
    if(EMSCRIPTEN)
        _shmup_ship_add_site()
    elseif(arg_ASSETS OR files)
        if(arg_ASSETS)
            _shmup_ship_claim_assets_destination()
        endif()
        add_custom_target(${target}-assets COMMAND ${run} -DSTEP=assets -P "${script}" VERBATIM
                          DEPENDS ${generated} COMMENT "Updating the assets of ${target}")
        add_dependencies(${target} ${target}-assets)
    endif()

    _shmup_ship_write_settings()
    # Deferred, so that this call may come before target_link_libraries.
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _shmup_ship_list_linked_files [[${target}]])")
endfunction()

# The functions below read the variables of shmup_ship_game.

function(_shmup_ship_prepare_for_windows)
    set(manifest "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.manifest")
    if(MSVC)
        target_sources(${target} PRIVATE "${manifest}")
        # With no console, the linker would look for WinMain.
        target_link_options(${target} PRIVATE
                            "$<$<BOOL:$<TARGET_PROPERTY:${target},WIN32_EXECUTABLE>>:/ENTRY:mainCRTStartup>")
        return()
    endif()
    # MinGW links only one manifest, so the program's own is left alone.
    get_target_property(scripts ${target} SOURCES)
    list(FILTER scripts INCLUDE REGEX "\\.rc$")
    foreach(script IN LISTS scripts)
        cmake_path(ABSOLUTE_PATH script)
        if(EXISTS "${script}")
            file(STRINGS "${script}" own REGEX "RT_MANIFEST|\\.manifest")
            if(own)
                return()
            endif()
        endif()
    endforeach()
    # windres gets bare names, since it mistakes paths with spaces. 24 is the resource type of a manifest.
    configure_file("${manifest}" "${work}/utf8.manifest" COPYONLY)
    file(CONFIGURE OUTPUT "${work}/manifest.rc" CONTENT "1 24 \"utf8.manifest\"\n")
    add_custom_command(OUTPUT "${work}/manifest.obj" DEPENDS "${work}/utf8.manifest" WORKING_DIRECTORY "${work}"
                       COMMAND "${CMAKE_RC_COMPILER}" -O coff manifest.rc manifest.obj VERBATIM)
    target_sources(${target} PRIVATE "${work}/manifest.obj")
endfunction()

function(_shmup_ship_add_site)
    set(options PAGE_FILES ${files})
    if(DEFINED arg_WEB_TITLE)
        list(APPEND options TITLE "${arg_WEB_TITLE}")
    endif()
    if(arg_WEB_PAGE)
        list(APPEND options PAGE "${arg_WEB_PAGE}")
    endif()
    if(arg_ASSETS)
        list(APPEND options ASSETS "${arg_ASSETS}" "${arg_ASSETS_DESTINATION}")
    endif()
    _shmup_web_site(${target} "${folder}" ${options})
    add_custom_target(${target}-empty-site COMMAND "${CMAKE_COMMAND}" -E rm -rf "${folder}" VERBATIM
                      DEPENDS ${generated})
    add_dependencies(${target}-site ${target}-empty-site)
    add_dependencies(${target}-ship ${target}-site)
endfunction()

function(_shmup_ship_write_settings)
    set(program "$<TARGET_FILE:${target}>")
    set(configuration "$<CONFIG>")
    set(linked_files "$<TARGET_PROPERTY:${target},_SHMUP_LINKED_FILES>")
    set(assets "${arg_ASSETS}")
    set(assets_destination "${arg_ASSETS_DESTINATION}")
    cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST prefixes)
    list(PREPEND prefixes ${CMAKE_PREFIX_PATH} ${CMAKE_FIND_ROOT_PATH})
    set(components "")
    foreach(component core formats app)
        if(TARGET libshmup::${component})
            list(APPEND components ${component})
        endif()
    endforeach()
    set(built_dlls "")
    if(WIN32)
        set(built_dlls "$<TARGET_RUNTIME_DLLS:${target}>")
    endif()

    set(text "")
    foreach(variable target platform program configuration folder program_folder rpath assets assets_destination
            files notices prefixes components linked_files built_dlls MSVC EMSCRIPTEN_ROOT_PATH CMAKE_STRIP
            CMAKE_OBJDUMP CMAKE_LINKER CMAKE_CXX_COMPILER CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
        string(APPEND text "set(${variable} [==[${${variable}}]==])\n")
    endforeach()
    file(GENERATE OUTPUT "${settings}" CONTENT "${text}")
endfunction()

# Lists the ready-made library files that the target links, directly or not. Static ones leave no other trace.
# An imported target is seen only in the folder that found it, so libshmup calls this for its own targets too.
function(_shmup_ship_list_linked_files target)
    get_property(pending TARGET ${target} PROPERTY LINK_LIBRARIES)
    set(seen "")
    set(found "")
    while(NOT "${pending}" STREQUAL "")
        list(POP_FRONT pending item)
        string(REGEX REPLACE "^\\$<(LINK_ONLY|BUILD_INTERFACE):(.*)>$" "\\2" item "${item}")
        if(item IN_LIST seen)
            continue()
        endif()
        list(APPEND seen "${item}")
        if(TARGET "${item}")
            get_property(more TARGET ${item} PROPERTY INTERFACE_LINK_LIBRARIES)
            get_property(listed TARGET ${item} PROPERTY _SHMUP_LINKED_FILES)
            list(APPEND pending ${more} ${listed})
            get_target_property(imported ${item} IMPORTED)
            get_target_property(type ${item} TYPE)
            if(imported AND type MATCHES "^(STATIC|SHARED|UNKNOWN)_" AND NOT item MATCHES "^libshmup::")
                get_property(location TARGET ${item} PROPERTY LOCATION)
                list(APPEND found "${location}")
            endif()
        elseif(IS_ABSOLUTE "${item}")
            list(APPEND found "${item}")
        endif()
    endwhile()
    set_property(TARGET ${target} PROPERTY _SHMUP_LINKED_FILES "${found}")
endfunction()

# What a program that links libshmup::app needs under Emscripten.

shmup_compile_separately(src/app/web/uncaught_exception.cpp)
set_source_files_properties(src/app/web/uncaught_exception.cpp PROPERTIES COMPILE_OPTIONS -fexceptions)

target_link_options(shmup_app INTERFACE
    # Asyncify lets the game's loop wait for the browser. It slows each function that it thinks may be on the stack
    # then, which is any that calls through a pointer, so it is told to leave the simulation and the readers alone.
    -sASYNCIFY=1 -sASYNCIFY_IMPORTS=shmup_web_wait_for_frame -sASYNCIFY_STACK_SIZE=262144
    "-sASYNCIFY_REMOVE=shmup::detail::*"
    # The code is optimised as it is compiled. Doing so again makes the link several times longer, for little.
    -O1 -sBINARYEN_EXTRA_PASSES=--optimize-level=1
    -fexceptions -Wl,--undefined=shmup_web_print_exception -sEXIT_RUNTIME=1
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sFORCE_FILESYSTEM=1
    -sALLOW_MEMORY_GROWTH=1 -sINITIAL_MEMORY=64MB -sTOTAL_STACK=8MB)

foreach(script main_loop storage keyboard mouse gamepads full_screen window imports)
    set(file web/runtime/${script}.js)
    set(path $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cmake/package/${file}>)
    string(APPEND path $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/cmake/libshmup/${file}>)
    set(option --pre-js)
    if(script STREQUAL "imports")
        set(option --js-library)
    endif()
    target_link_options(shmup_app INTERFACE "${option}=${path}")
    set_property(TARGET shmup_app APPEND PROPERTY INTERFACE_LINK_DEPENDS ${path})
endforeach()

# Builds for the browser, with the Emscripten on the PATH.
find_program(SHMUP_EM_CONFIG em-config REQUIRED NO_CMAKE_FIND_ROOT_PATH)
execute_process(COMMAND ${SHMUP_EM_CONFIG} EMSCRIPTEN_ROOT OUTPUT_VARIABLE shmup_emscripten
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include(${shmup_emscripten}/cmake/Modules/Platform/Emscripten.cmake)
# Debian's Emscripten takes its modules from here, where only Debian's own Node.js looks unless it is told.
set(CMAKE_CXX_LINKER_LAUNCHER ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs)

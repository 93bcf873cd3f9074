# cmake -DPROGRAM_FOLDER=folder -DOUTPUT=file -P play_replays.cmake
#
# Plays the released replays, and checks how each ends. This needs only CMake, so it runs where the suite does not.
# OUTPUT gets the closing lines, whose hashes must be the same on every platform.
cmake_minimum_required(VERSION 3.25)

# The hash is left out, since it may differ between simulation versions.
function(result_in closing_line result)
    string(REGEX MATCH "^{\"ticks\":.*\"outcome\":\"[a-z]+\"" match "${closing_line}")
    set(${result} "${match}" PARENT_SCOPE)
endfunction()

set(folder "${CMAKE_CURRENT_LIST_DIR}/cf4b7c4")
file(WRITE "${OUTPUT}" "")
foreach(name shooter shooter_opening sidescroller sidescroller_opening tanks tanks_siege)
    string(REGEX MATCH "^[a-z]+" game ${name})
    execute_process(COMMAND "${PROGRAM_FOLDER}/shmup-${game}" --headless --replay "${folder}/${name}.replay"
                    OUTPUT_VARIABLE closing_line OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    file(READ "${folder}/${name}.json" released)
    result_in("${closing_line}" ours)
    result_in("${released}" expected)
    if(ours STREQUAL "" OR NOT ours STREQUAL expected)
        message(FATAL_ERROR "${name} ended on ${closing_line}, and was released with ${released}")
    endif()
    file(APPEND "${OUTPUT}" "${name} ${closing_line}\n")
endforeach()

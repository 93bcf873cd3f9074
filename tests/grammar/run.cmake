# Runs grammar_test.js with the npm packages in MODULES, or says why it cannot.
find_program(node NAMES node nodejs)
if(NOT node OR NOT EXISTS ${MODULES}/vscode-textmate)
    message(WARNING "SKIPPED: the grammar is not tested without Node.js and ${MODULES}. `./run tests` installs them.")
    return()
endif()
set(ENV{NODE_PATH} ${MODULES})
execute_process(COMMAND ${node} ${CMAKE_CURRENT_LIST_DIR}/grammar_test.js COMMAND_ERROR_IS_FATAL ANY)

# `./run tests` installs the npm packages there. The test looks for them, and for Node.js, when it runs.
set(modules ${PROJECT_SOURCE_DIR}/build/node/node_modules)
if(NOT EXISTS ${modules}/vscode-textmate)
    message(NOTICE "The test grammar.TextMate will be skipped until `./run tests` has installed its npm packages.")
endif()
add_test(NAME grammar.TextMate COMMAND ${CMAKE_COMMAND} -DMODULES=${modules} -P ${CMAKE_CURRENT_SOURCE_DIR}/run.cmake)
set_tests_properties(grammar.TextMate PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: the grammar" TIMEOUT 600)

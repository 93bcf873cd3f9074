foreach(check FindModules Manifest)
    add_test(NAME vcpkg.${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${check})
    set_tests_properties(vcpkg.${check} PROPERTIES TIMEOUT 600
                         ENVIRONMENT "CMAKE=${CMAKE_COMMAND};CC=${CMAKE_C_COMPILER}")
endforeach()

# examples/ and starter/ are projects of their own, on the installed library.
foreach(demo common shooter sidescroller tanks lab)
    add_subdirectory(${demo})
endforeach()
if(EMSCRIPTEN)
    add_subdirectory(site)
endif()

# examples/ is a project of its own, on the installed library.
foreach(demo common shooter sidescroller tanks lab)
    add_subdirectory(${demo})
endforeach()

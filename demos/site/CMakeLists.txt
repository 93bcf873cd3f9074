# The target `site` makes the folder of that name: this front page, and a folder for each game and the lab.
set(site ${PROJECT_BINARY_DIR}/site)
set(programs shooter sidescroller tanks lab)
list(TRANSFORM programs REPLACE ".+" "${PROJECT_SOURCE_DIR}/docs/images/\\0.png" OUTPUT_VARIABLE pictures)
add_custom_target(site ALL VERBATIM
    COMMAND ${CMAKE_COMMAND} -E make_directory ${site}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${CMAKE_CURRENT_SOURCE_DIR}/index.html ${pictures} ${site})
foreach(program IN LISTS programs)
    add_dependencies(site shmup-${program}-ship)
endforeach()

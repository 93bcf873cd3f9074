file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
# All but the command line, the reports, and what needs a window or sound, so that tests can link it.
set(rules ${sources})
list(FILTER rules EXCLUDE REGEX "^(main|check|view|view_screen|.*_reports?)\\.cpp$")
list(REMOVE_ITEM sources ${rules})

if(EMSCRIPTEN)
    # In a browser the lab is only the playground.
    set(manual ${PROJECT_SOURCE_DIR}/docs/cookbook.md)
    set(cookbook ${CMAKE_CURRENT_BINARY_DIR}/cookbook.json)
    add_custom_command(OUTPUT ${cookbook} DEPENDS ${manual} web/cookbook.cmake VERBATIM
        COMMAND ${CMAKE_COMMAND} -DPAGE=${manual} -DOUTPUT=${cookbook} -P ${CMAKE_CURRENT_SOURCE_DIR}/web/cookbook.cmake)
    file(GLOB page_files CONFIGURE_DEPENDS web/*.js web/*.css)
    list(FILTER rules EXCLUDE REGEX "^(dodge_replay|file_kind|level_file)\\.cpp$")
    shmup_add_demo(lab SOURCES web/main.cpp view_screen.cpp RULES ${rules}
                   WEB_PAGE web/index.html FILES ${page_files} ${cookbook})
    target_link_options(shmup-lab PRIVATE --bind)
    return()
endif()

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
shmup_add_demo(lab SOURCES ${sources} RULES ${rules} LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)
target_include_directories(shmup_lab_rules SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR})
if(NOT MSVC)
    # These run once, and take several times longer to compile when optimised.
    set_source_files_properties(main.cpp level_report.cpp PROPERTIES COMPILE_OPTIONS -O0)
    # Its loops over whole grids are many times slower without vector instructions.
    set_source_files_properties(route_map.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math")
    set_source_files_properties(main.cpp level_report.cpp route_map.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endif()
if(SHMUP_INSTALL)
    install(DIRECTORY vscode DESTINATION ${CMAKE_INSTALL_DATADIR}/libshmup COMPONENT library)
endif()

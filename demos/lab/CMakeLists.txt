# All but the command line, the reports, and what needs a window or sound, so that tests can link it.
file(GLOB rules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER rules EXCLUDE REGEX "^(main|check|view|view_screen|.*_reports?)\\.cpp$")

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
shmup_add_demo(lab RULES ${rules} LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)
target_include_directories(shmup_lab_rules SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR})
if(NOT MSVC)
    # These run once, and take several times longer to compile when optimised.
    set_source_files_properties(main.cpp level_report.cpp PROPERTIES COMPILE_OPTIONS -O0)
    # Its loops over whole grids are many times slower without vector instructions.
    set_source_files_properties(route_map.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math")
endif()
if(SHMUP_INSTALL)
    install(DIRECTORY vscode DESTINATION ${CMAKE_INSTALL_DATADIR}/libshmup COMPONENT library)
endif()

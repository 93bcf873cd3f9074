# Gives shmup_glad: glad's header, for the types and constants of OpenGL 3.3. Nothing of glad is linked.
# It comes from a package of glad 1, as vcpkg has, or else from the generator of either version.

add_library(shmup_glad INTERFACE)
find_package(glad CONFIG QUIET)
if(glad_FOUND AND TARGET glad::glad)
    target_include_directories(shmup_glad SYSTEM INTERFACE
                               $<TARGET_PROPERTY:glad::glad,INTERFACE_INCLUDE_DIRECTORIES>)
    target_compile_definitions(shmup_glad INTERFACE SHMUP_GLAD_1)
    return()
endif()

find_program(GLAD_EXECUTABLE glad REQUIRED)
set(glad_folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
set(glad_header ${glad_folder}/include/glad/gl.h)
set(glad_arguments --api gl:core=3.3 c)
execute_process(COMMAND ${GLAD_EXECUTABLE} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
if(glad_help MATCHES "--generator")
    set(glad_header ${glad_folder}/include/glad/glad.h)
    set(glad_arguments --api gl=3.3 --profile core --generator c)
    target_compile_definitions(shmup_glad INTERFACE SHMUP_GLAD_1)
endif()
add_custom_command(OUTPUT ${glad_header} COMMENT "Generating the OpenGL header" VERBATIM
    COMMAND ${GLAD_EXECUTABLE} --quiet --reproducible --extensions= --out-path ${glad_folder} ${glad_arguments})
target_include_directories(shmup_glad SYSTEM INTERFACE ${glad_folder}/include)
add_custom_target(shmup_glad_header DEPENDS ${glad_header})
add_dependencies(shmup_glad shmup_glad_header)

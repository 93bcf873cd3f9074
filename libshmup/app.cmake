# Apple's own OpenAL framework lacks OpenAL Soft's extensions.
set(CMAKE_FIND_FRAMEWORK LAST)
find_package(glfw3 3.3 REQUIRED)
find_package(OpenAL REQUIRED)
find_package(SndFile REQUIRED)
find_package(Threads REQUIRED)
find_package(Unibreak REQUIRED)
find_path(STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb REQUIRED)
find_program(GLAD_EXECUTABLE glad REQUIRED)

# With --mx the functions live in a struct of ours, so a user's own glad keeps its global pointers.
set(glad_folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
    COMMAND ${GLAD_EXECUTABLE} --quiet --reproducible --api gl:core=3.3 --extensions=
            --out-path ${glad_folder} c --mx
    COMMENT "Generating the OpenGL loader" VERBATIM)
add_custom_target(shmup_glad DEPENDS ${glad_folder}/src/gl.c)

shmup_add_library(app app)
shmup_compile_separately(src/app/text/truetype.cpp)
add_dependencies(shmup_app shmup_glad)
target_sources(shmup_app PRIVATE ${glad_folder}/src/gl.c)
set_source_files_properties(${glad_folder}/src/gl.c PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS $<IF:$<C_COMPILER_ID:MSVC>,/W0,-w>)
target_include_directories(shmup_app SYSTEM PRIVATE ${glad_folder}/include ${STB_INCLUDE_DIR})
# The loader's two symbols get names of our own: a user's would otherwise link in their place.
target_compile_definitions(shmup_app PRIVATE GLFW_INCLUDE_NONE gladLoadGLContext=shmup_load_gl
                           gladLoadGLContextUserPtr=shmup_load_gl_with)
target_link_libraries(shmup_app PUBLIC shmup_formats PRIVATE glfw OpenAL::OpenAL SndFile::sndfile
                      Threads::Threads Unibreak::unibreak)

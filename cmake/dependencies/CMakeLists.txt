# Builds the library's dependencies for a platform that Debian has no packages for: one of toolchains/.
# What it installs is found by find_package, through the toolchain.cmake that is installed with it. Licence
# notices go where vcpkg puts them, in share/NAME/copyright. `build`, beside this file, runs it.
cmake_minimum_required(VERSION 3.25)
project(shmup_dependencies LANGUAGES C CXX)

set(SOURCES "" CACHE PATH "Where the packages' sources are kept")
cmake_path(GET CMAKE_TOOLCHAIN_FILE STEM platform)
file(READ ${CMAKE_TOOLCHAIN_FILE} toolchain)
configure_file(toolchain.cmake.in toolchain.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/toolchain.cmake DESTINATION .)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_MESSAGE NEVER)
add_compile_options(-w)
include(recipes.cmake)

# Each platform takes what it needs of these groups.
set(groups_aarch64 core)
set(groups_web core formats app)
set(groups_windows core formats app desktop net)
set(groups_libcxx standard_library)
set(groups ${groups_${platform}})

if("core" IN_LIST groups)
    host_headers(glm libglm-dev glm TARGET glm::glm)
    host_headers(tl-expected libexpected-dev tl TARGET tl::expected)
    host_headers(xxhash libxxhash-dev xxhash.h)
    host_headers(utfcpp libutfcpp-dev utf8cpp)
    host_headers(fast-float libfast-float-dev fast_float)
    own_build(highway HWY_ENABLE_CONTRIB=OFF HWY_ENABLE_EXAMPLES=OFF HWY_ENABLE_TESTS=OFF)
    set_target_properties(hwy_list_targets PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# These two pass the standard library's types, so they must be built with the same one.
if("formats" IN_LIST groups OR "standard_library" IN_LIST groups)
    own_build(pugixml)
    host_headers(tomlplusplus libtomlplusplus-dev toml++)
    file(CONFIGURE OUTPUT toml.cpp CONTENT "#define TOML_IMPLEMENTATION\n#include <toml++/toml.h>\n")
    file(COPY /usr/include/toml++ DESTINATION ${PROJECT_BINARY_DIR}/toml)
    add_library(tomlplusplus STATIC ${PROJECT_BINARY_DIR}/toml.cpp)
    target_include_directories(tomlplusplus PRIVATE ${PROJECT_BINARY_DIR}/toml)
    target_compile_definitions(tomlplusplus PUBLIC TOML_HEADER_ONLY=0)
    target_compile_options(tomlplusplus PRIVATE -fexceptions)
    install_package(tomlplusplus tomlplusplus::tomlplusplus tomlplusplus)
endif()

if("standard_library" IN_LIST groups)
    add_subdirectory(/usr/src/googletest googletest)
endif()

if("formats" IN_LIST groups)
    host_headers(stb libstb-dev stb)
    host_headers(nlohmann_json nlohmann-json3-dev nlohmann TARGET nlohmann_json::nlohmann_json)
    host_headers(CLI11 libcli11-dev CLI TARGET CLI11::CLI11)
    plain_build(zlib zlib z SOURCES *.c HEADERS zlib.h zconf.h DEFINE HAVE_UNISTD_H)
    plain_build(zstd libzstd zstd SOURCES lib/common/*.c lib/decompress/*.c
                HEADERS lib/zstd.h lib/zstd_errors.h DEFINE ZSTD_DISABLE_ASM TARGET zstd::libzstd_static)
endif()

if("app" IN_LIST groups)
    # Its decoders stand in for libsndfile.
    fetch_source(miniaudio miniaudio)
    install_headers(${SOURCES}/miniaudio/miniaudio.h)
    plain_build(libunibreak libunibreak unibreak HEADERS src/linebreak.h src/unibreakbase.h
                SOURCES src/unibreak*.c src/linebreak*.c src/eastasianwidthdef.c src/emojidef.c)
endif()

if("desktop" IN_LIST groups)
    own_build(glfw3 GLFW_BUILD_DOCS=OFF)
    # A DLL, as the LGPL asks.
    own_build(openal-soft ALSOFT_UTILS=OFF ALSOFT_EXAMPLES=OFF ALSOFT_EAX=OFF
              ALSOFT_BUILD_IMPORT_LIB=OFF ALSOFT_UPDATE_BUILD_VERSION=OFF ALSOFT_INSTALL_CONFIG=OFF
              ALSOFT_INSTALL_HRTF_DATA=OFF ALSOFT_INSTALL_AMBDEC_PRESETS=OFF ALSOFT_EMBED_HRTF_DATA=OFF)
endif()

if("net" IN_LIST groups)
    plain_build(enet enet enet SOURCES *.c INCLUDE include HEADERS include/enet)
    plain_build(libsodium libsodium sodium INCLUDE src/libsodium/include/sodium builds/msvc
                SOURCES src/libsodium/*/*.c src/libsodium/*/*/*.c src/libsodium/*/*/*/*.c
                HEADERS src/libsodium/include/sodium.h src/libsodium/include/sodium
                DEFINE SODIUM_STATIC CONFIGURED=1 NATIVE_LITTLE_ENDIAN)
    install(FILES ${SOURCES}/libsodium/builds/msvc/version.h DESTINATION include/sodium)
endif()

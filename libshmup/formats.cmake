find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(NLOHMANN_JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)

shmup_add_library(formats formats)
shmup_compile_separately(src/formats/image/stb.cpp src/formats/json/json_parser.cpp)
if(NOT LINUX)
    # They include the system's headers, such as windows.h.
    shmup_compile_separately(src/formats/file/program_folder.cpp src/formats/file/temporary_file.cpp)
endif()
# Those that are compiled separately, such as the decoders of pictures and JSON, stay fully optimised.
shmup_optimise_lightly(shmup_formats src/formats/*.cpp)
target_include_directories(shmup_formats SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${NLOHMANN_JSON_INCLUDE_DIR})
target_link_libraries(shmup_formats PUBLIC shmup_core
    PRIVATE pugixml::pugixml tomlplusplus::tomlplusplus ZLIB::ZLIB
            $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)

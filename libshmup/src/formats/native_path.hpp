#pragma once

#include <filesystem>

#include <shmup/formats/file.hpp>

namespace shmup::detail {

inline std::filesystem::path native_path(const FilePath& path) {
#ifdef _WIN32
    return std::u8string(path.text().begin(), path.text().end());
#else
    return path.text();
#endif
}

}  // namespace shmup::detail

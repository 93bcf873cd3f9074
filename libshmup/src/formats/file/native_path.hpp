#pragma once

#include <filesystem>

#include <shmup/formats/file.hpp>

#include "base/internal.hpp"

namespace shmup::detail {

inline std::filesystem::path native_path(const FilePath& path) {
#ifdef _WIN32
    // The conversion throws at bytes that are not UTF-8. No file's name has a '?', so opening fails instead.
    const std::string text = valid_utf8(path.text(), "?");
    return std::u8string(text.begin(), text.end());
#else
    return path.text();
#endif
}

}  // namespace shmup::detail

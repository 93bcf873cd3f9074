#pragma once

#include <filesystem>

#include <shmup/formats/file.hpp>

#include "formats/text.hpp"

namespace shmup::detail {

inline std::filesystem::path native_path(const FilePath& path) {
#ifdef _WIN32
    // The conversion throws at bytes that are not UTF-8. No file's name has a '?', so opening fails instead.
    std::u8string text;
    for (std::string_view rest = path.text(); !rest.empty();) {
        const std::size_t size = character_size(rest);
        text += size == 0 ? std::u8string(u8"?") : std::u8string(rest.begin(), rest.begin() + size);
        rest.remove_prefix(size == 0 ? 1 : size);
    }
    return text;
#else
    return path.text();
#endif
}

}  // namespace shmup::detail

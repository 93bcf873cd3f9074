#pragma once

#include <shmup/formats/file.hpp>

// The calls to a game's own `VirtualFileSystem`. Each takes a path that has one.

namespace shmup::detail {

/// It may give more than `limit` bytes.
Result<std::string> read_virtual_file(const FilePath& path, std::size_t limit);
Result<std::vector<std::string>> list_virtual_folder(const FilePath& folder);
bool virtual_file_exists(const FilePath& path);

/// Whether a name starts at a root or a drive, by the rules of any platform.
bool is_absolute_name(std::string_view name);

}  // namespace shmup::detail

#pragma once

#include <shmup/formats/file.hpp>

// The calls to a game's own `FileReader`. Each takes a path that has one.

namespace shmup::detail {

/// It may give more than `limit` bytes.
Result<std::string> read_from_reader(const FilePath& path, std::size_t limit);
Result<std::vector<std::string>> list_from_reader(const FilePath& folder);
bool exists_in_reader(const FilePath& path);

/// Whether a name starts at a root or a drive, by the rules of any platform.
bool is_absolute_name(std::string_view name);

}  // namespace shmup::detail

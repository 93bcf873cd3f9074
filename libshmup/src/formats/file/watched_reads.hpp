#pragma once

#include <shmup/formats/file.hpp>

namespace shmup::detail {

/// Tells each `HotReload` that is loading on this thread what an attempt to read a file gave.
void note_read(const FilePath& path, std::size_t limit, const Result<std::string>& bytes);

}  // namespace shmup::detail

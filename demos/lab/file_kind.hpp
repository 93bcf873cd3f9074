#pragma once

#include <string_view>

#include <shmup/formats/file.hpp>

namespace lab {

enum class FileKind { pattern, level, atlas, actor_table, picture, sound, tileset, object_template };

/// What `--as` calls the kinds.
inline constexpr std::string_view file_kind_words = "pattern, level, atlas, actors, picture or sound";

shmup::Result<FileKind> file_kind_named(std::string_view word);

/// Tells a file's kind by its extension and, where that leaves a doubt, by its contents.
shmup::Result<FileKind> kind_of_file(const shmup::FilePath& path);

}  // namespace lab

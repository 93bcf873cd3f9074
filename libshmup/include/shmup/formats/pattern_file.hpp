#pragma once

#include <shmup/formats/file.hpp>
#include <shmup/script/pattern_language.hpp>

namespace shmup {

/// Reads and compiles a file of either language: BulletML, or the pattern language.
Result<Script> load_pattern(const FilePath& path, const Vocabulary& vocabulary = {});

}  // namespace shmup

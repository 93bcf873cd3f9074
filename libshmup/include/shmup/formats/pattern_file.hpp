#pragma once

#include <string_view>

#include <shmup/formats/file.hpp>
#include <shmup/script/pattern_language.hpp>

namespace shmup {

/// Reads and compiles at most 1 MiB of either language. A file that is named `.xml` or starts with `<` is
/// BulletML, which needs no vocabulary; any other is in the pattern language, and its imports are read too.
Result<Script> load_pattern(const FilePath& path, const Vocabulary& vocabulary = {});
/// Compiles the same from bytes. `file` itself is not read: errors name it, its extension can choose
/// BulletML, and imports are read from its folder. With no `file`, an `import` is an error.
Result<Script> parse_pattern(std::string_view bytes, const Vocabulary& vocabulary = {},
                             const FilePath& file = {});

/// Compiles at most 1 MiB of BulletML (docs/formats/bulletml.md), in UTF-16 or any encoding that extends
/// ASCII. The script runs all its top actions, and its arguments are their `$1`, `$2` and so on.
/// `Script::find` gives one action by its label. `file` is what errors and faults call the text.
Result<Script> compile_bulletml(std::string_view text, std::string_view file = {});

}  // namespace shmup

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/base/function_ref.hpp>
#include <shmup/base/name.hpp>
#include <shmup/base/result.hpp>
#include <shmup/script/script.hpp>

namespace shmup {

/// A command that patterns call like a pattern, and that reaches the game as a `ScriptSignal`.
struct CommandSpec {
    std::string name{};
    int arguments = 0;
};

/// The commands, values and names that a game offers to patterns. A file may also declare commands and values
/// itself.
struct Vocabulary {
    std::vector<CommandSpec> commands{};
    std::vector<std::string> values{};  ///< The values that the game sets with `Scripts::set_value`.
    /// If these lists are given, a misspelt name after `fire` or `spawn` is a compile error.
    std::optional<std::vector<Name>> shots{};
    std::optional<std::vector<Name>> actors{};
};

/// Returns the bytes of a file that a pattern imports. `path` is the importing file's folder, followed by the
/// name in quotes with `/` between its folders.
using ImportReader = FunctionRef<Result<std::string>(const std::string& path)>;

/// Compiles at most 1 MiB of the pattern language (docs/formats/pattern.md). The script is the text's
/// top-level statements, or else its pattern `main`, or else its first; `Script::find` gives the others.
/// `file` is what errors and faults call the text. An `import` is an error.
Result<Script> compile_pattern(std::string_view text, const Vocabulary& vocabulary = {},
                               std::string_view file = {});
/// The same, for a text that may `import` the files that `read_import` gives.
Result<Script> compile_pattern_with_imports(std::string_view text, const Vocabulary& vocabulary,
                                            std::string_view file, ImportReader read_import);

}  // namespace shmup

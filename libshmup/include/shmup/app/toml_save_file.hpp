#pragma once

#include <string>
#include <string_view>
#include <type_traits>

#include <shmup/app/save_folder.hpp>
#include <shmup/base/function_ref.hpp>
#include <shmup/formats/toml.hpp>
#include <shmup/formats/toml_writer.hpp>

namespace shmup {

/// A TOML file of scores or settings in a save folder, which never loses what a player had. It begins with
/// `version = N`, and ends with an empty table `[end]`, so that a file that was cut short is noticed.
///
///     TomlSaveFile file(SaveFolder::open("my-game"), "scores.toml", 1);
///     int best = file.load([](const TomlTable& table) { return table.integer("best"); }).value_or(0);
///     file.save([&](TomlWriter& table) { table.integer("best", best); });
class TomlSaveFile {
public:
    /// `version` is that of the files which this program writes, from 1. It reads those and all earlier ones.
    TomlSaveFile(Result<SaveFolder> folder, std::string_view name, int version);

    /// Returns what `read` makes of the file's table, or a default value if there is no file yet. An error is
    /// written for the player, and says what was done: a damaged file is renamed by `SaveFolder::set_aside`,
    /// and one that is unreadable or of a later version stays where it is, and is not saved over.
    template <class Read>
    auto load(Read read) -> Result<std::invoke_result_t<Read, const TomlTable&>> {
        std::invoke_result_t<Read, const TomlTable&> value{};
        const Result<void> loaded = load_table([&](const TomlTable& table) { value = read(table); });
        if (!loaded) return failure(loaded.error());
        return value;
    }

    /// Replaces the file, atomically, with the keys that `write` sets. It fails until a `load` has shown that
    /// nothing would be lost.
    Result<void> save(FunctionRef<void(TomlWriter&)> write) const;

private:
    Result<void> load_table(FunctionRef<void(const TomlTable&)> read);

    Result<SaveFolder> folder_;
    std::string name_;
    int version_;
    Result<void> may_save_;  ///< An error says why saving would lose something.
};

}  // namespace shmup

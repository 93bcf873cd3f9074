#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <shmup/formats/file.hpp>
#include <shmup/script/pattern_language.hpp>
#include <shmup/world/catalogue.hpp>

namespace shmup {

struct ActorTableOptions {
    /// The names that the file may use for factions: the first means `Faction{0}`. Numbers always work too.
    std::vector<std::string> factions{};
    /// The names that the table's pattern files may use. The table's own shots and actors are added to them.
    Vocabulary vocabulary{};
};

/// Reads actor types and shots from TOML (docs/formats/actors.md).
Result<Catalogue> load_actor_table(const FilePath& path, const ActorTableOptions& options = {});
/// Reads the same from text. Errors name `file`, and pattern files are looked for in its folder.
Result<Catalogue> parse_actor_table(std::string_view text, const ActorTableOptions& options = {},
                                    const FilePath& file = {});

/// Adds the catalogue's shots and actors to `vocabulary`, so that a script that misspells one fails to
/// compile.
Vocabulary vocabulary_of(const Catalogue& catalogue, Vocabulary vocabulary = {});

}  // namespace shmup

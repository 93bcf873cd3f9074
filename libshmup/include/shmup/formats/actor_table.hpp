#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <shmup/formats/file.hpp>
#include <shmup/script/pattern_language.hpp>
#include <shmup/world/catalogue.hpp>

namespace shmup {

struct ActorTableOptions {
    /// What the file may call factions: the first is `Faction{0}`. Numbers always work.
    std::vector<std::string> factions{};
    /// For the pattern files that it names. The table's own shots and actors are added.
    Vocabulary vocabulary{};
};

/// Reads actor types and shots from TOML (docs/formats/actors.md).
Result<Catalogue> load_actor_table(const FilePath& path, const ActorTableOptions& options = {});
/// Errors name `file`, and pattern files are looked for beside it.
Result<Catalogue> parse_actor_table(std::string_view text, const ActorTableOptions& options = {},
                                    const FilePath& file = {});

/// `vocabulary` with the catalogue's shots and actors, so that a stage's misspelt names fail to compile.
Vocabulary vocabulary_of(const Catalogue& catalogue, Vocabulary vocabulary = {});

}  // namespace shmup

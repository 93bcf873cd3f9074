#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/base/result.hpp>
#include <shmup/script/script.hpp>
#include <shmup/world/catalogue.hpp>

namespace lab {

struct PatternSource {
    std::string file{};
    std::string name{};  ///< The name of one pattern in the file. Empty for its main one.
    std::string actor_table{};
    /// What the table calls the ship's faction, the emitter's, and any others.
    std::vector<std::string> factions{"heroes", "invaders"};
};

/// A pattern, with the shots and actors that it calls for.
struct Pattern {
    shmup::Script script{};
    std::string name{};
    std::optional<shmup::Catalogue> catalogue{};  ///< The actor table.
    /// Each of these names a placeholder shot and a placeholder actor, unless the table has one of its name.
    std::vector<shmup::Name> words{};
    std::map<std::string, std::uint64_t> file_hashes{};
};

/// Reads a pattern or BulletML file, and the table if one is named.
shmup::Result<Pattern> read_pattern(const PatternSource& source);

/// Compiles a text that is in no file, and so can import none. Names that the table lacks get placeholders.
shmup::Result<Pattern> pattern_of_text(std::string_view text, const shmup::Catalogue& table);

}  // namespace lab

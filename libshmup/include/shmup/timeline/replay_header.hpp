#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/base/version.hpp>

namespace shmup {

/// All that a game's course depends on, besides its inputs.
struct ReplayHeader {
    std::string game{};
    /// The version of your rules. Raise it when a change to the rules makes old replays play differently.
    std::uint32_t rules_version = 1;
    std::uint32_t simulation_version = shmup::simulation_version;
    /// The `hash_of_bytes` of each file that the rules read, by any name.
    std::map<std::string, std::uint64_t> assets{};
    int players = 1;  ///< 1 to `max_players`.
    std::uint64_t seed = 0;
    /// Whatever else is chosen before the first tick, such as a level or a difficulty. Any bytes.
    std::map<std::string, std::string> setup{};

    bool operator==(const ReplayHeader&) const = default;
};

std::uint64_t hash_of_bytes(std::string_view bytes);

/// A phrase for each name, version and asset that is not the same in both. The set-up is not compared.
std::vector<std::string> differences(const ReplayHeader& recorded, const ReplayHeader& present);

}  // namespace shmup

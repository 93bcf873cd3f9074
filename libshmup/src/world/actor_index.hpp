#pragma once

#include <array>

#include <shmup/projectiles/faction.hpp>

#include "world/actor_set.hpp"
#include "world/box_tree.hpp"

namespace shmup::detail {

/// The spatial index of the game's queries: a tree for each faction, built by the first query after a step
/// that asks for it. It is a cache, and copies start empty.
///
/// The game can assign to any actor unseen, so no result may depend on when a tree was built. The trees
/// therefore hold only what the world itself has recorded: each actor's settled position, faction and reach.
struct ActorIndex {
    using Roots = std::array<std::optional<BoxTrees::Root>, max_factions>;

    bool built() const { return !factions.empty(); }
    void clear() { factions.clear(); }
    /// For an actor that has been spawned, or whose record has changed.
    void loosen(std::uint32_t index) {
        if (!built() || is_loose.contains(index)) return;
        is_loose.insert(index);
        loose.push_back(index);
        if (loose.size() > most_loose) clear();
    }

    static constexpr std::size_t most_loose = 64;

    Scratch<std::uint8_t> factions;  ///< By index, of the actors that there were when it was built.
    Scratch<Rect> boxes;             ///< Likewise.
    BoxTrees trees;
    Roots roots{};
    FactionSet present{};
    Scratch<std::uint32_t> loose;  ///< Those that are missing from the trees or out of place in them.
    ActorSet is_loose{0};
    /// What the queries in progress have found. One that is made from another's visitor adds to the end.
    Scratch<std::uint32_t> found;
    Scratch<std::pair<float, std::uint32_t>> nearest;  ///< Squared distances and indices, in rising order.
    bool in_step = false;  ///< A rule's queries see actors at the ends of their moves, settled or not.
};

}  // namespace shmup::detail

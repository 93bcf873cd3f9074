#pragma once

#include <bit>

#include "world/actors/occlusion.hpp"
#include "world/world_state.hpp"

// Choosing whom minds, scripts and aimed weapons go for. A target is at its `previous_position()`, since it
// may have drifted already: see drift.hpp.

namespace shmup::detail {

template <class Visit>
void for_each_faction(FactionSet factions, Visit visit) {
    for (std::uint32_t left = factions.bits(); left != 0; left &= left - 1)
        visit(Faction(std::countr_zero(left)));
}

/// The living, hittable actors. They are grouped again when `work.groups.current` has been cleared.
const FactionGroups& actors_by_faction(WorldState& world);

struct Seeker {
    Faction faction{};
    Vektor2D position{0, 0};
    FactionSet prey = FactionSet::all();
    ActorId self{};  ///< The seeker's own root, which is never chosen as its target.
};

/// The nearest actor among the prey that the seeker's faction damages, and that is no part. With an eye, the
/// nearest one that it sees comes first. Ties go to the lowest faction, and then to the oldest.
const Actor* nearest_target(WorldState& world, const Seeker& seeker, const Eye* eye = nullptr);

/// The actor's `target` if that is alive, and otherwise the nearest. Without an eye, an actor that has a mind
/// keeps to the target that the mind last chose.
const Actor* target_of(WorldState& world, Actor& actor, const Eye* eye = nullptr);

}  // namespace shmup::detail

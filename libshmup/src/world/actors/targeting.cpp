#include "world/actors/targeting.hpp"

#include <limits>
#include <numeric>

#include "world/actors/parts.hpp"

namespace shmup::detail {

const FactionGroups& actors_by_faction(WorldState& world) {
    FactionGroups& groups = world.work.groups;
    if (groups.current) return groups;
    const auto listed = [&](const Actor& actor) { return actor.hittable && is_alive(world, actor); };
    groups.starts.fill(0);
    for (const Actor& actor : world.actors) groups.starts[actor.faction.index()] += listed(actor) ? 1 : 0;
    std::partial_sum(groups.starts.begin(), groups.starts.end(), groups.starts.begin());
    groups.indices.resize(groups.starts.back());
    for (auto index = static_cast<std::uint32_t>(world.actors.size()); index-- > 0;) {
        const Actor& actor = world.actors[index];
        if (listed(actor)) groups.indices[--groups.starts[actor.faction.index()]] = index;
    }
    groups.current = true;
    return groups;
}

const Actor* nearest_target(WorldState& world, Faction hunter, FactionSet prey, Vektor2D from, ActorId self,
                            FunctionRef<bool(const Actor&)> seen) {
    const FactionGroups& groups = actors_by_faction(world);
    const FactionTable& table = world.projectiles.factions();
    const auto nearest = [&](FunctionRef<bool(const Actor&)> passes, int& candidates) {
        const Actor* best = nullptr;
        float least = std::numeric_limits<float>::infinity();
        for (int number = 0; number < max_factions; ++number) {
            const Faction faction(number);
            const auto members = groups.of(faction);
            if (members.empty() || !prey.contains(faction) ||
                table.response(hunter, faction) != Response::damage)
                continue;
            for (const std::uint32_t index : members) {
                const Actor& actor = world.actors[index];
                if (actor.mount.parent || actor.id() == self) continue;
                ++candidates;
                const float distance = length_squared(between(from, actor.position));
                if (distance >= least || (passes && !passes(actor))) continue;
                best = &actor;
                least = distance;
            }
        }
        return best;
    };
    int candidates = 0;
    const Actor* any = nearest({}, candidates);
    const Actor* visible = seen && candidates > 1 ? nearest(seen, candidates) : nullptr;
    return visible ? visible : any;
}

const Actor* target_of(WorldState& world, Actor& actor, FunctionRef<bool(const Actor&)> seen) {
    // Weapons and scripts go for whom the mind last chose.
    for (const ActorId id : {actor.target, actor.mind && !seen ? actor.quarry() : ActorId()}) {
        const Actor* chosen = id ? world.find(id) : nullptr;
        if (chosen && chosen->hittable && is_alive(world, *chosen)) return chosen;
    }
    const Actor* root = root_of(world, actor);
    return nearest_target(world, actor.faction, actor.prey, actor.position, root ? root->id() : actor.id(),
                          seen);
}

}  // namespace shmup::detail

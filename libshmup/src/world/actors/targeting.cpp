#include "world/actors/targeting.hpp"

#include <bit>
#include <limits>
#include <numeric>

#include "world/actors/parts.hpp"

namespace shmup::detail {
namespace {

// Up to this many actors of a faction, trying each is quicker than building a tree.
constexpr std::size_t most_targets_without_a_tree = 16;

template <class Visit>
void for_each_faction(FactionSet factions, Visit visit) {
    for (std::uint32_t left = factions.bits(); left != 0; left &= left - 1)
        visit(Faction(std::countr_zero(left)));
}

BoxTrees::Root target_tree_of(WorldState& world, Faction faction) {
    FactionGroups& groups = world.work.groups;
    std::optional<BoxTrees::Root>& root = groups.roots[faction.index()];
    if (root) return *root;
    for (const std::uint32_t index : groups.of(faction)) {
        const Actor& actor = world.actors[index];
        if (!actor.mount.parent && is_finite(actor.position))
            groups.trees.add(index, {actor.position, actor.position});
    }
    return root.emplace(groups.trees.build());
}

// `accepts` and `may_accept_within` are as in `BoxTrees::NearestSearch`.
const Actor* nearest_among(WorldState& world, FactionSet factions, Vektor2D from,
                           FunctionRef<bool(std::uint32_t)> accepts,
                           FunctionRef<bool(const Rect&)> may_accept_within = {}) {
    const FactionGroups& groups = world.work.groups;
    const Actor* nearest = nullptr;
    float least = std::numeric_limits<float>::infinity();
    for_each_faction(factions, [&](Faction faction) {
        if (groups.of(faction).size() > most_targets_without_a_tree) {
            BoxTrees::NearestSearch search{from, least, accepts, may_accept_within};
            groups.trees.find_nearest(target_tree_of(world, faction), search);
            if (search.found) nearest = &world.actors[*search.found];
            least = search.distance_squared;
            return;
        }
        for (const std::uint32_t index : groups.of(faction)) {
            const Actor& actor = world.actors[index];
            const float distance = length_squared(between(from, actor.position));
            if (actor.mount.parent || !(distance < least) || !accepts(index)) continue;
            nearest = &actor;
            least = distance;
        }
    });
    return nearest;
}

const Actor* nearest_visible(WorldState& world, FactionSet factions, const Seeker& seeker, const Eye& eye) {
    FactionSet with_trees;
    Rect area{eye.position, eye.position};
    for_each_faction(factions, [&](Faction faction) {
        if (world.work.groups.of(faction).size() <= most_targets_without_a_tree) return;
        with_trees = with_trees.with(faction);
        area = area.joined(world.work.groups.trees.bounds(target_tree_of(world, faction)));
    });
    std::optional<OcclusionCuller> culler;
    if (!with_trees.empty()) culler.emplace(world.terrain, eye, area, world.work.groups.occluders);
    const auto visible = [&](std::uint32_t index) {
        const Actor& actor = world.actors[index];
        if (actor.id() == seeker.self) return false;
        return with_trees.contains(actor.faction)
                   ? culler->sees(actor.position)
                   : sees(world.terrain, eye.sight, eye.position, eye.angle, actor.position);
    };
    return nearest_among(world, factions, seeker.position, visible,
                         [&](const Rect& region) { return culler->may_see(region); });
}

}  // namespace

const FactionGroups& actors_by_faction(WorldState& world) {
    FactionGroups& groups = world.work.groups;
    if (groups.current) return groups;
    const auto listed = [&](const Actor& actor) { return actor.hittable && is_alive(world, actor); };
    groups.starts.fill(0);
    for (const Actor& actor : world.actors) groups.starts[actor.faction.index()] += listed(actor) ? 1 : 0;
    std::partial_sum(groups.starts.begin(), groups.starts.end(), groups.starts.begin());
    groups.indices.resize(groups.starts.back());
    groups.present = {};
    for (auto index = static_cast<std::uint32_t>(world.actors.size()); index-- > 0;) {
        const Actor& actor = world.actors[index];
        if (!listed(actor)) continue;
        groups.indices[--groups.starts[actor.faction.index()]] = index;
        groups.present = groups.present.with(actor.faction);
    }
    groups.trees.clear();
    groups.roots = {};
    groups.occluders.clear();
    groups.current = true;
    return groups;
}

const Actor* nearest_target(WorldState& world, const Seeker& seeker, const Eye* eye) {
    const FactionGroups& groups = actors_by_faction(world);
    FactionSet factions;
    std::size_t count = 0;
    for_each_faction(groups.present, [&](Faction faction) {
        if (!seeker.prey.contains(faction) ||
            world.projectiles.factions().response(seeker.faction, faction) != Response::damage)
            return;
        factions = factions.with(faction);
        count += groups.of(faction).size();
    });
    // With only one to choose from, it does not matter whether that one is seen.
    if (const Actor* visible = eye && count > 1 ? nearest_visible(world, factions, seeker, *eye) : nullptr)
        return visible;
    return nearest_among(world, factions, seeker.position,
                         [&](std::uint32_t index) { return world.ids[index] != seeker.self; });
}

const Actor* target_of(WorldState& world, Actor& actor, const Eye* eye) {
    for (const ActorId id : {actor.target, actor.mind && !eye ? actor.quarry() : ActorId()}) {
        const Actor* chosen = id ? world.find(id) : nullptr;
        if (chosen && chosen->hittable && is_alive(world, *chosen)) return chosen;
    }
    const Actor* root = root_of(world, actor);
    return nearest_target(world, {actor.faction, actor.position, actor.prey, root ? root->id() : actor.id()},
                          eye);
}

}  // namespace shmup::detail

#include "world/actors/targeting.hpp"

#include <cstring>
#include <limits>
#include <numeric>
#include <utility>

#include "world/actors/parts.hpp"

namespace shmup::detail {
namespace {

// Up to this many actors of a faction, trying each is quicker than building a tree.
constexpr std::size_t most_targets_without_a_tree = 16;
// So is it for this many searches in a tick, however large the faction.
constexpr int most_searches_without_a_tree = 8;

// Calls `visit(faction, first, end)` for runs of actors with the same entry. Neighbours mostly have, so it
// compares eight at a time.
template <class Visit>
void for_each_faction_run(std::span<const std::uint8_t> factions, Visit visit) {
    const auto size = static_cast<std::uint32_t>(factions.size());
    const auto eight_at = [&](std::uint32_t index) {
        std::uint64_t word = 0;
        std::memcpy(&word, &factions[index], sizeof word);
        return word;
    };
    for (std::uint32_t first = 0; first < size;) {
        const std::uint8_t faction = factions[first];
        std::uint32_t end = first;
        while (end + 8 <= size && eight_at(end) == faction * std::uint64_t{0x0101010101010101}) end += 8;
        if (end > first) {
            visit(faction, std::exchange(first, end), end);
            continue;
        }
        for (end = std::min(first + 8, size); first < end; ++first) visit(factions[first], first, first + 1);
    }
}

// A counting sort. The unhittable go last, as if they were one more faction.
void group_by_faction(std::span<const std::uint8_t> factions, FactionGroups& groups) {
    const auto group_of = [](int faction) { return std::min(faction, max_factions); };
    std::array<std::uint32_t, max_factions + 1> next{};
    for_each_faction_run(factions, [&](int faction, std::uint32_t first, std::uint32_t end) {
        next[group_of(faction)] += end - first;
    });
    groups.present = {};
    for (int faction = 0; faction < max_factions; ++faction) {
        if (next[faction] > 0) groups.present = groups.present.with(Faction(faction));
    }
    std::exclusive_scan(next.begin(), next.end(), groups.starts.begin(), 0U);
    next = groups.starts;
    groups.indices.resize(factions.size());
    for_each_faction_run(factions, [&](int faction, std::uint32_t first, std::uint32_t end) {
        std::uint32_t* const place = groups.indices.data() + next[group_of(faction)];
        next[group_of(faction)] += end - first;
        std::iota(place, place + (end - first), first);
    });
}

BoxTrees::Root target_tree_of(WorldState& world, Faction faction) {
    FactionGroups& groups = world.work.groups;
    std::optional<BoxTrees::Root>& root = groups.roots[faction.index()];
    if (root) return *root;
    for (const std::uint32_t index : groups.of(faction)) {
        const Vektor2D position = world.actors[index].previous_position();
        if (!world.work.parts.contains(index) && is_finite(position))
            groups.trees.add(index, {position, position});
    }
    return root.emplace(groups.trees.build());
}

// `accepts` and `may_accept_within` are as in `BoxTrees::NearestSearch`.
const Actor* nearest_among(WorldState& world, FactionSet factions, Vektor2D from,
                           FunctionRef<bool(std::uint32_t)> accepts,
                           FunctionRef<bool(const Rect&)> may_accept_within = {}) {
    FactionGroups& groups = world.work.groups;
    const Actor* nearest = nullptr;
    float least = std::numeric_limits<float>::infinity();
    for_each_faction(factions, [&](Faction faction) {
        if (groups.of(faction).size() > most_targets_without_a_tree &&
            (groups.roots[faction.index()] || ++groups.searches > most_searches_without_a_tree)) {
            BoxTrees::NearestSearch search{from, least, accepts, may_accept_within};
            groups.trees.find_nearest(target_tree_of(world, faction), search);
            if (search.found) nearest = &world.actors[*search.found];
            least = search.distance_squared;
            return;
        }
        for (const std::uint32_t index : groups.of(faction)) {
            const Actor& actor = world.actors[index];
            const float distance = length_squared(between(from, actor.previous_position()));
            if (!(distance < least) || actor.mount.parent || !accepts(index)) continue;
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
                   ? culler->sees(actor.previous_position())
                   : sees(world.terrain, eye.sight, eye.position, eye.angle, actor.previous_position());
    };
    return nearest_among(world, factions, seeker.position, visible,
                         [&](const Rect& region) { return culler->may_see(region); });
}

}  // namespace

const FactionGroups& actors_by_faction(WorldState& world) {
    FactionGroups& groups = world.work.groups;
    if (groups.current) return groups;
    group_by_faction(world.work.columns.factions, groups);
    groups.trees.clear();
    groups.roots = {};
    groups.searches = 0;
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
    return nearest_among(world, factions, seeker.position, [&](std::uint32_t index) {
        return world.actors.ids()[index] != seeker.self.bits();
    });
}

const Actor* target_of(WorldState& world, Actor& actor, const Eye* eye) {
    for (const ActorId id : {actor.target, actor.mind && !eye ? actor.quarry() : ActorId()}) {
        const Actor* chosen = id ? world.find(id) : nullptr;
        if (chosen && chosen->hittable && is_alive(world, *chosen)) return chosen;
    }
    const Actor* root = root_of(world, actor);
    return nearest_target(
        world, {actor.faction, actor.previous_position(), actor.prey, root ? root->id() : actor.id()}, eye);
}

}  // namespace shmup::detail

// The queries by place: actors in a region, the nearest ones, and casts. See actor_index.hpp.

#include <limits>

#include "world/actors/angles.hpp"
#include "world/actors/parts.hpp"
#include "world/actors/targeting.hpp"
#include "world/actors/targets.hpp"

namespace shmup {
namespace detail {
namespace {

constexpr float no_limit = std::numeric_limits<float>::infinity();

class ActorSearch {
public:
    ActorSearch(WorldState& world, const ActorFilter& filter)
        : world_(world), index_(world.work.query_index), filter_(filter) {
        if (!index_.built()) read_actors();
    }

    /// Visits every actor that passes the filter and whose box has a `cost` of at most `limit`, and perhaps
    /// others. `visit` may lower the limit.
    void run(FunctionRef<float(const Rect&)> cost, const float& limit,
             FunctionRef<void(std::uint32_t)> visit) {
        const auto offer = [&](std::uint32_t index) {
            if (passes(world_.actors[index])) visit(index);
        };
        for (const std::uint32_t index : index_.loose) {
            const Actor& actor = world_.actors[index];
            if (filter_.factions.contains(faction_of(actor)) && is_finite(position_of(actor))) offer(index);
        }
        for_each_faction(filter_.factions, [&](Faction faction) {
            if (!index_.present.contains(faction)) return;
            index_.trees.search_cheapest_first(tree_of(faction), cost, limit, [&](std::uint32_t index) {
                if (!index_.is_loose.contains(index)) offer(index);
            });
        });
    }

    Vektor2D position_of(const Actor& actor) const {
        return index_.in_step ? actor.position : record_of(actor).settled_position;
    }

    bool touches(std::uint32_t index, const Collider& region) const {
        const std::optional<Collider> limit = outgrown_reach(index);
        return overlaps(collider_at(index), region) && (!limit || overlaps(*limit, region));
    }

    std::optional<Contact> contact_with(std::uint32_t index, const Collider& mover, Vektor2D move) const {
        const std::optional<Contact> met = sweep(mover, move, collider_at(index));
        const std::optional<Collider> limit = met ? outgrown_reach(index) : std::nullopt;
        if (!limit) return met;
        const std::optional<Contact> within = sweep(mover, move, *limit);
        return within && within->time <= met->time ? met : within;
    }

private:
    Collider collider_at(std::uint32_t index) const {
        const Actor& actor = world_.actors[index];
        return {filter_.bodies ? actor.shape : actor.hurt_shape.value_or(actor.shape), position_of(actor),
                reduced_angle(index_.in_step ? exact_angle_of(actor) : record_of(actor).settled_angle)};
    }

    // A shape that the game has assigned may have outgrown its box. It is then met only within this circle.
    std::optional<Collider> outgrown_reach(std::uint32_t index) const {
        const Actor& actor = world_.actors[index];
        const std::uint16_t reach = record_of(actor).reach;
        if (packed_reach(column_radius_of(actor)) <= reach) return std::nullopt;
        return Collider{Circle{unpacked_reach(reach)}, position_of(actor)};
    }

    Faction faction_of(const Actor& actor) const {
        return index_.in_step ? actor.faction : record_of(actor).settled_faction;
    }

    bool passes(const Actor& actor) const {
        if (!actor.hittable || !is_alive(world_, actor)) return false;
        if (filter_.ignore && (actor.id() == filter_.ignore || is_part_of(world_, actor, filter_.ignore)))
            return false;
        return !filter_.accepts || filter_.accepts(actor);
    }

    void read_actors() {
        const std::uint32_t count = world_.actors.size();
        index_.trees.clear();
        index_.roots = {};
        index_.present = {};
        index_.loose.clear();
        index_.loose.reserve(ActorIndex::most_loose + 1);
        index_.nearest.reserve(initial_room);
        index_.found.reserve(world_.actors.capacity());
        index_.trees.reserve(world_.actors.capacity(), max_factions);
        index_.is_loose.clear();
        index_.is_loose.grow(world_.actors.capacity());
        index_.factions.reserve(world_.actors.capacity());
        index_.factions.resize(count);
        index_.boxes.reserve(world_.actors.capacity());
        index_.boxes.resize(count);
        for (std::uint32_t index = 0; index < count; ++index) {
            const Actor& actor = world_.actors[index];
            const Vektor2D position = position_of(actor);
            const Faction faction = faction_of(actor);
            const float rounding = 1e-5F * (std::abs(position.x) + std::abs(position.y));
            const float reach = std::min(1.001F * unpacked_reach(record_of(actor).reach) + rounding, 1e30F);
            index_.boxes[index] = Rect::around(position, Vektor2D(reach));
            index_.factions[index] =
                static_cast<std::uint8_t>(is_finite(position) ? faction.index() : max_factions);
            if (is_finite(position)) index_.present = index_.present.with(faction);
        }
    }

    BoxTrees::Root tree_of(Faction faction) {
        std::optional<BoxTrees::Root>& root = index_.roots[faction.index()];
        if (root) return *root;
        for (std::uint32_t index = 0; index < index_.factions.size(); ++index) {
            if (index_.factions[index] == faction.index()) index_.trees.add(index, index_.boxes[index]);
        }
        return root.emplace(index_.trees.build());
    }

    WorldState& world_;
    ActorIndex& index_;
    const ActorFilter& filter_;
};

// A box that holds the collider, however that is rounded.
Rect padded_bounds_of(const Collider& collider) {
    const Rect bounds = bounds_of(collider);
    return bounds.grown(1e-5F * (glm::length(bounds.size()) + glm::length(collider.position)));
}

// The share of its move after which `start` first touches `box`, rounded down, or else infinity.
float time_to_touch(const Rect& start, Vektor2D move, const Rect& box) {
    double in = 0, out = 1;
    for (const int axis : {0, 1}) {
        const double low = double{box.min[axis]} - start.max[axis],
                     high = double{box.max[axis]} - start.min[axis];
        if (move[axis] == 0) {
            if (low > 0 || high < 0) return no_limit;
            continue;
        }
        in = std::max(in, std::min(low / move[axis], high / move[axis]));
        out = std::min(out, std::max(low / move[axis], high / move[axis]));
    }
    return in <= out + 1e-6 ? static_cast<float>(in - 1e-6) : no_limit;
}

// Puts an item in its place among the first `count` of a sorted array, dropping the last if that is full.
template <class Item, class Less>
void insert_sorted(std::span<Item> items, std::size_t& count, const Item& item, Less less) {
    const auto place = std::upper_bound(items.begin(), items.begin() + count, item, less);
    if (place == items.end()) return;
    count = std::min(count + 1, items.size());
    std::move_backward(place, items.begin() + (count - 1), items.begin() + count);
    *place = item;
}

}  // namespace
}  // namespace detail

void World::for_each_actor(const Collider& region, const ActorFilter& filter,
                           FunctionRef<void(const Actor&)> visit) const {
    detail::WorldState& world = *state_;
    detail::ActorSearch search(world, filter);
    Scratch<std::uint32_t>& found = world.work.query_index.found;
    const std::size_t first = found.size();
    const Rect bounds = detail::padded_bounds_of(region);
    search.run([&](const Rect& box) { return box.touches(bounds) ? 0 : detail::no_limit; }, 0,
               [&](std::uint32_t index) {
                   if (search.touches(index, region)) found.push_back(index);
               });
    std::sort(found.data() + first, found.data() + found.size());
    for (std::size_t next = first; next < found.size(); ++next) {
        const Actor& actor = world.actors[found[next]];
        if (is_alive(world, actor)) visit(actor);
    }
    found.resize(std::min(first, found.size()));
}

std::span<ActorId> World::find_nearest(Vektor2D point, float range, const ActorFilter& filter,
                                       std::span<ActorId> found) const {
    if (found.empty() || !(range >= 0) || !is_finite(point)) return {};
    detail::WorldState& world = *state_;
    detail::ActorSearch search(world, filter);
    auto& nearest = world.work.query_index.nearest;
    nearest.resize(found.size());
    std::size_t count = 0;
    float limit = std::min(range * range, std::numeric_limits<float>::max());
    search.run([&](const Rect& box) { return detail::distance_squared_to(box, point); }, limit,
               [&](std::uint32_t index) {
                   const float distance =
                       length_squared(between(point, search.position_of(world.actors[index])));
                   if (!(distance <= limit)) return;
                   detail::insert_sorted(std::span(nearest.data(), nearest.size()), count, {distance, index},
                                         std::less<>());
                   if (count == nearest.size()) limit = nearest.back().first;
               });
    for (std::size_t rank = 0; rank < count; ++rank) found[rank] = world.actors[nearest[rank].second].id();
    return found.first(count);
}

const Actor* World::find_nearest(Vektor2D point, float range, const ActorFilter& filter) const {
    ActorId id;
    find_nearest(point, range, filter, {&id, 1});
    return find(id);
}

std::span<CastHit> World::cast(const Collider& mover, Vektor2D move, const ActorFilter& filter,
                               std::span<CastHit> hits) const {
    if (hits.empty() || !is_finite(mover.position + move)) return {};
    detail::WorldState& world = *state_;
    // A wall has a false id, so it comes before the actors that are met at the same time.
    const auto earlier = [](const CastHit& a, const CastHit& b) {
        return std::pair(a.time, a.actor) < std::pair(b.time, b.actor);
    };
    std::size_t count = 0;
    const std::optional<TerrainContact> wall = world.terrain.sweep(mover, move);
    if (wall) hits[count++] = {{}, wall->piece.id, wall->time, wall->position, wall->point, wall->normal};

    detail::ActorSearch search(world, filter);
    const Rect start = detail::padded_bounds_of(mover);
    float limit = wall ? wall->time : 1;
    search.run([&](const Rect& box) { return detail::time_to_touch(start, move, box); }, limit,
               [&](std::uint32_t index) {
                   const std::optional<Contact> met = search.contact_with(index, mover, move);
                   if (!met || (wall && met->time >= wall->time)) return;
                   const CastHit hit{world.actors[index].id(),          {},         met->time,
                                     mover.position + met->time * move, met->point, met->normal};
                   detail::insert_sorted(hits, count, hit, earlier);
                   if (count == hits.size()) limit = hits.back().time;
               });
    return hits.first(count);
}

std::optional<CastHit> World::cast(const Collider& mover, Vektor2D move, const ActorFilter& filter) const {
    CastHit hit;
    return cast(mover, move, filter, {&hit, 1}).empty() ? std::nullopt : std::optional(hit);
}

}  // namespace shmup

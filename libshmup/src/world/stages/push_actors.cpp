// Adds knockback and the crowd's pushes to the actors' moves. As parts of those moves, they are swept, and
// walls stop them.

#include "ai/internal.hpp"
#include "world/actors/parts.hpp"
#include "world/actors/targeting.hpp"
#include "world/stages/stages.hpp"

namespace shmup {
namespace detail {
namespace {

// Units a tick. Slower knockback has ended.
constexpr float least_knockback = 0.01F;

// Two of these weights can be added and divided with no overflow.
float usable_weight(float weight) {
    return weight > 1e-9F ? std::min(weight, 1e9F) : 1e-9F;
}

void add_push(WorldState& world, std::uint32_t index, Vektor2D push) {
    world.work.edit_motion(index).push += push;
    // A mind would otherwise take the push for a wall in its way.
    if (world.work.minds.contains(index)) note_carried(world.actors[index].memory(), push);
}

void apply_knockback(WorldState& world, std::uint32_t index) {
    Actor& actor = world.actors[index];
    Vektor2D& knockback = actor.knockback;
    if (!is_finite(knockback) || actor.mount.parent) knockback = {0, 0};
    // Gravity is what makes a platforming actor's rise die away.
    if (actor.movement == Movement::platforming) actor.velocity.y += std::exchange(knockback.y, 0.0F);
    add_push(world, index, knockback);
    knockback *= actor.knockback_decay > 0 ? 1 - std::min(actor.knockback_decay, 1.0F) : 1;
    if (length_squared(knockback) < least_knockback * least_knockback) knockback = {0, 0};
}

float crowd_radius_of(const Shape& shape) {
    if (const Circle* circle = std::get_if<Circle>(&shape)) return std::abs(circle->radius);
    const Vektor2D half_size = bounds_of({shape}).max;
    return std::max(half_size.x, half_size.y);
}

void gather_crowd(WorldState& world, FactionSet frozen) {
    WorldWorkspace& work = world.work;
    const FactionGroups& groups = actors_by_faction(world);
    work.crowd.clear();
    for_each_faction(work.crowd_factions, [&](Faction faction) {
        const std::span<const std::uint32_t> members = groups.of(faction);
        for (std::size_t next = 0; next < members.size(); ++next) {
            const Actor& later =
                world.actors[members[std::min(next + actors_fetched_ahead, members.size() - 1)]];
            prefetch(&record_of(later).previous_position);
            prefetch(&later.shape);
            prefetch(&later.weight);
            const std::uint32_t index = members[next];
            const Actor& actor = world.actors[index];
            if (work.parts.contains(index)) continue;
            work.crowd.add(
                {actor.previous_position(), crowd_radius_of(actor.shape), usable_weight(actor.weight),
                 FactionSet(faction).bits(), frozen.contains(faction) ? 0 : actor.pushed_by.bits(), index},
                actor.id().bits());
        }
    });
}

}  // namespace

void push_actors(WorldState& world) {
    const FactionSet frozen = world.projectiles.frozen();
    world.work.knocked_back.for_each([&](std::uint32_t index) {
        if (!frozen.contains(world.actors[index].faction)) apply_knockback(world, index);
    });
    if (world.work.crowd_factions.empty()) return;
    gather_crowd(world, frozen);
    for (const Crowd::Push& push : world.work.crowd.separate()) add_push(world, push.index, push.move);
}

}  // namespace detail

bool World::apply_knockback(ActorId id, Vektor2D impulse) {
    Actor* actor = find(id);
    Actor* root = actor ? detail::root_of(*state_, *actor) : nullptr;
    if (!root || !is_finite(impulse)) return false;
    root->knockback += impulse / detail::usable_weight(root->weight);
    return true;
}

}  // namespace shmup

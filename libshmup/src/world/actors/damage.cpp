#include "world/actors/damage.hpp"

#include "projectiles/internal.hpp"
#include "world/actors/parts.hpp"

namespace shmup {
namespace detail {
namespace {

// Visits each actor that loses power when this one is damaged. An invulnerable one passes nothing on to its
// parent.
template <class Visit>
void for_each_bearer(WorldState& world, Actor& victim, Visit visit) {
    const auto take = [&](Actor& actor) {
        if (actor.invulnerable_ticks > 0) return false;
        const Bearer bearer = actor.mount.parent ? actor.mount.bearer : Bearer::part;
        if (bearer != Bearer::parent) visit(actor);
        return bearer != Bearer::part;
    };
    if (take(victim)) for_each_ancestor(world, victim, take);
}

}  // namespace

std::optional<float> vulnerable_power(WorldState& world, Actor& victim) {
    std::optional<float> least;
    for_each_bearer(world, victim, [&](const Actor& bearer) {
        least = std::min(least.value_or(bearer.power), bearer.power);
    });
    return least;
}

bool is_affected_by(WorldState& world, Actor& victim, Response response) {
    return is_alive(world, victim) && (response == Response::report || vulnerable_power(world, victim));
}

bool apply_damage(WorldState& world, Actor& victim, const Damage& damage) {
    if (damage.amount == 0 || std::isnan(damage.amount)) return false;
    Actor* attacker = world.find(damage.attacker);
    const Actor* attacker_root = attacker ? root_of(world, *attacker) : nullptr;
    const ActorId credited = attacker_root ? attacker_root->id() : damage.attacker;
    bool taken = false;
    for_each_bearer(world, victim, [&](Actor& bearer) {
        taken = true;
        take_damage(bearer, damage.amount, damage.in_step);
        if (damage.in_step) world.work.unsettled.insert(world.index_of(bearer));
        if (damage.amount < 0) return;
        record_of(bearer).ticks_since_hurt = 0;
        const Wound wound{info_of(bearer), damage.amount, damage.point,
                          damage.normal,   credited,      damage.faction};
        if (damage.in_step) {
            world.log.wounds.push_back(wound);
        } else {
            world.pending_wounds.push_back({wound});
        }
        if (bearer.power <= 0) {
            extras_of(bearer).killer = credited;
            extras_of(bearer).killer_faction = damage.faction;
        }
    });
    if (taken && damage.amount > 0) record_of(victim).ticks_since_hurt = 0;
    return taken;
}

}  // namespace detail

bool World::damage(ActorId id, float amount, ActorId attacker) {
    Actor* victim = find(id);
    if (!victim || !is_alive(*state_, *victim)) return false;
    const Actor* found = find(attacker);
    const Actor& source = found ? *found : *victim;
    const Vektor2D way = between(victim->position, source.position);
    return apply_damage(*state_, *victim,
                        {amount, attacker, source.faction, false, victim->position,
                         is_finite(way) ? unit(way) : Vektor2D(0, 0)});
}

}  // namespace shmup

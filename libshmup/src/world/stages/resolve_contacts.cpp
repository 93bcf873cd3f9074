// Steps the projectiles, and resolves their hits and the actors' touches in one order of time.
//
// Projectiles know nothing of parts or touches, so the world takes damage and invulnerability over from them.
// It passes its own rule to their step, which calls it for each hit in order of time. That rule first
// resolves the touches that came earlier, then asks the game's rule, and then applies the damage.

#include "collision/internal.hpp"
#include "projectiles/internal.hpp"
#include "world/actors/damage.hpp"
#include "world/actors/parts.hpp"
#include "world/actors/targets.hpp"
#include "world/stages/resolve_touches.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

// Returns false if the hit does not happen.
bool apply_hit(WorldState& world, HitRule rule, Hit& hit) {
    if (hit.target.bullet) return !rule || rule(hit);
    Actor& victim = world.actors[hit.target.index];
    if (!is_affected_by(world, victim, hit.response) || (rule && !rule(hit))) return false;

    // The projectiles subtract the damage from the target's power, and set `Hit::killed` by what is left.
    const std::optional<float> power = vulnerable_power(world, victim);
    world.work.targets[hit.target.index].power = power.value_or(victim.power);
    if (!power) hit.damage = 0;
    apply_damage(world, victim,
                 {hit.damage, owner_of(hit.bullet), hit.bullet.faction, true, hit.point, hit.normal});
    return true;
}

void break_walls(WorldState& world, std::span<const WallHit> hits) {
    if (hits.empty() || !may_break(world.terrain)) return;
    for (const WallHit& hit : hits) {
        const std::optional<Piece> piece = world.terrain.find(hit.piece);
        if (piece && piece->power != unbreakable && world.terrain.damage(hit.piece, hit.damage)) {
            world.log.broken_walls.push_back(*piece);
        }
    }
}

}  // namespace

void resolve_contacts(WorldState& world, const Rules& rules) {
    find_contacts(world);
    list_living_sensors(world);
    world.work.query_index.in_step = true;

    bool rule_ran = false;
    const auto on_touch = [&](Touch& touch) {
        rule_ran = true;
        return rules.touch(touch);
    };
    TouchResolver touches(world, rules.touch ? FunctionRef<bool(Touch&)>(on_touch) : rules.touch);
    const auto on_hit = [&](Hit& hit) {
        touches.resolve_before(hit.time);
        rule_ran = rule_ran || static_cast<bool>(rules.hit);
        return apply_hit(world, rules.hit, hit);
    };
    const auto allows_graze = [&](std::size_t actor, float time) {
        touches.resolve_before(time);
        return is_affected_by(world, world.actors[actor], Response::damage);
    };
    const auto base = [&](std::size_t actor) { return base_of(world, world.actors[actor]); };
    const auto describe = [&](std::uint32_t actor) { described_target(world, actor); };
    const ActorColumns& columns = world.work.columns;
    const Surroundings surroundings{.targets = world.work.targets,
                                    .bounds = world.playfield.rect().grown(world.playfield.margin),
                                    .terrain = world.terrain.empty() ? nullptr : &world.terrain,
                                    .rule = on_hit,
                                    .playfield = world.playfield.rect(),
                                    .previous_playfield = world.work.previous_playfield};
    step_projectiles(
        world.projectiles, surroundings,
        {columns.starts, columns.moves, columns.radii, columns.factions, world.actors.ids(), describe}, base,
        allows_graze);
    touches.finish();
    world.work.query_index.in_step = false;
    world.work.query_index.clear();
    if (rule_ran) find_changes_by_rules(world);
    break_walls(world, world.projectiles.events().walls);
}

}  // namespace shmup::detail

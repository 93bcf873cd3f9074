// Steps the projectiles, and resolves their hits and the actors' touches in one order of time.
//
// Projectiles know nothing of parts or touches, so the world takes damage and invulnerability over from them.
// It passes its own rule to their step, which calls it for each hit in order of time. That rule first
// resolves the touches that came earlier, then asks the game's rule, and then applies the damage.

#include "projectiles/internal.hpp"
#include "world/actors/damage.hpp"
#include "world/actors/parts.hpp"
#include "world/actors/paths.hpp"
#include "world/stages/resolve_touches.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

// Makes a `Target` of each actor, at the same index.
void describe_targets(WorldState& world) {
    WorldWorkspace& work = world.work;
    work.targets.resize(world.actors.size());
    work.poses.clear();
    for (Actor& actor : world.actors) {
        const bool alive = is_alive(world, actor);
        const bool is_part = static_cast<bool>(actor.mount.parent);
        if (alive && may_need_path(world, actor)) trace_path(world, actor);
        const Actor* root = is_part || record_of(actor).first_part != 0 ? root_of(world, actor) : nullptr;
        const bool vulnerable =
            is_part ? vulnerable_power(world, actor).has_value() : actor.invulnerable_ticks <= 0;
        // Filled in place, which is several times quicker than building one and copying it.
        Target& target = work.targets[world.index_of(actor)];
        target.key = actor.id().bits();
        target.tag = actor.tag;
        target.faction = actor.faction;
        target.shape = actor.hurt_shape ? *actor.hurt_shape : actor.shape;
        target.graze_shape = actor.graze_shape;
        target.position = actor.previous_position();
        target.move = between(actor.previous_position(), actor.position);
        target.angle = reduced_angle(exact_angle_of(actor));
        target.power = alive ? actor.power : 0;
        target.invulnerable_ticks = vulnerable ? 0 : 1;
        target.hittable = actor.hittable;
        target.mirrored = (is_part || actor.upright()) && actor.mirrored();
        target.whole = root ? root->id().bits() : 0;
        target.path = {};
    }
    if (work.poses.empty()) return;
    for (std::size_t index = 0; index < work.targets.size(); ++index)
        work.targets[index].path = work.motions[index].poses.in(work.poses);
}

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
    for (const WallHit& hit : hits) {
        const std::optional<Piece> piece = world.terrain.find(hit.piece);
        if (piece && piece->power != unbreakable && world.terrain.damage(hit.piece, hit.damage)) {
            world.log.broken_walls.push_back(*piece);
        }
    }
}

}  // namespace

void resolve_contacts(WorldState& world, const Rules& rules) {
    describe_targets(world);
    find_contacts(world);

    TouchResolver touches(world, rules.touch);
    const auto on_hit = [&](Hit& hit) {
        touches.resolve_before(hit.time);
        return apply_hit(world, rules.hit, hit);
    };
    const auto allows_graze = [&](std::size_t actor, float time) {
        touches.resolve_before(time);
        return is_affected_by(world, world.actors[actor], Response::damage);
    };
    const auto base = [&](std::size_t actor) { return base_of(world, world.actors[actor]); };
    const ProjectileEvents& events =
        step_projectiles(world.projectiles,
                         {.targets = world.work.targets,
                          .bounds = world.playfield.rect().grown(world.playfield.margin),
                          .terrain = world.terrain.empty() ? nullptr : &world.terrain,
                          .rule = on_hit},
                         base, allows_graze);
    touches.finish();
    break_walls(world, events.walls);
}

}  // namespace shmup::detail

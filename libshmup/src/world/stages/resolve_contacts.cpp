// Steps the projectiles, and turns their hits and the actors' contacts into damage and events.

#include "projectiles/internal.hpp"
#include "world/actors/damage.hpp"
#include "world/actors/parts.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

// Projectiles know nothing of parts or touches, so the world keeps power and invulnerability itself: it
// sits in as the rule for every hit, and first settles the touches that came earlier.
class ContactResolver {
public:
    ContactResolver(WorldState& world, const Rules& rules) : world_(world), rules_(rules) {}

    bool resolve_hit(Hit& hit) {
        resolve_touches_before(hit.time);
        if (hit.target.bullet) return !rules_.hit || rules_.hit(hit);
        Actor& victim = world_.actors[hit.target.index];
        if (!is_affected_by(victim, hit.response) || (rules_.hit && !rules_.hit(hit))) return false;

        // From this the projectiles take the damage, and so tell whether the hit killed.
        const std::optional<float> power = vulnerable_power(world_, victim);
        world_.work.targets[hit.target.index].power = power.value_or(victim.power);
        if (!power) hit.damage = 0;
        apply_damage(world_, victim,
                     {hit.damage, owner_of(hit.bullet), hit.bullet.faction, true, hit.point, hit.normal});
        return true;
    }

    void resolve_touches_before(float time) {
        const auto& contacts = world_.work.contacts;
        while (resolved_ < contacts.size() && contacts[resolved_].contact.time < time)
            resolve_touch(contacts[resolved_++]);
    }

private:
    bool is_affected_by(Actor& victim, Response response) const {
        return is_alive(world_, victim) && (response == Response::report || vulnerable_power(world_, victim));
    }

    void resolve_touch(const ActorContact& pair) {
        Actor& first = world_.actors[pair.first];
        Actor& second = world_.actors[pair.second];
        if (!first.hittable || !second.hittable || !is_alive(world_, first) || !is_alive(world_, second))
            return;
        if (root_of(world_, first) == root_of(world_, second)) return;
        // Both are judged before either is hurt, so that one that dies of it still deals its damage.
        const bool first_touches = report_touch(first, second, pair.contact, +1);
        const bool second_touches = report_touch(second, first, pair.contact, -1);
        const auto& touches = world_.log.touches;
        const std::size_t count = (first_touches ? 1 : 0) + (second_touches ? 1 : 0);
        for (const Touch& touch : std::span(touches.data(), touches.size()).last(count)) {
            apply_damage(
                world_, *world_.find(touch.victim.id),
                {touch.damage, touch.attacker.id, touch.attacker.faction, true, touch.point, touch.normal});
        }
    }

    bool report_touch(const Actor& attacker, Actor& victim, const Contact& contact, float normal_sign) {
        const Response response = world_.projectiles.factions().response(attacker.faction, victim.faction);
        auto& still_touching = world_.work.touching;
        if (response == Response::ignore || still_touching.size() == world_.touching.capacity()) return false;
        const TouchingPair pair{attacker.id(), victim.id()};
        if (std::binary_search(world_.touching.begin(), world_.touching.end(), pair)) {
            still_touching.push_back(pair);
            return false;
        }
        Touch touch{info_of(attacker),
                    info_of(victim),
                    contact.time,
                    contact.point,
                    normal_sign * contact.normal,
                    response,
                    response == Response::damage ? attacker.contact_damage : 0};
        if (!is_affected_by(victim, response) || (rules_.touch && !rules_.touch(touch))) return false;
        still_touching.push_back(pair);
        world_.log.touches.push_back(touch);
        return true;
    }

    WorldState& world_;
    const Rules& rules_;
    std::size_t resolved_ = 0;
};

void describe_targets(WorldState& world) {
    world.work.targets.clear();
    for (Actor& actor : world.actors) {
        const bool alive = is_alive(world, actor);
        const Actor* root =
            actor.mount.parent || record_of(actor).has_parts ? root_of(world, actor) : nullptr;
        world.work.targets.push_back({.key = actor.id().bits(),
                                      .tag = actor.tag,
                                      .faction = actor.faction,
                                      .shape = actor.hurt_shape.value_or(actor.shape),
                                      .graze_shape = actor.graze_shape,
                                      .position = actor.previous_position(),
                                      .move = between(actor.previous_position(), actor.position),
                                      .angle = actor.angle,
                                      .power = alive ? actor.power : 0,
                                      .invulnerable_ticks = vulnerable_power(world, actor) ? 0 : 1,
                                      .hittable = actor.hittable,
                                      .mirrored = actor.mirrored(),
                                      .whole = root ? root->id().bits() : 0});
    }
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

    auto& still_touching = world.work.touching;
    still_touching.clear();
    ContactResolver resolver(world, rules);
    const auto resolve_hit = [&](Hit& hit) { return resolver.resolve_hit(hit); };
    const auto base = [&](std::size_t actor) { return base_of(world, world.actors[actor]); };
    const ProjectileEvents& events =
        step_projectiles(world.projectiles,
                         {.targets = world.work.targets,
                          .bounds = world.playfield.rect().grown(world.playfield.margin),
                          .terrain = world.terrain.empty() ? nullptr : &world.terrain,
                          .rule = resolve_hit},
                         base);
    resolver.resolve_touches_before(2);
    break_walls(world, events.walls);

    std::sort(still_touching.begin(), still_touching.end());
    world.touching.clear();
    for (const TouchingPair pair : still_touching) world.touching.push_back(pair);
}

}  // namespace shmup::detail

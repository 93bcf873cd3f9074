// Turns hits and meetings into damage and events.

#include "projectiles/internal.hpp"
#include "world/phases.hpp"

namespace shmup::detail {
namespace {

// Projectiles know nothing of parts or touches, so the world keeps power and invulnerability itself: it
// sits in as the rule for every hit, and first settles the touches that came earlier.
class Referee {
public:
    Referee(WorldState& world, const Rules& rules) : world_(world), rules_(rules) {}

    bool judge(Hit& hit) {
        settle_meetings_before(hit.time);
        if (hit.target.bullet) return !rules_.hit || rules_.hit(hit);
        Actor& victim = world_.actors[hit.target.index];
        if (!open_to(victim, hit.response) || (rules_.hit && !rules_.hit(hit))) return false;

        // From this the projectiles take the damage, and so tell whether the hit killed.
        const std::optional<float> stake = power_at_stake(world_, victim);
        world_.work.targets[hit.target.index].power = stake.value_or(victim.power);
        if (!stake) hit.damage = 0;
        hurt(world_, victim,
             {hit.damage, owner_of(hit.bullet), hit.bullet.faction, true, hit.point, hit.normal});
        return true;
    }

    void settle_meetings_before(float time) {
        const auto& meetings = world_.work.meetings;
        while (settled_ < meetings.size() && meetings[settled_].contact.time < time)
            settle(meetings[settled_++]);
    }

private:
    bool open_to(Actor& victim, Response response) const {
        return stands(world_, victim) && (response == Response::report || power_at_stake(world_, victim));
    }

    void settle(const Meeting& meeting) {
        Actor& first = world_.actors[meeting.first];
        Actor& second = world_.actors[meeting.second];
        if (!first.hittable || !second.hittable || !stands(world_, first) || !stands(world_, second)) return;
        if (root_of(world_, first) == root_of(world_, second)) return;
        // Both are judged before either is hurt, so that one that dies of it still deals its damage.
        const bool first_strikes = strikes(first, second, meeting.contact, +1);
        const bool second_strikes = strikes(second, first, meeting.contact, -1);
        const auto& touches = world_.log.touches;
        const std::size_t count = (first_strikes ? 1 : 0) + (second_strikes ? 1 : 0);
        for (const Touch& touch : std::span(touches.data(), touches.size()).last(count)) {
            hurt(world_, *world_.find(touch.victim.id),
                 {touch.damage, touch.attacker.id, touch.attacker.faction, true, touch.point, touch.normal});
        }
    }

    bool strikes(const Actor& attacker, Actor& victim, const Contact& contact, float normal_sign) {
        const Response response = world_.projectiles.factions().response(attacker.faction, victim.faction);
        auto& lasting = world_.work.engagements;
        if (response == Response::ignore || lasting.size() == world_.engagements.capacity()) return false;
        const Engagement engagement{attacker.id(), victim.id()};
        if (std::binary_search(world_.engagements.begin(), world_.engagements.end(), engagement)) {
            lasting.push_back(engagement);
            return false;
        }
        Touch touch{info_of(attacker),
                    info_of(victim),
                    contact.time,
                    contact.point,
                    normal_sign * contact.normal,
                    response,
                    response == Response::damage ? attacker.contact_damage : 0};
        if (!open_to(victim, response) || (rules_.touch && !rules_.touch(touch))) return false;
        lasting.push_back(engagement);
        world_.log.touches.push_back(touch);
        return true;
    }

    WorldState& world_;
    const Rules& rules_;
    std::size_t settled_ = 0;
};

void describe_targets(WorldState& world) {
    world.work.targets.clear();
    for (Actor& actor : world.actors) {
        const bool standing = stands(world, actor);
        const Actor* root =
            actor.mount.parent || record_of(actor).bears_parts ? root_of(world, actor) : nullptr;
        world.work.targets.push_back({.key = actor.id().bits(),
                                      .tag = actor.tag,
                                      .faction = actor.faction,
                                      .shape = actor.hurt_shape.value_or(actor.shape),
                                      .graze_shape = actor.graze_shape,
                                      .position = actor.previous_position(),
                                      .move = between(actor.previous_position(), actor.position),
                                      .angle = actor.angle,
                                      .power = standing ? actor.power : 0,
                                      .invulnerable_ticks = power_at_stake(world, actor) ? 0 : 1,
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
    find_meetings(world);

    auto& lasting = world.work.engagements;
    lasting.clear();
    Referee referee(world, rules);
    const auto judge = [&](Hit& hit) { return referee.judge(hit); };
    const auto base = [&](std::size_t actor) { return base_of(world, world.actors[actor]); };
    const ProjectileEvents& events =
        step_projectiles(world.projectiles,
                         {.targets = world.work.targets,
                          .bounds = world.playfield.rect().grown(world.playfield.margin),
                          .terrain = world.terrain.empty() ? nullptr : &world.terrain,
                          .rule = judge},
                         base);
    referee.settle_meetings_before(2);
    break_walls(world, events.walls);

    std::sort(lasting.begin(), lasting.end());
    world.engagements.clear();
    for (const Engagement engagement : lasting) world.engagements.push_back(engagement);
}

}  // namespace shmup::detail

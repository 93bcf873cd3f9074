// No graze is missed or invented. A projectile grazes once in its life, at the first graze shape that it
// meets of an actor that it could damage: one that is alive and not invulnerable at that moment.
//
// model/contacts.hpp says how the tolerance and the doubts of the paths are applied.
#include "invariants.hpp"

namespace shmup::test {
namespace {

// Nothing if the projectile cannot graze that actor at all.
std::optional<Period> time_to_graze(const Tick& tick, const ProjectileTrack& projectile,
                                    const ActorTrack& actor) {
    if (!actor.spec->graze_shape || !actor.spec->hittable || projectile.harmless || projectile.before->grazed)
        return std::nullopt;
    if (tick.before.factions.response(projectile.before->faction, actor.faction) != Response::damage)
        return std::nullopt;
    return Period{std::max(spared_until(tick, projectile, actor), 0.0),
                  std::min({projectile.flies_until, actor.dead_from, actor.invulnerable_from})};
}

void check_graze(Tick& tick, const Graze& graze) {
    const ProjectileTrack* projectile = tick.find(graze.bullet.id);
    const ActorTrack* actor = tick.find(actor_of(graze.target));
    const std::optional<Period> period =
        projectile && actor ? time_to_graze(tick, *projectile, *actor) : std::nullopt;
    if (!period) return tick.fail("grazes: between two that cannot graze", graze.bullet.id, graze.target.key);
    if (graze.time < period->from - instant || graze.time > period->until + instant)
        tick.fail("grazes: of what was spared, dead or invulnerable", "at time", graze.time, "dead from",
                  actor->dead_from, *projectile, *actor);
    if (!contact_at(tick, *projectile, {*actor, *actor->spec->graze_shape}, graze.time, graze.point))
        tick.fail("grazes: invented", "at time", graze.time, *projectile, *actor);
    count<"grazes: by a bullet">(projectile->is(LaserType::none));
    count<"grazes: by a laser">(!projectile->is(LaserType::none));
}

}  // namespace

void check_grazes(Tick& tick) {
    for (const Graze& graze : tick.events.grazes) check_graze(tick, graze);
    for (const ProjectileTrack& projectile : tick.projectiles) {
        double grazed_at = never;
        for (const Graze& graze : tick.events.grazes) {
            if (graze.bullet.id != projectile.id()) continue;
            if (grazed_at != never) tick.fail("grazes: twice", projectile);
            grazed_at = graze.time;
        }
        for (const ActorTrack& actor : tick.actors) {
            std::optional<Period> period = time_to_graze(tick, projectile, actor);
            if (!period) continue;
            period->until = std::min(std::min(period->until, grazed_at) - instant, 1.0);
            if (const auto time = sure_contact(tick, projectile, {actor, *actor.spec->graze_shape}, *period))
                tick.fail("grazes: missed", "at time", *time, "but reported at", grazed_at, projectile,
                          actor);
        }
    }
}

}  // namespace shmup::test

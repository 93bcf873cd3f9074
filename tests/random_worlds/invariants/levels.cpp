// A change of level keeps the chosen actors with their parts, puts them where it says, and keeps nothing else
// of the old level. Places are judged to within twice the tick's tolerance, since they come from three
// others.
#include "invariants.hpp"

namespace shmup::test {

void check_level_change(Tick& tick) {
    if (!tick.changes.kept_through_level) return;
    const std::map<ActorId, Vektor2D>& kept = *tick.changes.kept_through_level;
    if (kept.size() != tick.before.actors.size())
        tick.fail("levels: the wrong number of actors came along", tick.before.actors.size(), "for",
                  kept.size());
    for (const Actor& actor : tick.before.actors) {
        const auto place = kept.find(actor.id());
        if (place == kept.end() ||
            (!actor.mount.parent && glm::distance(place->second, actor.position) > 2 * tick.tolerance))
            tick.fail("levels: an actor is not where it should be", *tick.find(actor.id()));
        if (!actor.mount.parent && (actor.body().standing() || actor.body().climbing()))
            tick.fail("levels: an actor holds a piece of the old level", *tick.find(actor.id()));
        count<"levels: a part comes along">(static_cast<bool>(actor.mount.parent));
    }
    const auto moves = [](const Piece& piece) { return piece.move != Vektor2D(0, 0); };
    const auto of_stage = [](const ScriptFire& fire) { return fire.source.owner == ScriptOwner{0}; };
    if (!tick.before.projectiles.empty() || tick.before.playfield.scroll != Vektor2D(0, 0) ||
        std::any_of(tick.after.pieces.begin(), tick.after.pieces.end(), moves) ||
        std::any_of(tick.script_events.fires.begin(), tick.script_events.fires.end(), of_stage))
        tick.fail("levels: something of the old level goes on");
}

}  // namespace shmup::test

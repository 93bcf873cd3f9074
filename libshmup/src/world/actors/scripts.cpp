#include "world/actors/scripts.hpp"

namespace shmup {
namespace detail {

void start_own_script(WorldState& world, Actor& actor, const ScriptArguments& arguments) {
    ActorExtras& extras = extras_of(actor);
    if (extras.script_id) world.patterns.scripts().stop(extras.script_id);
    extras.script_id = world.patterns.scripts().start(actor.script, {{actor.id().bits()}, arguments});
    // If the pool is full, `running` is left different from `script`, so that the next step tries again.
    extras.running = extras.script_id ? actor.script : Script();
    record_of(actor).has_script = static_cast<bool>(extras.running);
}

}  // namespace detail

ScriptId World::start(const Script& script, ActorId owner, const ScriptArguments& arguments) {
    if (!script || (owner && !find(owner))) return {};
    const ScriptStart how{{owner.bits()}, arguments};
    if (const ScriptId id = scripts().start(script, how)) return id;

    // The pool may be full of scripts that sleep on for bullets that have gone.
    const auto find_owner = [&](ScriptOwner other) {
        return other.projectile && !projectiles().contains(BulletId(other.key)) ? std::nullopt
                                                                                : std::optional(OwnerState());
    };
    scripts().stop_orphans({.find = find_owner});
    return scripts().start(script, how);
}

}  // namespace shmup

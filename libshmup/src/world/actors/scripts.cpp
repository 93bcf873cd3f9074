#include "world/actors/scripts.hpp"

namespace shmup {
namespace detail {
namespace {

ScriptId start_owned(WorldState& world, const Script& script, const Actor& owner,
                     const ScriptArguments& arguments) {
    return world.patterns.scripts().start(script, {{owner.id().bits()}, arguments});
}

}  // namespace

void start_own_script(WorldState& world, Actor& actor, const ScriptArguments& arguments) {
    ActorRecord& record = record_of(actor);
    if (record.script_id) world.patterns.scripts().stop(record.script_id);
    record.script_id = start_owned(world, actor.script, actor, arguments);
    // If the pool is full, `running` is left different from `script`, so that the next step tries again.
    record.running = record.script_id ? actor.script : Script();
}

}  // namespace detail

ScriptId World::start(const Script& script, ActorId owner, const ScriptArguments& arguments) {
    if (!owner) return scripts().start(script, {.arguments = arguments});
    Actor* actor = find(owner);
    return actor ? detail::start_owned(*state_, script, *actor, arguments) : ScriptId();
}

}  // namespace shmup

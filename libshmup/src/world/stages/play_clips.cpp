// Starts the clips that the game has chosen, and reports those that end.

#include "world/actors/parts.hpp"
#include "world/stages/stages.hpp"

namespace shmup {
namespace detail {

void play_clips(WorldState& world) {
    const FactionSet frozen = world.projectiles.frozen();
    world.work.with_clips.for_each([&](std::uint32_t index) {
        Actor& actor = world.actors[index];
        if (frozen.contains(actor.faction) || !is_alive(world, actor) || actor.age() == unlimited) return;
        ClipProgress& progress = extras_of(actor).clip;
        progress = {actor.clip, progress.ticks_at(actor.clip, actor.age()) + 1, actor.age() + 1};
        const SpriteClip* clip = actor.clips.find(actor.clip);
        const std::int64_t length = clip ? clip->length() : 0;
        if (length == 0) return;
        if (clip->play == SpriteClip::Play::once ? progress.ticks == length : progress.ticks % length == 0)
            world.log.clip_ends.push_back({info_of(actor), actor.clip});
    });
}

}  // namespace detail

bool World::play_clip(ActorId id, Name clip) {
    Actor* actor = find(id);
    if (!actor || !actor->clips.find(clip)) return false;
    actor->clip = clip;
    detail::extras_of(*actor).clip = {};
    return true;
}

}  // namespace shmup

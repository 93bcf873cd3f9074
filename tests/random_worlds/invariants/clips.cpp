// An actor shows the frame that its clip has reached, and each end of a clip has one event. The judge counts
// the ticks of each clip itself, and writes a round out frame by frame.
//
// There is no tolerance.
#include "invariants.hpp"

namespace shmup::test {
namespace {

// The frame of each tick of one round.
std::vector<int> round_of(const SpriteClip& clip) {
    std::vector<SpriteClip::Frame> frames = clip.frames;
    if (clip.play == SpriteClip::Play::ping_pong && frames.size() > 2)
        frames.insert(frames.end(), clip.frames.rbegin() + 1, clip.frames.rend() - 1);
    std::vector<int> round;
    for (const SpriteClip::Frame& frame : frames) round.insert(round.end(), frame.ticks, frame.frame);
    return round;
}

void check_clip(Tick& tick, const ActorTrack& actor, PlayedClip& played) {
    const std::vector<ActorId>& restarted = tick.changes.restarted_clips;
    const Name name = actor.spec->clip;
    if (std::count(restarted.begin(), restarted.end(), actor.id) > 0) played = {name};
    const bool plays = !actor.frozen && actor.dead_from >= 0;
    // While it is frozen, a clip that is chosen does not yet displace the one that played.
    if (plays) played = {name, (played.name == name ? played.ticks : 0) + 1};
    const std::size_t ticks = played.name == name ? played.ticks : 0;

    const SpriteClip* clip = actor.spec->clips.find(name);
    const std::vector<int> round = clip ? round_of(*clip) : std::vector{0};
    const bool once = clip && clip->play == SpriteClip::Play::once;
    const bool ends = clip && plays && (once ? ticks == round.size() : ticks % round.size() == 0);
    const auto is_its = [&](const SpriteClipEnd& end) {
        return end.actor.id == actor.id && end.clip == name;
    };
    if (std::count_if(tick.events.clip_ends.begin(), tick.events.clip_ends.end(), is_its) != (ends ? 1 : 0))
        tick.fail("clips: an end is missed or invented", "after", ticks, "of", round.size(), "ticks", actor);
    const int frame = round[once ? std::min(ticks, round.size() - 1) : ticks % round.size()];
    if (actor.after && actor.after->frame() != frame)
        tick.fail("clips: the wrong frame", actor.after->frame(), "for", frame, "after", ticks, "ticks",
                  actor);
    count<"clips: one that plays once ends">(ends && once);
    count<"clips: a ping-pong ends">(ends && clip->play == SpriteClip::Play::ping_pong);
    count<"clips: one is frozen">(clip && actor.frozen);
}

}  // namespace

void check_clips(Tick& tick, PlayedClips& played) {
    for (const ActorTrack& actor : tick.actors) check_clip(tick, actor, played[actor.id]);
    for (const SpriteClipEnd& end : tick.events.clip_ends) {
        const ActorTrack* actor = tick.find(end.actor.id);
        if (!actor || actor->spec->clip != end.clip)
            tick.fail("clips: an end names what does not play", end.actor.id);
    }
}

}  // namespace shmup::test

#include <algorithm>

#include <shmup/world/animation.hpp>

#include "base/internal.hpp"

namespace shmup {

namespace {

/// How many frames one round shows.
std::size_t steps_of(const SpriteClip& clip) {
    const std::size_t count = clip.frames.size();
    return clip.play == SpriteClip::Play::ping_pong && count > 2 ? 2 * count - 2 : count;
}

SpriteClip::Frame frame_of_step(const SpriteClip& clip, std::size_t step) {
    const SpriteClip::Frame& shown = clip.frames[step < clip.frames.size() ? step : steps_of(clip) - step];
    return {shown.frame, std::max(shown.ticks, 1)};
}

}  // namespace

std::int64_t SpriteClip::length() const {
    std::int64_t ticks = 0;
    for (std::size_t step = 0; step < steps_of(*this); ++step) ticks += frame_of_step(*this, step).ticks;
    return ticks;
}

int SpriteClip::frame_at(std::int64_t age) const {
    const std::int64_t round = length();
    if (round == 0) return 0;
    std::int64_t left = std::max<std::int64_t>(age, 0);
    left = play == Play::once ? std::min(left, round - 1) : left % round;
    for (std::size_t step = 0;; ++step) {
        const Frame shown = frame_of_step(*this, step);
        left -= shown.ticks;
        if (left < 0) return shown.frame;
    }
}

struct SpriteClips::Shared {
    std::vector<SpriteClip> clips;
    std::uint64_t hash = 0;  ///< Kept, since every actor of a horde is hashed with the same clips.
};

SpriteClips::SpriteClips(std::vector<SpriteClip> clips) {
    if (clips.empty()) return;
    const std::uint64_t hash = hash_of(clips);
    shared_ = std::make_shared<const Shared>(Shared{std::move(clips), hash});
}

std::span<const SpriteClip> SpriteClips::all() const {
    return shared_ ? shared_->clips : std::span<const SpriteClip>();
}

const SpriteClip* SpriteClips::find(Name name) const {
    const std::span<const SpriteClip> clips = all();
    const auto found =
        std::find_if(clips.begin(), clips.end(), [&](const SpriteClip& clip) { return clip.name == name; });
    return found == clips.end() ? nullptr : &*found;
}

bool SpriteClips::operator==(const SpriteClips& other) const {
    return shared_ == other.shared_ || (shared_ && other.shared_ && shared_->clips == other.shared_->clips);
}

void SpriteClips::fields(StateFields& field) {
    if (detail::archive_of(field)) {
        const std::uint64_t hash = shared_ ? shared_->hash : hash_of(Name("no clips"));
        return detail::list_shared(
            field, "", *this, hash, [&] { return std::vector(all().begin(), all().end()); },
            [](std::vector<SpriteClip>& clips) { return SpriteClips(std::move(clips)); });
    }
    detail::not_listed(field, shared_);
    detail::list_table(
        field, "", [&] { return shared_ ? shared_->hash : 0; },
        [&](StateFields& inner) {
            std::vector<SpriteClip> clips(all().begin(), all().end());
            inner("", clips);
        });
}

void Animation::fields(StateFields& field) {
    field("frames", frames)("ticks_per_frame", ticks_per_frame)("first", first);
}

void SpriteClip::Frame::fields(StateFields& field) {
    field("frame", frame)("ticks", ticks);
}

void SpriteClip::fields(StateFields& field) {
    field("name", name)("frames", frames)("play", play);
}

}  // namespace shmup

#include "app/audio/music_player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <shmup/math/angles.hpp>

namespace shmup::detail {
namespace {

constexpr int loopback_frames_per_step = 240;

double fade_slope(int ticks) {
    return 60.0 / ticks;
}

FrameRange loop_to_play(const LoadedSound& sound, const Music& music) {
    const FrameRange own = sound.file ? sound.file->loop : FrameRange{0, sound.length};
    return {music.loop_start.value_or(own.start), std::min(music.loop_end.value_or(own.end), sound.length)};
}

}  // namespace

bool MusicPlayer::start(Name name, const LoadedSound& sound, const Music& music) {
    const FrameRange loop = loop_to_play(sound, music);
    if (music.loop && (loop.start < 0 || loop.start >= loop.end)) return false;
    if (sound.file && !start_job()) return false;
    const int ticks = music.fade_ticks > 0 && start_job() ? music.fade_ticks : 0;

    const std::lock_guard lock(mutex_);
    const bool changes = current_slot() == nullptr || current_->name != name;
    if (changes) {
        current_ = &slot_for(name, sound, ticks > 0);
        current_->slope = ticks > 0 ? fade_slope(ticks) : 0;
        current_->track->set_paused(false);
        fade_out_others(current_, ticks);
    }
    current_->volume = music.volume;
    apply_gain(*current_);
    current_->track->set_loop(music.loop ? std::optional(loop) : std::nullopt);
    if (changes || !sound.file) begin(*current_);
    return true;
}

/// A fade takes up a piece that is still fading out. A new piece takes a free slot, or else the quietest.
MusicPlayer::Slot& MusicPlayer::slot_for(Name name, const LoadedSound& sound, bool fades) {
    for (Slot& slot : slots_) {
        if (!slot.track || slot.name != name) continue;
        if (fades && slot.track->busy()) return slot;
        slot.track.reset();
    }
    const auto loudness = [](const Slot& slot) { return slot.track && slot.track->busy() ? slot.level : -1; };
    Slot& slot = *std::min_element(slots_.begin(), slots_.end(),
                                   [&](const Slot& a, const Slot& b) { return loudness(a) < loudness(b); });
    slot.track.emplace(
        device_, device_.sources() - source_count + static_cast<std::size_t>(&slot - slots_.data()), sound);
    slot.name = name;
    slot.level = fades ? 0 : 1;
    return slot;
}

void MusicPlayer::fade_out_others(const Slot* kept, int ticks) {
    for (Slot& slot : slots_) {
        if (&slot == kept || !slot.track) continue;
        if (ticks <= 0 || slot.track->paused()) {
            slot.track.reset();
        } else {
            slot.slope = std::min(slot.slope, -fade_slope(ticks));
        }
    }
}

/// Decodes enough for the track to start at once, and leaves the rest to the job.
void MusicPlayer::begin(Slot& slot) {
    if (slot.track->feed()) slot.track->feed();
    wake_job();
}

// Two pieces whose levels add up to 1 keep their total power.
void MusicPlayer::apply_gain(Slot& slot) const {
    if (!slot.track) return;
    const float fade = slot.level >= 1 ? 1 : static_cast<float>(sine(90 * slot.level));
    slot.track->set_gain(slot.volume * volume_ * fade);
}

void MusicPlayer::fade_out(int ticks) {
    if (ticks > 0 && !start_job()) ticks = 0;
    const std::lock_guard lock(mutex_);
    current_ = nullptr;
    fade_out_others(nullptr, ticks);
    wake_job();
}

void MusicPlayer::forget(Name name) {
    const std::lock_guard lock(mutex_);
    for (Slot& slot : slots_) {
        if (slot.name == name) slot.track.reset();
    }
}

void MusicPlayer::set_paused(bool paused) {
    const std::lock_guard lock(mutex_);
    for (Slot& slot : slots_) {
        if (!slot.track || slot.track->paused() == paused) continue;
        slot.track->set_paused(paused);
        if (!paused) begin(slot);
    }
}

void MusicPlayer::set_volume(float volume) {
    const std::lock_guard lock(mutex_);
    volume_ = volume;
    for (Slot& slot : slots_) apply_gain(slot);
}

const MusicPlayer::Slot* MusicPlayer::current_slot() const {
    return current_ != nullptr && current_->track && current_->track->busy() ? current_ : nullptr;
}

Name MusicPlayer::current() const {
    const std::lock_guard lock(mutex_);
    return current_slot() != nullptr ? current_->name : Name();
}

double MusicPlayer::position() const {
    const std::lock_guard lock(mutex_);
    if (current_slot() == nullptr) return 0;
    return static_cast<double>(current_->track->position()) / current_->track->sound().rate;
}

bool MusicPlayer::seek(double seconds) {
    const std::lock_guard lock(mutex_);
    if (current_slot() == nullptr || std::isnan(seconds)) return false;
    current_->track->seek(std::llround(std::clamp(seconds, 0.0, 1e9) * current_->track->sound().rate));
    begin(*current_);
    return true;
}

bool MusicPlayer::has_work() const {
    return std::any_of(slots_.begin(), slots_.end(), [](const Slot& slot) {
        return slot.track && !slot.track->paused() && (slot.slope != 0 || slot.track->sound().file);
    });
}

void MusicPlayer::advance_fades(double seconds) {
    for (Slot& slot : slots_) {
        if (!slot.track || slot.track->paused()) continue;
        // A piece is stopped a step after it has reached silence, since the device eases each change of gain.
        if (!slot.track->busy() || (slot.slope < 0 && slot.level == 0)) slot.track.reset();
        slot.level = std::clamp(slot.level + slot.slope * seconds, 0.0, 1.0);
        if (slot.slope > 0 && slot.level == 1) slot.slope = 0;
        apply_gain(slot);
    }
}

bool MusicPlayer::feed() {
    bool more = false;
    for (Slot& slot : slots_) more = (slot.track && slot.track->feed()) || more;
    return more;
}

bool MusicPlayer::start_job() {
    if (!device_.loopback() && !job_) job_ = BackgroundJob::start([this] { return work(); });
    return device_.loopback() || job_;
}

void MusicPlayer::wake_job() {
    if (job_ && !worked_at_ && has_work()) job_->wake();
}

std::optional<double> MusicPlayer::work() {
    const std::lock_guard lock(mutex_);
    if (!has_work()) return worked_at_ = std::nullopt;
    const double now = sound_clock();
    advance_fades(now - std::exchange(worked_at_, now).value_or(now));
    // Even with more to do it waits a little, so that the game's thread can take the mutex.
    return feed() ? 0.0002 : 0.01;
}

std::vector<float> MusicPlayer::render(int frames) {
    if (!device_.loopback() || frames <= 0) return {};
    std::vector<float> samples(2 * static_cast<std::size_t>(frames));
    const std::lock_guard lock(mutex_);
    for (int done = 0; done < frames;) {
        const int step = has_work() ? std::min(frames - done, loopback_frames_per_step) : frames - done;
        advance_fades(static_cast<double>(step) / Audio::loopback_rate);
        while (feed()) continue;
        device_.render(&samples[2 * static_cast<std::size_t>(done)], step);
        done += step;
    }
    return samples;
}

}  // namespace shmup::detail

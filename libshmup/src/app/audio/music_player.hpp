#pragma once

#include <array>
#include <mutex>

#include "app/audio/music_track.hpp"

namespace shmup::detail {

/// The piece of music that is playing, and those that are fading out.
///
/// Streams and fades need work every few milliseconds, which a background job does. It starts with the first
/// of them, and sleeps while there is none. One mutex guards all the tracks, and only they use their sources.
/// With loopback output there is no job, and `render` does its work.
class MusicPlayer {
public:
    static constexpr int source_count = 3;

    /// It takes the device's last sources.
    explicit MusicPlayer(SoundDevice& device) : device_(device) {}
    MusicPlayer(const MusicPlayer&) = delete;
    MusicPlayer& operator=(const MusicPlayer&) = delete;

    /// The volumes must be in range. False if the loop is empty, or a stream has no background job.
    bool start(Name name, const LoadedSound& sound, const Music& music);
    void fade_out(int ticks);
    void forget(Name name);
    void set_paused(bool paused);
    void set_volume(float volume);

    Name current() const;
    double position() const;
    bool seek(double seconds);

    std::vector<float> render(int frames);

private:
    struct Slot {
        std::optional<MusicTrack> track;
        Name name;
        float volume = 1;
        double level = 1;  ///< How far it has faded in, from 0 to 1.
        double slope = 0;  ///< The level's change in a second.
    };

    bool start_job();
    std::optional<double> work();
    // The mutex must be held for these.
    const Slot* current_slot() const;
    Slot& slot_for(Name name, const LoadedSound& sound, bool fades);
    void fade_out_others(const Slot* kept, int ticks);
    void apply_gain(Slot& slot) const;
    void begin(Slot& slot);
    bool has_work() const;
    void wake_job();
    void advance_fades(double seconds);
    bool feed();

    SoundDevice& device_;
    std::array<Slot, source_count> slots_;
    Slot* current_ = nullptr;
    float volume_ = 1;

    mutable std::mutex mutex_;
    std::optional<double> worked_at_;     ///< By `sound_clock`. Nothing while the job sleeps.
    std::unique_ptr<BackgroundJob> job_;  ///< Last, since it uses the rest until its end.
};

}  // namespace shmup::detail

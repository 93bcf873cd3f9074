#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <shmup/app/sound.hpp>
#include <shmup/base/id.hpp>
#include <shmup/base/name.hpp>
#include <shmup/math/rect.hpp>

namespace shmup {

/// How one sound is played. A sound that is playing is called a voice.
struct Voice {
    float volume = 1;  ///< 0 to 1.
    float pan = 0;     ///< -1 is left, and 1 is right. Other values are clamped.
    float pitch = 1;   ///< 2 is an octave up, and twice as fast. From 1/8 to 8.
    bool loop = false;
    int priority = 0;  ///< A voice never takes the place of one with a higher priority.
};
using VoiceId = Id<Voice>;

struct Music {
    float volume = 1;
    bool loop = true;
};

/// How `Audio::play_at` hears the world.
struct AudioListener {
    Rect view{{-1, -1}, {1, 1}};  ///< The part of the world that is on screen.
    float stereo_width = 0.7F;    ///< The pan of a sound at the view's right edge.
    /// A sound more than this many units outside the view is not played. Default: every sound is.
    std::optional<float> range{};
};

enum class AudioOutput : std::uint8_t {
    device,    ///< The system's default, or none if there is none.
    loopback,  ///< Nothing is heard, and time passes only in `Audio::render`.
    none       ///< Never touches a device.
};

struct AudioOptions {
    bool mute = false;
    /// How many sounds can play at once, besides the music; 1 to 255. One more replaces the oldest.
    int max_voices = 32;
    /// How many copies of one sound can play at once, so that rapid fire neither deafens nor crowds out the
    /// rest.
    int max_copies = 4;
    AudioOutput output = AudioOutput::device;
};

/// Plays sounds and music. It needs no window and no call each frame. With no device every call still
/// works, and nothing plays. Use it from one thread at a time.
///
///     Audio audio;
///     require_success(audio.load_folder(assets / "sounds"));
///     audio.play("shot", {.pan = x / half_width});
class Audio {
public:
    static constexpr int loopback_rate = 48000;

    Audio() : Audio(AudioOptions{}) {}
    explicit Audio(const AudioOptions& options);
    Audio(Audio&& other) noexcept;
    Audio& operator=(Audio&& other) noexcept;
    ~Audio();

    bool has_output() const;

    /// Keeps a sound or a piece of music under a name, stopping and replacing any that had the name.
    Result<void> load(Name name, const FilePath& path);
    Result<void> load(Name name, const Sound& sound);
    /// Loads each .wav, .ogg, .opus and .flac file in the folder: "shot.wav" as "shot".
    Result<void> load_folder(const FilePath& folder);
    bool has(Name name) const;

    /// The id is false when the name is unknown, there is no output, or no playing voice can be replaced.
    /// A voice that loops is replaced only by one of a higher priority.
    VoiceId play(Name sound, const Voice& voice = {});
    /// Plays a sound panned by its position in the listener's view. The voice's own `pan` is added to that.
    VoiceId play_at(Name sound, Vektor2D position, Voice voice = {});
    /// Set it again whenever the view scrolls. Voices that are already playing do not move.
    void set_listener(const AudioListener& listener);
    /// These return false once the voice has ended.
    bool playing(VoiceId id) const;
    bool change(VoiceId id, const Voice& voice);
    bool stop(VoiceId id);
    /// Stops everything but the music.
    void stop_voices();
    /// How many are playing, besides the music.
    int voice_count() const;

    /// Takes the place of any other music. What is already playing plays on, so this may be called every
    /// frame. False when the name is unknown or there is no output.
    bool start_music(Name name, const Music& music = {});
    void stop_music();
    void set_music_paused(bool paused);

    /// While muted, everything plays on unheard.
    void set_muted(bool muted);
    bool muted() const;
    /// These are master volumes for a settings menu, each from 0 to 1.
    void set_sound_volume(float volume);
    void set_music_volume(float volume);

    /// With loopback output, mixes the next frames and gives their samples, left then right.
    /// With any other, gives none.
    std::vector<float> render(int frames);

private:
    struct Mixer;
    std::unique_ptr<Mixer> mixer_;
};

}  // namespace shmup

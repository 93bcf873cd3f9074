#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <shmup/app/sound.hpp>
#include <shmup/base/id.hpp>
#include <shmup/base/name.hpp>

namespace shmup {

/// One playing of a sound.
struct Voice {
    float volume = 1;  ///< 0 to 1.
    float pan = 0;     ///< -1 is left, and 1 is right. Beyond them counts as them.
    float pitch = 1;   ///< 2 is an octave up, and twice as fast. From 1/8 to 8.
    bool loop = false;
    int priority = 0;  ///< A voice never takes the place of one with a higher priority.
};
using VoiceId = Id<Voice>;

struct Music {
    float volume = 1;
    bool loop = true;
};

enum class AudioOutput : std::uint8_t {
    device,    ///< The system's default, or none if there is none.
    loopback,  ///< Nothing is heard, and time passes only in `Audio::render`.
    none       ///< Never touches a device.
};

struct AudioOptions {
    bool mute = false;
    /// Sounds at one time, besides the music; 1 to 255. One more takes the place of the oldest.
    int max_voices = 32;
    /// Of any one sound, so that a storm of shots neither deafens nor crowds out the rest.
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

    /// False when the name is unknown, there is no output, or no voice can give way.
    /// One that loops gives way only to a higher priority.
    VoiceId play(Name sound, const Voice& voice = {});
    /// These return false once the voice has ended.
    bool playing(VoiceId id) const;
    bool change(VoiceId id, const Voice& voice);
    bool stop(VoiceId id);
    /// All but the music.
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
    /// A player's settings, each 0 to 1.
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

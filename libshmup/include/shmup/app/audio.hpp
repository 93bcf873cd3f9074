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

/// How a piece of music is played.
struct Music {
    float volume = 1;
    bool loop = true;
    /// The loop's first frame, and the frame after its last; what comes before it is an intro. A frame is one
    /// sample of each channel. Defaults: the loop that `Audio::load_music` found, or else the piece's ends.
    std::optional<std::int64_t> loop_start{};
    std::optional<std::int64_t> loop_end{};
    /// It fades in over this many sixtieths of a second, while any other music fades out.
    int fade_ticks = 0;
};

/// How `Audio::play_at` hears the world.
struct AudioListener {
    Rect view{{-1, -1}, {1, 1}};  ///< The part of the world that is on screen.
    float stereo_width = 0.7F;    ///< The pan of a sound at the view's right edge.
    /// A sound more than this many units outside the view is not played. Default: every sound is.
    std::optional<float> range{};
};

enum class AudioOutput : std::uint8_t {
    device,    ///< The system's default. It is opened again when it is lost, or first appears.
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

    /// False while there is no device, as when the only headphones are unplugged.
    bool has_output() const;

    /// Keeps a sound or a piece of music under a name, stopping and replacing any that had the name.
    Result<void> load(Name name, const FilePath& path);
    Result<void> load(Name name, const Sound& sound);
    /// Loads each .wav, .ogg, .opus and .flac file in the folder: "shot.wav" as "shot". It takes each .mp3
    /// too, where no other sound has that name.
    Result<void> load_folder(const FilePath& folder);
    /// As `load`, but the piece is streamed: it stays compressed, and is decoded as it plays. It loops as its
    /// LOOPSTART and LOOPLENGTH tags or a WAV's own loop say. Only `start_music` plays it.
    Result<void> load_music(Name name, const FilePath& path);
    bool has(Name name) const;

    /// The id is false when the name is unknown, there has never been an output, or no playing voice can be
    /// replaced. A voice that loops is replaced only by one of a higher priority. In a browser, only such
    /// voices start before the first click or key.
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
    /// Pauses the voices that are playing, or resumes them. Those that start meanwhile play, as a menu's
    /// must.
    void set_voices_paused(bool paused);
    /// How many are playing or paused, besides the music.
    int voice_count() const;

    /// Takes the place of any other music. What is already playing plays on, so this may be called every
    /// frame. False when the name is unknown, the loop is empty or there has never been an output.
    bool start_music(Name name, const Music& music = {});
    void stop_music();
    /// Stops the music gradually, over that many sixtieths of a second. It may be called every frame.
    void fade_out_music(int ticks);
    /// Fades pause too.
    void set_music_paused(bool paused);
    /// The piece that is playing or paused, and not fading out. It is false when there is none.
    Name current_music() const;
    /// Where that piece is, in seconds from its start; 0 when there is none.
    double music_position() const;
    /// Moves to the nearest frame. A time past the loop's end goes round the loop. False with no music.
    bool seek_music(double seconds);

    /// While muted, everything plays on unheard.
    void set_muted(bool muted);
    bool muted() const;
    /// These are master volumes for a settings menu, each from 0 to 1.
    void set_sound_volume(float volume);
    void set_music_volume(float volume);
    float sound_volume() const;
    float music_volume() const;

    /// With loopback output, mixes the next frames and gives their samples, left then right.
    /// With any other, gives none.
    std::vector<float> render(int frames);

private:
    struct Mixer;
    std::unique_ptr<Mixer> mixer_;
};

}  // namespace shmup

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include <shmup/app/audio.hpp>

#include "app/audio/music_player.hpp"

namespace shmup {
namespace {

float clamp_or(float value, float low, float high, float for_nan) {
    return std::isnan(value) ? for_nan : std::clamp(value, low, high);
}

Voice clamped_voice(Voice voice, float loudness) {
    voice.volume = clamp_or(voice.volume, 0, 1, 0) * loudness;
    voice.pan = clamp_or(voice.pan, -1, 1, 0);
    voice.pitch = clamp_or(voice.pitch, 0.125F, 8, 1);
    return voice;
}

Result<void> check_sound_rate(int rate) {
    if (rate >= 1000 && rate <= 384000) return {};
    return failure({.cause = "a sound's rate must be from 1000 to 384000 frames a second"});
}

}  // namespace

struct Audio::Mixer {
    /// What a source was last given to play.
    struct Channel {
        Name sound{};
        Voice voice{};
        std::uint64_t serial = 0;  ///< The bits of the voice's id. Older voices have lower serials.

        auto rank() const { return std::tuple(voice.priority, voice.loop, serial); }
    };

    std::unique_ptr<detail::SoundDevice> device;  ///< Null when there can be no output.
    std::optional<detail::MusicPlayer> music;     ///< After the device, which it needs until its end.
    std::map<Name, detail::LoadedSound> sounds;
    std::map<Name, std::string> folder_mp3s;  ///< The paths of the sounds that `load_folder` took from MP3s.
    std::vector<Channel> channels;            ///< One for each source but the music's.
    AudioListener listener;
    std::uint64_t played = 0;
    int max_copies = 1;
    float sound_volume = 1;
    float music_volume = 1;
    bool muted = false;
    bool voices_paused = false;

    /// Until a device has been found, the music goes on unheard, and every call answers as if there were
    /// none.
    bool answers() const { return device && device->ever_connected(); }

    std::optional<std::size_t> find(VoiceId id) const {
        for (std::size_t index = 0; index < channels.size(); ++index) {
            if (channels[index].serial == id.bits() && device->busy(index)) return index;
        }
        return std::nullopt;
    }

    /// Picks an idle channel, or else the one with the lowest rank, if this voice may replace it.
    std::optional<std::size_t> channel_for(Name sound, const Voice& voice) const {
        std::optional<std::size_t> idle, least, least_copy;
        int copies = 0;
        const auto keep_least = [&](std::optional<std::size_t>& kept, std::size_t index) {
            if (!kept || channels[index].rank() < channels[*kept].rank()) kept = index;
        };
        for (std::size_t index = 0; index < channels.size(); ++index) {
            if (!device->busy(index)) {
                idle = index;
                continue;
            }
            keep_least(least, index);
            if (channels[index].sound == sound) {
                ++copies;
                keep_least(least_copy, index);
            }
        }
        if (idle && copies < max_copies) return idle;
        const std::optional<std::size_t> taken = copies < max_copies ? least : least_copy;
        const Voice& old = channels[*taken].voice;
        const bool replaceable =
            old.priority < voice.priority || (old.priority == voice.priority && !old.loop);
        return replaceable ? taken : std::nullopt;
    }

    void keep(Name name, detail::LoadedSound sound) {
        folder_mp3s.erase(name);
        const auto old = sounds.find(name);
        if (old != sounds.end() && device) {
            for (std::size_t index = 0; index < channels.size(); ++index) {
                if (channels[index].sound == name) device->stop(index);
            }
            music->forget(name);
            if (!old->second.file) device->remove(old->second.buffer);
        }
        sounds[name] = std::move(sound);
    }
};

Audio::Audio(const AudioOptions& options) : mixer_(std::make_unique<Mixer>()) {
    constexpr int for_music = detail::MusicPlayer::source_count;
    mixer_->device = detail::SoundDevice::open(
        options.output, std::clamp(options.max_voices, 1, 255) + for_music, 1 + for_music);
    if (mixer_->device) {
        mixer_->channels.resize(mixer_->device->sources() - for_music);
        mixer_->music.emplace(*mixer_->device);
    }
    mixer_->max_copies = std::max(options.max_copies, 1);
    set_muted(options.mute);
}

Audio::Audio(Audio&& other) noexcept = default;
Audio& Audio::operator=(Audio&& other) noexcept = default;
Audio::~Audio() = default;

bool Audio::has_output() const {
    return mixer_->device && mixer_->device->connected();
}

Result<void> Audio::load(Name name, const FilePath& path) {
    return in_file(path, load_sound(path).and_then([&](const Sound& sound) { return load(name, sound); }));
}

Result<void> Audio::load(Name name, const Sound& sound) {
    if (sound.channels != 1 && sound.channels != 2) return failure({.cause = "a sound has 1 or 2 channels"});
    if (Result<void> rate = check_sound_rate(sound.rate); !rate) return rate;
    if (sound.samples.empty() || sound.samples.size() % sound.channels != 0 ||
        sound.samples.size() > 128 * mebibyte) {
        return failure(
            {.cause = "a sound must have whole frames: at least one, and at most 256 MiB of them"});
    }
    const auto buffer = mixer_->device ? mixer_->device->add(sound) : 0;
    if (!buffer) return failure({.cause = "the sound device has no room for the sound"});
    mixer_->keep(name, {.buffer = *buffer,
                        .rate = sound.rate,
                        .length = static_cast<std::int64_t>(sound.samples.size()) / sound.channels});
    return {};
}

Result<void> Audio::load_music(Name name, const FilePath& path) {
    const auto file =
        in_file(path, read_file(path, detail::largest_sound_file).and_then(detail::parse_music_file));
    if (!file) return failure(file.error());
    if (Result<void> rate = check_sound_rate((*file)->rate); !rate) return in_file(path, rate);
    mixer_->keep(name, {.file = *file, .rate = (*file)->rate, .length = (*file)->length});
    return {};
}

Result<void> Audio::load_folder(const FilePath& folder) {
    Result<std::vector<FilePath>> files = list_folder(folder);
    if (!files) return failure(files.error());
    // macOS leaves "._shot.wav" beside "shot.wav" in archives and on shared disks.
    std::erase_if(*files, [](const FilePath& file) { return file.stem().starts_with('.'); });
    for (const FilePath& file : *files) {
        const std::string type = file.extension();
        if (type != ".wav" && type != ".ogg" && type != ".opus" && type != ".flac") continue;
        if (Result<void> loaded = load(file.stem(), file); !loaded) return loaded;
    }
    for (const FilePath& file : *files) {
        const Name name = file.stem();
        if (file.extension() != ".mp3" || (has(name) && mixer_->folder_mp3s[name] != file.text())) continue;
        if (Result<void> loaded = load(name, file); !loaded) return loaded;
        mixer_->folder_mp3s[name] = file.text();
    }
    return {};
}

bool Audio::has(Name name) const {
    return mixer_->sounds.contains(name);
}

VoiceId Audio::play(Name sound, const Voice& voice) {
    if (!mixer_->answers() || !has(sound) || mixer_->sounds[sound].file) return {};
    // Effects that waited for a browser would all sound together.
    if (!voice.loop && mixer_->device->suspended()) return {};
    const std::optional<std::size_t> index = mixer_->channel_for(sound, voice);
    if (!index) return {};
    mixer_->channels[*index] = {sound, voice, ++mixer_->played};
    mixer_->device->start(*index, mixer_->sounds[sound].buffer, clamped_voice(voice, mixer_->sound_volume));
    return VoiceId(mixer_->played);
}

VoiceId Audio::play_at(Name sound, Vektor2D position, Voice voice) {
    const AudioListener& listener = mixer_->listener;
    if (listener.range && !listener.view.grown(*listener.range).contains(position)) return {};
    voice.pan +=
        listener.stereo_width * (position.x - listener.view.centre().x) / listener.view.half_size().x;
    return play(sound, voice);
}

void Audio::set_listener(const AudioListener& listener) {
    mixer_->listener = listener;
}

bool Audio::playing(VoiceId id) const {
    return mixer_->find(id).has_value();
}

bool Audio::change(VoiceId id, const Voice& voice) {
    const std::optional<std::size_t> index = mixer_->find(id);
    if (!index) return false;
    mixer_->channels[*index].voice = voice;
    mixer_->device->change(*index, clamped_voice(voice, mixer_->sound_volume));
    return true;
}

bool Audio::stop(VoiceId id) {
    const std::optional<std::size_t> index = mixer_->find(id);
    if (index) mixer_->device->stop(*index);
    return index.has_value();
}

void Audio::stop_voices() {
    for (std::size_t index = 0; index < mixer_->channels.size(); ++index) mixer_->device->stop(index);
}

void Audio::set_voices_paused(bool paused) {
    if (std::exchange(mixer_->voices_paused, paused) == paused) return;
    for (std::size_t index = 0; index < mixer_->channels.size(); ++index)
        mixer_->device->set_paused(index, paused);
}

int Audio::voice_count() const {
    int count = 0;
    for (std::size_t index = 0; index < mixer_->channels.size(); ++index)
        count += mixer_->device->busy(index) ? 1 : 0;
    return count;
}

bool Audio::start_music(Name name, const Music& music) {
    if (!mixer_->music || !has(name)) return false;
    Music clamped = music;
    clamped.volume = clamp_or(music.volume, 0, 1, 0);
    return mixer_->music->start(name, mixer_->sounds[name], clamped) && mixer_->answers();
}

void Audio::stop_music() {
    fade_out_music(0);
}

void Audio::fade_out_music(int ticks) {
    if (mixer_->music) mixer_->music->fade_out(ticks);
}

void Audio::set_music_paused(bool paused) {
    if (mixer_->music) mixer_->music->set_paused(paused);
}

Name Audio::current_music() const {
    return mixer_->answers() ? mixer_->music->current() : Name();
}

double Audio::music_position() const {
    return mixer_->answers() ? mixer_->music->position() : 0;
}

bool Audio::seek_music(double seconds) {
    return mixer_->music && mixer_->music->seek(seconds) && mixer_->answers();
}

void Audio::set_muted(bool muted) {
    mixer_->muted = muted;
    if (mixer_->device) mixer_->device->set_gain(muted ? 0.0F : 1.0F);
}

bool Audio::muted() const {
    return mixer_->muted;
}

void Audio::set_sound_volume(float volume) {
    mixer_->sound_volume = clamp_or(volume, 0, 1, 0);
    for (std::size_t index = 0; index < mixer_->channels.size(); ++index) {
        mixer_->device->change(index, clamped_voice(mixer_->channels[index].voice, mixer_->sound_volume));
    }
}

void Audio::set_music_volume(float volume) {
    mixer_->music_volume = clamp_or(volume, 0, 1, 0);
    if (mixer_->music) mixer_->music->set_volume(mixer_->music_volume);
}

float Audio::sound_volume() const {
    return mixer_->sound_volume;
}

float Audio::music_volume() const {
    return mixer_->music_volume;
}

std::vector<float> Audio::render(int frames) {
    return mixer_->answers() ? mixer_->music->render(frames) : std::vector<float>();
}

}  // namespace shmup

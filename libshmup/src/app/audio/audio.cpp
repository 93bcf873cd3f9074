#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include <shmup/app/audio.hpp>

#include "app/audio/sound_device.hpp"
#include "formats/internal.hpp"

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

}  // namespace

struct Audio::Mixer {
    /// What a source was last given to play.
    struct Channel {
        Name sound{};
        Voice voice{};
        std::uint64_t serial = 0;  ///< The bits of the voice's id. Older voices have lower serials.

        auto rank() const { return std::tuple(voice.priority, voice.loop, serial); }
    };

    std::unique_ptr<detail::SoundDevice> device;  ///< Null when there is no output.
    std::map<Name, detail::SoundDevice::Buffer> sounds;
    std::vector<Channel> channels;  ///< One for each source but the last, which plays the music.
    Channel music;
    AudioListener listener;
    std::uint64_t played = 0;
    int max_copies = 1;
    float sound_volume = 1;
    float music_volume = 1;
    bool muted = false;

    std::size_t music_source() const { return channels.size(); }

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

    void forget(Name sound) {
        const auto found = sounds.find(sound);
        if (found == sounds.end() || !device) return;
        for (std::size_t index = 0; index < channels.size(); ++index) {
            if (channels[index].sound == sound) device->stop(index);
        }
        if (music.sound == sound) stop_music();
        device->remove(found->second);
    }

    void stop_music() {
        if (device) device->stop(music_source());
        music = {};
    }
};

Audio::Audio(const AudioOptions& options) : mixer_(std::make_unique<Mixer>()) {
    mixer_->device = detail::SoundDevice::open(options.output, std::clamp(options.max_voices, 1, 255) + 1);
    if (mixer_->device) mixer_->channels.resize(mixer_->device->sources() - 1);
    mixer_->max_copies = std::max(options.max_copies, 1);
    set_muted(options.mute);
}

Audio::Audio(Audio&& other) noexcept = default;
Audio& Audio::operator=(Audio&& other) noexcept = default;
Audio::~Audio() = default;

bool Audio::has_output() const {
    return mixer_->device != nullptr;
}

Result<void> Audio::load(Name name, const FilePath& path) {
    return in_file(path, load_sound(path).and_then([&](const Sound& sound) { return load(name, sound); }));
}

Result<void> Audio::load(Name name, const Sound& sound) {
    if (sound.channels != 1 && sound.channels != 2) return failure({.cause = "a sound has 1 or 2 channels"});
    if (sound.rate < 1000 || sound.rate > 384000) {
        return failure({.cause = "a sound's rate must be from 1000 to 384000 frames a second"});
    }
    if (sound.samples.empty() || sound.samples.size() % sound.channels != 0 ||
        sound.samples.size() > 128 * mebibyte) {
        return failure(
            {.cause = "a sound must have whole frames: at least one, and at most 256 MiB of them"});
    }
    const auto buffer = mixer_->device ? mixer_->device->add(sound) : 0;
    if (!buffer) return failure({.cause = "the sound device has no room for the sound"});
    mixer_->forget(name);
    mixer_->sounds[name] = *buffer;
    return {};
}

Result<void> Audio::load_folder(const FilePath& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code code;
    for (std::filesystem::directory_iterator entry(detail::native_path(folder), code), end;
         !code && entry != end; entry.increment(code)) {
        const std::string type = FilePath(entry->path()).extension();
        // macOS leaves "._shot.wav" beside "shot.wav" in archives and on shared disks.
        const bool hidden = FilePath(entry->path().filename()).text().starts_with('.');
        if (!hidden && (type == ".wav" || type == ".ogg" || type == ".opus" || type == ".flac")) {
            files.push_back(entry->path());
        }
    }
    if (code) return failure({.cause = "cannot read the folder: " + code.message(), .file = folder.text()});
    std::sort(files.begin(), files.end());
    for (const std::filesystem::path& file : files) {
        if (auto loaded = load(FilePath(file.stem()).text(), FilePath(file)); !loaded) return loaded;
    }
    return {};
}

bool Audio::has(Name name) const {
    return mixer_->sounds.contains(name);
}

VoiceId Audio::play(Name sound, const Voice& voice) {
    if (!has_output() || !has(sound)) return {};
    const std::optional<std::size_t> index = mixer_->channel_for(sound, voice);
    if (!index) return {};
    mixer_->channels[*index] = {sound, voice, ++mixer_->played};
    mixer_->device->start(*index, mixer_->sounds[sound], clamped_voice(voice, mixer_->sound_volume));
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

int Audio::voice_count() const {
    int count = 0;
    for (std::size_t index = 0; index < mixer_->channels.size(); ++index)
        count += mixer_->device->busy(index) ? 1 : 0;
    return count;
}

bool Audio::start_music(Name name, const Music& music) {
    if (!has_output() || !has(name)) return false;
    Mixer& mixer = *mixer_;
    const bool already_playing = mixer.music.sound == name && mixer.device->busy(mixer.music_source());
    mixer.music = {name, {.volume = music.volume, .loop = music.loop}};
    const Voice voice = clamped_voice(mixer.music.voice, mixer.music_volume);
    if (already_playing) {
        mixer.device->change(mixer.music_source(), voice);
    } else {
        mixer.device->start(mixer.music_source(), mixer.sounds[name], voice);
    }
    return true;
}

void Audio::stop_music() {
    mixer_->stop_music();
}

void Audio::set_music_paused(bool paused) {
    if (has_output()) mixer_->device->set_paused(mixer_->music_source(), paused);
}

void Audio::set_muted(bool muted) {
    mixer_->muted = muted;
    if (has_output()) mixer_->device->set_gain(muted ? 0.0F : 1.0F);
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
    if (has_output())
        mixer_->device->change(mixer_->music_source(),
                               clamped_voice(mixer_->music.voice, mixer_->music_volume));
}

std::vector<float> Audio::render(int frames) {
    return has_output() ? mixer_->device->render(frames) : std::vector<float>();
}

}  // namespace shmup

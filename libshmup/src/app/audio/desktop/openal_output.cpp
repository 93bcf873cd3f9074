#include <algorithm>
#include <array>
#include <chrono>
#include <map>

#include <al.h>
#include <alc.h>
#include <alext.h>

#include <shmup/math/angles.hpp>

#include "app/audio/desktop/openal_extension.hpp"
#include "app/audio/sound_output.hpp"

namespace shmup::detail {
namespace {

constexpr float speaker_angle = 30;  // Degrees either side of ahead.

/// Gives this thread an OpenAL context until the end of the scope. The process's own context is left alone,
/// so a program may use OpenAL for itself too.
class WithSoundContext {
public:
    explicit WithSoundContext(ALCcontext* context) {
        static const auto get = openal_extension<PFNALCGETTHREADCONTEXTPROC>("alcGetThreadContext");
        previous_ = get();
        set(context);
    }
    WithSoundContext(const WithSoundContext&) = delete;
    WithSoundContext& operator=(const WithSoundContext&) = delete;
    ~WithSoundContext() { set(previous_); }

private:
    static void set(ALCcontext* context) {
        static const auto function = openal_extension<PFNALCSETTHREADCONTEXTPROC>("alcSetThreadContext");
        function(context);
    }

    ALCcontext* previous_ = nullptr;
};

ALCdevice* open_openal_device(AudioOutput kind) {
    if (!has_openal_extension("ALC_EXT_thread_local_context")) return nullptr;
    if (kind == AudioOutput::device) return alcOpenDevice(nullptr);
    if (!has_openal_extension("ALC_SOFT_loopback")) return nullptr;
    return openal_extension<LPALCLOOPBACKOPENDEVICESOFT>("alcLoopbackOpenDeviceSOFT")(nullptr);
}

std::vector<ALCint> openal_attributes(AudioOutput kind, int sources) {
    // With headphones, OpenAL Soft would otherwise filter each sound as if it stood in a room.
    std::vector<ALCint> attributes{ALC_HRTF_SOFT, ALC_FALSE};
    // A context has room for 256 sources unless it asks for more.
    if (sources > 256) attributes.insert(attributes.end(), {ALC_MONO_SOURCES, sources});
    if (kind == AudioOutput::device) {
        // The limiter turns a loud moment down, so that it is not clipped.
        attributes.insert(attributes.end(), {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE});
    } else {
        attributes.insert(attributes.end(), {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
                                             ALC_FLOAT_SOFT, ALC_FREQUENCY, Audio::loopback_rate});
    }
    attributes.push_back(0);
    return attributes;
}

class OpenalOutput final : public SoundOutput {
public:
    /// It has no sources if the device gives no context.
    OpenalOutput(ALCdevice* device, AudioOutput kind, int sources)
        : device_(device), context_(alcCreateContext(device, openal_attributes(kind, sources).data())) {
        if (context_ == nullptr) return;
        const WithSoundContext current(context_);
        alDistanceModel(AL_NONE);
        for (ALuint source = 0; sources > 0; --sources) {
            alGenSources(1, &source);
            if (alGetError() != AL_NO_ERROR) break;
            sources_.push_back(source);
        }
    }
    OpenalOutput(const OpenalOutput&) = delete;
    OpenalOutput& operator=(const OpenalOutput&) = delete;

    ~OpenalOutput() override {
        if (context_ != nullptr) {
            {
                const WithSoundContext current(context_);
                alDeleteSources(static_cast<ALsizei>(sources_.size()), sources_.data());
                for (const auto& [buffer, handle] : buffers_) alDeleteBuffers(1, &handle);
            }
            alcDestroyContext(context_);
        }
        alcCloseDevice(device_);
    }

    std::size_t sources() const override { return sources_.size(); }

    bool connected() const override {
        ALCint connected = ALC_TRUE;
        alcGetIntegerv(device_, ALC_CONNECTED, 1, &connected);
        return connected != ALC_FALSE;
    }

    bool add(SoundBuffer buffer, const Sound& sound) override {
        const WithSoundContext current(context_);
        alGetError();
        ALuint handle = 0;
        alGenBuffers(1, &handle);
        alBufferData(handle, sound.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16,
                     sound.samples.data(), static_cast<ALsizei>(sound.samples.size() * sizeof(std::int16_t)),
                     sound.rate);
        if (alGetError() != AL_NO_ERROR) {
            alDeleteBuffers(1, &handle);
            return false;
        }
        buffers_[buffer] = handle;
        return true;
    }

    void remove(SoundBuffer buffer) override {
        const WithSoundContext current(context_);
        alDeleteBuffers(1, &buffers_[buffer]);
        buffers_.erase(buffer);
    }

    void set_loop(SoundBuffer buffer, FrameRange loop) override {
        const WithSoundContext current(context_);
        const std::array points{static_cast<ALint>(loop.start), static_cast<ALint>(loop.end)};
        alBufferiv(buffers_[buffer], AL_LOOP_POINTS_SOFT, points.data());
    }

    double start(std::size_t index, const SoundSource& source) override {
        const WithSoundContext current(context_);
        const ALuint handle = sources_[index];
        stop(index);
        if (source.buffer != 0) alSourcei(handle, AL_BUFFER, static_cast<ALint>(buffers_[source.buffer]));
        for (const SoundSource::Block& block : source.queue) queue(index, block.buffer);
        change(index, source.voice);
        if (source.frame >= 1) alSourcei(handle, AL_SAMPLE_OFFSET, static_cast<ALint>(source.frame));
        alSourcePlay(handle);
        return 0;
    }

    void change(std::size_t index, const Voice& voice) override {
        const WithSoundContext current(context_);
        const ALuint handle = sources_[index];
        alSourcef(handle, AL_GAIN, voice.volume);
        alSourcef(handle, AL_PITCH, voice.pitch);
        alSourcei(handle, AL_LOOPING, voice.loop ? AL_TRUE : AL_FALSE);

        // A mono sound is placed on the arc between the speakers. A stereo one ignores its place, so its far
        // channel is turned towards the near speaker.
        const float turn = voice.pan * speaker_angle;
        alSource3f(handle, AL_POSITION, sine(turn), 0, -cosine(turn));
        if (alIsExtensionPresent("AL_EXT_STEREO_ANGLES") == AL_TRUE) {
            constexpr float radians = 3.14159265F / 180;
            const std::array<float, 2> angles{radians * std::min(speaker_angle - 2 * turn, speaker_angle),
                                              radians * std::max(-speaker_angle - 2 * turn, -speaker_angle)};
            alSourcefv(handle, AL_STEREO_ANGLES, angles.data());
        }
    }

    void stop(std::size_t index) override {
        const WithSoundContext current(context_);
        alSourceStop(sources_[index]);
        alSourcei(sources_[index], AL_BUFFER, 0);
    }

    void pause(std::size_t index) override {
        const WithSoundContext current(context_);
        alSourcePause(sources_[index]);
    }

    double resume(std::size_t index, const SoundSource& source) override {
        const WithSoundContext current(context_);
        if (source_value(index, AL_SOURCE_STATE) != AL_PAUSED) return start(index, source);
        alSourcePlay(sources_[index]);
        return 0;
    }

    void queue(std::size_t index, SoundBuffer buffer) override {
        const WithSoundContext current(context_);
        alSourceQueueBuffers(sources_[index], 1, &buffers_[buffer]);
    }

    void unqueue(std::size_t index, int count) override {
        const WithSoundContext current(context_);
        for (ALuint handle = 0; count > 0; --count) alSourceUnqueueBuffers(sources_[index], 1, &handle);
    }

    std::optional<std::int64_t> offset(std::size_t index) const override {
        const WithSoundContext current(context_);
        const ALint frames = source_value(index, AL_SAMPLE_OFFSET);
        // The state is read second, since a source that has stopped meanwhile gives an offset of 0.
        const ALint state = source_value(index, AL_SOURCE_STATE);
        return state == AL_PLAYING || state == AL_PAUSED ? frames : ended;
    }

    void set_gain(float gain) override {
        const WithSoundContext current(context_);
        alListenerf(AL_GAIN, gain);
    }

    void render(float* samples, int frames) override {
        openal_extension<LPALCRENDERSAMPLESSOFT>("alcRenderSamplesSOFT")(device_, samples, frames);
    }

private:
    ALint source_value(std::size_t index, ALenum name) const {
        ALint value = 0;
        alGetSourcei(sources_[index], name, &value);
        return value;
    }

    ALCdevice* device_;
    ALCcontext* context_;
    std::vector<ALuint> sources_;
    std::map<SoundBuffer, ALuint> buffers_;
};

}  // namespace

std::unique_ptr<SoundOutput> SoundOutput::open(AudioOutput kind, int sources, int fewest) {
    ALCdevice* device = open_openal_device(kind);
    if (device == nullptr) return nullptr;
    auto output = std::make_unique<OpenalOutput>(device, kind, sources);
    return static_cast<int>(output->sources()) >= fewest ? std::move(output) : nullptr;
}

double sound_clock() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace shmup::detail

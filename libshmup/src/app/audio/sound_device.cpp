#include "app/audio/sound_device.hpp"

#include <algorithm>
#include <array>

#include <al.h>
#include <alc.h>
#include <alext.h>

#include <shmup/math/angles.hpp>

namespace shmup::detail {
namespace {

constexpr float speaker_angle = 30;  // Degrees either side of ahead.

/// Makes an OpenAL context current until the end of the scope.
class WithSoundContext {
public:
    explicit WithSoundContext(void* context)
        : ours_(static_cast<ALCcontext*>(context)), previous_(alcGetCurrentContext()) {
        if (previous_ != ours_) alcMakeContextCurrent(ours_);
    }
    WithSoundContext(const WithSoundContext&) = delete;
    WithSoundContext& operator=(const WithSoundContext&) = delete;
    ~WithSoundContext() {
        if (previous_ != ours_) alcMakeContextCurrent(previous_);
    }

private:
    ALCcontext* ours_;
    ALCcontext* previous_;
};

template <class Function>
Function sound_extension(const char* name) {
    return reinterpret_cast<Function>(alcGetProcAddress(nullptr, name));
}

ALCdevice* open_sound_output(AudioOutput output) {
    if (output == AudioOutput::device) return alcOpenDevice(nullptr);
    if (output == AudioOutput::none || alcIsExtensionPresent(nullptr, "ALC_SOFT_loopback") == ALC_FALSE)
        return nullptr;
    return sound_extension<LPALCLOOPBACKOPENDEVICESOFT>("alcLoopbackOpenDeviceSOFT")(nullptr);
}

ALint source_state(ALuint source) {
    ALint state = AL_STOPPED;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    return state;
}

}  // namespace

std::unique_ptr<SoundDevice> SoundDevice::open(AudioOutput output, int sources, int fewest) {
    ALCdevice* device = open_sound_output(output);
    if (device == nullptr) return nullptr;
    std::unique_ptr<SoundDevice> opened(new SoundDevice);
    opened->device_ = device;
    opened->loopback_ = output == AudioOutput::loopback;

    // With headphones, OpenAL Soft would otherwise filter each sound as if it stood in a room.
    std::vector<ALCint> attributes{ALC_HRTF_SOFT, ALC_FALSE};
    // A context has room for 256 sources unless it asks for more.
    if (sources > 256) attributes.insert(attributes.end(), {ALC_MONO_SOURCES, sources});
    // The limiter turns a loud moment down, so that it is not clipped.
    if (output == AudioOutput::device)
        attributes.insert(attributes.end(), {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE});
    if (opened->loopback_) {
        attributes.insert(attributes.end(), {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
                                             ALC_FLOAT_SOFT, ALC_FREQUENCY, Audio::loopback_rate});
    }
    attributes.push_back(0);
    opened->context_ = alcCreateContext(device, attributes.data());
    if (opened->context_ == nullptr) return nullptr;

    const WithSoundContext current(opened->context_);
    alDistanceModel(AL_NONE);
    for (ALuint source = 0; sources > 0; --sources) {
        alGenSources(1, &source);
        if (alGetError() != AL_NO_ERROR) break;
        opened->sources_.push_back(source);
    }
    return std::ssize(opened->sources_) >= fewest ? std::move(opened) : nullptr;
}

SoundDevice::~SoundDevice() {
    if (context_ != nullptr) {
        {
            const WithSoundContext current(context_);
            alDeleteSources(static_cast<ALsizei>(sources_.size()), sources_.data());
            alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
        }
        alcDestroyContext(static_cast<ALCcontext*>(context_));
    }
    alcCloseDevice(static_cast<ALCdevice*>(device_));
}

bool SoundDevice::has_thread_contexts() {
    return alcIsExtensionPresent(nullptr, "ALC_EXT_thread_local_context") == ALC_TRUE;
}

void SoundDevice::set_thread_context(bool on) {
    sound_extension<PFNALCSETTHREADCONTEXTPROC>("alcSetThreadContext")(on ? static_cast<ALCcontext*>(context_)
                                                                          : nullptr);
}

std::optional<SoundDevice::Buffer> SoundDevice::add(const Sound& sound) {
    const std::lock_guard lock(buffers_mutex_);
    const WithSoundContext current(context_);
    alGetError();
    Buffer buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, sound.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, sound.samples.data(),
                 static_cast<ALsizei>(sound.samples.size() * sizeof(std::int16_t)), sound.rate);
    if (alGetError() != AL_NO_ERROR) {
        alDeleteBuffers(1, &buffer);
        return std::nullopt;
    }
    return buffers_.emplace_back(buffer);
}

void SoundDevice::remove(Buffer buffer) {
    const std::lock_guard lock(buffers_mutex_);
    const WithSoundContext current(context_);
    alDeleteBuffers(1, &buffer);
    std::erase(buffers_, buffer);
}

FrameRange SoundDevice::loop_of(Buffer buffer) const {
    const WithSoundContext current(context_);
    std::array<ALint, 2> points{};
    alGetBufferiv(buffer, AL_LOOP_POINTS_SOFT, points.data());
    return {points[0], points[1]};
}

void SoundDevice::set_loop(Buffer buffer, FrameRange loop) {
    const WithSoundContext current(context_);
    // OpenAL refuses to change a buffer that a source has, even a stopped one.
    for (std::size_t source = 0; source < sources_.size(); ++source) {
        ALint attached = 0;
        alGetSourcei(sources_[source], AL_BUFFER, &attached);
        if (static_cast<Buffer>(attached) == buffer) stop(source);
    }
    const std::array points{static_cast<ALint>(loop.start), static_cast<ALint>(loop.end)};
    alBufferiv(buffer, AL_LOOP_POINTS_SOFT, points.data());
}

void SoundDevice::start(std::size_t source, Buffer buffer, const Voice& voice, std::int64_t first_frame) {
    const WithSoundContext current(context_);
    stop(source);
    alSourcei(sources_[source], AL_BUFFER, static_cast<ALint>(buffer));
    change(source, voice);
    if (first_frame > 0) alSourcei(sources_[source], AL_SAMPLE_OFFSET, static_cast<ALint>(first_frame));
    alSourcePlay(sources_[source]);
}

void SoundDevice::change(std::size_t source, const Voice& voice) {
    const WithSoundContext current(context_);
    const ALuint handle = sources_[source];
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

void SoundDevice::stop(std::size_t source) {
    const WithSoundContext current(context_);
    alSourceStop(sources_[source]);
    alSourcei(sources_[source], AL_BUFFER, 0);
}

void SoundDevice::set_paused(std::size_t source, bool paused) {
    const WithSoundContext current(context_);
    if (paused) {
        alSourcePause(sources_[source]);
    } else if (source_state(sources_[source]) == AL_PAUSED) {
        alSourcePlay(sources_[source]);
    }
}

bool SoundDevice::busy(std::size_t source) const {
    const WithSoundContext current(context_);
    const ALint state = source_state(sources_[source]);
    return state == AL_PLAYING || state == AL_PAUSED;
}

std::optional<std::int64_t> SoundDevice::offset(std::size_t source) const {
    const WithSoundContext current(context_);
    ALint frames = 0;
    alGetSourcei(sources_[source], AL_SAMPLE_OFFSET, &frames);
    // The state is read second, since a source that has stopped meanwhile gives an offset of 0.
    if (!busy(source)) return std::nullopt;
    return frames;
}

void SoundDevice::queue(std::size_t source, Buffer buffer) {
    const WithSoundContext current(context_);
    alSourceQueueBuffers(sources_[source], 1, &buffer);
}

void SoundDevice::play_queue(std::size_t source) {
    const WithSoundContext current(context_);
    alSourcePlay(sources_[source]);
}

int SoundDevice::unqueue_played(std::size_t source) {
    const WithSoundContext current(context_);
    ALint count = 0;
    alGetSourcei(sources_[source], AL_BUFFERS_PROCESSED, &count);
    for (ALint taken = 0; taken < count; ++taken) {
        Buffer buffer = 0;
        alSourceUnqueueBuffers(sources_[source], 1, &buffer);
    }
    return count;
}

void SoundDevice::set_gain(float gain) {
    const WithSoundContext current(context_);
    alListenerf(AL_GAIN, gain);
}

void SoundDevice::render(float* samples, int frames) {
    sound_extension<LPALCRENDERSAMPLESSOFT>("alcRenderSamplesSOFT")(static_cast<ALCdevice*>(device_), samples,
                                                                    frames);
}

}  // namespace shmup::detail

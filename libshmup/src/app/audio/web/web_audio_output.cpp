// Each mixer of web_audio.js is known by the address of its C++ half.

#include <algorithm>

#include <emscripten.h>
#include <web_audio.hpp>  // Made from web_audio.js. It defines shmup_sound_start.

#include "app/audio/sound_device.hpp"

// clang-format off
EM_JS(void, shmup_sound_open, (const void* mixer), { Module.shmupSound.mixers[mixer] = Module.shmupSound.open(); })
EM_JS(void, shmup_sound_close, (const void* mixer), {
    Module.shmupSound.mixers[mixer].close();
    delete Module.shmupSound.mixers[mixer];
})
EM_JS(double, shmup_sound_clock, (), { return Module.shmupSound.speakers.context.currentTime; })
EM_JS(int, shmup_sound_suspended, (), { return Module.shmupSound.speakers.suspended(); })
EM_JS(int, shmup_sound_add, (const void* mixer, unsigned id, const void* samples, int count, int channels, int rate), {
    return Module.shmupSound.mixers[mixer].add(id, new Int16Array(HEAP16.buffer, samples >>> 0, count), channels, rate);
})
EM_JS(void, shmup_sound_remove, (const void* mixer, unsigned id), {
    delete Module.shmupSound.mixers[mixer].buffers[id];
})
EM_JS(void, shmup_sound_begin, (const void* mixer, int index, float volume, float pan), {
    Module.shmupSound.mixers[mixer].begin(index, volume, pan);
})
EM_JS(void, shmup_sound_play, (const void* mixer, int index, unsigned id, double frame, double loop_start,
                               double loop_end, float pitch, int loop), {
    Module.shmupSound.mixers[mixer].play(index, id, frame, loop_start, loop_end, pitch, !!loop);
})
EM_JS(void, shmup_sound_stream, (const void* mixer, int index, double delay), {
    Module.shmupSound.mixers[mixer].stream(index, delay);
})
EM_JS(void, shmup_sound_append, (const void* mixer, int index, unsigned id, int skipped), {
    Module.shmupSound.mixers[mixer].append(index, id, skipped);
})
EM_JS(void, shmup_sound_change, (const void* mixer, int index, float volume, float pan, float pitch, int loop), {
    Module.shmupSound.mixers[mixer].change(index, volume, pan, pitch, !!loop);
})
EM_JS(void, shmup_sound_stop, (const void* mixer, int index), { Module.shmupSound.mixers[mixer].stop(index); })
EM_JS(void, shmup_sound_set_gain, (const void* mixer, float gain), { Module.shmupSound.mixers[mixer].setGain(gain); })
// clang-format on

namespace shmup::detail {
namespace {

class WebAudioOutput final : public SoundOutput {
public:
    explicit WebAudioOutput(int sources) : sources_(static_cast<std::size_t>(sources)) {
        shmup_sound_open(this);
    }
    ~WebAudioOutput() override { shmup_sound_close(this); }

    std::size_t sources() const override { return sources_; }
    bool suspended() const override { return shmup_sound_suspended() != 0; }

    bool add(SoundBuffer buffer, const Sound& sound) override {
        return shmup_sound_add(this, buffer, sound.samples.data(), static_cast<int>(sound.samples.size()),
                               sound.channels, sound.rate) != 0;
    }
    void remove(SoundBuffer buffer) override { shmup_sound_remove(this, buffer); }

    double start(std::size_t index, const SoundSource& source) override {
        const auto at = static_cast<int>(index);
        shmup_sound_begin(this, at, source.voice.volume, source.voice.pan);
        if (source.buffer != 0) {
            shmup_sound_play(this, at, source.buffer, source.frame, static_cast<double>(source.loop.start),
                             static_cast<double>(source.loop.end), source.voice.pitch, source.voice.loop);
            return 0;
        }
        // The mixer runs ahead of the page's clock, and a first block that began late would overlap the next.
        constexpr double delay = 0.06;
        shmup_sound_stream(this, at, delay);
        auto skipped = static_cast<std::int64_t>(source.frame);
        for (const SoundSource::Block& block : source.queue) {
            if (skipped < block.frames) shmup_sound_append(this, at, block.buffer, static_cast<int>(skipped));
            skipped = std::max<std::int64_t>(skipped - block.frames, 0);
        }
        return delay;
    }

    void change(std::size_t index, const Voice& voice) override {
        shmup_sound_change(this, static_cast<int>(index), voice.volume, voice.pan, voice.pitch, voice.loop);
    }
    void stop(std::size_t index) override { shmup_sound_stop(this, static_cast<int>(index)); }
    void queue(std::size_t index, SoundBuffer buffer) override {
        shmup_sound_append(this, static_cast<int>(index), buffer, 0);
    }
    void set_gain(float gain) override { shmup_sound_set_gain(this, gain); }

private:
    std::size_t sources_;
};

}  // namespace

std::unique_ptr<SoundOutput> SoundOutput::open(AudioOutput kind, int sources, int /*fewest*/) {
    if (kind != AudioOutput::device || shmup_sound_start() == 0) return nullptr;
    return std::make_unique<WebAudioOutput>(sources);
}

double sound_clock() {
    return shmup_sound_clock();
}

std::unique_ptr<BackgroundJob> watch_sound_device(SoundDevice& /*device*/) {
    return nullptr;
}

}  // namespace shmup::detail

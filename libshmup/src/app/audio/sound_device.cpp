#include "app/audio/sound_device.hpp"

namespace shmup::detail {

std::unique_ptr<SoundDevice> SoundDevice::open(AudioOutput kind, int sources, int fewest) {
    if (kind == AudioOutput::none) return nullptr;
    std::unique_ptr<SoundDevice> device(new SoundDevice);
    device->output_ = SoundOutput::open(kind, sources, fewest);
    device->ever_connected_ = device->output_ != nullptr;
    device->sources_.resize(device->output_ ? device->output_->sources() : static_cast<std::size_t>(sources));
    device->loopback_ = kind == AudioOutput::loopback;
    if (!device->loopback_) device->watch_ = watch_sound_device(*device);
    return device->watch_ || device->output_ ? std::move(device) : nullptr;
}

bool SoundDevice::connected() const {
    const std::lock_guard lock(mutex_);
    return output_ && output_->connected();
}

bool SoundDevice::ever_connected() const {
    const std::lock_guard lock(mutex_);
    return ever_connected_;
}

bool SoundDevice::suspended() const {
    const std::lock_guard lock(mutex_);
    return output_ && output_->suspended();
}

std::optional<SoundDevice::Buffer> SoundDevice::add(const Sound& sound) {
    const auto length = static_cast<std::int64_t>(sound.samples.size()) / sound.channels;
    Recording recording{watch_ ? std::make_shared<Sound>(sound) : nullptr, sound.rate, length, {0, length}};
    const std::lock_guard lock(mutex_);
    const Buffer buffer = ++last_buffer_;
    if (output_ && !output_->add(buffer, sound)) return std::nullopt;
    recordings_.emplace(buffer, std::move(recording));
    return buffer;
}

void SoundDevice::remove(Buffer buffer) {
    const std::lock_guard lock(mutex_);
    if (output_) output_->remove(buffer);
    recordings_.erase(buffer);
}

FrameRange SoundDevice::loop_of(Buffer buffer) const {
    const std::lock_guard lock(mutex_);
    return recordings_.at(buffer).loop;
}

void SoundDevice::set_loop(Buffer buffer, FrameRange loop) {
    const std::lock_guard lock(mutex_);
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        if (sources_[index].buffer == buffer) clear(index);
    }
    recordings_.at(buffer).loop = loop;
    if (output_) output_->set_loop(buffer, loop);
}

SoundSource& SoundDevice::updated(std::size_t index) {
    SoundSource& source = sources_[index];
    if (source.state != SoundSource::State::playing) return source;
    const std::optional<std::int64_t> offset = output_ ? output_->offset(index) : std::nullopt;
    // The connection is checked second, since losing it stops every source.
    if (!offset || !output_->connected()) {
        source.advance(sound_clock());
    } else if (*offset == SoundOutput::ended) {
        source.state = SoundSource::State::stopped;
    } else {
        source.frame = static_cast<double>(*offset);
        source.time = sound_clock();
    }
    return source;
}

void SoundDevice::play(std::size_t index) {
    SoundSource& source = sources_[index];
    const bool resumes = source.state == SoundSource::State::paused;
    source.state = SoundSource::State::playing;
    source.time = sound_clock();
    if (output_) source.time += resumes ? output_->resume(index, source) : output_->start(index, source);
}

void SoundDevice::clear(std::size_t index) {
    if (output_) output_->stop(index);
    sources_[index] = {.voice = sources_[index].voice};
}

void SoundDevice::start(std::size_t index, Buffer buffer, const Voice& voice, std::int64_t first_frame) {
    const std::lock_guard lock(mutex_);
    const Recording& recording = recordings_.at(buffer);
    sources_[index] = {.voice = voice,
                       .buffer = buffer,
                       .loop = recording.loop,
                       .rate = recording.rate,
                       .length = recording.length,
                       .frame = static_cast<double>(first_frame)};
    play(index);
}

void SoundDevice::change(std::size_t index, const Voice& voice) {
    const std::lock_guard lock(mutex_);
    updated(index).voice = voice;
    if (output_) output_->change(index, voice);
}

void SoundDevice::stop(std::size_t index) {
    const std::lock_guard lock(mutex_);
    clear(index);
}

void SoundDevice::set_paused(std::size_t index, bool paused) {
    using State = SoundSource::State;
    const std::lock_guard lock(mutex_);
    SoundSource& source = sources_[index];
    if (!paused && source.state == State::paused) play(index);
    if (!paused || source.state != State::playing) return;
    if (output_) output_->pause(index);
    if (updated(index).state == State::playing) source.state = State::paused;
}

std::optional<std::int64_t> SoundDevice::offset(std::size_t index) {
    const std::lock_guard lock(mutex_);
    const SoundSource& source = updated(index);
    if (source.state == SoundSource::State::stopped) return std::nullopt;
    return static_cast<std::int64_t>(source.frame);
}

void SoundDevice::queue(std::size_t index, Buffer buffer) {
    const std::lock_guard lock(mutex_);
    const Recording& recording = recordings_.at(buffer);
    SoundSource& source = sources_[index];
    source.queue.push_back({buffer, recording.length});
    source.rate = recording.rate;
    source.length += recording.length;
    if (output_ && source.state != SoundSource::State::stopped) output_->queue(index, buffer);
}

void SoundDevice::play_queue(std::size_t index) {
    const std::lock_guard lock(mutex_);
    play(index);
}

int SoundDevice::unqueue_played(std::size_t index) {
    const std::lock_guard lock(mutex_);
    SoundSource& source = updated(index);
    if (source.state != SoundSource::State::playing) return 0;
    int count = 0;
    for (const SoundSource::Block& block : source.queue) {
        if (source.frame < static_cast<double>(block.frames)) break;
        source.frame -= static_cast<double>(block.frames);
        source.length -= block.frames;
        ++count;
    }
    source.queue.erase(source.queue.begin(), source.queue.begin() + count);
    if (output_) output_->unqueue(index, count);
    return count;
}

void SoundDevice::set_gain(float gain) {
    const std::lock_guard lock(mutex_);
    gain_ = gain;
    if (output_) output_->set_gain(gain);
}

void SoundDevice::render(float* samples, int frames) {
    const std::lock_guard lock(mutex_);
    output_->render(samples, frames);
}

bool SoundDevice::check_output() {
    std::unique_ptr<SoundOutput> lost;  // Closing may be slow, so it comes after the lock's end.
    const std::lock_guard lock(mutex_);
    for (std::size_t index = 0; index < sources_.size(); ++index) updated(index);
    if (output_ && !output_->connected()) lost.swap(output_);
    return output_ != nullptr;
}

bool SoundDevice::copy_buffers(SoundOutput& output, const Recordings& had, const Recordings& wanted) {
    for (const auto& [buffer, recording] : had) {
        if (!wanted.contains(buffer)) output.remove(buffer);
    }
    for (const auto& [buffer, recording] : wanted) {
        if (!had.contains(buffer) && !output.add(buffer, *recording.sound)) return false;
        output.set_loop(buffer, recording.loop);
    }
    return true;
}

void SoundDevice::reopen() {
    const auto count = static_cast<int>(sources_.size());
    std::unique_ptr<SoundOutput> other = SoundOutput::open(AudioOutput::device, count, count);
    if (!other) return;

    // Most of the samples are copied while the game goes on, and then what it has loaded meanwhile.
    Recordings copied;
    std::unique_lock lock(mutex_);
    copied = recordings_;
    lock.unlock();
    if (!copy_buffers(*other, {}, copied)) return;
    lock.lock();
    if (!copy_buffers(*other, copied, recordings_)) return;

    for (std::size_t index = 0; index < sources_.size(); ++index) {
        updated(index);
        if (output_) output_->stop(index);
    }
    output_.swap(other);
    ever_connected_ = true;
    output_->set_gain(gain_);
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        if (sources_[index].state == SoundSource::State::playing) play(index);
    }
}

}  // namespace shmup::detail

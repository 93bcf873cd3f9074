#include "app/audio/music_track.hpp"

#include <utility>

namespace shmup::detail {
namespace {

constexpr std::size_t music_blocks_per_second = 16;
constexpr std::size_t music_blocks_before_starting = 2;

}  // namespace

MusicTrack::MusicTrack(SoundDevice& device, std::size_t source, LoadedSound sound)
    : device_(device), source_(source), sound_(std::move(sound)) {
    if (sound_.file) stream_.emplace(sound_.file);
    device_.change(source_, voice());
}

bool MusicTrack::busy() const {
    if (stream_ && !stream_->ended()) return true;
    if (started_) return device_.busy(source_);
    return stream_ ? !blocks_.empty() : looped_frame(first_frame_, loop_) < sound_.length;
}

std::int64_t MusicTrack::position() const {
    const std::optional<std::int64_t> mixed = started_ ? device_.offset(source_) : 0;
    if (!stream_) return started_ ? mixed.value_or(sound_.length) : looped_frame(first_frame_, loop_);
    if (!mixed) return stream_->position();
    std::int64_t offset = *mixed;
    for (const Block& block : blocks_) {
        if (offset < block.frames) return looped_frame(block.first + offset, block.loop);
        offset -= block.frames;
    }
    return stream_->position();
}

void MusicTrack::set_gain(float gain) {
    if (std::exchange(gain_, gain) != gain) device_.change(source_, voice());
}

void MusicTrack::set_loop(std::optional<FrameRange> loop) {
    if (loop == loop_) return;
    if (stream_) {
        stream_->set_loop(loop);
    } else if (loop && (device_.loop_of(sound_.buffer) != *loop || position() >= loop->end)) {
        seek(position());
        device_.set_loop(sound_.buffer, *loop);
    }
    loop_ = loop;
    device_.change(source_, voice());
}

void MusicTrack::set_paused(bool paused) {
    paused_ = paused;
    if (started_) device_.set_paused(source_, paused);
}

void MusicTrack::seek(std::int64_t frame) {
    stop();
    first_frame_ = frame;
    if (stream_) stream_->seek(looped_frame(frame, loop_));
}

void MusicTrack::stop() {
    device_.stop(source_);
    for (const Block& block : blocks_) device_.remove(block.buffer);
    blocks_.clear();
    started_ = false;
}

bool MusicTrack::feed() {
    if (!stream_) {
        if (started_ || paused_ || !busy()) return false;
        device_.start(source_, sound_.buffer, voice(), position());
        started_ = true;
        return false;
    }
    drop_played_blocks();
    if (!wants_block()) {
        stream_->prepare_loop();
    } else if (!queue_block()) {
        return false;
    }
    const bool ready =
        blocks_.size() >= music_blocks_before_starting || (stream_->ended() && !blocks_.empty());
    if (!started_ && !paused_ && ready) {
        device_.play_queue(source_);
        started_ = true;
    }
    return wants_block();
}

void MusicTrack::drop_played_blocks() {
    if (!started_) return;
    // A source stops when its queue runs out. If there is more to play, it is started again.
    if (!device_.busy(source_)) return stop();
    for (int count = device_.unqueue_played(source_); count > 0; --count) {
        device_.remove(blocks_.front().buffer);
        blocks_.pop_front();
    }
}

bool MusicTrack::wants_block() const {
    return blocks_.size() < music_blocks_per_second && !stream_->ended();
}

/// False if the device has no room.
bool MusicTrack::queue_block() {
    Block block{.first = stream_->position(), .loop = stream_->loop()};
    const Sound decoded = stream_->read(sound_.rate / static_cast<int>(music_blocks_per_second));
    if (decoded.samples.empty()) return true;
    const std::optional<SoundDevice::Buffer> buffer = device_.add(decoded);
    if (!buffer) return false;
    block.buffer = *buffer;
    block.frames = static_cast<std::int64_t>(decoded.samples.size()) / decoded.channels;
    device_.queue(source_, *buffer);
    blocks_.push_back(block);
    return true;
}

}  // namespace shmup::detail

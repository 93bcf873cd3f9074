#include "app/audio/music_stream.hpp"

#include <algorithm>

namespace shmup::detail {
namespace {

constexpr std::int64_t longest_remembered_loop = 1 << 18;  // In frames: about six seconds.

std::unique_ptr<SoundDecoder> decoder_of(const MusicFile& file) {
    return SoundDecoder::open(file.bytes).value_or(nullptr);
}

}  // namespace

MusicStream::MusicStream(std::shared_ptr<const MusicFile> file)
    : file_(std::move(file)), decoder_(decoder_of(*file_)), length_(decoder_ ? file_->length : 0) {}

void MusicStream::set_loop(std::optional<FrameRange> loop) {
    if (loop) loop->end = std::min(loop->end, length_);
    if (loop && loop->size() <= 0) loop.reset();
    if (loop == loop_) return;
    loop_ = loop;
    remembered_.clear();
}

bool MusicStream::remembers_loop() const {
    return loop_ && loop_->size() <= longest_remembered_loop;
}

Sound MusicStream::read(std::int64_t frames) {
    Sound block{.rate = file_->rate, .channels = file_->channels};
    while (frames > 0 && !ended()) {
        position_ = position();
        const std::int64_t end = !loop_ ? length_ : position_ < loop_->start ? loop_->start : loop_->end;
        const std::int64_t wanted = std::min(frames, end - position_);
        std::int64_t count = recall(block.samples, wanted);
        if (count == 0) count = decode(block.samples, wanted);
        if (count == 0) break;
        position_ += count;
        frames -= count;
    }
    return block;
}

std::int64_t MusicStream::recall(std::vector<std::int16_t>& samples, std::int64_t frames) const {
    if (!loop_ || position_ < loop_->start) return 0;
    const std::int64_t first = (position_ - loop_->start) * file_->channels;
    const std::int64_t last =
        std::min(first + frames * file_->channels, static_cast<std::int64_t>(remembered_.size()));
    if (first >= last) return 0;
    samples.insert(samples.end(), remembered_.data() + first, remembered_.data() + last);
    return (last - first) / file_->channels;
}

std::int64_t MusicStream::decode(std::vector<std::int16_t>& samples, std::int64_t frames) {
    const auto usable_from = [&](const SoundDecoder& decoder) {
        return decoder.position() <= position_ ? decoder.position() : -1;
    };
    if (spare_ && usable_from(*spare_) > usable_from(*decoder_)) decoder_.swap(spare_);
    if (!decoder_->approach(position_)) return 0;

    const std::int64_t count = decoder_->position() == position_ ? decoder_->read(samples, frames) : 0;
    if (count == 0) {
        // The file ends before its header says.
        length_ = std::min(decoder_->position(), position_);
        set_loop(loop_);
    } else if (remembers_loop() && (position_ - loop_->start) * file_->channels ==
                                       static_cast<std::int64_t>(remembered_.size())) {
        const auto added = static_cast<std::ptrdiff_t>(count * file_->channels);
        remembered_.insert(remembered_.end(), samples.end() - added, samples.end());
    }
    return count;
}

void MusicStream::prepare_loop() {
    if (!loop_ || remembers_loop() || decoder_->can_jump()) return;
    if (!spare_) spare_ = decoder_of(*file_);
    if (spare_) spare_->approach(loop_->start);
}

}  // namespace shmup::detail

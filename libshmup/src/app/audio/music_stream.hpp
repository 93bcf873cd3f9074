#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/audio/music_file.hpp"
#include "app/audio/sound_decoder.hpp"

namespace shmup::detail {

/// Decodes a piece in the order in which it is heard: its intro, and then its loop again and again.
///
/// Some formats can reach a frame exactly only by decoding from their start. So that the end of the loop need
/// not wait for that, a short loop is remembered as it first plays, and for a long one a spare decoder makes
/// its way to the loop's start in the meantime. No call takes more than a few milliseconds.
class MusicStream {
public:
    explicit MusicStream(std::shared_ptr<const MusicFile> file);

    const std::optional<FrameRange>& loop() const { return loop_; }
    /// It acts on the frames that have not been read yet.
    void set_loop(std::optional<FrameRange> loop);
    /// The frame that `read` gives next.
    std::int64_t position() const { return looped_frame(position_, loop_); }
    void seek(std::int64_t frame) { position_ = frame; }
    bool ended() const { return position() >= length_; }

    /// The next frames. They are fewer at the end, and there may be none for some calls after a `seek`.
    Sound read(std::int64_t frames);
    /// Moves the spare decoder on. Call it whenever there is nothing to read.
    void prepare_loop();

private:
    bool remembers_loop() const;
    std::int64_t recall(std::vector<std::int16_t>& samples, std::int64_t frames) const;
    std::int64_t decode(std::vector<std::int16_t>& samples, std::int64_t frames);

    std::shared_ptr<const MusicFile> file_;
    std::unique_ptr<SoundDecoder> decoder_;
    std::unique_ptr<SoundDecoder> spare_;
    std::int64_t length_ = 0;
    std::int64_t position_ = 0;
    std::optional<FrameRange> loop_;
    std::vector<std::int16_t> remembered_;  ///< From the loop's start.
};

}  // namespace shmup::detail

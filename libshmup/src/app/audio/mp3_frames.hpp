#pragma once

#include <string>
#include <string_view>

#include <shmup/base/result.hpp>

#include "app/audio/frame_range.hpp"

namespace shmup::detail {

/// The size of the ID3v2 tag that the bytes begin with, or 0. It may claim more bytes than there are.
std::size_t id3_tag_size(std::string_view bytes);

/// An MP3 of the same sound, with no tags and with its true length in its first frame. It is empty if the
/// bytes are no MP3.
Result<std::string> bare_mp3(std::string_view bytes);

struct Mp3Contents {
    std::string_view frames{};  ///< All but the first, which holds no sound.
    FrameRange sound{};         ///< What they decode to, less the delays and the padding.
};
Mp3Contents contents_of_bare_mp3(std::string_view bytes);

}  // namespace shmup::detail

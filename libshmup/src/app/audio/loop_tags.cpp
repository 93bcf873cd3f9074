// Decoders give only the usual tags, such as the title, so the others are read here.

#include "app/audio/loop_tags.hpp"

#include <algorithm>
#include <charconv>
#include <string>
#include <vector>

#include "app/audio/byte_order.hpp"
#include "app/audio/mp3_frames.hpp"

namespace shmup::detail {
namespace {

/// A packet is a run of segments, of which only the last is shorter than 255 bytes. It may span pages.
std::string second_ogg_packet(std::string_view file) {
    std::string packet;
    int finished = 0;
    while (file.starts_with("OggS")) {
        const std::string_view sizes = bytes_at(file, 27, big_endian_at(file, 26, 1));
        file = bytes_at(file, 27 + sizes.size());
        for (const char byte : sizes) {
            const auto size = static_cast<unsigned char>(byte);
            if (finished == 1) packet += bytes_at(file, 0, size);
            file = bytes_at(file, size);
            if (size < 255 && ++finished == 2) return packet;
        }
    }
    return packet;
}

std::string_view flac_comment_block(std::string_view file) {
    for (file = bytes_at(file, 4); !file.empty();) {
        const std::uint32_t type = big_endian_at(file, 0, 1), size = big_endian_at(file, 1, 3);
        if ((type & 127) == 4) return bytes_at(file, 4, size);
        if ((type & 128) != 0) break;  // It is the last block.
        file = bytes_at(file, 4 + size);
    }
    return {};
}

std::optional<FrameRange> wav_sampler_loop(std::string_view file) {
    if (!file.starts_with("RIFF")) return std::nullopt;
    for (file = bytes_at(file, 12); !file.empty();) {
        const std::string_view body = bytes_at(file, 8, little_endian_at(file, 4));
        // The chunk counts its loops, and gives the first and the last frame of each.
        if (file.starts_with("smpl") && body.size() >= 52 && little_endian_at(body, 28) > 0)
            return FrameRange{little_endian_at(body, 44), std::int64_t{little_endian_at(body, 48)} + 1};
        file = bytes_at(file, 8 + body.size());
        if (body.size() % 2 == 1 && file.starts_with('\0')) file.remove_prefix(1);  // Not all tools pad.
    }
    return std::nullopt;
}

/// Gathers loop tags from comments, each of which is NAME=VALUE.
class LoopTagReader {
public:
    void read_vorbis_comments(std::string_view block) {
        const auto take = [&] {
            const std::string_view text = bytes_at(block, 4, little_endian_at(block, 0));
            block = bytes_at(block, 4 + text.size());
            return text;
        };
        take();  // This is the encoder's name.
        std::uint32_t count = little_endian_at(block, 0);
        for (block = bytes_at(block, 4); count > 0 && !block.empty(); --count) read_comment(take());
    }

    void read_id3(std::string_view tag) {
        const std::uint32_t version = big_endian_at(tag, 3, 1);
        const int size_bits = version == 4 ? 7 : 8;
        const std::size_t width = version == 2 ? 3 : 4, header = version == 2 ? 6 : 10;
        const bool extended = version > 2 && (big_endian_at(tag, 5, 1) & 0x40) != 0;
        tag = bytes_at(tag, 10);
        if (extended)
            tag = bytes_at(bytes_at(tag, big_endian_at(tag, 0, 4, size_bits)), version == 3 ? 4 : 0);
        while (!tag.empty() && tag[0] != '\0') {
            const std::string_view body = bytes_at(tag, header, big_endian_at(tag, width, width, size_bits));
            if (tag.starts_with("TXX") && !body.empty()) read_id3_text(body);
            tag = bytes_at(tag, header + body.size());
        }
    }

    Result<LoopTags> result() const { return tags_; }

private:
    /// A byte names the encoding, and a zero parts the name from the value. Only ASCII matters here.
    void read_id3_text(std::string_view body) {
        const std::size_t width = body[0] == 1 || body[0] == 2 ? 2 : 1;
        std::string comment;
        for (std::size_t at = 1; at < body.size(); at += width) {
            const std::uint32_t unit = big_endian_at(body, at, width);
            if (unit == 0xFEFF || unit == 0xFFFE) continue;
            const auto letter = static_cast<char>((unit | unit >> 8) & 127);
            if (unit == 0 && comment.find('=') != std::string::npos) break;
            comment += unit == 0 ? '=' : letter;
        }
        read_comment(comment);
    }

    void read_comment(std::string_view comment) {
        const std::size_t equals = comment.find('=');
        if (!tags_ || equals == std::string_view::npos) return;
        std::string name;
        for (const char letter : comment.substr(0, equals)) {
            if (letter == '_' || letter == '-' || letter == ' ') continue;
            name += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
        }
        if (name != "LOOPSTART" && name != "LOOPLENGTH" && name != "LOOPEND") return;

        std::string_view value = comment.substr(equals + 1);
        value = bytes_at(value, value.find_first_not_of(" \t"));
        value = value.substr(0, value.find_last_not_of(" \t\r\n") + 1);
        if (value.empty()) return;
        std::int64_t frames = 0;
        const std::from_chars_result read =
            std::from_chars(value.data(), value.data() + value.size(), frames);
        if (read.ec != std::errc() || read.ptr != value.data() + value.size() || frames < 0 ||
            frames >> 40 != 0) {
            std::string shown(value.substr(0, 24));
            std::replace_if(
                shown.begin(), shown.end(), [](char letter) { return letter < ' ' || letter > '~'; }, '?');
            tags_ = failure(
                {.cause = name.append(" must be a whole number of samples, not '").append(shown) + "'"});
            return;
        }
        (name == "LOOPSTART" ? tags_->start : name == "LOOPEND" ? tags_->end : tags_->length) = frames;
    }

    Result<LoopTags> tags_;
};

}  // namespace

Result<LoopTags> read_loop_tags(std::string_view file) {
    LoopTagReader reader;
    const std::size_t tag = id3_tag_size(file);
    if (tag != 0) reader.read_id3(bytes_at(file, 0, tag));
    file = bytes_at(file, tag);
    if (file.starts_with("fLaC")) reader.read_vorbis_comments(flac_comment_block(file));
    const std::string packet = second_ogg_packet(file);
    for (const std::string_view magic : {"\x03vorbis", "OpusTags"}) {
        if (packet.starts_with(magic)) reader.read_vorbis_comments(bytes_at(packet, magic.size()));
    }
    Result<LoopTags> tags = reader.result();
    if (tags) tags->sampler_loop = wav_sampler_loop(file);
    return tags;
}

}  // namespace shmup::detail

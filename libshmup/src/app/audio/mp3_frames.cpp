// An MP3 is a run of frames, each of which gives its own size, among tags and padding. libsndfile cannot be
// handed one as it is. Where no Xing header gives the length, it estimates it from the first frame and stops
// there, which cuts a file of variable bit rate short. It passes over damage, and its decoder prints a note
// about each odd tag. So the frames are found here, and copied out behind a Xing header of our own.

#include "app/audio/mp3_frames.hpp"

#include <array>
#include <optional>

#include "app/audio/byte_order.hpp"

namespace shmup::detail {
namespace {

constexpr std::size_t most_leading_junk = 65536;
constexpr std::size_t id3v1_size = 128;
constexpr std::uint32_t mp3_decoder_delay =
    529;  // The decoder drops this many samples besides the encoder's.

/// The four bytes that begin a frame of MPEG layer III.
struct Mp3Header {
    std::uint32_t bits = 0;

    std::uint32_t version() const { return bits >> 19 & 3; }  // 3 is MPEG-1, 2 is MPEG-2 and 0 is MPEG-2.5.
    std::uint32_t bit_rate_index() const { return bits >> 12 & 15; }
    std::uint32_t rate_index() const { return bits >> 10 & 3; }
    bool mpeg1() const { return version() == 3; }
    bool mono() const { return (bits >> 6 & 3) == 3; }
    std::uint32_t samples() const { return mpeg1() ? 1152 : 576; }
    std::size_t side_info_end() const { return 4 + (mpeg1() ? (mono() ? 17 : 32) : (mono() ? 9 : 17)); }

    bool valid() const {
        return (bits & 0xFFE60000) == 0xFFE20000 && version() != 1 && rate_index() != 3 &&
               bit_rate_index() != 0 && bit_rate_index() != 15;
    }
    bool same_format(Mp3Header other) const {
        return version() == other.version() && rate_index() == other.rate_index() && mono() == other.mono();
    }
    std::size_t size() const {
        constexpr std::array<std::size_t, 15> mpeg1_kbps{0,   32,  40,  48,  56,  64,  80, 96,
                                                         112, 128, 160, 192, 224, 256, 320};
        constexpr std::array<std::size_t, 15> mpeg2_kbps{0,  8,  16, 24,  32,  40,  48, 56,
                                                         64, 80, 96, 112, 128, 144, 160};
        constexpr std::array<std::size_t, 3> mpeg1_rates{44100, 48000, 32000};
        const std::size_t rate = mpeg1_rates[rate_index()] >> (mpeg1() ? 0 : version() == 2 ? 1 : 2);
        const std::size_t kbps = (mpeg1() ? mpeg1_kbps : mpeg2_kbps)[bit_rate_index()];
        return kbps * 125 * samples() / rate + (bits >> 9 & 1);
    }
};

Mp3Header mp3_header_at(std::string_view bytes, std::size_t at) {
    return {big_endian_at(bytes, at, 4)};
}

/// What an encoder says in a first frame that holds no sound.
struct Mp3Summary {
    std::uint32_t frames = 0;    ///< 0 if it does not say.
    std::uint32_t trimming = 0;  ///< The samples to drop at the start and at the end, in 12 bits each.
};

std::optional<Mp3Summary> mp3_summary_in(std::string_view frame, Mp3Header header) {
    if (bytes_at(frame, 36, 4) == "VBRI") return Mp3Summary{big_endian_at(frame, 50, 4)};
    const std::string_view xing = bytes_at(frame, header.side_info_end());
    if (!xing.starts_with("Xing") && !xing.starts_with("Info")) return std::nullopt;
    const std::uint32_t flags = big_endian_at(xing, 4, 4);
    std::size_t encoder = 8;  // Its name follows the fields that the flags list.
    constexpr std::array<std::size_t, 4> field_sizes{4, 4, 100, 4};
    for (std::size_t field = 0; field < field_sizes.size(); ++field)
        encoder += (flags >> field & 1) * field_sizes[field];
    return Mp3Summary{(flags & 1) != 0 ? big_endian_at(xing, 8, 4) : 0,
                      big_endian_at(xing, encoder, 1) != 0 ? big_endian_at(xing, encoder + 21, 3) : 0};
}

/// Whether that many frames follow each other from there, or fewer that end where the bytes do.
bool mp3_frames_follow(std::string_view bytes, std::size_t at, int count) {
    const Mp3Header first = mp3_header_at(bytes, at);
    for (int found = 0; found < count; ++found) {
        if (found > 1 && at == bytes.size()) break;
        const Mp3Header header = mp3_header_at(bytes, at);
        if (!header.valid() || !header.same_format(first)) return false;
        at += header.size();
    }
    return true;
}

/// Any bytes may look like one header, but hardly like four in a row.
std::optional<std::size_t> find_mp3_frames(std::string_view bytes, std::size_t from, std::size_t reach) {
    const std::string_view searched = bytes_at(bytes, from, reach);
    for (std::size_t at = searched.find('\xFF'); at != std::string_view::npos;
         at = searched.find('\xFF', at + 1)) {
        if (mp3_frames_follow(bytes, from + at, 4)) return from + at;
    }
    return std::nullopt;
}

std::size_t after_mp3_tags(std::string_view bytes, std::size_t at) {
    while (at < bytes.size()) {
        const std::string_view rest = bytes.substr(at);
        const std::size_t size = rest[0] == '\0'           ? 1
                                 : rest.starts_with("TAG") ? id3v1_size
                                                           : id3_tag_size(rest);
        if (size == 0) break;
        at += std::min(size, rest.size());
    }
    return at;
}

std::optional<std::size_t> first_mp3_frame(std::string_view bytes) {
    const std::size_t at = after_mp3_tags(bytes, 0);
    const Mp3Header header = mp3_header_at(bytes, at);
    if (header.valid() && (mp3_summary_in(bytes.substr(at), header) || mp3_frames_follow(bytes, at, 2)))
        return at;
    return find_mp3_frames(bytes, at, most_leading_junk);
}

void put_big_endian(std::string& bytes, std::size_t at, std::size_t count, std::uint32_t value) {
    for (; count > 0; --count, value >>= 8) bytes[at + count - 1] = static_cast<char>(value & 255);
}

struct Mp3Frames {
    /// A frame's data may begin in the spare room of those before it. Where they were cut off, it is
    /// silenced.
    void add(std::string_view frame, Mp3Header header) {
        const std::size_t checksum = (header.bits >> 16 & 1) == 0 ? 2 : 0;
        const std::size_t side_info = bytes.size() + 4 + checksum,
                          side_info_size = header.side_info_end() - 4;
        const int shift = header.mpeg1() ? 7 : 8;
        bytes += frame;
        std::uint32_t borrowed = big_endian_at(bytes, side_info, 2) >> shift;
        if (borrowed > reservoir) {
            borrowed = reservoir;
            bytes.replace(side_info, side_info_size, side_info_size, '\0');
            put_big_endian(bytes, side_info, 2, borrowed << shift);
        }
        reservoir = borrowed + static_cast<std::uint32_t>(bytes.size() - side_info - side_info_size);
        ++count;
    }

    std::string bytes{};
    std::uint32_t reservoir = 0;  ///< How many bytes the next frame can borrow.
    std::uint32_t count = 0;
    bool ends_in_a_frame = false;
};

Result<Mp3Frames> collect_mp3_frames(std::string_view bytes, std::size_t at, Mp3Header first) {
    Mp3Frames frames;
    for (at = after_mp3_tags(bytes, at); at < bytes.size(); at = after_mp3_tags(bytes, at)) {
        const Mp3Header header = mp3_header_at(bytes, at);
        if (!header.valid() || !header.same_format(first)) {
            const std::optional<std::size_t> more = find_mp3_frames(bytes, at, bytes.size());
            if (!more) break;  // What is left is a tag of another kind.
            const char* fault =
                more == at ? "the MP3 changes its rate or channels at byte " : "the MP3 is damaged at byte ";
            return failure({.cause = fault + std::to_string(at)});
        }
        frames.ends_in_a_frame = header.size() > bytes.size() - at;
        if (frames.ends_in_a_frame) break;
        frames.add(bytes.substr(at, header.size()), header);
        at += header.size();
    }
    return frames;
}

/// The frames that go before the sound.
std::string mp3_preface(Mp3Header like, std::uint32_t frames, std::uint32_t trimming) {
    const Mp3Header header{(like.bits & 0xFFFE0CC0) | 0x00019000};  // No checksum, and a middling bit rate.
    std::string silence(header.size(), '\0');
    put_big_endian(silence, 0, 4, header.bits);

    // The decoder trims its own delay from any file with a Xing header. Sound editors trim nothing from a
    // file that names no delay, so such a file gets one silent frame, all of which is trimmed.
    const bool untrimmed = trimming == 0;
    std::string summary = silence;
    const std::size_t xing = header.side_info_end();
    summary.replace(xing, 4, "Xing").replace(xing + 12, 4, "LAME");
    put_big_endian(summary, xing + 4, 4, 1);
    put_big_endian(summary, xing + 8, 4, untrimmed ? frames + 1 : frames);
    put_big_endian(summary, xing + 33, 3,
                   untrimmed ? (header.samples() - mp3_decoder_delay) << 12 : trimming);
    return untrimmed ? summary + silence : summary;
}

}  // namespace

std::size_t id3_tag_size(std::string_view bytes) {
    if (!bytes.starts_with("ID3") || big_endian_at(bytes, 3, 1) > 4) return 0;
    const bool has_footer = (big_endian_at(bytes, 5, 1) & 0x10) != 0;
    return std::size_t{big_endian_at(bytes, 6, 4, 7)} + (has_footer ? 20 : 10);
}

Result<std::string> bare_mp3(std::string_view bytes) {
    if (bytes.size() > id3v1_size && bytes.substr(bytes.size() - id3v1_size).starts_with("TAG"))
        bytes.remove_suffix(id3v1_size);
    const std::optional<std::size_t> start = first_mp3_frame(bytes);
    if (!start) return std::string();
    const Mp3Header first = mp3_header_at(bytes, *start);
    const std::optional<Mp3Summary> summary = mp3_summary_in(bytes.substr(*start, first.size()), first);
    Result<Mp3Frames> frames = collect_mp3_frames(bytes, *start + (summary ? first.size() : 0), first);
    if (!frames) return failure(frames.error());

    // Some encoders count the frame that holds the count, but none that names its delay.
    const Mp3Summary said = summary.value_or(Mp3Summary{});
    const bool exact = said.trimming != 0 || frames->ends_in_a_frame;
    if (said.frames > frames->count + (exact ? 0 : 1)) {
        return failure(
            {.cause = std::string("the MP3 is truncated: it has ").append(std::to_string(frames->count)) +
                      " of its " + std::to_string(said.frames) + " frames"});
    }
    if (frames->count == 0) return failure({.cause = "the sound is empty or truncated"});
    // Where files were joined, the first one's padding is not at the end.
    const bool joined = said.frames != 0 && frames->count > said.frames;
    frames->bytes.insert(0,
                         mp3_preface(first, frames->count, said.trimming & (joined ? 0xFFF000 : 0xFFFFFF)));
    return std::move(frames->bytes);
}

Mp3Contents contents_of_bare_mp3(std::string_view bytes) {
    const Mp3Header header = mp3_header_at(bytes, 0);
    const Mp3Summary said = mp3_summary_in(bytes, header).value_or(Mp3Summary{});
    const std::int64_t decoded = std::int64_t{said.frames} * header.samples();
    const std::int64_t start = (said.trimming >> 12) + mp3_decoder_delay;
    const std::int64_t end = std::min(decoded - (said.trimming & 0xFFF) + mp3_decoder_delay, decoded);
    return {bytes_at(bytes, header.size()), {start, std::max(start, end)}};
}

}  // namespace shmup::detail

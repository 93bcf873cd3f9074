#include <algorithm>
#include <array>

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "formats/text_values.hpp"
#include "formats/tiled/element.hpp"

// Decodes a tile layer's <data>, in each of Tiled's encodings and compressions, into global tile ids.

namespace shmup::detail {
namespace {

[[noreturn]] void refuse_cell_count(const TiledElement& holder, std::size_t found, std::size_t count) {
    const std::string cells = std::to_string(count) + " cells";
    holder.refuse(found < count
                      ? "the layer's data is truncated: it has " + std::to_string(found) + " of its " + cells
                      : "the layer's data has more than its " + cells);
}

std::vector<std::uint32_t> cells_from_elements(const TiledElement& holder) {
    std::vector<std::uint32_t> cells;
    for (TiledElement tile = holder.child("tile"); tile; tile = tile.next()) cells.push_back(tile.gid());
    return cells;
}

std::vector<std::uint32_t> cells_from_csv(const TiledElement& holder, std::size_t count) {
    const std::string_view text = holder.content();
    std::vector<std::uint32_t> cells;
    for (std::size_t start = 0; start < text.size() && cells.size() <= count;) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        const std::string_view field = trimmed(text.substr(start, end - start));
        if (field.empty() && end == text.size()) break;
        const std::optional<std::int64_t> number = integer_from(field);
        if (!number || *number < 0 || *number > 0xFFFFFFFF) {
            holder.refuse_content(field.data() - text.data(), in_quotes(field) + " is not a tile's number");
        }
        cells.push_back(static_cast<std::uint32_t>(*number));
        start = end + 1;
    }
    return cells;
}

// Both of these unpack at most `room` bytes, so a decompression bomb costs no more than the layer's stated
// size.

std::string unpack_zlib(const TiledElement& holder, std::string packed, std::size_t room) {
    std::string bytes(room, '\0');
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(room);
    constexpr int either_header = 32;
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK)
        holder.refuse("there is no memory to unpack the layer");
    const int status = inflate(&stream, Z_FINISH);
    const std::string reason = stream.msg != nullptr ? stream.msg : "it ends early";
    bytes.resize(stream.total_out);
    inflateEnd(&stream);
    if (status != Z_STREAM_END && bytes.size() < room) {
        holder.refuse("the layer's zlib or gzip data is truncated or damaged: " + reason);
    }
    return bytes;
}

std::string unpack_zstd(const TiledElement& holder, const std::string& packed, std::size_t room) {
    std::string bytes(room, '\0');
    const std::size_t size = ZSTD_decompress(bytes.data(), room, packed.data(), packed.size());
    if (ZSTD_isError(size) == 0) {
        bytes.resize(size);
    } else if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall) {
        holder.refuse("the layer's zstd data is truncated or damaged: " +
                      lower_case(ZSTD_getErrorName(size)));
    }
    return bytes;
}

std::vector<std::uint32_t> cells_from_base64(const TiledElement& data, const TiledElement& holder,
                                             std::size_t count) {
    std::string bytes = bytes_from_base64(holder.content(), holder);
    const std::size_t room = 4 * (count + 1);
    const std::string_view compression = data.text("compression");
    if (compression == "zlib" || compression == "gzip") {
        bytes = unpack_zlib(holder, std::move(bytes), room);
    } else if (compression == "zstd") {
        bytes = unpack_zstd(holder, bytes, room);
    } else if (!compression.empty()) {
        data.refuse("the compression " + in_quotes(compression) + " is unknown: use zlib, gzip or zstd");
    }
    std::vector<std::uint32_t> cells(std::min(bytes.size(), room) / 4);
    for (std::size_t at = 0; at < 4 * cells.size(); ++at) {
        cells[at / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[at])} << (at % 4 * 8);
    }
    return cells;
}

}  // namespace

std::string bytes_from_base64(std::string_view text, const TiledElement& holder) {
    static constexpr auto values = [] {
        constexpr std::string_view digits =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> table{};
        table.fill(-1);
        for (int digit = 0; digit < 64; ++digit) table[static_cast<unsigned char>(digits[digit])] = digit;
        return table;
    }();
    std::string bytes;
    std::uint32_t bits = 0;
    int held = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const int value = values[static_cast<unsigned char>(text[at])];
        if (value < 0) {
            if (std::string_view("= \t\r\n").find(text[at]) != std::string_view::npos) continue;
            holder.refuse_content(at, "the data is not base64");
        }
        bits = bits << 6U | static_cast<std::uint32_t>(value);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes += static_cast<char>(bits >> held);
        }
    }
    return bytes;
}

std::vector<std::uint32_t> decode_tiled_cells(const TiledElement& data, const TiledElement& holder,
                                              std::size_t count) {
    const std::string_view encoding = data.text("encoding");
    std::vector<std::uint32_t> cells;
    if (encoding.empty()) {
        cells = cells_from_elements(holder);
        if (cells.size() < count) {
            if (!cells.empty())
                holder.warn("the layer has " + std::to_string(cells.size()) + " of its " +
                            std::to_string(count) + " cells: the rest are empty");
            cells.resize(count);
        }
    } else if (encoding == "csv") {
        cells = cells_from_csv(holder, count);
    } else if (encoding == "base64") {
        cells = cells_from_base64(data, holder, count);
    } else {
        data.refuse("the encoding " + in_quotes(encoding) + " is unknown: use csv or base64");
    }
    if (cells.size() != count) refuse_cell_count(holder, cells.size(), count);
    return cells;
}

}  // namespace shmup::detail

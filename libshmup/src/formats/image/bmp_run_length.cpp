#include <algorithm>

#include "formats/image/stb.hpp"

// Run-length BMP data is a series of byte pairs. A first byte above 0 is a count, and the second is the
// colour to repeat; at 4 bits a pixel it holds two, which alternate. After a 0, the second byte ends the row
// (0), ends the picture (1), skips as the next pair says (2), or counts pixels that follow as they are,
// padded to a whole pair.

namespace shmup::detail {
namespace {

/// Writes `count` pixels into a row, repeating `bytes` as needed. ImageMagick encodes each row's padding too,
/// so pixels past the edge are dropped.
void put_bmp_pixels(std::string_view bytes, std::size_t count, const BmpRuns& layout, std::size_t column,
                    char* row) {
    for (std::size_t index = 0; index < count && column + index < layout.columns; ++index) {
        const unsigned byte =
            static_cast<unsigned char>(bytes[(layout.nibbles ? index / 2 : index) % bytes.size()]);
        const unsigned nibble = (index % 2 == 0 ? byte >> 4U : byte) & 15U;
        row[column + index] = static_cast<char>(layout.nibbles ? nibble : byte);
    }
}

}  // namespace

Result<std::string> expanded_bmp_runs(std::string_view data, const BmpRuns& layout) {
    const auto truncated = [] {
        return failure({"the BMP is truncated: it ends inside its run-length data"});
    };
    const auto byte_at = [&](std::size_t at) -> std::size_t { return static_cast<unsigned char>(data[at]); };
    std::string pixels(layout.rows * layout.stride, '\0');
    std::size_t column = 0;
    std::size_t row = 0;
    const auto put = [&](std::size_t count, std::string_view bytes) {
        put_bmp_pixels(bytes, count, layout, column, &pixels[row * layout.stride]);
        column += count;
    };
    for (std::size_t at = 0; row < layout.rows;) {
        // Some programs leave out the closing marks, so a file may end once its last pixel is there.
        if (data.size() - at < 2) {
            if (row + 1 == layout.rows && column >= layout.columns) break;
            return truncated();
        }
        const std::size_t count = byte_at(at);
        const std::size_t code = byte_at(at + 1);
        at += 2;
        if (count > 0) {
            put(count, data.substr(at - 1, 1));
        } else if (code == 0) {
            column = 0;
            ++row;
        } else if (code == 1) {
            break;
        } else if (code == 2) {
            if (data.size() - at < 2) return truncated();
            column += byte_at(at);
            row += byte_at(at + 1);
            at += 2;
        } else {
            const std::size_t size = layout.nibbles ? (code + 1) / 2 : code;
            if (data.size() - at < size) return truncated();
            put(code, data.substr(at, size));
            at = std::min(at + size + size % 2, data.size());
        }
    }
    return pixels;
}

}  // namespace shmup::detail

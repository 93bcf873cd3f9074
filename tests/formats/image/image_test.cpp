#include <shmup/math/random.hpp>

#include "formats/helpers.hpp"

namespace shmup::test {
namespace {

std::string bytes_of(std::uint32_t number, int size = 4) {
    std::string bytes;
    for (int index = 0; index < size; ++index) bytes += static_cast<char>(number >> (8 * index));
    return bytes;
}

struct BmpStyle {
    int depth = 24;
    int header = 40;
    bool top_down = false;
    bool bit_fields = false;
    int gap = 0;  ///< Bytes between the palette and the pixels.
};

/// A BMP that is black at each '#', and elsewhere white, which is its palette's first colour.
std::string bmp_of(const Rows& rows, const BmpStyle& style) {
    const int field = style.header == 12 ? 2 : 4;
    const auto height = static_cast<std::uint32_t>(rows.size());
    std::string head = bytes_of(style.header) + bytes_of(static_cast<std::uint32_t>(rows[0].size()), field) +
                       bytes_of(style.top_down ? -height : height, field) + bytes_of(1, 2) +
                       bytes_of(style.depth, 2);
    if (style.header > 12) head += bytes_of(style.bit_fields ? 3 : 0) + std::string(20, '\0');
    if (style.bit_fields) head += bytes_of(0xFF000000) + bytes_of(0xFF0000) + bytes_of(0xFF00);
    head.resize(std::max<std::size_t>(head.size(), style.header));
    const int entry = style.header == 12 ? 3 : 4;
    if (style.depth <= 8) head += bytes_of(0xFFFFFF, entry) + bytes_of(0, entry);
    head.append(style.gap, '\0');

    std::string pixels;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const std::string& row = rows[style.top_down ? index : rows.size() - 1 - index];
        std::string line((row.size() * style.depth + 31) / 32 * 4, '\0');
        for (std::size_t bit = 0; bit < row.size() * style.depth; ++bit) {
            const bool black = row[bit / style.depth] == '#';
            const bool spare = style.depth == 32 && bit % 32 / 8 == (style.bit_fields ? 0 : 3);
            const bool set = style.depth <= 8 ? black && (bit + 1) % style.depth == 0 : !black && !spare;
            if (set) line[bit / 8] = static_cast<char>(line[bit / 8] | 0x80 >> bit % 8);
        }
        pixels += line;
    }
    return "BM" + bytes_of(0) + bytes_of(0) + bytes_of(14 + static_cast<std::uint32_t>(head.size())) + head +
           pixels;
}

Rows walls_in(std::string_view bytes) {
    return rows_of(parse_image(bytes).and_then([](const Image& image) { return level_from_image(image); }));
}

TEST(Image, EveryDepthHeaderAndWidthOfBmpReadsRightly) {
    Random random(1);
    std::vector<BmpStyle> styles;
    for (const int depth : {1, 2, 4, 8, 16, 24, 32}) {
        for (const int header : {12, 40, 52, 56, 108, 124}) {
            styles.push_back({depth, header});
            if (header > 12) styles.push_back({depth, header, true, depth == 32, 6});
        }
    }
    for (const BmpStyle& style : styles) {
        for (int width = 1; width <= 17; ++width) {
            Rows rows(3);
            for (int cell = 0; cell < 3 * width; ++cell) rows[cell / width] += random.chance(0.5) ? '#' : '.';
            const std::string bytes = bmp_of(rows, style);
            ASSERT_EQ(walls_in(bytes), rows) << style.depth << " bits, header " << style.header;
            ASSERT_EQ(walls_in(bytes + "trailing"), rows);
        }
    }
}

// ImageMagick wrote the files in samples/.
TEST(Image, FilesFromAPaintProgramAgree) {
    for (const char* name :
         {"1-bit.bmp", "4-bit.bmp", "16-bit.bmp", "24-bit.bmp", "24-bit-v5.bmp", "32-bit.bmp", "os2.bmp",
          "run-length.bmp", "1-bit.png", "palette.png", "48-bit-interlaced.png", "clear-black.png"}) {
        EXPECT_EQ(rows_of(load_level(fixture("image/samples") / name)), (Rows{"###.#", "#....", "..##."}))
            << name;
    }
}

TEST(Image, EveryTruncationIsNamed) {
    for (const char* name : {"image/samples/32-bit.bmp", "image/samples/palette.png"}) {
        const std::string bytes = contents_of(fixture(name));
        for (std::size_t size = 4; size < bytes.size(); ++size) {
            ASSERT_THAT(error_of(parse_image(bytes.substr(0, size))), HasSubstr("truncated")) << name << size;
        }
    }
}

/// A run-length BMP, 5 by 3, whose palette is white and then black.
std::string bmp_of_runs(int depth, const std::vector<int>& data) {
    std::string bytes = bmp_of({".....", ".....", "....."}, {depth}).substr(0, 62);
    bytes[30] = static_cast<char>(depth == 8 ? 1 : 2);
    for (const int byte : data) bytes += static_cast<char>(byte);
    return bytes;
}

TEST(Image, RunLengthBmpsHaveRunsLiteralsAndSkips) {
    // The rows start at the bottom. The first is a padded literal, and then a run that passes the edge.
    const std::vector<int> eight{0, 3, 1, 0, 1, 0, 5, 1, 0, 0, 0, 2, 3, 1, 2, 1};
    EXPECT_EQ(walls_in(bmp_of_runs(8, eight)), (Rows{"...##", ".....", "#.###"}));
    const std::vector<int> four{0, 5, 0x11, 0x00, 0x10, 0, 0, 0, 5, 0x01, 0, 0, 3, 0x10, 0, 1};
    EXPECT_EQ(walls_in(bmp_of_runs(4, four)), (Rows{"#.#..", ".#.#.", "##..#"}));
    for (const std::string& whole : {bmp_of_runs(8, eight), bmp_of_runs(4, four)}) {
        for (std::size_t size = 4; size < whole.size(); ++size)
            ASSERT_THAT(error_of(parse_image(whole.substr(0, size))), HasSubstr("truncated")) << size;
    }
    EXPECT_THAT(error_of(parse_image(bmp_of_runs(24, four))), HasSubstr("compressed in a way that cannot"));
}

TEST(Image, BytesAfterTheEndChangeNothing) {
    const std::string jpeg = contents_of(fixture("image/samples/baseline.jpg"));
    for (const char* name : {"baseline.jpg", "progressive.jpg", "palette.png", "run-length.bmp"}) {
        const std::string bytes = contents_of(fixture("image/samples") / name);
        for (const std::string& after :
             {std::string("\xFF\xDA video"), std::string(99, '\0'), jpeg.substr(0, jpeg.size() - 2)}) {
            const Result<Image> image = parse_image(bytes + after);
            ASSERT_TRUE(succeeded(image)) << name;
            EXPECT_EQ(*image, parse_image(bytes).value()) << name;
        }
    }
}

TEST(Image, AThumbnailsEndDoesNotHideThatAJpegIsTruncated) {
    const std::string plain = contents_of(fixture("image/samples/progressive.jpg"));
    std::string length = bytes_of(static_cast<std::uint32_t>(plain.size()) + 2, 2);
    std::swap(length[0], length[1]);
    const std::string bytes = std::string("\xFF\xD8\xFF\xE1").append(length).append(plain).append(plain, 2);
    EXPECT_EQ(parse_image(bytes).value(), parse_image(plain).value());
    for (std::size_t size = 2; size < bytes.size(); ++size)
        ASSERT_EQ(error_of(parse_image(bytes.substr(0, size))), "the JPEG is truncated") << size;
}

TEST(Image, AbsurdSizesAndBombsAreRefused) {
    std::string bmp = bmp_of({"#"}, {});
    EXPECT_THAT(error_of(parse_image(bmp.replace(18, 8, bytes_of(16000) + bytes_of(16000)))),
                HasSubstr("the limit is"));
    EXPECT_THAT(error_of(parse_image(bmp.replace(18, 8, bytes_of(1) + bytes_of(0x80000000)))),
                HasSubstr("the limit is"));
    EXPECT_THAT(error_of(parse_image(bmp.replace(18, 8, bytes_of(0) + bytes_of(1)))), HasSubstr("empty"));

    const ScratchFolder folder;
    ASSERT_TRUE(save_png(folder.path() / "a.png", {1024, 512, std::vector<Pixel>(1024 * 512)}));
    std::string png = contents_of(folder.path() / "a.png");
    const std::string one("\0\0\0\1", 4);
    EXPECT_THAT(error_of(parse_image(png.replace(16, 8, one + one))),
                HasSubstr("unpacks to more than its size"));
}

TEST(Image, APngReadsBackAsSaved) {
    const ScratchFolder folder;
    for (const std::uint8_t alpha : {std::uint8_t{255}, std::uint8_t{7}}) {
        const Image image{2, 1, {{1, 2, 3, alpha}, {250, 0, 9}}};
        ASSERT_TRUE(succeeded(save_png(folder.path() / "a.png", image)));
        EXPECT_EQ(load_image(folder.path() / "a.png").value(), image);
    }
    EXPECT_FALSE(save_png(folder.path() / "b.png", {2, 2}));
}

TEST(Image, BlackInAMaskIsOpaque) {
    const Image image{2, 1, {{9, 9, 9}, {8, 8, 8}}};
    const Result<Image> cut = masked(image, {2, 1, {{255, 255, 255}, {0, 0, 0}}});
    EXPECT_EQ(cut.value(), (Image{2, 1, {{9, 9, 9, 0}, {8, 8, 8, 255}}}));
    EXPECT_FALSE(pixel_mask_of(*cut).opaque(0, 0));
    EXPECT_TRUE(pixel_mask_of(*cut).opaque(1, 0));
    EXPECT_TRUE(pixel_mask_of(*cut, {1, -1, 3, 3}).opaque(0, 1));
    EXPECT_THAT(error_of(masked(image, {1, 1, {{}}})),
                HasSubstr("the mask is 1 by 1 pixels, but its image is 2 by 1"));
}

}  // namespace
}  // namespace shmup::test

#include "app/text/text_fixture.hpp"
#include "support/memory_folder.hpp"

namespace shmup::test {
namespace {

/// A font of size 8. `H` is 3 by 4 and red, with a clear row above. `j` is 1 by 3, blue and on a second page,
/// and it hangs 1 below the baseline.
FilePath pixel_font(const std::string& more = "") {
    const auto png = [](const std::vector<std::string>& rows) {
        const ScratchFolder folder;
        EXPECT_TRUE(succeeded(save_png(folder.path() / "page.png", image_of(rows))));
        return contents_of(folder.path() / "page.png");
    };
    const std::string text = R"(info face="Pixel" size=-8 unicode=1 smooth=0
common lineHeight=9 base=6 pages=2
page id=0 file="pages/red.png"
page id=1 file="pages\blue.png"
char id=72 x=1 y=0 width=3 height=5 xoffset=1 yoffset=1 xadvance=5 page=0 chnl=15
char id=106 x=0 y=0 width=1 height=3 xoffset=0 yoffset=4 xadvance=2 page=1 chnl=15
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
kerning first=72 second=106 amount=2
)";
    return memory_folder({{"pixel.fnt", text + more},
                          {"pages/red.png", png({"g...g", "gr.rg", "grrrg", "gr.rg", "gr.rg"})},
                          {"pages/blue.png", png({"bg", "bg", "bg"})}}) /
           "pixel.fnt";
}

TEST_F(Text, ABitmapFontDrawsItsPagesPixelForPixel) {
    ASSERT_TRUE(succeeded(app.load_font("pixel", pixel_font())));
    for (const float zoom : {1.0F, 3.0F}) {
        const TextStyle style{.size = 8 * zoom, .anchor = Anchor::baseline, .font = "pixel"};
        EXPECT_EQ(canvas.measure("Hj j", style), zoom * Vektor2D(5 + 2 + 2 + 3 + 2, 4));
        const Screenshot shot = picture_of("Hj", style);
        EXPECT_EQ(lit_region(shot), (Rect{zoom * Vektor2D(1, -1), zoom * Vektor2D(8, 4)}));
        const int area = static_cast<int>(zoom * zoom);
        EXPECT_EQ(shot.count(red, {}, 0), 9 * area);
        EXPECT_EQ(shot.count(blue, {}, 0), 3 * area);
        EXPECT_EQ(shot.count(black, {}, 0), 200 * 160 - 12 * area);
        EXPECT_EQ(shot.at(zoom * Vektor2D(2.5F, 2.5F)), red) << "the bar of the H";
    }

    ASSERT_TRUE(succeeded(app.load_font("pixel", pixel_font(), {.smooth = true})));
    const Screenshot smooth = picture_of("H", {.size = 32, .font = "pixel"});
    EXPECT_GT(smooth.count(0x800000, {}, 64), 20);
    EXPECT_TRUE(std::none_of(smooth.pixels.begin(), smooth.pixels.end(), [](std::uint32_t pixel) {
        return (pixel & green) != 0;
    })) << "a neighbour on the page shows";
}

TEST_F(Text, PixelArtHasASquareOutlineAndAFlatShadow) {
    ASSERT_TRUE(succeeded(app.load_font("pixel", pixel_font())));
    TextStyle style{.size = 24, .anchor = Anchor::baseline, .font = "pixel", .shadow = {30, 0}};
    style.shadow_colour = rgb(yellow);
    const Screenshot shadowed = picture_of("H", style);
    EXPECT_EQ(shadowed.count(yellow, {}, 0), 9 * 9);
    EXPECT_TRUE(near(*shadowed.centre_of(yellow), *shadowed.centre_of(red) + style.shadow));

    style.outline = 3;
    style.outline_colour = rgb(white);
    const Screenshot outlined = picture_of("H", style);
    EXPECT_EQ(outlined.count(red, {}, 0), 9 * 9);
    EXPECT_EQ(outlined.count(white, {}, 0), (5 * 6 - 9) * 9);
    EXPECT_EQ(outlined.count(yellow, {}, 0), 5 * 6 * 9);
}

TEST_F(Text, ALetterThatABitmapFontLacksIsItsOwnSignOrTheBuiltInFonts) {
    const TextStyle style{.size = 24, .anchor = Anchor::baseline, .font = "pixel"};
    ASSERT_TRUE(succeeded(app.load_font("pixel", pixel_font())));
    EXPECT_TRUE(picture_of("é", style).pixels ==
                picture_of("é", {.size = 24, .anchor = Anchor::baseline}).pixels);
    const std::string sign = "char id=-1 x=0 y=0 width=1 height=2 xoffset=0 yoffset=4 xadvance=2";
    ASSERT_TRUE(succeeded(app.load_font("pixel", pixel_font(sign))));
    EXPECT_EQ(picture_of("é", style).count(green), 2 * 9);
}

TEST_F(Text, ABitmapFontsErrorNamesItsPlaceAndKeepsTheFontBefore) {
    ASSERT_TRUE(succeeded(app.load_font("pixel", pixel_font())));
    const FilePath path = pixel_font("page id=1 file=\"gone.png\"");
    const Error error = app.load_font("pixel", path).error();
    EXPECT_EQ(error.file, path.text());
    EXPECT_EQ(error.line, 9);
    EXPECT_TRUE(error.cause.starts_with("the page 'gone.png': ")) << error.cause;
    EXPECT_EQ(picture_of("j", {.size = 8, .font = "pixel"}).count(blue), 3);
}

}  // namespace
}  // namespace shmup::test

#include "app/text/text_fixture.hpp"
#include "base/internal.hpp"

namespace shmup::test {
namespace {

TEST_F(Text, FallbackLettersAreTheirOwnFontsAndShareTheBaseline) {
    ASSERT_TRUE(succeeded(app.load_font("noto", noto_cjk)));
    const TextStyle own{.size = 40, .anchor = Anchor::baseline};
    TextStyle noto = own;
    noto.font = "noto";
    const float width = canvas.measure("H", own).x, height = canvas.measure("H", own).y;
    canvas.text("H", {-60, 0}, own);
    canvas.text("弾Ｈ", {std::round(-60 + width), 0}, noto);
    const Screenshot apart = finish_frame();
    EXPECT_FALSE(picture_of("H弾Ｈ", own, {-60, 0}).pixels == apart.pixels);

    ASSERT_TRUE(succeeded(app.set_font_fallbacks({}, {"noto"})));
    EXPECT_TRUE(picture_of("H弾Ｈ", own, {-60, 0}).pixels == apart.pixels);
    EXPECT_TRUE(near(canvas.measure("H弾Ｈ", own), {width + 80, height}));
    EXPECT_EQ(lit_region(picture_of("H", own)).min.y, 0);
    EXPECT_EQ(lit_region(picture_of("Ｈ", own)).min.y, 0);

    // Noto CJK has no Ł, and neither font has U+0E01.
    const Screenshot box = picture_of("\u0E01", noto);
    EXPECT_TRUE(picture_of("Ł", noto).pixels == box.pixels);
    ASSERT_TRUE(succeeded(app.set_font_fallbacks("noto", {"noto", Name()})));
    EXPECT_TRUE(picture_of("Ł", noto).pixels == picture_of("Ł", own).pixels);
    EXPECT_TRUE(picture_of("\u0E01", noto).pixels == box.pixels);
    ASSERT_TRUE(succeeded(app.set_font_fallbacks("noto", {})));

    EXPECT_EQ(app.set_font_fallbacks("typo", {"noto"}).error().cause, "the font has not been loaded");
    EXPECT_EQ(app.set_font_fallbacks({}, {"noto", "typo"}).error().cause,
              "the fallback font at index 1 has not been loaded");
}

TEST_F(Text, ACollectionGivesTheFontAtAnIndex) {
    ASSERT_TRUE(succeeded(app.load_font("noto", noto_cjk)));
    ASSERT_TRUE(succeeded(app.load_font("chinese", noto_cjk, {.index = 2})));
    const auto same_in_both = [&](std::string_view text) {
        return picture_of(text, {.size = 60, .font = "noto"}).pixels ==
               picture_of(text, {.size = 60, .font = "chinese"}).pixels;
    };
    EXPECT_TRUE(same_in_both("あ"));
    EXPECT_FALSE(same_in_both("直")) << "Japan and China write it differently";
    EXPECT_EQ(to_string(app.load_font("none", noto_cjk, {.index = 10}).error()),
              std::string(noto_cjk) + ": there is no font at index 10: the file has 10");
}

TEST_F(Text, ThousandsOfKanjiPassThroughTheGlyphCacheUnharmed) {
    ASSERT_TRUE(succeeded(app.load_font("noto", noto_cjk)));
    const TextStyle style{.size = 30, .font = "noto", .outline = 2, .outline_colour = rgb(red)};
    const Screenshot before = picture_of("弾幕", style);
    ASSERT_GT(before.count(white), 100);

    // They are just out of view, where they are still rendered. Their 2,400 bitmaps take more than the
    // cache's 16 pages.
    char32_t kanji = U'一';
    for (int frame = 0; frame < 8; ++frame) {
        for (int count = 0; count < 300; ++count) {
            std::string text;
            detail::append_character(text, kanji++);
            canvas.text(text, {250, 0}, {.size = 100, .font = "noto"});
        }
        EXPECT_TRUE(picture_of("弾幕", style).pixels == before.pixels) << frame;
    }
}

}  // namespace
}  // namespace shmup::test

#include <set>

#include "app/text/text_fixture.hpp"
#include "app/text/typeface.hpp"
#include "base/internal.hpp"

namespace shmup::test {
namespace {

/// A TrueType file of 1000 units an em, whose `H` is a box from (100, 0) to (500, 800), and 600 wide.
std::string tiny_truetype() {
    const auto words = [](std::initializer_list<int> values) {
        std::string bytes;
        for (const int value : values) bytes += {static_cast<char>(value >> 8), static_cast<char>(value)};
        return bytes;
    };
    const std::vector<std::pair<std::string, std::string>> tables{
        {"cmap", words({0, 1, 3, 1, 0, 12, 6, 12, 0, 'H', 1, 1})},
        {"glyf", words({1, 100, 0, 500, 800, 3, 0, 0x0101, 0x0101, 100, 0, 400, 0, 0, 800, 0, -800})},
        {"head", words({1, 0, 0, 0, 0, 0, 0, 0, 0, 1000}) + std::string(34, '\0')},
        {"hhea", std::string(34, '\0') + words({2})},
        {"hmtx", words({300, 0, 600, 100})},
        {"loca", words({0, 0, 17})},
        {"maxp", words({0, 0x5000, 2})}};
    std::string head = words({1, 0, static_cast<int>(tables.size()), 0, 0, 0}), body;
    for (const auto& [tag, bytes] : tables) {
        head += tag + words({0, 0, 0, static_cast<int>(12 + 16 * tables.size() + body.size()), 0,
                             static_cast<int>(bytes.size())});
        body += bytes;
    }
    return head + body;
}

TEST_F(Text, SitsWhereItsAlignmentAndAnchorSay) {
    const Vektor2D size = canvas.measure("HH\nHH", {.size = 40});
    EXPECT_FLOAT_EQ(size.y, 40 * (0.7F + 1.3F));
    const auto expect_at = [&](Align align, Anchor anchor, Vektor2D centre) {
        const Rect lit = lit_region(picture_of("HH\nHH", {.size = 40, .align = align, .anchor = anchor}));
        EXPECT_TRUE(near(lit.centre(), centre, 1));
        EXPECT_TRUE(near(lit.size(), size - Vektor2D(4, 0), 1.5F)) << "all but the side bearings";
    };
    expect_at(Align::centre, Anchor::middle, {0, 0});
    expect_at(Align::left, Anchor::top, {size.x / 2, -size.y / 2});
    expect_at(Align::right, Anchor::bottom, {-size.x / 2, size.y / 2});
    expect_at(Align::centre, Anchor::baseline, {0, 28 - size.y / 2});
}

TEST_F(Text, WrapsBetweenWordsOrInsideOneThatIsTooLong) {
    const float width = canvas.measure("one two").x + 1;
    EXPECT_EQ(canvas.measure("one two one  two", {.wrap = width + 10}),
              canvas.measure("one two\r\none  two"));
    EXPECT_EQ(canvas.measure("000000", {.wrap = canvas.measure("0000").x + 1}), canvas.measure("0000\n00"));
    EXPECT_EQ(canvas.measure("ab", {.wrap = 0}), canvas.measure("a\nb"));
}

TEST_F(Text, DigitsAndMonospacedLettersKeepTheirColumns) {
    EXPECT_FLOAT_EQ(canvas.measure("1174").x, canvas.measure("8000").x);
    EXPECT_FLOAT_EQ(canvas.measure("Wi .", {.monospaced = true}).x, canvas.measure("8000").x);
    EXPECT_LT(canvas.measure("AV").x, canvas.measure("A").x + canvas.measure("V").x - 1);
}

TEST_F(Text, ACombiningAccentSitsAsItsComposedLetterDoes) {
    EXPECT_TRUE(picture_of("Zoe\u0308 i\u0301 C\u0327").pixels == picture_of("Zoë í Ç").pixels);
    EXPECT_FALSE(picture_of("Zoë").pixels == picture_of("Zoe").pixels);
}

TEST_F(Text, MissingLettersDifferAndBadBytesShowAsBoxes) {
    EXPECT_FALSE(picture_of("日").pixels == picture_of("本").pixels);
    EXPECT_TRUE(picture_of("\xFFz\xE2\x82").pixels == picture_of("\uFFFDz\uFFFD\uFFFD").pixels);
    EXPECT_GT(lit_region(picture_of("\xF4\xBF\xBF\xBF")).size().x, 5);
}

TEST_F(Text, TrueTypeDrawsAtTheScreensResolution) {
    const ScratchFolder folder;
    ASSERT_TRUE(succeeded(app.load_font("tiny", folder.write("tiny.ttf", tiny_truetype()))));
    const TextStyle style{.size = 25, .colour = rgb(green), .anchor = Anchor::baseline, .font = "tiny"};
    EXPECT_TRUE(near(canvas.measure("HH", style), {30, 20}));
    app.canvas({.zoom = 2}).text("HH", {0, 0}, style);
    const Screenshot shot = finish_frame();
    EXPECT_EQ(lit_region(shot), (Rect{{5, 0}, {55, 40}}));
    EXPECT_EQ(shot.count(green), 2 * 20 * 40);

    // These are enough sizes to overflow the glyph cache, so that it is emptied.
    for (int frame = 0; frame < 2; ++frame) {
        for (int size = 100; size < 256; ++size)
            canvas.text("H", {0, 0}, {.size = static_cast<float>(size), .font = "tiny"});
        finish_frame();
    }
    EXPECT_EQ(lit_region(picture_of("H", {.size = 50, .anchor = Anchor::baseline, .font = "tiny"})),
              (Rect{{5, 0}, {25, 40}}));
}

TEST_F(Text, AnOutlineSurroundsTheLettersAndAShadowRepeatsBoth) {
    const ScratchFolder folder;
    ASSERT_TRUE(succeeded(app.load_font("tiny", folder.write("tiny.ttf", tiny_truetype()))));
    TextStyle style{.size = 25, .colour = rgb(green), .anchor = Anchor::baseline, .font = "tiny"};
    style.outline = 3;
    style.outline_colour = rgb(red);
    style.shadow = {4, -30};
    style.shadow_colour = rgb(blue);
    EXPECT_TRUE(near(canvas.measure("HH", style), {30, 20}));

    // Each box is 20 by 40 pixels. The outlines, of 6, would reach the next box if they were not below it.
    style.spacing = -0.12F;
    app.canvas({.zoom = 2}).text("HH", {0, 0}, style);
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.count(green), 2 * 20 * 40);
    EXPECT_EQ(lit_region(shot), (Rect{{-1, -66}, {63, 46}}));
    EXPECT_EQ(shot.count(red, Rect{{-20, 1}, {80, 39}}), 38 * (6 + 4 + 6));
    EXPECT_EQ(shot.at({-0.5F, 45.5F}), black) << "its corners are round";
    EXPECT_EQ(shot.count(blue), shot.count(green) + shot.count(red));

    style.colour.alpha = 0;
    EXPECT_EQ(picture_of("HH", style).count(black, {}, 0), 200 * 160);
}

TEST_F(Text, TheBuiltInFontTakesAnOutlineAndAShadow) {
    TextStyle style{.size = 50, .colour = rgb(green), .outline_colour = rgb(red), .shadow_colour = rgb(blue)};
    const Screenshot plain = picture_of("H", style);
    style.outline = 4;
    const Screenshot outlined = picture_of("H", style);
    EXPECT_EQ(lit_region(outlined), lit_region(plain).grown(4));
    EXPECT_EQ(outlined.count(green), plain.count(green));
    EXPECT_GT(outlined.count(red), plain.count(green));

    style.shadow = {-50, 0};
    const Screenshot shadowed = picture_of("H", style);
    EXPECT_EQ(lit_region(shadowed).min, lit_region(outlined).min + style.shadow);
    EXPECT_GE(shadowed.count(blue), outlined.count(green) + outlined.count(red));

    style.shadow = {0, 0};
    style.outline = 1e30F;
    EXPECT_TRUE(near(lit_region(picture_of("H", style)).size(), lit_region(plain).grown(10).size(), 1.5F));
}

TEST_F(Text, RevealedLettersAreWhereTheyAreInTheWholeText) {
    constexpr std::string_view text = "I go\r\nto Zoe\u0308\u200B's inn";
    ASSERT_EQ(count_letters(text), 16);
    TextStyle style{.size = 30, .align = Align::centre, .wrap = 130, .spacing = 0.1F};
    const Screenshot whole = picture_of(text, style);
    int lit = 0, growths = 0;
    for (int revealed = 0; revealed <= 16; ++revealed) {
        style.revealed = revealed;
        EXPECT_EQ(canvas.measure(text, style).y, canvas.measure("1\n2\n3", {.size = 30}).y);
        const Screenshot part = picture_of(text, style);
        int now = 0;
        for (std::size_t i = 0; i < part.pixels.size(); ++i) {
            if (part.pixels[i] == black) continue;
            ASSERT_EQ(part.pixels[i], whole.pixels[i]) << revealed;
            ++now;
        }
        growths += now > lit ? 1 : 0;
        lit = now;
        EXPECT_EQ(part.pixels == whole.pixels, revealed == 16);
    }
    EXPECT_EQ(growths, 13) << "each letter but the three spaces";
}

TEST_F(Text, InvisibleCharactersDrawNothing) {
    EXPECT_TRUE(picture_of("A\u200BV\u200D\u2060 ♥\uFE0F").pixels == picture_of("AV ♥").pixels);
}

TEST_F(Text, AFileThatIsNoWholeFontIsRefused) {
    const ScratchFolder folder;
    const std::string whole = tiny_truetype();
    for (std::size_t size = 0; size < whole.size(); ++size)
        EXPECT_FALSE(detail::parse_truetype(whole.substr(0, size))) << size;
    const auto file = folder.write("notes.ttf", "These are not the outlines of letters.");
    EXPECT_EQ(to_string(app.load_font("bad", file).error()),
              file.string() + ": not a TrueType or OpenType font");
}

TEST(BuiltInFont, DrawsLatinGreekAndCyrillic) {
    const auto face = detail::make_stroke_font();
    const float box_width = face->advance(U'日');
    const auto expect_letters = [&](char32_t first, char32_t last) {
        std::set<std::vector<std::uint8_t>> bitmaps;
        for (char32_t letter = first; letter <= last; ++letter) {
            EXPECT_NE(face->advance(letter), box_width) << std::hex << +letter;
            EXPECT_TRUE(bitmaps.insert(face->render(letter, 16).values).second) << std::hex << +letter;
        }
    };
    expect_letters(0x21, 0x7E);
    expect_letters(0xA1, 0xFF);
    expect_letters(0x100, 0x17F);
    expect_letters(0x391, 0x3A1);
    expect_letters(0x3A3, 0x3CE);
    expect_letters(0x400, 0x45F);
}

TEST(Utf8, EveryLengthOfLetterComesBack) {
    std::string text;
    for (const char32_t letter : std::u32string_view(U"aé€😀")) detail::append_character(text, letter);
    EXPECT_EQ(text, "aé€😀");
    std::u32string letters;
    for (std::string_view rest = text; !rest.empty();) letters += detail::take_character(rest);
    EXPECT_TRUE(letters == U"aé€😀");
}

}  // namespace
}  // namespace shmup::test

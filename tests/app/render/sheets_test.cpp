#include <shmup/math/random.hpp>
#include <shmup/projectiles/projectiles.hpp>

#include "app/render/sheet_packing.hpp"
#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

using Sheets = Drawing;

constexpr Pixel red_pixel{255, 0, 0};

Image filled_image(int width, int height, Pixel colour) {
    return {width, height, std::vector(static_cast<std::size_t>(width) * height, colour)};
}

/// Adds random art of 7 by 5 pixels twice: as "whole", a picture of its own with clear margins, and as
/// "packed", trimmed and in a red sheet.
void add_whole_and_packed(App& app, bool rotated, bool smooth) {
    Image whole = filled_image(16, 12, {0, 0, 0, 0}), sheet = filled_image(20, 20, red_pixel);
    Random random(3);
    for (int y = 0; y < 5; ++y) {
        for (int x = 0; x < 7; ++x) {
            const Pixel colour{0, static_cast<std::uint8_t>(random.integer(0, 255)),
                               static_cast<std::uint8_t>(36 * x)};
            whole.at(3 + x, 6 + y) = (rotated ? sheet.at(5 + 4 - y, 9 + x) : sheet.at(5 + x, 9 + y)) = colour;
        }
    }
    const Vektor2D origin{0.25F, 0.5F};
    AtlasSprite sprite{.name = "whole", .rect = {0, 0, 16, 12}, .origin = origin, .facing = 90};
    sprite.borders = {{.left = 4, .top = 7, .right = 7, .bottom = 2}};
    ASSERT_TRUE(succeeded(app.add_atlas({.image = whole, .smooth = smooth, .sprites = {sprite}})));
    sprite.name = "packed";
    sprite.packed_frames = {{{5, 9, rotated ? 5 : 7, rotated ? 7 : 5}, rotated, 16, 12, 3, 6, origin}};
    ASSERT_TRUE(succeeded(app.add_atlas({.image = sheet, .smooth = smooth, .sprites = {sprite}})));
}

TEST_F(Sheets, ATrimmedOrRotatedFrameDrawsAsThePlainOneDoesInEveryWay) {
    ASSERT_TRUE(succeeded(app.add_shader("flip", "vec4 shade(vec2 uv) { return source(1.0 - uv); }")));
    const auto picture_of = [&](Name look) {
        canvas.backdrop(look, {.position = {0, 70}, .repeat_y = false});
        canvas.sprite(look, {-70, 40}, {.scale = {3, 3}});
        canvas.sprite(look, {0, 40}, {.scale = {-3, 3}});
        canvas.sprite(look, {30, 40}, {.scale = {0.31F, -0.31F}});
        canvas.with_shader({"flip"}).sprite(look, {60, 40}, {.scale = {2, 2}});
        canvas.panel(look, {{20, -70}, {91, -18}});
        Projectiles projectiles;
        projectiles.spawn({.speed = 1, .angle = 180, .kind = {.look = look}, .scale = 3},
                          {.position = {-60, 0}});
        projectiles.spawn(
            {.kind = {.look = look}, .laser = {.type = LaserType::straight, .length = 60, .width = 8}},
            {.position = {-80, -50}});
        canvas.draw(projectiles);
        return finish_frame();
    };
    for (const bool smooth : {false, true}) {
        for (const bool rotated : {false, true}) {
            add_whole_and_packed(app, rotated, smooth);
            const Screenshot whole = picture_of("whole");
            EXPECT_LT(whole.count(black), 200 * 160 - 3000);
            EXPECT_EQ(pixels_that_differ(picture_of("packed"), whole, 3), 0) << smooth << rotated;
            EXPECT_EQ(canvas.sprite_size("packed"), Vektor2D(16, 12));
        }
    }
}

TEST_F(Sheets, NoNeighbourBleedsInAtAnyZoom) {
    for (const PixelRect rect : {PixelRect{13, 13, 16, 16}, PixelRect{1, 30, 21, 3}}) {
        Image sheet = filled_image(64, 64, red_pixel);
        for (int y = 0; y < rect.height; ++y)
            std::fill_n(&sheet.at(rect.x, rect.y + y), rect.width, Pixel{0, 255, 0});
        ASSERT_TRUE(succeeded(app.add_atlas(
            {.image = sheet,
             .sprites = {{"before", {40, 0, 21, 21}}, {"inner", rect}, {"after", {40, 40, 9, 2}}}})));
        Projectiles laser;
        laser.spawn(
            {.kind = {.look = "inner"}, .laser = {.type = LaserType::straight, .length = 40, .width = 8}},
            {.position = {0, 20}});
        for (const float zoom : {0.1F, 0.25F, 0.3F, 0.5F, 0.8F, 1.0F, 3.3F}) {
            const Canvas zoomed = app.canvas({.centre = {0.3F, 0.1F}, .zoom = zoom});
            zoomed.sprite("inner", {0, 0}, {.angle = 20});
            zoomed.sprite("inner", {-20, 0});
            zoomed.draw(laser);
            const Screenshot shot = finish_frame();
            EXPECT_GT(shot.count(green), 0) << zoom;
            EXPECT_EQ(shot.count(green, {}, 0) + shot.count(black, {}, 0), 200 * 160) << zoom;
        }
    }
}

TEST_F(Sheets, EachFrameHasItsOwnSizePivotAndDurationAsABulletToo) {
    for (const bool loop : {true, false}) {
        const AtlasSprite blink{
            .name = "blink",
            .frames = 3,
            .loop = loop,
            .packed_frames = {{.rect = {0, 0, 1, 1}, .width = 1, .height = 1, .origin = {0, 0}, .ticks = 3},
                              {.width = 1, .height = 1},
                              {.rect = {1, 0, 2, 1}, .width = 2, .height = 1, .origin = {4, 1}, .ticks = 2}}};
        ASSERT_TRUE(succeeded(app.add_atlas({image_of({"rgg"}), 0.1F, false, {blink}})));
        const std::vector<Rect> regions{{{0, 0}, {10, 10}}, {}, {{-80, -10}, {-60, 0}}};
        const std::vector<int> frames =
            loop ? std::vector{0, 0, 0, 1, 2, 2, 0, 0, 0, 1} : std::vector{0, 0, 0, 1, 2, 2, 2, 2, 2, 2};
        Projectiles projectiles;
        for (int age = 0; age < 10; ++age) {
            canvas.sprite("blink", {0, 0}, {.age = age});
            EXPECT_EQ(lit_region(finish_frame()), regions[frames[age]]) << age;
            projectiles.spawn({.kind = {.look = "blink"}}, {.position = {120 - 10 * age, 70 - 15 * age}});
            projectiles.step({});
        }
        canvas.draw(projectiles);
        const Screenshot in_bulk = finish_frame();
        canvas.draw(projectiles, {}, [](const BulletView&, BulletDrawing&) { return true; });
        EXPECT_EQ(pixels_that_differ(in_bulk, finish_frame()), 0) << loop;
        EXPECT_GT(in_bulk.count(green), 300);
    }
}

TEST_F(Sheets, FramesThatAreMostlyMarginStayTrimmedAndInPlace) {
    const Atlas atlas{
        .image = image_of({"rg", "by"}),
        .smooth = false,
        .sprites = {{.name = "vast", .packed_frames = {{{0, 0, 2, 2}, true, 8192, 8192, 4106, 4076}}}}};
    EXPECT_LT(detail::pack_sheet(atlas, true, 16384).value().image.value().pixels.size(), 1000U);
    ASSERT_TRUE(succeeded(app.add_atlas(atlas)));
    canvas.sprite("vast", {0, 0}, {.scale = {-2, 2}});
    const Screenshot shot = finish_frame();
    EXPECT_EQ(lit_region(shot), (Rect{{-24, 36}, {-20, 40}}));
    EXPECT_EQ(shot.at({-21, 39}), green);
    EXPECT_EQ(canvas.sprite_size("vast"), Vektor2D(8192, 8192));
}

TEST(SheetPacking, EveryFrameKeepsItsPixelsAndSharedOnesAreStoredOnce) {
    Random random(12);
    Atlas atlas{.image = filled_image(64, 64, {})};
    for (Pixel& pixel : atlas.image.pixels) pixel.green = static_cast<std::uint8_t>(random.integer(0, 255));
    for (int i = 0; i < 60; ++i) {
        const PixelRect rect{random.integer(0, 30), random.integer(0, 30), random.integer(0, 30),
                             random.integer(0, 30)};
        atlas.sprites.push_back(
            {.packed_frames = {{rect, i % 2 == 0, 31 + i % 7, 31 + i % 11, i % 2, i % 3 / 2}}});
    }
    atlas.sprites.push_back(atlas.sprites[0]);
    const detail::PackedSheet sheet = detail::pack_sheet(atlas, true, 16384).value();
    const Atlas packed{.image = sheet.image.value()};
    for (std::size_t i = 0; i < atlas.sprites.size(); ++i)
        EXPECT_TRUE(packed.image_of(sheet.frames[i][0]) == atlas.image_of(atlas.sprites[i].frame(0))) << i;
    EXPECT_EQ(sheet.frames.back()[0].rect, sheet.frames[0][0].rect);
    EXPECT_FALSE(detail::pack_sheet(atlas, true, 64));
}

TEST(SheetPacking, APlainSheetWithNoRoomForGuttersGoesWithoutMipmaps) {
    const Atlas atlas{.image = filled_image(64, 64, {}), .sprites = {{"strip", {0, 0, 8, 64}, 8}}};
    const detail::PackedSheet sheet = detail::pack_sheet(atlas, true, 64).value();
    EXPECT_FALSE(sheet.image);
    EXPECT_FALSE(sheet.mipmaps);
    EXPECT_EQ(sheet.frames[0][2].rect, (PixelRect{16, 0, 8, 64}));
}

TEST_F(Sheets, BadPackedFramesAreRefused) {
    const auto accepts = [&](const AtlasSprite::Frame& frame, int frames = 1) {
        return app
            .add_atlas({.image = image_of({"rg"}),
                        .sprites = {{.name = "odd", .frames = frames, .packed_frames = {frame}}}})
            .has_value();
    };
    EXPECT_TRUE(accepts({{0, 0, 2, 1}, false, 2, 1}));
    EXPECT_FALSE(accepts({{0, 0, 2, 1}, false, 2, 1}, 2));
    EXPECT_FALSE(accepts({{1, 0, 2, 1}, false, 2, 1}));
    EXPECT_FALSE(accepts({{0, 0, 2, 1}, false, 0, 1}));
    EXPECT_FALSE(accepts({{0, 0, 2, 1}, false, unlimited, 1}));
}

}  // namespace
}  // namespace shmup::test

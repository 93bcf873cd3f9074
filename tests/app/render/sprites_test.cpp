#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

class Sprites : public Drawing {
protected:
    /// Each pixel is 10 units square.
    void SetUp() override {
        ASSERT_TRUE(succeeded(app.add_atlas({
            .image = image_of({"rg.rgb", "bywwww"}),
            .pixels_per_unit = 0.1F,
            .smooth = false,
            .sprites = {{.name = "quarters", .rect = {0, 0, 2, 2}},
                        {.name = "upward", .rect = {0, 0, 2, 2}, .facing = 90},
                        {.name = "hung", .rect = {0, 0, 2, 2}, .origin = {0, 1}},
                        {.name = "half", .rect = {2, 0, 1, 2}},
                        {.name = "light", .rect = {1, 0, 1, 1}, .additive = true},
                        {.name = "round", .rect = {3, 0, 1, 1}, .frames = 3, .ticks_per_frame = 5},
                        {.name = "once", .rect = {3, 0, 1, 1}, .frames = 3, .loop = false}},
        })));
    }

    /// The colours at the top left, top right, bottom left and bottom right.
    std::vector<std::uint32_t> quarters_of(Name look, const SpriteStyle& style) {
        canvas.sprite(look, {0, 0}, style);
        const Screenshot shot = finish_frame();
        return {shot.at({-5, 5}), shot.at({5, 5}), shot.at({-5, -5}), shot.at({5, -5})};
    }
};

TEST_F(Sprites, StandUprightTurnAndMirror) {
    EXPECT_EQ(quarters_of("quarters", {}), (std::vector{red, green, blue, yellow}));
    EXPECT_EQ(quarters_of("quarters", {.angle = 90}), (std::vector{green, yellow, red, blue}));
    EXPECT_EQ(quarters_of("quarters", {.scale = {-1, 1}}), (std::vector{green, red, yellow, blue}));
    EXPECT_EQ(quarters_of("upward", {}), (std::vector{red, green, blue, yellow}));
    EXPECT_EQ(quarters_of("upward", {.angle = 90}), (std::vector{red, green, blue, yellow}));
    EXPECT_EQ(quarters_of("upward", {.angle = 180}), (std::vector{green, yellow, red, blue}));
    EXPECT_EQ(quarters_of("hung", {}), (std::vector{black, black, black, red}));
    EXPECT_EQ(canvas.sprite_size("half"), Vektor2D(10, 20));
}

TEST_F(Sprites, AnimateByFrameOrAge) {
    const auto colour = [&](Name look, const SpriteStyle& style) { return quarters_of(look, style)[2]; };
    const Vektor2D large(2, 2);
    EXPECT_EQ(colour("round", {.scale = large, .frame = 1}), green);
    EXPECT_EQ(colour("round", {.scale = large, .age = 4}), red);
    EXPECT_EQ(colour("round", {.scale = large, .age = 10}), blue);
    EXPECT_EQ(colour("round", {.scale = large, .frame = 1, .age = 10}), red);
    EXPECT_EQ(colour("once", {.scale = large, .age = 100}), blue);
}

TEST_F(Sprites, TintFlashAndBothBlendsShareOneDrawCall) {
    canvas.fill(rgb(0x400000));
    canvas.sprite("half", {-60, 0}, {.tint = rgb(0x0080FF)});
    canvas.sprite("half", {-30, 0}, {.tint = rgb(white, 0.5F), .flash = rgb(green)});
    canvas.sprite("light", {0, 0});
    canvas.sprite("light", {30, 0}, {.additive = false});
    const Screenshot shot = finish_frame();
    EXPECT_TRUE(same_colour(shot.at({-60, -5}), 0x0080FF));
    EXPECT_TRUE(same_colour(shot.at({-30, -5}), 0x208000));
    EXPECT_EQ(shot.at({-30, 5}), 0x400000U) << "a flash keeps the outline";
    EXPECT_EQ(shot.at({0, 0}), 0x40FF00U);
    EXPECT_EQ(shot.at({30, 0}), green);
    EXPECT_EQ(stats.draw_calls, 2);
}

TEST_F(Sprites, AnAtlasFileWithAMaskDraws) {
    const ScratchFolder folder;
    Image mask = image_of({"ww"});
    mask.at(0, 0) = {0, 0, 0};
    ASSERT_TRUE(succeeded(save_png(folder.path() / "a.png", image_of({"gr"}))));
    ASSERT_TRUE(succeeded(save_png(folder.path() / "m.png", mask)));
    ASSERT_TRUE(succeeded(
        app.load_atlas(folder.write("a.toml", "image = 'a.png'\nmask = 'm.png'\n[sprites.masked]\n"))));
    canvas.sprite("masked", {0, 0}, {.scale = {40, 40}});
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.at({-30, 0}), green);
    EXPECT_EQ(shot.at({30, 0}), black);
    EXPECT_TRUE(same_colour(shot.at({0, 0}), 0x008000, 6)) << "no red may bleed out of the clear pixel";
}

TEST_F(Sprites, AnUnknownLookShowsAndABadAtlasIsRefused) {
    canvas.sprite("never loaded", {0, 0});
    EXPECT_EQ(finish_frame().at({0, 0}), magenta);
    EXPECT_EQ(app.load_atlas("absent.toml").error().file, "absent.toml");
    EXPECT_FALSE(app.add_sprite("empty", {}));
    const auto refused = app.add_atlas({.image = image_of({"rg"}), .sprites = {{"long", {0, 0, 1, 1}, 3}}});
    EXPECT_NE(refused.error().cause.find("'long'"), std::string::npos);
    EXPECT_FALSE(canvas.sprite_size("long"));
}

TEST_F(Sprites, ASpriteReplacedInMidFrameStillDraws) {
    ASSERT_TRUE(succeeded(app.add_sprite("changing", image_of({"r"}))));
    canvas.sprite("changing", {-20, 0}, {.scale = {10, 10}});
    ASSERT_TRUE(succeeded(app.add_sprite("changing", image_of({"b"}))));
    canvas.sprite("changing", {20, 0}, {.scale = {10, 10}});
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.at({-20, 0}), red);
    EXPECT_EQ(shot.at({20, 0}), blue);
}

TEST_F(Sprites, ABackdropRepeatsScrollsAndLags) {
    canvas.backdrop("quarters", {.position = {0, -4010}});
    Screenshot shot = finish_frame();
    EXPECT_EQ(shot.at({-85, 65}), blue);
    EXPECT_EQ(shot.count(blue), 200 * 160 / 4);

    app.canvas({.centre = {20, 0}}).backdrop("quarters", {.parallax = {0.5F, 1}, .repeat_y = false});
    shot = finish_frame();
    EXPECT_EQ(lit_region(shot), (Rect{{-100, -10}, {100, 10}}));
    EXPECT_EQ(shot.at({5, 5}), red);
}

TEST_F(Sprites, ABackdropHasNoSeamsAtAnyOffsetOrZoom) {
    ASSERT_TRUE(succeeded(app.add_atlas(
        {.image = image_of({"rrrr", "rwwr", "rwwr", "rrrr"}), .sprites = {{"inner", {1, 1, 2, 2}}}})));
    for (int step = 0; step < 16; ++step) {
        const auto share = static_cast<float>(step) / 16;
        app.canvas({.centre = {share, 900 * share}, .zoom = 5 + share})
            .backdrop("inner", {.tint = rgb(white, 0.5F)});
        EXPECT_EQ(finish_frame().count(0x808080, {}, 2), 200 * 160) << step;
    }
}

}  // namespace
}  // namespace shmup::test

#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

class Panels : public Drawing {
protected:
    /// Each pixel is 5 units square.
    void add(const std::vector<std::string>& rows, bool smooth = false) {
        const Image image = image_of(rows);
        ASSERT_TRUE(succeeded(app.add_atlas({.image = image,
                                             .pixels_per_unit = 0.2F,
                                             .smooth = smooth,
                                             .sprites = {{"box", {0, 0, image.width, image.height}}}})));
    }
};

TEST_F(Panels, CornersKeepTheirSizeAndTheRestStretchesWithoutBlurringIntoThem) {
    add({"rgr", "bwb", "ygy"}, true);
    canvas.panel("box", {{-40, -20}, {60, 30}});
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.count(red, Rect{{-40, 25}, {60, 30}}, 0), 50);
    EXPECT_EQ(shot.count(yellow, Rect{{-40, -20}, {60, -15}}, 0), 50);
    EXPECT_EQ(shot.count(green, {}, 0), 2 * 90 * 5);
    EXPECT_EQ(shot.count(blue, {}, 0), 2 * 40 * 5);
    EXPECT_EQ(shot.count(white, {}, 0), 90 * 40);
    EXPECT_EQ(stats.draw_calls, 1);
}

TEST_F(Panels, TakeAnyBordersTileAndShrinkToFit) {
    add({"rrrr", "rrrr", "bwgb", "yyyy"});
    const PanelStyle style{.borders = {{.left = 1, .top = 2, .right = 1, .bottom = 1}}, .tiled = true};
    canvas.panel("box", {{0, 0}, {35, 30}}, style);
    Screenshot shot = finish_frame();
    EXPECT_EQ(shot.count(red), 35 * 10);
    EXPECT_EQ(shot.count(white), 3 * 5 * 15);
    EXPECT_EQ(shot.count(green), 2 * 5 * 15);

    canvas.panel("box", {{0, 0}, {4, 6}}, style);
    shot = finish_frame();
    EXPECT_EQ(shot.count(red), 4 * 4);
    EXPECT_EQ(shot.count(yellow), 4 * 2);

    canvas.panel("box", {{-1e5, -1e5}, {1e5, 1e5}}, style);
    EXPECT_EQ(finish_frame().count(white), 200 * 160 / 2);
    EXPECT_LT(stats.quads, 800) << "only the tiles in view";
}

TEST_F(Panels, HaveNoSeamsAtAnyZoomOrAngle) {
    add({"www", "www", "www"}, true);
    for (int step = 0; step < 12; ++step) {
        const auto share = static_cast<float>(step) / 12;
        app.canvas({.zoom = 1 + share, .angle = step % 2 == 0 ? 0 : 90 * share})
            .panel("box", Rect::around({share, 0}, {140, 140}),
                   {.tiled = true, .scale = 7.3F, .tint = rgb(white, 0.5F)});
        EXPECT_EQ(finish_frame().count(0x808080, {}, 2), 200 * 160) << step;
    }
    canvas.panel("never loaded", {{0, 0}, {10, 10}});
    EXPECT_EQ(finish_frame().count(magenta), 100);
}

}  // namespace
}  // namespace shmup::test

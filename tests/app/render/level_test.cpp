#include <shmup/collision/terrain.hpp>
#include <shmup/formats/level.hpp>

#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

class Levels : public Drawing {
protected:
    /// Tiles of 2 pixels: the first has four colours, and the second is white between unlike neighbours.
    Level map_of(int columns, int rows, const std::string& layers, float cell_size) {
        EXPECT_TRUE(succeeded(save_png(folder.path() / "tiles.png", image_of({"rgwwrr", "bywwrr"}))));
        const std::string text =
            "<map orientation='orthogonal' tilewidth='2' tileheight='2' width='" + std::to_string(columns) +
            "' height='" + std::to_string(rows) + "'>" +
            "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2' tilecount='3' columns='3'>"
            "<image source='tiles.png' width='6' height='2'/></tileset>" +
            layers + "</map>";
        const auto level =
            parse_tiled_level(text, folder.path() / "map.tmx", {.cell_size = Vektor2D(cell_size)});
        EXPECT_TRUE(succeeded(level));
        return level.value_or(Level{});
    }

    static std::string layer_of(int columns, int rows, const std::string& tiles,
                                const std::string& more = "") {
        return "<layer name='l' width='" + std::to_string(columns) + "' height='" + std::to_string(rows) +
               "' " + more + "><data encoding='csv'>" + tiles + "</data></layer>";
    }

    ScratchFolder folder;
};

TEST_F(Levels, TilesFlipInAllEightWays) {
    // Tiled's top three bits: horizontal, vertical, diagonal.
    const std::vector<std::vector<std::uint32_t>> expected{
        {red, green, blue, yellow}, {red, blue, green, yellow}, {blue, yellow, red, green},
        {green, yellow, red, blue}, {green, red, yellow, blue}, {blue, red, yellow, green},
        {yellow, blue, green, red}, {yellow, green, blue, red}};
    for (std::uint32_t flips = 0; flips < 8; ++flips) {
        const Level level = map_of(1, 1, layer_of(1, 1, std::to_string(flips << 29 | 1)), 20);
        ASSERT_TRUE(succeeded(app.load_pictures(level, false)));
        canvas.draw(level);
        const Screenshot shot = finish_frame();
        EXPECT_EQ((std::vector{shot.at({5, 15}), shot.at({15, 15}), shot.at({5, 5}), shot.at({15, 5})}),
                  expected[flips])
            << flips;
    }
}

TEST_F(Levels, OnlyTilesInViewAreDrawnAndTheyLeaveNoSeams) {
    std::string tiles = "2";
    for (int i = 1; i < 100 * 100; ++i) tiles += ",2";
    const Level level = map_of(100, 100, layer_of(100, 100, tiles, "opacity='0.5' parallaxx='0.93'"), 10.1F);
    ASSERT_TRUE(succeeded(app.load_pictures(level)));
    for (int step = 0; step < 32; ++step) {
        const auto share = static_cast<float>(step) / 32;
        app.canvas({.centre = {800 + share, 300 + 9 * share}, .zoom = 1 + share}).draw(level);
        EXPECT_EQ(finish_frame().count(0x808080, {}, 2), 200 * 160) << step;
        EXPECT_EQ(stats.draw_calls, 1);
        EXPECT_LE(stats.quads, 21 * 17);
    }
}

TEST_F(Levels, LayersHaveOffsetsAndParallaxAndObjectsCanMove) {
    const Level level = map_of(
        1, 1,
        layer_of(1, 1, "2", "offsetx='1' parallaxx='0.5'") +
            "<objectgroup><object id='1' type='gem' gid='3' x='0' y='2' width='2' height='2'/></objectgroup>",
        20);
    const Canvas aside = app.canvas({.centre = {40, 0}});
    aside.draw_layer(level, 0);
    EXPECT_EQ(finish_frame().count(magenta), 400) << "its pictures are not loaded";

    ASSERT_TRUE(succeeded(app.load_pictures(level)));
    aside.draw(level);
    aside.draw_layer(level, 9);
    EXPECT_EQ(lit_region(finish_frame()), (Rect{{-10, 0}, {10, 20}}));
    canvas.draw_object(level, level.objects.at(0), {-50, 30});
    EXPECT_TRUE(near(finish_frame().centre_of(red).value(), {-50, 30}));

    std::filesystem::remove(folder.path() / "tiles.png");
    EXPECT_TRUE(app.load_pictures(level).error().file.ends_with("tiles.png"));
}

TEST_F(Levels, TerrainShowsEdgesOnlyTowardsTheOpen) {
    const Terrain terrain({.grid = grid_from_rows({"/## -", "###  "}, 20)});
    const Canvas shifted = app.canvas({.centre = {50, 20}});
    shifted.draw(terrain, {.fill = rgb(blue), .edge = rgb(white), .one_way = rgb(green)});
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.count(blue, Rect{{-50, -20}, {10, 0}}, 0), 60 * 20);
    EXPECT_EQ(shot.count(blue, Rect{{-34, -2}, {10, 10}}, 0), 44 * 12) << "nor a seam by the slope";
    EXPECT_EQ(shot.at({11, 0}), white);
    EXPECT_EQ(shot.at({-47, 17}), black);
    EXPECT_EQ(shot.at({40, 19}), green);

    shifted.draw_hitboxes(terrain);
    EXPECT_NE(finish_frame().at({-10, -10}), black);
}

}  // namespace
}  // namespace shmup::test

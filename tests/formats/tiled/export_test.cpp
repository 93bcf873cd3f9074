#include <cmath>

#include <shmup/formats/level_sprites.hpp>
#include <shmup/math/angles.hpp>

#include "formats/helpers.hpp"

// The maps in maps/ are one map, written by `tiled --export-map` in each layer format.
// drawn.png is what `tmxrasterizer --no-smoothing` makes of its tiles, image and tile objects.

namespace shmup::test {
namespace {

void paint_sprite(Image& canvas, const Image& picture, const LevelSprite& sprite) {
    for (int row = 0; row < canvas.height; ++row) {
        for (int column = 0; column < canvas.width; ++column) {
            const Vektor2D point = Vektor2D(column, canvas.height - 1 - row) + 0.5F;
            const Vektor2D mirror(sprite.flip_x ? -1 : 1, sprite.flip_y ? 1 : -1);
            const Vektor2D share =
                rotated(point - sprite.position, -sprite.angle) / sprite.size * mirror + 0.5F;
            if (!Rect{{0, 0}, {1, 1}}.contains(share)) continue;
            const glm::ivec2 within = share * Vektor2D(sprite.rect.width, sprite.rect.height);
            const Pixel pixel = picture.at(sprite.rect.x + within.x, sprite.rect.y + within.y);
            if (pixel.alpha != 0) canvas.at(column, row) = pixel;
        }
    }
}

Image drawing_of(const Level& level) {
    Image canvas{80, 48, std::vector<Pixel>(80 * 48, {0, 0, 0, 0})};
    const auto paint = [&](const LevelSprite& sprite) {
        paint_sprite(canvas, load_level_picture(level.pictures[sprite.picture]).value(), sprite);
    };
    for (std::size_t layer = 0; layer < level.layers.size(); ++layer)
        for_each_sprite(level, layer, level.bounds(), 0, paint);
    paint(sprite_of(level, *level.find("coin")).value());
    return canvas;
}

class TiledExport : public testing::TestWithParam<std::string> {};

TEST_P(TiledExport, GivesTheWallsAndObjects) {
    const auto level = load_level(fixture("tiled/maps") / (GetParam() + ".tmx"));
    ASSERT_EQ(rows_of(level),
              (Rows{"..........", "..........", ".....--...", "..........", ".../#\\....", "##########"}));
    ASSERT_EQ(level->terrain.boxes.size(), 2U);
    EXPECT_EQ(level->terrain.boxes[0].bounds, (Rect{{60, 16}, {68, 24}}));
    const PieceSpec& door = level->terrain.boxes[level->find("door")->boxes.at(0)];
    EXPECT_EQ(door.bounds, (Rect{{72, 24}, {80, 40}}));
    EXPECT_EQ(door.power, 30);

    EXPECT_EQ(level->find("player")->position, Vektor2D(12, 8));
    const LevelObject& coin = *level->find("coin");
    EXPECT_EQ(coin.name, "prize");
    EXPECT_EQ(coin.bounds(), (Rect{{64, 8}, {72, 16}}));
    EXPECT_EQ(coin.properties.integer("worth"), 5);
    EXPECT_TRUE(coin.properties.flag("secret"));
    EXPECT_EQ(level->find("bush")->angle, -90);
    EXPECT_THAT(level->find("route")->points,
                testing::ElementsAre(Vektor2D(8, 40), Vektor2D(24, 40), Vektor2D(24, 31.5F)));
    EXPECT_EQ(level->properties.text("title"), "Über\ntwo lines");
    EXPECT_EQ(level->files.size(), 3U);
}

TEST_P(TiledExport, DrawsAsTiledDoes) {
    const Image ours = drawing_of(load_level(fixture("tiled/maps") / (GetParam() + ".tmx")).value());
    const Image tileds = load_image(fixture("tiled/maps/drawn.png")).value();
    for (int index = 0; index < 80 * 48; ++index) {
        ASSERT_EQ(ours.pixels[index], tileds.pixels[index]) << "at " << index % 80 << ", " << index / 80;
    }
}

INSTANTIATE_TEST_SUITE_P(, TiledExport,
                         testing::Values("csv", "xml", "base64", "zlib", "gzip", "zstd", "infinite"),
                         [](const auto& named) { return named.param; });

TEST(TiledMap, HowItWasSavedChangesNothing) {
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : contents_of(fixture("tiled/maps/csv.tmx")))
        text += letter == '\n' ? "\r\n" : std::string(1, letter);
    const auto level = parse_tiled_level(text, fixture("tiled/maps/saved.tmx"));
    ASSERT_EQ(rows_of(level), rows_of(load_level(fixture("tiled/maps/csv.tmx"))));
    EXPECT_EQ(level->properties.text("title"), "Über\ntwo lines");
}

TEST(TiledMap, EveryTruncationIsNamed) {
    const std::string text = contents_of(fixture("tiled/maps/zlib.tmx"));
    for (std::size_t size = 1; size < text.size() - 2; ++size) {
        ASSERT_THAT(error_of(parse_tiled_level(text.substr(0, size), "cut.tmx")), HasSubstr("truncated"))
            << size;
    }
}

TEST(TiledMap, DamagedOrShortCompressedDataIsNamed) {
    for (const char* name :
         {"tiled/maps/base64.tmx", "tiled/maps/zlib.tmx", "tiled/maps/gzip.tmx", "tiled/maps/zstd.tmx"}) {
        std::string text = contents_of(fixture(name));
        text.erase(text.find("</data>") - 15, 12);
        EXPECT_THAT(error_of(parse_tiled_level(text, fixture(name))),
                    testing::ContainsRegex("tmx:18:3: .*truncated"));
    }
}

TEST(TiledMap, DataThatUnpacksPastItsLayerIsRefused) {
    for (const char* name :
         {"tiled/maps/csv.tmx", "tiled/maps/xml.tmx", "tiled/maps/zlib.tmx", "tiled/maps/zstd.tmx"}) {
        std::string text = contents_of(fixture(name));
        text.replace(text.find(R"("ground" width="10")"), 19, R"("ground" width="1")");
        EXPECT_THAT(error_of(parse_tiled_level(text, fixture(name))), HasSubstr("more than its 6 cells"));
    }
}

TEST(TiledMap, TilesAnimateInTicks) {
    const Level level = load_level(fixture("tiled/maps/csv.tmx")).value();
    const auto left_at = [&](int tick) { return sprite_of(level, *level.find("coin"), tick).value().rect.x; };
    EXPECT_EQ(left_at(5), 11);
    EXPECT_EQ(left_at(6), 21);
    EXPECT_EQ(left_at(8), 21);
    EXPECT_EQ(left_at(9), 11);
}

}  // namespace
}  // namespace shmup::test

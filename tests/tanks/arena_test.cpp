#include <gmock/gmock.h>

#include "support/near.hpp"
#include "tanks/matches.hpp"

namespace tanks {
namespace {

using namespace shmup;
using testing::HasSubstr;

/// A 24-bit BMP of rows, the top one first, in which `#` is black and all else white.
std::string bmp_of(std::vector<std::string> rows, bool top_down) {
    const int width = static_cast<int>(rows[0].size());
    const int height = static_cast<int>(rows.size());
    const int stride = (3 * width + 3) / 4 * 4;
    std::string bytes = "BM";
    for (const int word : {54 + stride * height, 0, 54, 40, width, top_down ? -height : height, 24 << 16 | 1,
                           0, 0, 0, 0, 0, 0}) {
        for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
    }
    if (!top_down) std::reverse(rows.begin(), rows.end());
    for (const std::string& row : rows) {
        for (const char cell : row) bytes.append(3, cell == '#' ? '\0' : '\xFF');
        bytes.append(stride - 3 * width, '\0');
    }
    return bytes;
}

TEST(Arena, TheClassicOneIs16By12WallsOf64) {
    const Game game = game_in(game_data().arenas[0]);
    EXPECT_EQ(game.world.terrain().bounds(), (Rect{{0, 0}, {1024, 768}}));
    EXPECT_EQ(game.match->arena.starts, (std::vector<Vektor2D>{{96, 96}, {928, 672}}));
    EXPECT_EQ(game_data().arenas.size(), 3U);
}

TEST(Arena, PaddedAndTopDownBmpsWithTrailingBytesKeepTheirTopAtTheTop) {
    const test::ScratchFolder folder;
    const std::vector<std::string> rows{"##...", "#....", "...#."};
    for (const bool top_down : {false, true}) {
        const Game game = game_in(folder.write("é.bmp", bmp_of(rows, top_down) + "more"));
        for (int cell = 0; cell < 15; ++cell) {
            const Vektor2D centre = cell_size * (Vektor2D(glm::ivec2(cell % 5, 2 - cell / 5)) + 0.5F);
            EXPECT_EQ(game.world.terrain().overlaps({Point{}, centre}), rows[cell / 5][cell % 5] == '#')
                << cell;
        }
    }
}

TEST(Arena, WithNoMarksStartsAreFreeJoinedAndFarApart) {
    const Game game = game_on(".#........\n##........\n....##....\n..........\n..........\n..........\n", 4);
    const std::vector<Vektor2D>& starts = game.match->arena.starts;
    for (std::size_t tank = 0; tank < 4; ++tank) {
        EXPECT_FALSE(Pathfinder().path(game.world.terrain(), {starts[tank], starts[0], 25}).empty());
        for (std::size_t other = 0; other < tank; ++other) {
            EXPECT_GE(glm::distance(starts[tank], starts[other]), 4 * cell_size);
        }
    }
}

TEST(Arena, AMarkThatIsMissingOrWalledInGetsAFarCell) {
    EXPECT_EQ(game_on(".2.....\n").match->arena.starts, (std::vector<Vektor2D>{{416, 32}, {96, 32}}));
    EXPECT_EQ(game_on("1#2....\n").match->arena.starts, (std::vector<Vektor2D>{{416, 32}, {160, 32}}));
}

TEST(Arena, OneWithTooLittleRoomIsRefused) {
    const test::ScratchFolder folder;
    const auto match = load_match(game_data(), folder.write("small.txt", "..#.\n"), Mode::duel, 3, 1);
    ASSERT_FALSE(match);
    EXPECT_THAT(to_string(match.error()), HasSubstr("small.txt: 3 tanks need"));
}

Result<Data> data_with(const std::string& addition) {
    const test::ScratchFolder folder;
    folder.write("actors.toml", test::contents_of((assets_folder / "actors.toml").text()));
    return load_data(
        folder.write("tanks.toml", test::contents_of((assets_folder / "tanks.toml").text()) + addition));
}

TEST(Data, OneMoreEntryIsOneMoreTank) {
    EXPECT_FALSE(load_match(game_data(), game_data().arenas[0], Mode::duel, 5, 1));
    const Result<Data> data = data_with("[[tank]]\ncolour = 0x00FFFF\n");
    ASSERT_TRUE(test::succeeded(data));
    const auto match = load_match(*data, game_data().arenas[0], Mode::duel, 5, 1);
    ASSERT_TRUE(test::succeeded(match));
    Game game(*match);
    play(game, 30'000);
    EXPECT_TRUE(game.over());
    EXPECT_GT(game.tanks[4].score, 0);
}

TEST(Data, MistakesNameThemselves) {
    EXPECT_THAT(to_string(data_with("[[tank]]\ncolor = 1\n").error()), HasSubstr("color"));
    EXPECT_THAT(to_string(data_with("[[wave]]\nenemies = ['huntr']\n").error()), HasSubstr("'huntr'"));
}

}  // namespace
}  // namespace tanks

#include <future>
#include <limits>
#include <set>

#include <shmup/collision/terrain.hpp>
#include <shmup/math/random.hpp>

#include "collision/internal.hpp"
#include "support/allocations.hpp"
#include "support/listed_members.hpp"
#include "support/near.hpp"

namespace shmup {
namespace {

using test::near;

Terrain three_bricks(TerrainOptions options = {}) {
    TerrainGrid grid{.columns = 3, .rows = 1};
    for (int column = 0; column < 3; ++column) grid.set(column, 0, {.power = 10, .tag = 7});
    return Terrain({.grid = grid, .boxes = {{.bounds = {{5, 0}, {6, 1}}}}}, options);
}

std::multiset<PieceId> pieces_in(const Terrain& terrain, const Rect& region) {
    std::multiset<PieceId> ids;
    terrain.for_each_piece(region, [&](const Piece& piece) { ids.insert(piece.id); });
    return ids;
}

TEST(Terrain, TheDefaultOneIsEmpty) {
    Terrain terrain;
    terrain.step();
    EXPECT_TRUE(terrain.empty());
    EXPECT_TRUE(terrain.sees({0, 0}, {9, 9}));
    EXPECT_FALSE(terrain.sweep({Circle{1}}, {5, 0}));
    EXPECT_FALSE(terrain.spawn({.bounds = {{0, 0}, {1, 1}}}));
    EXPECT_FALSE(terrain.cell_id(0, 0));
    EXPECT_TRUE(near(terrain.slide({Circle{1}}, {5, 0}).position, {5, 0}));
}

TEST(Terrain, RowsAreWrittenFromTheTop) {
    const Terrain terrain({.grid = grid_from_rows({"#..", "-/\\"}, 10)});
    EXPECT_EQ(terrain.find(terrain.cell_id(0, 1))->bounds, (Rect{{0, 10}, {10, 20}}));
    EXPECT_EQ(terrain.find(terrain.cell_id(0, 0))->solidity, Solidity::one_way);
    EXPECT_TRUE(near(terrain.find(terrain.cell_id(1, 0))->top_left(), {10, 0}));
    EXPECT_TRUE(near(terrain.find(terrain.cell_id(2, 0))->top_left(), {20, 10}));
    EXPECT_FALSE(terrain.find(terrain.cell_id(1, 1)));
}

TEST(Terrain, DamageBreaksAPieceInOneCopyOnly) {
    const Terrain whole = three_bricks();
    Terrain terrain = whole;
    const TerrainContact contact = terrain.ray({1.5, 5}, {1.5, -5}).value();
    EXPECT_EQ(contact.piece.id, terrain.cell_id(1, 0));
    EXPECT_EQ(contact.piece.tag, 7U);

    EXPECT_FALSE(terrain.damage(contact.piece.id, 6));
    EXPECT_EQ(terrain.find(contact.piece.id)->power, 4);
    EXPECT_TRUE(terrain.damage(contact.piece.id, 6));
    EXPECT_TRUE(terrain.sees({1.5, 5}, {1.5, -5}));
    EXPECT_FALSE(whole.sees({1.5, 5}, {1.5, -5}));
    EXPECT_NE(hash_of(terrain), hash_of(whole));

    EXPECT_FALSE(terrain.damage(terrain.box_id(0), unbreakable));
    EXPECT_TRUE(terrain.repair(contact.piece.id));
    EXPECT_EQ(hash_of(terrain), hash_of(whole));
}

TEST(Terrain, TheFingerprintFollowsTheStandingPiecesAndNotTheHistory) {
    const Terrain whole = three_bricks();
    Terrain first = whole, second = whole;
    first.remove(whole.cell_id(0, 0));
    second.remove(whole.cell_id(1, 0));
    EXPECT_NE(first.fingerprint(), second.fingerprint());
    first.remove(whole.cell_id(1, 0));
    second.remove(whole.cell_id(0, 0));
    second.damage(whole.cell_id(2, 0), 1);
    EXPECT_EQ(first.fingerprint(), second.fingerprint());

    const PieceId door = second.spawn({.bounds = {{8, 0}, {9, 1}}});
    const std::uint64_t shut = second.fingerprint();
    EXPECT_NE(shut, first.fingerprint());
    second.set_velocity(door, {0, 1});
    second.step();
    EXPECT_EQ(second.fingerprint(), first.fingerprint());
    second.set_velocity(door, {0, 0});
    second.step();
    EXPECT_NE(second.fingerprint(), shut);
    EXPECT_NE(Terrain({.grid = grid_from_rows({"#."})}).fingerprint(),
              Terrain({.grid = grid_from_rows({".#"})}).fingerprint());
}

TEST(Terrain, EveryWallThatCanBreakDoes) {
    constexpr int count = 3000;
    TerrainSpec spec{.grid = {.columns = count, .rows = 1}};
    for (int number = 0; number < count; ++number) {
        spec.grid.set(number, 0, {.power = 1});
        spec.boxes.push_back({.bounds = Rect::around({number, 5}, {0.25F, 0.25F}), .power = 1});
    }
    Terrain terrain(spec);
    for (int number = 0; number < count; ++number) ASSERT_TRUE(terrain.damage(terrain.cell_id(number, 0), 1));
    for (int number = 0; number < count; ++number) ASSERT_TRUE(terrain.damage(terrain.box_id(number), 1));
}

TEST(Terrain, DamageInAnyOrderMatchesAMapAndHashesAlike) {
    constexpr int count = 200;
    TerrainSpec spec{.grid = {.columns = count, .rows = 1}};
    for (int column = 0; column < count; ++column) spec.grid.set(column, 0, {.power = 3});
    const Terrain whole(spec);
    Terrain terrain(spec, {.max_changed = count});
    std::vector<float> powers(count, 3);
    Random random(1);
    for (int change = 1; change <= 4000; ++change) {
        const int column = random.integer(0, count - 1);
        const bool repair = random.chance(0.3);
        if (repair) terrain.repair(terrain.cell_id(column, 0));
        if (!repair) terrain.damage(terrain.cell_id(column, 0), 1);
        powers[column] = repair ? 3 : std::max(powers[column] - 1, 0.0F);
        if (change % 100 != 0) continue;
        Terrain in_order = whole;
        for (int cell = 0; cell < count; ++cell) {
            const PieceId id = terrain.cell_id(cell, 0);
            ASSERT_EQ(terrain.find(id).value_or(Piece{.power = 0}).power, powers[cell]);
            in_order.damage(id, 3 - powers[cell]);
        }
        ASSERT_EQ(hash_of(terrain), hash_of(in_order));
        ASSERT_EQ(terrain.fingerprint(), in_order.fingerprint());
    }
}

// The small terrain is often full and is queried after every change. The large one is seldom queried, so
// their holes and their broad phases have different histories.
TEST(Terrain, SpawnedPiecesMatchAListWhateverTheCapacityAndTheQueries) {
    Terrain small(TerrainSpec(), {.max_spawned = 20}), large(TerrainSpec(), {.max_spawned = 500});
    const auto visited = [](const Terrain& terrain) {
        std::vector<Piece> pieces;
        terrain.for_each_piece({{-60, -60}, {60, 60}}, [&](const Piece& piece) { pieces.push_back(piece); });
        return hash_of(pieces);
    };
    std::vector<Piece> expected;
    Random random(2);
    for (int change = 1; change <= 4000; ++change) {
        const Vektor2D place = glm::round(random.point_in({{-99, -99}, {99, 99}}));
        const int kind = random.integer(0, 4);
        if (expected.empty() || kind < 2) {
            const PieceSpec spec{.bounds = Rect::around(place, glm::abs(place) / 4.0F), .power = 2};
            const PieceId id = small.spawn(spec);
            ASSERT_EQ(static_cast<bool>(id), expected.size() < 20);
            if (id) expected.push_back({.id = large.spawn(spec), .bounds = spec.bounds, .power = 2});
            continue;
        }
        Piece& piece = expected[random.bits() % expected.size()];
        for (Terrain* terrain : {&small, &large}) {
            if (kind == 2) terrain->teleport(piece.id, place);
            if (kind > 2) terrain->damage(piece.id, 1);
        }
        if (kind == 2) piece.bounds = Rect::around(place, piece.bounds.half_size());
        if (kind > 2) piece.power -= 1;
        std::erase_if(expected, [](const Piece& each) { return each.power == 0; });
        ASSERT_EQ(hash_of(small.spawned()), hash_of(expected));
        if (change % 50 != 0) continue;
        large.step();
        ASSERT_EQ(hash_of(small), hash_of(large));
        ASSERT_EQ(small.fingerprint(), large.fingerprint());
        ASSERT_EQ(visited(small), visited(Terrain(large)));
    }
}

TEST(Terrain, ThreadsMayQueryItTogetherJustAfterAChange) {
    constexpr int count = 2000;
    Terrain terrain(TerrainSpec(), {.max_spawned = count});
    std::vector<PieceId> ids;
    ids.reserve(count);
    for (int index = 0; index < count; ++index)
        ids.push_back(terrain.spawn({.bounds = Rect::around({3 * index, 0}, {1, 1})}));
    for (int removed = 1; removed <= 20; ++removed) {
        terrain.remove(ids[7 * removed]);
        const auto count_pieces = [&] {
            int found = 0;
            terrain.for_each_piece(Rect{}.grown(1e4), [&](const Piece& /*piece*/) { ++found; });
            return found;
        };
        std::future<int> first = std::async(std::launch::async, count_pieces);
        std::future<int> second = std::async(std::launch::async, count_pieces);
        EXPECT_EQ(count_pieces(), count - removed);
        EXPECT_EQ(first.get(), count - removed);
        EXPECT_EQ(second.get(), count - removed);
    }
}

TEST(Terrain, ADriverStaysWithItsPieceAndNotWithItsId) {
    using detail::PieceDrivers;
    const PieceSpec crate{.bounds = {{8, 0}, {9, 1}}};
    Terrain terrain = three_bricks(), other = three_bricks();
    const PieceId first = terrain.spawn(crate), second = terrain.spawn(crate);
    other.spawn(crate);
    ASSERT_EQ(other.spawn(crate), second);
    PieceDrivers::set(terrain, second, 7);
    EXPECT_NE(hash_of(terrain), hash_of(other));
    terrain.remove(first);
    terrain.step();
    EXPECT_EQ(PieceDrivers::of(Terrain(terrain), second), 7U);
    terrain = other;
    EXPECT_EQ(PieceDrivers::of(terrain, second), 0U);
}

// Saved games name a terrain by its hash, and must outlast a change to a legend or a loader.
TEST(Terrain, TheHashCoversWhatTheCellsHoldAndNeverChanges) {
    const Tile ice{.grip = 0.1F}, ledge{Solidity::one_way}, air{Solidity::empty};
    const auto hash_with = [](std::vector<std::uint16_t> cells, std::vector<Tile> tiles) {
        const TerrainGrid grid{.columns = 3, .rows = 2, .cells = std::move(cells), .tiles = std::move(tiles)};
        return hash_of(Terrain(TerrainSpec{.grid = grid, .boxes = {{.bounds = {{5, 5}, {6, 7}}}}}));
    };
    const std::uint64_t plain = hash_with({1, 0, 2, 1, 0, 0}, {air, ice, ledge});
    EXPECT_EQ(plain, 4981254735406395203U);
    EXPECT_EQ(plain, hash_with({3, 2, 0, 4}, {ledge, Tile(), air, ice, ice}));
    EXPECT_EQ(plain, hash_with({0, 9, 1, 0, 9, 9, 0}, {ice, ledge}));
    EXPECT_NE(plain, hash_with({1, 0, 2, 1, 0, 0}, {air, ledge, ice}));
    EXPECT_NE(plain, hash_with({1, 0, 2, 2, 0, 0}, {air, ice, ledge}));
    EXPECT_NE(plain, hash_with({1, 0, 2, 0, 1, 0}, {air, ice, ledge}));
}

TEST(Terrain, TheHashTellsGridsApartAndEqualHashesHaveEqualFingerprints) {
    const Terrain two_rows(TerrainGrid{.columns = 2, .rows = 2, .cells = {1, 1}});
    const Terrain one_tall_row(TerrainGrid{.columns = 2, .rows = 1, .cell_size = {1, 2}, .cells = {1, 1}});
    EXPECT_NE(hash_of(two_rows), hash_of(one_tall_row));
    for (const Terrain& nothing : {Terrain(), Terrain({.boxes = {{.solidity = Solidity::empty}}})}) {
        EXPECT_EQ(hash_of(nothing), hash_of(Terrain(TerrainSpec())));
        EXPECT_EQ(nothing.fingerprint(), Terrain(TerrainSpec()).fingerprint());
    }
}

TEST(Terrain, ItsTypesListEveryMember) {
    EXPECT_TRUE(test::lists_every_member(three_bricks()));
    EXPECT_TRUE(test::lists_every_member(detail::DamagedPieces()));
    EXPECT_TRUE(test::lists_every_member(detail::SpawnedPieces()));
    EXPECT_TRUE(test::lists_every_member(Piece()));
    EXPECT_TRUE(test::lists_every_member(Slope()));
}

TEST(Terrain, AFullOverlayRefusesAndStaleIdsFindNothing) {
    Terrain terrain = three_bricks({.max_spawned = 1, .max_changed = 1});
    EXPECT_TRUE(terrain.remove(terrain.box_id(0)));
    EXPECT_FALSE(terrain.remove(terrain.box_id(0)));
    EXPECT_FALSE(terrain.remove(terrain.cell_id(0, 0)));
    EXPECT_TRUE(terrain.find(terrain.cell_id(0, 0)));

    const PieceSpec crate{.bounds = {{8, 0}, {9, 1}}};
    const PieceId first = terrain.spawn(crate);
    EXPECT_FALSE(terrain.spawn(crate));
    EXPECT_TRUE(terrain.remove(first));
    EXPECT_NE(terrain.spawn(crate), first);
    EXPECT_FALSE(terrain.find(first));
    EXPECT_FALSE(terrain.set_velocity(first, {1, 0}));
    EXPECT_FALSE(terrain.teleport(first, {1, 0}));
    EXPECT_FALSE(terrain.repair(first));
    EXPECT_FALSE(terrain.find(PieceId(~std::uint64_t{0})));
}

TEST(Terrain, NumbersThatAreNotFiniteMeetNothingAndChangeNothing) {
    for (const float bad :
         {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        EXPECT_TRUE(
            Terrain({.grid = grid_from_rows({"#"}, bad), .boxes = {{.bounds = {{0, 0}, {bad, 1}}}}}).empty());
        Terrain terrain = three_bricks();
        const PieceId lift = terrain.spawn({.bounds = {{8, 0}, {9, 1}}});
        const std::uint64_t before = hash_of(terrain);
        EXPECT_FALSE(terrain.sweep({Circle{bad}}, {1, 0}));
        EXPECT_FALSE(terrain.sweep({Circle{1}}, {bad, 0}));
        EXPECT_FALSE(terrain.ray({bad, 0}, {1, 0}));
        EXPECT_FALSE(terrain.overlaps({Circle{1}, {0, bad}}));
        EXPECT_TRUE(near(terrain.slide({Circle{1}, {0, 5}}, {bad, 0}).position, {0, 5}));
        EXPECT_TRUE(pieces_in(terrain, {{bad, bad}, {bad, bad}}).empty());
        EXPECT_FALSE(terrain.set_velocity(lift, {bad, 0}));
        EXPECT_FALSE(terrain.teleport(lift, {bad, 0}));
        EXPECT_EQ(hash_of(terrain), before);
    }
}

TEST(Terrain, ARegionGivesExactlyThePiecesThatTouchIt) {
    Random random(1);
    const auto any_box = [&] {
        const Vektor2D corner = random.point_in({{-300, -300}, {300, 300}});
        const float width = random.chance(0.1) ? 400 : 9;
        return Rect{corner, corner + random.point_in({{0, 0}, {width, 9}})};
    };
    TerrainSpec spec{.grid = {.columns = 30, .rows = 20, .cell_size = {7.3, 9.1}, .origin = {-100.7, -50.2}}};
    spec.grid.cells.assign(600, 1);
    for (int count = 0; count < 500; ++count) spec.boxes.push_back({.bounds = any_box()});
    Terrain terrain(spec, {.max_spawned = 200});
    while (const PieceId id = terrain.spawn({.bounds = any_box()})) terrain.set_velocity(id, {3, -2});
    terrain.step();

    std::vector<Piece> all;
    terrain.for_each_piece(Rect{}.grown(1e4), [&](const Piece& piece) { all.push_back(piece); });
    ASSERT_EQ(all.size(), 1300U);
    for (int round = 0; round < 400; ++round) {
        const Rect region = round % 2 == 0 ? any_box() : all[random.integer(0, 1299)].bounds;
        std::multiset<PieceId> expected;
        for (const Piece& piece : all) {
            if (piece.bounds.touches(region)) expected.insert(piece.id);
        }
        ASSERT_TRUE(pieces_in(terrain, region) == expected) << "round " << round;
    }
}

TEST(Terrain, QueriesChangesAndRestoresAllocateNothing) {
    Terrain saved = three_bricks();
    saved.set_velocity(saved.spawn({.bounds = {{8, 0}, {9, 1}}}), {1, 0});
    Terrain terrain = saved;
    EXPECT_EQ(test::allocations_during([&] {
                  for (int count = 0; count < 60; ++count) terrain.spawn({.bounds = {{0, 9}, {count, 10}}});
                  terrain.step();
                  terrain.remove(terrain.cell_id(0, 0));
                  terrain.slide({Circle{0.4F}, {2, 3}}, {1, -5});
                  terrain.sees({0, 5}, {2, -5});
                  saved = terrain;
              }),
              0U);
}

}  // namespace
}  // namespace shmup

// Whatever the wall mask covers, a bullet must stop exactly where a sweep of the terrain says.

#include <map>

#include <shmup/math/random.hpp>

#include "projectiles/fixture.hpp"
#include "projectiles/simd/instruction_sets.hpp"

namespace shmup::test {
namespace {

struct WalledLevel {
    const char* name = "";
    int cells = 0;  // Along each side. With none, there are only boxes.
    Vektor2D cell_size{32, 32}, origin{0, 0};
    bool outside_is_wall = false;
    float scroll = 0;  // How far the bullets' region moves in a tick.
    bool only_tiles = false;
};

class WalledRun {
public:
    explicit WalledRun(const WalledLevel& level)
        : level_(level), region_{level.origin - 60.0F, level.origin + Vektor2D(900, 700)} {
        TerrainSpec spec{{level.cells, level.cells, level.cell_size, level.origin}};
        spec.grid.outside_is_wall = level.outside_is_wall;
        const std::array<Tile, 6> tiles{{{},
                                         {.power = 1},
                                         {.slope = {1, 0}},
                                         {Solidity::one_way},
                                         {Solidity::ladder},
                                         {.slope = {.bottom_left = 1}}}};
        for (int cell = 0; cell < level.cells * level.cells; cell += random_.integer(1, 40))
            spec.grid.set(cell % level.cells, cell / level.cells, tiles[random_.integer(0, 5)]);
        for (int count = 0; count < 20 && !level.only_tiles; ++count) spec.boxes.push_back(any_box());
        terrain_ = Terrain(spec);
        for (int count = 0; count < 6 && !level.only_tiles; ++count) terrain_.spawn(any_box());
    }

    // Returns how many bullets have met a wall.
    std::size_t step_and_compare() {
        change_walls();
        while (shots_.bullet_count() < 900) add_bullet();
        std::map<BulletId, PieceId> expected, actual;
        shots_.read_bullets([&](std::span<const BulletView> views) {
            for (const BulletView& view : views) {
                const auto wall =
                    terrain_.sweep({shape_of(view.id), view.position}, view.velocity, {.duration = 1});
                if (wall && view.id.bits() <= last_old_)
                    expected[view.id] = wall->depth > 0 ? PieceId() : wall->piece.id;
            }
        });
        last_old_ = spawned_;
        for (const WallHit& hit : shots_.step({{}, region_, &terrain_}).walls)
            actual[hit.bullet.id] = hit.piece;
        // One that starts in a wall may be let out of it.
        for (const auto& [id, piece] : expected) {
            if (!piece) actual[id] = piece;
        }
        EXPECT_EQ(actual, expected);
        for (const auto& [id, piece] : expected) terrain_.damage(piece, random_.chance(0.02) ? 1 : 0);
        region_ = region_.moved({level_.scroll, 0.5F * level_.scroll});
        return expected.size();
    }

private:
    PieceSpec any_box() {
        const Vektor2D centre = random_.point_in(region_.grown(100));
        return {Rect::around(centre, random_.point_in({{0, 0}, {40, 40}}))};
    }

    // On most ticks only the moving walls change, so that the rest of the mask is kept.
    void change_walls() {
        if (!level_.only_tiles && random_.chance(0.3)) {
            const PieceId piece = terrain_.spawned()[random_.integer(0, 5)].id;
            terrain_.set_velocity(
                piece, random_.chance(0.3) ? Vektor2D(0, 0) : random_.point_in({{-40, -40}, {40, 40}}));
            terrain_.teleport(terrain_.spawned()[0].id, random_.point_in(region_));
        }
        terrain_.step();
    }

    static Shape shape_of(BulletId id) {
        const std::array<Shape, 4> shapes{Point{}, Circle{3}, Box{{2, 4}}, Circle{1}};
        return id.bits() % 97 == 0 ? Circle{45} : shapes[id.bits() % shapes.size()];
    }

    void add_bullet() {
        const float angle = random_.real(0, 360), fastest = random_.chance(0.02) ? 300 : 9;
        const Vektor2D velocity = from_angle(angle, random_.real(0, fastest));
        const KindId kind = shots_.add_kind({.shape = shape_of(BulletId(++spawned_))});
        shots_.spawn({kind, heroes, random_.point_in(region_), velocity});
    }

    WalledLevel level_;
    Rect region_;
    Random random_{3};
    Terrain terrain_;
    Projectiles shots_;
    std::uint64_t spawned_ = 0, last_old_ = 0;
};

class WallMaskLevels : public testing::TestWithParam<WalledLevel> {};

TEST_P(WallMaskLevels, MissNoWallOnAnyInstructionSet) {
    on_each_instruction_set([&] {
        WalledRun run(GetParam());
        std::size_t met = 0;
        for (int tick = 0; tick < 14 && !HasFailure(); ++tick) met += run.step_and_compare();
        EXPECT_GT(met, 100);
    });
}

INSTANTIATE_TEST_SUITE_P(
    Levels, WallMaskLevels,
    testing::Values(WalledLevel{"Room", 20},
                    WalledLevel{.name = "OnlyTiles", .cells = 50, .cell_size = {18, 18}, .only_tiles = true},
                    WalledLevel{"Walled", 20, {41.3F, 29}, {-7.7F, 3}, true},
                    WalledLevel{"SmallTiles", 200, {3, 3}},
                    WalledLevel{"Scrolling", 400, {16, 16}, {0, 0}, true, 120},
                    WalledLevel{"FarAway", 20, {32, 32}, {2e5F, -3e5F}},
                    WalledLevel{"OnlyBoxes", 0, {1, 1}, {0, 0}, false, 30}),
    [](const auto& level) { return level.param.name; });

}  // namespace
}  // namespace shmup::test

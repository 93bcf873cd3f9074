// The closed forms of a terrain sweep must give the bits of the general way.

#include "collision/terrain/flat_faces.hpp"

#include <cstring>

#include <gtest/gtest.h>

#include <shmup/math/angles.hpp>
#include <shmup/math/random.hpp>

#include "collision/shapes/round_sweep.hpp"
#include "collision/terrain/terrain_sweep.hpp"
#include "collision/terrain/tile_bounces.hpp"

namespace shmup::test {
namespace {

using detail::FlatFaceSweep;

// Unlike a comparison of floats, this tells 0 from -0.
std::array<std::uint64_t, 12> bits_of_contact(const std::optional<TerrainContact>& contact) {
    if (!contact) return {};
    const TerrainContact& c = *contact;
    const std::array<float, 10> numbers{
        c.time,     c.position.x, c.position.y,      c.point.x,         c.point.y,
        c.normal.x, c.normal.y,   c.second_normal.x, c.second_normal.y, c.depth};
    std::array<std::uint64_t, 12> bits{c.piece.id.bits(), hash_of(c.piece)};
    std::memcpy(&bits[2], numbers.data(), sizeof numbers);
    return bits;
}

Terrain mixed_room(Random& random, Vektor2D cell, Vektor2D origin) {
    TerrainSpec spec{{.columns = 12, .rows = 12, .cell_size = cell, .origin = origin}};
    spec.grid.outside_is_wall = random.chance(0.5);
    const std::array<Tile, 8> tiles{
        {{}, {}, {}, {}, {}, {.power = 2, .tag = 7}, {.slope = {0, 1}}, {Solidity::one_way}}};
    for (int count = 0; count < 45; ++count) {
        const int column = random.integer(0, 11), row = random.integer(0, 11);
        spec.grid.set(column, row, tiles[random.integer(0, 7)]);
    }
    const Rect room = spec.grid.bounds();
    const auto any_box = [&] {
        const Vektor2D centre = random.point_in(room);
        const float thinness = random.chance(0.2) ? 0 : 1;
        return PieceSpec{Rect::around(centre, random.point_in({{0, 0}, cell}) * Vektor2D(thinness, 1))};
    };
    for (int count = 0; count < 4; ++count) spec.boxes.push_back(any_box());
    Terrain terrain(spec);
    terrain.spawn(any_box());
    terrain.set_velocity(terrain.spawn(any_box()), 0.1F * cell);
    terrain.step();
    for (int column = 0; column < 12; ++column)
        terrain.damage(terrain.cell_id(column, column), column % 2 == 0 ? 1 : 2);
    return terrain;
}

// Some of any size, and some near the tolerance, at which the rules change.
float any_length(Random& random, float usual, float tolerance) {
    return random.chance(0.7) ? random.real(0, usual) : tolerance * random.real(0, 40);
}

Vektor2D any_offset(Random& random, float usual, float tolerance) {
    Vektor2D offset(0, 0);
    for (int axis = 0; axis < 2; ++axis) {
        const float length = random.chance(0.1) ? 0 : any_length(random, usual, tolerance);
        offset[axis] = random.chance(0.5) ? length : -length;
    }
    return offset;
}

struct BounceCounts {
    int all = 0, off_tiles = 0;
};

std::optional<TerrainContact> general_sweep(const Terrain& terrain, const Collider& mover, Vektor2D move,
                                            SweepOptions options) {
    detail::TerrainSweep general(terrain, mover, move, options);
    general.disable_closed_forms();
    return general.first_contact();
}

// Returns whether `TileBounces` finds a bounce.
bool compare_with_tile_bounce(const Terrain& terrain, const Collider& mover, Vektor2D move) {
    using Outcome = detail::TileBounces::Outcome;
    const double radius = detail::round_radius(mover.shape);
    detail::TileBounces::Bounce bounce;
    const Outcome outcome = radius < 0
                                ? Outcome::unsure
                                : detail::TileBounces(&terrain).follow(mover.position, move, radius, bounce);
    if (outcome == Outcome::unsure) return false;
    const std::optional<TerrainContact> contact = general_sweep(terrain, mover, move, {.duration = 1});
    EXPECT_EQ(contact.has_value(), outcome == Outcome::bounces);
    if (!contact || outcome == Outcome::clear) return false;
    const Piece piece = terrain.find(bounce.piece).value_or(Piece());
    EXPECT_EQ(
        bits_of_contact(contact),
        bits_of_contact({{bounce.time, bounce.position, bounce.point, bounce.normal, {0, 0}, 0, piece}}));
    EXPECT_EQ(bits_of_contact({{.point = bounced(move, *contact)}}),
              bits_of_contact({{.point = bounce.velocity}}));
    EXPECT_EQ(bounce.tag, piece.tag);
    EXPECT_FALSE(general_sweep(terrain, {mover.shape, bounce.position}, (1 - bounce.time) * bounce.velocity,
                               {.duration = 1 - bounce.time}));
    return true;
}

// Follows a mover through some bounces, so that many sweeps start on a face.
void compare_bounces(Random& random, const Terrain& terrain, BounceCounts& counts) {
    const TerrainGrid& grid = terrain.grid();
    const float cell = grid.cell_size.x, tolerance = 0x1p-21F * (glm::length(grid.origin) + 8 * cell);
    const Vektor2D size = glm::abs(any_offset(random, 0.4F * cell, tolerance));
    const std::array<Shape, 5> shapes{Point{}, Point{}, Circle{size.x}, Circle{size.y}, Box{size}};
    Collider mover{shapes[random.integer(0, 4)]};
    // It is aimed at or near a corner of a cell, where the faces end.
    const Vektor2D corner = grid.origin + glm::round(random.point_in({{0, 0}, {12, 12}})) * grid.cell_size;
    const Vektor2D touching =
        std::holds_alternative<Point>(mover.shape) ? Vektor2D(0, 0) : Vektor2D(size.x, 0);
    const Vektor2D aim = corner + touching + any_offset(random, cell, tolerance);
    Vektor2D velocity = any_offset(random, random.chance(0.1) ? 6 * cell : 0.5F * cell, tolerance);
    mover.position = aim - (random.chance(0.2) ? 1 : random.real(0, 1)) * velocity;
    const SweepOptions options{.duration = random.chance(0.5) ? 1.0F : 0.0F, .one_way = random.chance(0.2)};
    for (int leg = 0; leg < 5; ++leg) {
        counts.off_tiles += compare_with_tile_bounce(terrain, mover, velocity) ? 1 : 0;
        const std::optional<TerrainContact> contact = terrain.sweep(mover, velocity, options);
        EXPECT_EQ(bits_of_contact(contact),
                  bits_of_contact(general_sweep(terrain, mover, velocity, options)));
        if (contact && contact->depth > 0) break;
        mover.position = contact ? contact->position : mover.position + velocity;
        if (contact) velocity = bounced(velocity, *contact);
        counts.all += contact ? 1 : 0;
    }
}

TEST(FlatFaces, GiveTheBitsOfTheGeneralSweep) {
    Random random(14);
    const std::array<Vektor2D, 5> cells{{{32, 32}, {1, 1}, {0.3F, 0.7F}, {17.3F, 9}, {5000, 5000}}};
    const std::array<Vektor2D, 4> origins{{{0, 0}, {-6, -6}, {0.37F, -91.1F}, {3000, -700}}};
    BounceCounts counts;
    for (int room = 0; room < 40; ++room) {
        const Vektor2D cell = cells[room % cells.size()];
        const Terrain terrain = mixed_room(random, cell, cell * origins[room % origins.size()]);
        for (int count = 0; count < 800 && !HasFailure(); ++count) compare_bounces(random, terrain, counts);
    }
    EXPECT_GT(counts.all, 10'000);
    EXPECT_GT(counts.off_tiles, 500);
}

TEST(FlatFaces, SettleABounceOffTheMiddleOfAFaceButNotOffACorner) {
    using Outcome = FlatFaceSweep::Outcome;
    const Piece wall{.bounds = {{0, 0}, {32, 32}}};
    for (const Shape& shape : {Shape(Point{}), Shape(Circle{3}), Shape(Box{{3, 2}})}) {
        const detail::RoundedPolygon mover(shape, 0);
        const double reach = mover.extent_along({1, 0});
        const FlatFaceSweep::Result met = FlatFaceSweep(mover, {-1 - reach, 9}, {4, 1}, 1e-3).test(wall);
        EXPECT_TRUE(met.outcome == Outcome::meets && met.time == 0.25 && met.normal == detail::DVec2(-1, 0));
        EXPECT_EQ(FlatFaceSweep(mover, {-reach, 9}, {-3, 1}, 1e-3).test(wall).outcome, Outcome::misses);
        EXPECT_EQ(FlatFaceSweep(mover, {-1 - reach, 31.75}, {4, 1}, 1e-3).test(wall).outcome,
                  Outcome::unsure);
    }
}

}  // namespace
}  // namespace shmup::test

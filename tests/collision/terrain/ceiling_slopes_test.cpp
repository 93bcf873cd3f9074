// Pieces whose undersides slope, against a slow reference that measures distances between polygons.

#include <algorithm>
#include <array>
#include <vector>

#include <gtest/gtest.h>

#include <shmup/collision/terrain.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/math/random.hpp>

#include "collision/terrain/fixtures.hpp"
#include "support/near.hpp"

namespace shmup {
namespace {

using Quad = std::array<glm::dvec2, 4>;

double distance_to_edges(glm::dvec2 point, const Quad& quad) {
    double least = 1e30;
    for (std::size_t index = 0; index < 4; ++index) {
        const glm::dvec2 start = quad[index], edge = quad[(index + 1) % 4] - start;
        const double share =
            std::clamp(glm::dot(point - start, edge) / (glm::dot(edge, edge) + 1e-30), 0., 1.);
        least = std::min(least, glm::distance(point, start + share * edge));
    }
    return least;
}

// The widest gap between the two along the normal of an edge of the first. It is negative if there is none.
double widest_gap(const Quad& one, const Quad& other) {
    double widest = -1e30;
    for (std::size_t index = 0; index < 4; ++index) {
        const glm::dvec2 edge = one[(index + 1) % 4] - one[index];
        if (glm::length(edge) < 1e-9) continue;
        const glm::dvec2 out = glm::normalize(glm::dvec2(edge.y, -edge.x));
        double gap = 1e30;
        for (const glm::dvec2 corner : other) gap = std::min(gap, glm::dot(out, corner - one[index]));
        widest = std::max(widest, gap);
    }
    return widest;
}

/// Any shape, as a turned box with a radius round it.
struct ReferenceMover {
    Collider collider;
    Vektor2D half{0, 0};
    float radius = 0;

    explicit ReferenceMover(Random& random) {
        const Vektor2D size = random.point_in({{2, 2}, {14, 14}});
        const int kind = random.integer(0, 4);
        const std::array<Shape, 5> shapes{Point{}, Circle{size.x}, Box{size}, RotatedBox{size},
                                          Capsule{size.x, size.y}};
        collider = {shapes[kind], {0, 0}, kind >= 3 ? random.real(0, 360) : 0};
        half = std::array<Vektor2D, 5>{{{0, 0}, {0, 0}, size, size, {size.x, 0}}}[kind];
        radius = std::array<float, 5>{0, size.x, 0, 0, size.y}[kind];
    }

    /// Negative inside a piece.
    double distance_to(const std::vector<Quad>& pieces, Vektor2D position) const {
        const auto corner = [&](float x, float y) {
            return glm::dvec2(position + rotated(half * Vektor2D(x, y), collider.angle));
        };
        const Quad core{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
        double least = 1e30;
        for (const Quad& piece : pieces) {
            const double gap = std::max(widest_gap(piece, core), widest_gap(core, piece));
            least = gap < -1e-6 ? std::min(least, gap) : least;
            for (std::size_t index = 0; index < 4 && gap < least; ++index)
                least = std::min(
                    {least, distance_to_edges(core[index], piece), distance_to_edges(piece[index], core)});
        }
        return least - radius;
    }
};

struct SlopedScene {
    Terrain terrain;
    std::vector<Quad> quads;

    explicit SlopedScene(Random& random) {
        TerrainSpec spec;
        for (int count = 0; count < 5; ++count) {
            const Vektor2D low = random.point_in({{-90, -90}, {40, 40}});
            const Vektor2D size = random.point_in({{5, 5}, {70, 70}});
            const Vektor2D top = random.point_in({{0.5F, 0.5F}, {1, 1}});
            const Vektor2D bottom = random.point_in({{0, 0}, {0.45F, 0.45F}});
            const std::array<Slope, 5> slopes{{{1, 1, 0, 1},
                                               {1, 1, 1, 0},
                                               {top.x, top.y, bottom.x, bottom.y},
                                               {1, 0.5F, 0, 0.5F},
                                               {0.1F, 1, 0, 0.9F}}};
            const Slope slope = slopes[count];
            spec.boxes.push_back({.bounds = {low, low + size}, .slope = slope});
            const auto at = [&](float x, float y) { return glm::dvec2(low + size * Vektor2D(x, y)); };
            quads.push_back(
                {at(0, slope.bottom_left), at(1, slope.bottom_right), at(1, slope.right), at(0, slope.left)});
        }
        terrain = Terrain(spec);
    }
};

void check_sweep(const SlopedScene& scene, const ReferenceMover& mover, Vektor2D move, int& undersides) {
    const Vektor2D start = mover.collider.position;
    const auto distance_at = [&](Vektor2D place) { return mover.distance_to(scene.quads, place); };
    const auto contact = scene.terrain.sweep(mover.collider, move);
    const float time = contact ? contact->time : 1;
    for (int sample = 1; sample <= 20; ++sample)
        ASSERT_GT(distance_at(start + 0.05F * static_cast<float>(sample) * time * move), -0.002);
    if (std::holds_alternative<Point>(mover.collider.shape)) {
        ASSERT_EQ(scene.terrain.sees(start, start + move), !contact);
        ASSERT_EQ(scene.terrain.ray(start, start + move).has_value(), contact.has_value());
    }
    ASSERT_GT(distance_at(scene.terrain.slide(mover.collider, move).position), -0.002);
    if (!contact) return;
    ASSERT_NEAR(distance_at(contact->position), 0, 0.002);
    ASSERT_NEAR(distance_at(contact->position + 0.01F * contact->normal), 0.01, 0.0005);
    const auto touches = [&](const Quad& quad) { return distance_to_edges(contact->point, quad) < 0.01; };
    ASSERT_TRUE(std::any_of(scene.quads.begin(), scene.quads.end(), touches));
    undersides += contact->normal.y < 0 && contact->normal.x != 0 ? 1 : 0;
}

TEST(CeilingSlopes, EveryQueryAgreesWithTheDistanceBetweenPolygons) {
    Random random(1);
    int undersides = 0;
    for (int round = 0; round < 1200; ++round) {
        const SlopedScene scene(random);
        ReferenceMover mover(random);
        mover.collider.position = random.point_in(Rect{}.grown(100));
        const Vektor2D move = random.point_in(Rect{}.grown(60)) - mover.collider.position;
        const double distance = mover.distance_to(scene.quads, mover.collider.position);
        ASSERT_EQ(scene.terrain.overlaps(mover.collider), distance <= 0) << round;
        if (distance <= 0) continue;
        ASSERT_NO_FATAL_FAILURE(check_sweep(scene, mover, move, undersides)) << round;
    }
    EXPECT_GT(undersides, 100);
}

// A diamond of cells, or of walls with no thickness, whose pieces touch only at their tips.
Terrain diamond_room(bool thin) {
    TerrainGrid grid = grid_from_rows({".PQ.", "P..Q", "R..S", ".RS."}, 64);
    constexpr Slope rising{0, 1, 0, 1}, falling{1, 0, 1, 0};
    grid.fill('P', {.slope = thin ? rising : Slope{1, 1, 0, 1}});
    grid.fill('Q', {.slope = thin ? falling : Slope{1, 1, 1, 0}});
    grid.fill('R', {.slope = thin ? falling : Slope{1, 0}});
    grid.fill('S', {.slope = thin ? rising : Slope{0, 1}});
    return grid;
}

TEST(CeilingSlopes, NothingBouncesOutOfADiamondOrOffItsSeams) {
    Random random(2);
    for (int round = 0; round < 600; ++round) {
        const Terrain room = diamond_room(round % 2 == 0);
        const bool aligned = round % 3 != 0;
        Collider mover{round % 5 < 2 ? Point{} : test::shape_for_terrain(random, 9)};
        mover.position = {32 * random.integer(3, 5), 128};
        const float angle = aligned ? 45.0F * static_cast<float>(random.integer(0, 7)) : random.real(0, 360);
        Vektor2D velocity = 300.0F * (aligned ? glm::sign(from_angle(angle)) : from_angle(angle));
        for (int bounce = 0; bounce < 12; ++bounce) {
            const auto contact = room.sweep(mover, velocity);
            ASSERT_TRUE(contact) << round << ' ' << bounce;
            const Vektor2D offset = glm::abs(contact->position - 128.0F);
            ASSERT_LE(offset.x + offset.y, 128.01F) << round << ' ' << bounce;
            ASSERT_TRUE(test::near(glm::abs(contact->normal), unit({1, 1}))) << round << ' ' << bounce;
            mover.position = contact->position;
            velocity = bounced(velocity, *contact);
        }
    }
}

TEST(CeilingSlopes, NoRayFindsAWayThroughTheJointsOfSharpTipsOrOfWallsWithNoThickness) {
    Random random(3);
    for (int round = 0; round < 300; ++round) {
        const Vektor2D middle = random.point_in(Rect{}.grown(500));
        std::vector<Vektor2D> corners;
        for (int angle = 0; angle < 340; angle += random.integer(5, 100))
            corners.push_back(middle + from_angle(static_cast<float>(angle), random.real(60, 100)));
        TerrainSpec spec;
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Vektor2D one = corners[index], other = corners[(index + 1) % corners.size()];
            const bool rises = (one.x < other.x) == (one.y < other.y);
            const float left = rises ? 0 : 1, right = 1 - left;
            const std::array<Slope, 3> slopes{
                {{left, right}, {1, 1, left, right}, {left, right, left, right}}};
            spec.boxes.push_back(
                {.bounds = {glm::min(one, other), glm::max(one, other)}, .slope = slopes[round % 3]});
        }
        const Terrain ring(spec);
        for (const Vektor2D corner : corners) {
            const Vektor2D aim = corner + random.point_in(Rect{}.grown(round % 2 == 0 ? 0 : 0.004F));
            const Vektor2D outside = aim + 2.0F * (aim - middle);
            ASSERT_TRUE(ring.ray(middle, outside) && ring.ray(outside, middle)) << round << corner;
        }
    }
}

TEST(CeilingSlopes, OneThatMovesPushesAlongItsNormal) {
    Terrain terrain{TerrainSpec{}};
    terrain.set_velocity(terrain.spawn({.bounds = {{-50, -40}, {50, 60}}, .slope = {.bottom_right = 1}}),
                         {0, -30});
    terrain.step();
    EXPECT_TRUE(test::near(terrain.push({Point{}, {0, 0}}).position, {10, -10}));
}

}  // namespace
}  // namespace shmup

#include <algorithm>
#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include <shmup/collision/contact.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/math/random.hpp>

#include "support/listed_members.hpp"
#include "support/near.hpp"

namespace shmup {
namespace {

using test::near;

// The reference: a shape is a list of corners and a radius, and the gap is the least over all pairs of edges.
struct PlainShape {
    std::vector<Vektor2D> corners;
    float radius = 0;
};

PlainShape plain_shape(const Collider& collider) {
    PlainShape plain{{{0, 0}}};
    const auto box_corners = [](Vektor2D h) {
        return std::vector<Vektor2D>{-h, {h.x, -h.y}, h, {-h.x, h.y}};
    };
    float angle = collider.angle;
    if (const auto* circle = std::get_if<Circle>(&collider.shape)) plain.radius = circle->radius;
    if (const auto* box = std::get_if<RotatedBox>(&collider.shape))
        plain.corners = box_corners(box->half_size);
    if (const auto* box = std::get_if<Box>(&collider.shape)) {
        plain.corners = box_corners(box->half_size);
        angle = 0;
    }
    if (const auto* capsule = std::get_if<Capsule>(&collider.shape)) {
        plain = {{{-capsule->half_length, 0}, {capsule->half_length, 0}}, capsule->radius};
    }
    for (Vektor2D& corner : plain.corners) corner = collider.position + rotated(corner, angle);
    return plain;
}

// The least distance from a's corners to b's polygon. It is 0 when a corner is inside or two edges cross.
float corner_gap(const std::vector<Vektor2D>& a, const std::vector<Vektor2D>& b) {
    float least = INFINITY;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const Vektor2D p = a[i];
        const Vektor2D q = a[(i + 1) % a.size()];
        bool inside = b.size() == 4;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const Vektor2D edge = b[(j + 1) % b.size()] - b[j];
            const float along = std::clamp(projection_scale(p - b[j], edge), 0.0F, 1.0F);
            least = std::min(least, glm::distance(p, b[j] + along * edge));
            inside = inside && cross_product(edge, p - b[j]) >= 0;
            if (cross_product(edge, p - b[j]) * cross_product(edge, q - b[j]) < 0 &&
                cross_product(q - p, b[j] - p) * cross_product(q - p, b[j] + edge - p) < 0) {
                return 0;
            }
        }
        if (inside) return 0;
    }
    return least;
}

float plain_gap(const Collider& a, const Collider& b) {
    const PlainShape first = plain_shape(a);
    const PlainShape second = plain_shape(b);
    return std::min(corner_gap(first.corners, second.corners), corner_gap(second.corners, first.corners)) -
           first.radius - second.radius;
}

Collider any_collider(Random& random) {
    const Vektor2D size = random.point_in({{0.5F, 0.5F}, {20, 20}});
    const std::array<Shape, 5> shapes = {Point{}, Circle{size.x}, Box{size}, RotatedBox{size},
                                         Capsule{size.x, size.y / 2}};
    Collider collider{shapes[random.integer(0, 4)]};
    collider.position = random.point_in({{-50, -50}, {50, 50}});
    collider.angle =
        random.chance(0.3) ? 45.0F * static_cast<float>(random.integer(-8, 8)) : random.real(-400, 400);
    return collider;
}

Collider moved_by(Collider collider, Vektor2D move) {
    collider.position += move;
    return collider;
}

TEST(Overlap, CirclesTouchAtTheSumOfTheirRadii) {
    EXPECT_TRUE(overlaps({Circle{28}}, {Circle{28}, {56, 0}}));
    EXPECT_FALSE(overlaps({Circle{28}}, {Circle{28}, {56.01F, 0}}));
}

TEST(Overlap, IncludesTouchingForFlatAndEmptyShapes) {
    EXPECT_TRUE(overlaps({Box{{1, 1}}}, {Box{{1, 1}}, {2, 2}}));
    EXPECT_TRUE(overlaps({Point{}, {3, 4}}, {Point{}, {3, 4}}));
    EXPECT_TRUE(overlaps({Point{}, {0, 4}}, {Capsule{5, 0}, {0, 0}, 90}));
    EXPECT_FALSE(overlaps({Point{}, {0, 6}}, {Capsule{5, 0}, {0, 0}, 90}));
    EXPECT_FALSE(overlaps({Point{}, {6, 0}}, {Box{{5, 0}}}));
}

TEST(Overlap, AgreesWithTheReference) {
    Random random(1);
    int overlapping = 0;
    for (int round = 0; round < 5000; ++round) {
        const Collider a = any_collider(random);
        const Collider b = any_collider(random);
        const float expected = plain_gap(a, b);
        const Separation found = separation(a, b);
        ASSERT_EQ(overlaps(a, b), expected <= 0) << round;
        if (expected > 0) {
            ASSERT_NEAR(found.distance, expected, 1e-3) << round;
        } else {
            ++overlapping;
            ASSERT_GT(plain_gap(moved_by(a, (0.01F - found.distance) * found.normal), b), 0) << round;
            ASSERT_LE(plain_gap(moved_by(a, (-0.01F - found.distance) * found.normal), b), 0) << round;
        }
    }
    EXPECT_GT(overlapping, 300);
}

TEST(Sweep, FindsTimePointAndNormal) {
    const auto contact = sweep({Point{}, {0, -30}}, {0, 60}, {Circle{28}});
    ASSERT_TRUE(contact);
    EXPECT_NEAR(contact->time, 1.0 / 30, 1e-6);
    EXPECT_TRUE(near(contact->point, {0, -28}));
    EXPECT_TRUE(near(contact->normal, {0, -1}));
}

TEST(Sweep, FlatFacesMeetInTheMiddleOfWhatTheyShare) {
    const auto contact = sweep({Box{{2, 2}}, {-10, 3}}, {8, 0}, {Box{{4, 4}}});
    ASSERT_TRUE(contact);
    EXPECT_EQ(contact->time, 0.5F);
    EXPECT_TRUE(near(contact->point, {-4, 2.5F}));
}

TEST(Sweep, StartingInsideHitsAtOnceEvenWhenLeavingOrStill) {
    for (const Vektor2D move : {Vektor2D(9, 0), Vektor2D(0, 0)}) {
        const auto contact = sweep({Point{}, {27, 0}}, move, {Circle{28}});
        ASSERT_TRUE(contact);
        EXPECT_EQ(contact->time, 0);
        EXPECT_TRUE(near(contact->point, {27, 0}));
    }
}

TEST(Sweep, SurfaceContactCountsOnlyWhenClosing) {
    const Collider floor{Box{{10, 1}}, {0, -1}};
    for (const Shape& shape : {Shape(Circle{2}), Shape(Box{{2, 2}})}) {
        EXPECT_FALSE(sweep({shape, {0, 2}}, {5, 0}, floor));
        EXPECT_FALSE(sweep({shape, {0, 2}}, {0, 5}, floor));
        EXPECT_FALSE(sweep({shape, {-20, 2}}, {40, 0}, floor));
        EXPECT_FALSE(sweep({shape, {-12, 2}}, {5, 0}, floor));
        EXPECT_EQ(sweep({shape, {0, 2}}, {5, -1}, floor).value().time, 0);
        EXPECT_EQ(sweep({shape, {0, 3}}, {0, -1}, floor).value().time, 1);
    }
    EXPECT_FALSE(sweep({Box{{2, 2}}, {12, 2}}, {-5, 0}, floor));
    EXPECT_TRUE(sweep({Box{{2, 2}}, {12, 2}}, {-5, -1}, floor));
}

TEST(Sweep, NothingCrossesASegmentBetweenTwoMoves) {
    Random random(2);
    for (int round = 0; round < 2000; ++round) {
        const Collider wall{Capsule{50, 0}, random.point_in({{-900, -900}, {900, 900}}), random.real(0, 360)};
        const Vektor2D move = from_angle(wall.angle + 90, random.real(0.1F, 30));
        const Collider point{Point{}, wall.position - move};
        ASSERT_TRUE(sweep(point, move, wall) || sweep(moved_by(point, move), move, wall)) << round;
    }
}

TEST(Sweep, WhatIsNotFiniteMeetsNothing) {
    for (const float bad : {NAN, INFINITY}) {
        EXPECT_FALSE(sweep({Circle{1}, {bad, 0}}, {1, 0}, {Box{{5, 5}}}));
        EXPECT_FALSE(sweep({Circle{1}}, {bad, 0}, {Box{{5, 5}}}));
        EXPECT_FALSE(sweep({Circle{bad}}, {1, 0}, {Box{{5, 5}}}));
        EXPECT_FALSE(overlaps({RotatedBox{{bad, 1}}}, {Box{{5, 5}}}));
    }
}

TEST(Sweep, AgreesWithSmallSteps) {
    Random random(3);
    int hits = 0;
    for (int round = 0; round < 2000; ++round) {
        const Collider a = any_collider(random);
        const Collider b = any_collider(random);
        const Vektor2D a_move = b.position - a.position + random.point_in({{-60, -60}, {60, 60}});
        const Vektor2D b_move = random.point_in({{-20, -20}, {20, 20}});
        const auto gap_at = [&](float time) {
            return plain_gap(moved_by(a, time * a_move), moved_by(b, time * b_move));
        };
        const auto contact = sweep(a, a_move, b, b_move);
        if (gap_at(0) <= 0) {
            ASSERT_EQ(contact.value().time, 0) << round;
            continue;
        }
        const float end = contact ? contact->time - 1e-4F : 1;
        for (int step = 0; step <= 50; ++step)
            ASSERT_GT(gap_at(end * static_cast<float>(step) / 50), 0) << round;
        if (!contact) continue;
        ++hits;
        const Collider a_then = moved_by(a, contact->time * a_move);
        const Collider b_then = moved_by(b, contact->time * b_move);
        ASSERT_NEAR(plain_gap(a_then, b_then), 0, 1e-3) << round;
        ASSERT_NEAR(plain_gap({Point{}, contact->point}, a_then), 0, 1e-3) << round;
        ASSERT_NEAR(plain_gap({Point{}, contact->point}, b_then), 0, 1e-3) << round;
        ASSERT_NEAR(plain_gap(moved_by(a_then, contact->normal), b_then), 1, 1e-3) << round;
    }
    EXPECT_GT(hits, 400);
}

TEST(Shapes, ListEveryMember) {
    EXPECT_TRUE(test::lists_every_member(Circle()));
    EXPECT_TRUE(test::lists_every_member(Box()));
    EXPECT_TRUE(test::lists_every_member(RotatedBox()));
    EXPECT_TRUE(test::lists_every_member(Capsule()));
}

TEST(Bounds, HoldEveryCornerAndNoMore) {
    Random random(4);
    for (int round = 0; round < 500; ++round) {
        const Collider collider = any_collider(random);
        const PlainShape plain = plain_shape(collider);
        Rect expected{collider.position, collider.position};
        float furthest = 0;
        for (const Vektor2D corner : plain.corners) {
            expected = expected.joined({corner, corner});
            furthest = std::max(furthest, glm::distance(corner, collider.position));
        }
        ASSERT_TRUE(near(bounds_of(collider).min, expected.grown(plain.radius).min));
        ASSERT_TRUE(near(bounds_of(collider).max, expected.grown(plain.radius).max));
        ASSERT_NEAR(bounding_radius(collider.shape), furthest + plain.radius, 0.01);
    }
}

}  // namespace
}  // namespace shmup

#include <algorithm>
#include <array>

#include <gmock/gmock.h>

#include "fixtures.hpp"
#include "support/allocations.hpp"

namespace shmup::test {
namespace {

using testing::ElementsAre;

std::vector<ActorId> actors_in(const World& world, const Collider& region, const ActorFilter& filter = {}) {
    std::vector<ActorId> ids;
    world.for_each_actor(region, filter, [&](const Actor& actor) { ids.push_back(actor.id()); });
    return ids;
}

ActorId put_invader(World& world, Vektor2D position, float radius = 10) {
    return world.spawn({.shape = Circle{radius}, .faction = invaders, .position = position});
}

TEST(Queries, ARayStopsAtTheFirstActorOrWall) {
    World world = world_of_boxes({{{200, -50}, {210, 50}}});
    const ActorId hero = world.spawn({.faction = heroes});
    world.spawn({.mount = {.parent = hero, .offset = {30, 0}}});
    const ActorId second = put_invader(world, {150, 0}), first = put_invader(world, {100, 0});
    put_invader(world, {300, 0});

    const std::optional<CastHit> hit = world.cast({Point{}, {0, 0}}, {400, 0}, {.ignore = hero});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->actor, first);
    EXPECT_TRUE(near(hit->point, {90, 0}));
    EXPECT_TRUE(near(hit->normal, {-1, 0}));

    std::array<CastHit, 8> room;
    const std::span<CastHit> hits = world.cast({Circle{5}, {0, 0}}, {400, 0}, {invaders}, room);
    ASSERT_EQ(hits.size(), 3U);
    EXPECT_EQ(hits[1].actor, second);
    EXPECT_TRUE(hits[2].piece && !hits[2].actor);
    EXPECT_TRUE(near(hits[2].position, {195, 0}));
    EXPECT_FALSE(world.cast({Point{}, {0, 100}}, {400, 0}));
}

TEST(Queries, MeetHurtboxesUnlessAskedForBodies) {
    World world;
    const ActorId ship = world.spawn({.shape = Circle{20}, .hurt_shape = Circle{2}});
    world.spawn({.hittable = false});
    EXPECT_THAT(actors_in(world, {Point{}, {10, 0}}), ElementsAre());
    EXPECT_THAT(actors_in(world, {Point{}, {10, 0}}, {.bodies = true}), ElementsAre(ship));
}

TEST(Queries, AVisitorMayKillSpawnAndQuery) {
    World world;
    const ActorId a = put_invader(world, {0, 0}), b = put_invader(world, {5, 0}),
                  c = put_invader(world, {9, 0});
    std::vector<ActorId> visited;
    world.for_each_actor({Circle{50}}, {}, [&](const Actor& actor) {
        visited.push_back(actor.id());
        world.damage(b, 1);
        for (int more = 0; more < 100; ++more) put_invader(world, {0, 0});
        EXPECT_EQ(actors_in(world, {Circle{50}}).size(), 2 + 100 * visited.size());
    });
    EXPECT_THAT(visited, ElementsAre(a, c));
}

TEST(Queries, WhatTheGameAssignsCountsAfterTheNextStepInAWorldAndItsCopyAlike) {
    World world;
    const ActorId moved = put_invader(world, {0, 0}), grown = put_invader(world, {100, 100});
    const Collider far{Circle{1}, {100, 0}};
    EXPECT_THAT(actors_in(world, far), ElementsAre());
    world.find(moved)->position = {100, 0};
    world.find(grown)->shape = Circle{150};
    EXPECT_THAT(actors_in(world, far), ElementsAre());
    EXPECT_THAT(actors_in(World(world), far), ElementsAre());
    world.step();
    EXPECT_THAT(actors_in(world, far), ElementsAre(moved, grown));
    world.teleport(moved, {-100, 0});
    world.reshape(grown, Circle{10});
    EXPECT_THAT(actors_in(world, far), ElementsAre());
    EXPECT_THAT(actors_in(world, {Point{}, {-100, 0}}), ElementsAre(moved));
}

TEST(Queries, FindNoActorWhereItsAssignedShapeIsNotAndGoByItsSettledFaction) {
    World world;
    const ActorId gate = world.spawn({.shape = Box{{200, 4}}, .faction = invaders});
    World reshaped = world;
    reshaped.reshape(gate, Box{{210, 4}});
    world.find(gate)->shape = Box{{210, 4}};
    EXPECT_NE(hash_of(world), hash_of(reshaped));
    world.find(gate)->faction = heroes;
    EXPECT_THAT(actors_in(world, {Point{}, {0, 100}}), ElementsAre());
    EXPECT_THAT(actors_in(world, {Point{}, {0, 0}}, {invaders}), ElementsAre(gate));
    EXPECT_TRUE(near(world.cast({Point{}, {0, 300}}, {0, -400}).value_or(CastHit()).point, {0, 4}));
}

TEST(Queries, ARuleSeesActorsAtTheEndsOfTheirMoves) {
    World world;
    put_invader(world, {20, 0});
    const ActorId runner = world.spawn({.velocity = {0, 100}, .movement = Movement::sliding});
    shoot(world, {0, 0}, 20);
    world.step();
    std::vector<ActorId> seen;
    const auto look = [&](Hit& /*hit*/) {
        seen = actors_in(world, {Point{}, {0, 200}});
        return true;
    };
    world.step({.hit = look});
    EXPECT_THAT(seen, ElementsAre(runner));
}

Shape any_query_shape(Random& random) {
    const Vektor2D size = random.point_in({{0, 0}, Vektor2D(random.chance(0.05) ? 200 : 20)});
    const std::array<Shape, 5> shapes{Point{}, Circle{size.x}, Box{size}, RotatedBox{size},
                                      Capsule{size.x, size.y}};
    return shapes.at(random.integer(0, 4));
}

// Places are on a coarse lattice, so that there are ties.
Vektor2D any_query_place(Random& random) {
    return 10.0F * glm::round(random.point_in({{-30, -30}, {30, 30}}));
}

void change_at_random(World& world, Random& random) {
    for (int count = random.integer(0, 40); count > 0; --count) {
        ActorSpec spec{.shape = any_query_shape(random), .faction = Faction(random.integer(0, 2))};
        spec.position = any_query_place(random);
        spec.spin = random.real(0, 30);
        spec.hittable = random.chance(0.9);
        if (random.chance(0.2)) spec.hurt_shape = any_query_shape(random);
        const ActorId newest = world.spawn(spec);
        const ActorId other(newest.bits() - random.integer(0, 300));
        if (random.chance(0.3)) world.teleport(other, any_query_place(random));
        if (random.chance(0.2)) world.reshape(other, any_query_shape(random));
        if (random.chance(0.2)) world.remove(other);
        if (random.chance(0.2)) world.damage(other, 1);
    }
    if (random.chance(0.3)) world.step();
}

using Ranked = std::vector<std::pair<float, ActorId>>;

std::vector<ActorId> best_of(Ranked ranked, std::size_t count) {
    std::sort(ranked.begin(), ranked.end());
    std::vector<ActorId> ids;
    for (const auto& entry : std::span(ranked).first(std::min(count, ranked.size())))
        ids.push_back(entry.second);
    return ids;
}

TEST(Queries, AgreeWithTryingEveryActor) {
    Random random(16);
    World world = world_of_boxes({{{100, -100}, {105, 100}}});
    world.factions().set(FactionSet::all(), FactionSet::all(), Response::ignore);
    std::size_t results = 0;
    for (int round = 0; round < 300; ++round) {
        if (round % 4 == 0) change_at_random(world, random);
        const Collider probe{any_query_shape(random), any_query_place(random), random.real(0, 360)};
        const Vektor2D move = any_query_place(random);
        const float range = random.real(0, 200);
        const auto odd = [](const Actor& actor) { return actor.id().bits() % 5 != 0; };
        const ActorFilter filter{
            FactionSet::all().without(Faction(random.integer(0, 3))), {}, random.chance(0.5), odd};
        const auto wall = world.terrain().sweep(probe, move);
        Ranked inside, nearest, met;
        if (wall) met.emplace_back(wall->time, ActorId());
        for (const Actor& actor : world.actors()) {
            if (!filter.factions.contains(actor.faction) || !actor.hittable || actor.power <= 0 ||
                !odd(actor))
                continue;
            const Collider shape = filter.bodies ? actor.collider() : actor.hurt_collider();
            if (overlaps(shape, probe)) inside.emplace_back(0, actor.id());
            const float distance = length_squared(between(probe.position, actor.position));
            if (distance <= range * range) nearest.emplace_back(distance, actor.id());
            const auto contact = sweep(probe, move, shape);
            if (contact && (!wall || contact->time < wall->time)) met.emplace_back(contact->time, actor.id());
        }

        ASSERT_EQ(actors_in(world, probe, filter), best_of(inside, inside.size())) << round;
        std::vector<ActorId> ids(random.integer(1, 6));
        const std::size_t wanted = ids.size();
        ids.resize(world.find_nearest(probe.position, range, filter, ids).size());
        ASSERT_EQ(ids, best_of(nearest, wanted)) << round;
        std::vector<CastHit> hits(wanted);
        ids.clear();
        for (const CastHit& hit : world.cast(probe, move, filter, hits)) ids.push_back(hit.actor);
        ASSERT_EQ(ids, best_of(met, wanted)) << round;
        results += std::min({inside.size(), nearest.size(), met.size()});
    }
    EXPECT_GT(results, 500U);
}

TEST(Queries, AllocateNothingAfterTheFirstNorInACopy) {
    World world;
    Random random(1);
    const auto ask = [&](World& asked) {
        for (int more = 0; more < 200; ++more) put_invader(asked, any_query_place(random));
        std::array<ActorId, 4> ids;
        std::size_t count = asked.find_nearest({0, 0}, 500, {}, ids).size();
        asked.for_each_actor({Circle{500}}, {}, [&](const Actor& /*actor*/) { ++count; });
        return count + (asked.cast({Circle{200}}, {100, 0}) ? 1 : 0);
    };
    EXPECT_EQ(ask(world), 205U);
    World copy = world;
    EXPECT_EQ(allocations_during([&] { ask(world); }), 0U);
    EXPECT_EQ(allocations_during([&] { ask(copy); }), 0U);
}

TEST(Queries, FindNothingForNumbersThatAreNotFinite) {
    World world;
    const ActorId id = put_invader(world, {0, 0});
    const float endless = std::numeric_limits<float>::infinity(),
                nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_EQ(world.find_nearest({5, 0}, endless), world.find(id));
    EXPECT_FALSE(world.find_nearest({5, 0}, nan));
    EXPECT_FALSE(world.find_nearest({nan, 0}, 100));
    EXPECT_FALSE(world.cast({Point{}}, {endless, 0}));
    EXPECT_THAT(actors_in(world, {Circle{5}, {nan, 0}}), ElementsAre());
}

}  // namespace
}  // namespace shmup::test

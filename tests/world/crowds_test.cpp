#include "fixtures.hpp"
#include "support/allocations.hpp"

namespace shmup::test {
namespace {

const ActorSpec jostler{
    .shape = Circle{8}, .faction = invaders, .edge = Edge::lives_on, .pushed_by = invaders};

float least_distance_in(const World& world) {
    float least = std::numeric_limits<float>::infinity();
    for (const Actor& one : world.actors()) {
        for (const Actor& other : world.actors()) {
            if (one.id() < other.id()) least = std::min(least, glm::distance(one.position, other.position));
        }
    }
    return least;
}

TEST(Crowds, EightOnOneSpotAreClearOfEachOtherWithinTwoSeconds) {
    for (const Vektor2D spot : {Vektor2D(0, 0), Vektor2D(300'000, -200'000)}) {
        World world;
        for (int count = 0; count < 8; ++count) world.spawn(jostler, spot);
        step_for(world, 120);
        EXPECT_GE(least_distance_in(world), 16) << spot;
        EXPECT_LT(least_distance_in(world), 17) << spot;
    }
}

TEST(Crowds, APairThatMeetsHeadOnGetsPast) {
    for (const Vektor2D way : {Vektor2D(1, 0), Vektor2D(0, 1), Vektor2D(0.7F, 0.7F)}) {
        World world;
        const ActorId one = world.spawn(jostler, -20.0F * way), other = world.spawn(jostler, 20.0F * way);
        world.set_velocity(one, way);
        world.set_velocity(other, -way);
        step_for(world, 150);
        EXPECT_GT(glm::dot(way, between(world.find(other)->position, world.find(one)->position)), 50) << way;
    }
}

TEST(Crowds, TheLighterMovesFurtherAndOnlyTheNamedFactionsPush) {
    World world;
    world.factions().set(FactionSet::all(), FactionSet::all(), Response::ignore);
    const ActorId light = world.spawn(jostler, {-4, 0}), heavy = world.spawn(jostler, {4, 0});
    world.find(heavy)->weight = 3;
    const ActorId hero = world.spawn({.faction = heroes, .position = {0, 200}});
    const ActorId aloof = world.spawn(jostler, {5, 200});
    step_for(world, 30);
    EXPECT_NEAR(world.find(light)->position.x + 4, -3 * (world.find(heavy)->position.x - 4), 0.01);
    EXPECT_EQ(world.find(aloof)->position, Vektor2D(5, 200));
    world.find(aloof)->pushed_by = heroes;
    step_for(world, 60);
    EXPECT_GE(world.find(aloof)->position.x, 24);
    EXPECT_EQ(world.find(hero)->position, Vektor2D(0, 200));
}

TEST(Crowds, AFrozenActorPushesAndIsNotPushed) {
    World world;
    world.factions().set(FactionSet::all(), FactionSet::all(), Response::ignore);
    ActorSpec spec = jostler;
    spec.pushed_by = FactionSet::all();
    const ActorId frozen = world.spawn(spec);
    spec.faction = heroes;
    const ActorId hero = world.spawn(spec, {3, 0});
    world.set_frozen(invaders, true);
    world.apply_knockback(frozen, {5, 0});
    step_for(world, 60);
    EXPECT_EQ(world.find(frozen)->position, Vektor2D(0, 0));
    EXPECT_GE(world.find(hero)->position.x, 15.9F);
}

// The push that the manual describes, from every other actor in turn.
Vektor2D slow_crowd_push(const World& world, const Actor& actor, float& tolerance) {
    const auto radius_of = [](const Actor& one) { return 1.02F * std::get<Circle>(one.shape).radius; };
    Vektor2D sum{0, 0};
    float shares = 0;
    tolerance = 0.05F;
    for (const Actor& other : world.actors()) {
        const Vektor2D away = between(other.position, actor.position);
        const float reach = radius_of(actor) + radius_of(other), distance = glm::length(away);
        if (&other == &actor || !actor.pushed_by.contains(other.faction) || distance > 1.02F * reach)
            continue;
        const float share = other.weight / (actor.weight + other.weight);
        // Each is taken to be up to a hundredth of its radius off its place.
        tolerance += 0.01F * reach * share * reach / distance;
        if (distance >= reach) continue;
        sum += share * (reach - distance) * unit(away);
        shares += share;
    }
    if (shares > 3) tolerance = std::numeric_limits<float>::infinity();
    return 0.5F * sum;
}

TEST(Crowds, AgreeWithTryingEveryPairHoweverMixedOrSpreadOut) {
    Random random(5);
    int pushed = 0;
    for (int round = 0; round < 20; ++round) {
        World world;
        world.factions().set(FactionSet::all(), FactionSet::all(), Response::ignore);
        for (int count = 0; count < 200; ++count) {
            ActorSpec spec = jostler;
            spec.shape = Circle{random.real(2, random.chance(0.03) ? 90.0F : 12.0F)};
            spec.faction = Faction(random.integer(0, 2));
            spec.pushed_by = FactionSet::all().without(Faction(random.integer(0, 5)));
            spec.weight = random.real(0.5F, 4);
            const Vektor2D group(random.integer(0, round % 2) * 3000, 0);
            world.spawn(spec, group + random.point_in({{0, 0}, {300, 200}}));
        }
        const World before = world;
        world.step();
        for (const Actor& actor : before.actors()) {
            float tolerance = 0;
            const Vektor2D push = slow_crowd_push(before, actor, tolerance);
            ASSERT_TRUE(near(world.find(actor.id())->position, actor.position + push, tolerance)) << round;
            pushed += glm::length(push) > 3 * tolerance ? 1 : 0;
        }
    }
    EXPECT_GT(pushed, 1000);
}

TEST(Crowds, AHordeThatClosesInDoesNotShakeOrAllocate) {
    World world;
    Random random(2);
    for (int count = 0; count < 600; ++count)
        world.spawn(jostler, random.point_in({{-150, -150}, {150, 150}}));
    const auto close_in = [](World& horde, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            for (Actor& actor : horde.actors()) actor.velocity = limited(-actor.position, 0.5F);
            horde.step();
        }
    };
    close_in(world, 200);
    World copy = world;
    EXPECT_EQ(allocations_during([&] { close_in(copy, 20); }), 0U);
    close_in(world, 20);
    EXPECT_EQ(hash_of(world), hash_of(copy));
    float moves = 0;
    for (const Actor& actor : world.actors())
        moves += glm::distance(actor.position, actor.previous_position());
    EXPECT_LT(moves / 600, 0.15F);
    EXPECT_GT(least_distance_in(world), 4);
}

TEST(Crowds, PushNoSlidingActorThroughAWall) {
    World world = world_of_boxes({{{20, -500}, {20.5F, 500}}});
    ActorSpec spec = jostler;
    spec.movement = Movement::sliding;
    spec.blocked_by = {};
    for (int count = 0; count < 100; ++count) world.apply_knockback(world.spawn(spec), {500, 0});
    step_for(world, 60);
    for (const Actor& actor : world.actors()) ASSERT_LE(actor.position.x, 12.01F);
}

TEST(Crowds, DoNotMakeAMindGiveUpItsWalk) {
    World world;
    ActorSpec spec = jostler;
    spec.mind = {.behaviour = Behaviour::last_seen};
    const ActorId walker = world.spawn(spec);
    world.find(walker)->memory().alert({100, 0});
    world.step();
    world.apply_knockback(walker, {-5, 0});
    step_for(world, 200);
    EXPECT_TRUE(near(world.find(walker)->position, {100, 0}));
}

TEST(Blocking, ASlidingActorPassesThroughTheFactionsThatDoNotBlockIt) {
    World world;
    world.factions().set(FactionSet::all(), FactionSet::all(), Response::ignore);
    const ActorSpec slider{.shape = Circle{10}, .movement = Movement::sliding};
    world.find(world.spawn(slider, {50, 0}))->faction = invaders;
    world.find(world.spawn(slider, {100, 0}))->faction = items;
    const ActorId ghost = world.spawn(slider);
    world.find(ghost)->blocked_by = items;
    world.set_velocity(ghost, {7, 0});
    step_for(world, 30);
    EXPECT_TRUE(near(world.find(ghost)->position, {80, 0}));
}

TEST(Knockback, DiesAwayToExactlyNothingAndIsLessForTheHeavy) {
    World world;
    const ActorId id = world.spawn({.weight = 2, .knockback_decay = 0.25F});
    const ActorId part = world.spawn({.mount = {.parent = id}});
    EXPECT_TRUE(world.apply_knockback(part, {16, 0}));
    step_for(world, 2);
    EXPECT_EQ(world.find(id)->position, Vektor2D(8 + 6, 0));
    step_for(world, 40);
    EXPECT_TRUE(near(world.find(id)->position, {32, 0}, 0.05F));
    EXPECT_EQ(world.find(id)->knockback, Vektor2D(0, 0));
    EXPECT_EQ(world.find(id)->velocity, Vektor2D(0, 0));
    EXPECT_FALSE(world.apply_knockback(id, {std::numeric_limits<float>::infinity(), 0}));
}

TEST(Knockback, IsSweptAgainstOtherActors) {
    World world;
    const ActorId id = world.spawn({.shape = Circle{1}});
    world.spawn({.shape = Circle{1}, .faction = invaders, .position = {100, 0}});
    world.apply_knockback(id, {200, 0});
    EXPECT_EQ(world.step().touches.size(), 2U);
}

TEST(Knockback, ThrowsAPlatformingActorUpAndBackAsFarAsAWall) {
    World world = world_of_boxes({{{-500, -50}, {500, 0}}, {{-60, 0}, {-59, 300}}});
    const ActorId id =
        world.spawn({.shape = Box{{10, 10}}, .position = {0, 10}, .movement = Movement::platforming});
    step_for(world, 2);
    world.apply_knockback(id, {-30, 6});
    step_for(world, 5);
    EXPECT_GT(world.find(id)->position.y, 30);
    step_for(world, 60);
    EXPECT_TRUE(near(world.find(id)->position, {-49, 10}));
}

}  // namespace
}  // namespace shmup::test

// Many actors on one spot, where the world does not list every pair.

#include <set>

#include "fixtures.hpp"

namespace shmup::test {
namespace {

constexpr int per_side = 80;

World pile_of(ActorSpec spec, FactionTable factions = {}) {
    World world({.factions = factions, .max_actors = 4096});
    for (int index = 0; index < 2 * per_side; ++index) {
        spec.faction = index < per_side ? heroes : invaders;
        world.spawn(spec);
    }
    return world;
}

std::size_t different_pairs_in(std::span<const Touch> touches) {
    std::set<std::pair<ActorId, ActorId>> pairs;
    for (const Touch& touch : touches) pairs.emplace(touch.attacker.id, touch.victim.id);
    return pairs.size();
}

TEST(Piles, FoesThatKillEachOtherAllDieAtOnce) {
    World world = pile_of({.contact_damage = 1});
    const WorldEvents& events = world.step();
    EXPECT_EQ(events.deaths.size(), 2U * per_side);
    EXPECT_EQ(events.touches.size(), 2U * per_side);
}

TEST(Piles, EachPairTouchesOnceEachWayEvenAcrossInvulnerability) {
    World world = pile_of({.power = 1000, .contact_damage = 1});
    const WorldEvents& events = world.step();
    EXPECT_EQ(events.touches.size(), 2U * per_side * per_side);
    EXPECT_EQ(different_pairs_in(events.touches), events.touches.size());
    for (Actor& actor : world.actors()) {
        EXPECT_EQ(actor.power, 1000 - per_side);
        actor.invulnerable_ticks = 1;
    }
    EXPECT_TRUE(collect(world, 3, &WorldEvents::touches).empty());
}

TEST(Piles, TheInvulnerableStillDealDamageOnEitherSide) {
    for (const Faction shielded : {heroes, invaders}) {
        World world = pile_of({.power = 1000, .contact_damage = 1, .recovery_ticks = 9});
        for (Actor& actor : world.actors()) actor.invulnerable_ticks = actor.faction == shielded ? 9 : 0;
        world.step();
        for (const Actor& actor : world.actors())
            EXPECT_EQ(actor.power, actor.faction == shielded ? 1000 : 999);
    }
}

TEST(Piles, OneFactionTouchesItselfOnceAPairWhenSlidersBlockToo) {
    const FactionTable only_itself = FactionTable()
                                         .set(FactionSet::all(), FactionSet::all(), Response::ignore)
                                         .set(heroes, heroes, Response::report);
    World world = pile_of({.velocity = {0, -1}, .movement = Movement::sliding}, only_itself);
    const WorldEvents& events = world.step();
    EXPECT_FALSE(events.bumps.empty());
    EXPECT_EQ(events.touches.size(), std::size_t{per_side} * (per_side - 1));
    EXPECT_EQ(different_pairs_in(events.touches), events.touches.size());
}

TEST(Piles, OneLargeActorAmongManySmallOnesKeepsTheOrderOfTime) {
    World world;
    for (int index = 0; index < 100; ++index) {
        world.spawn({.shape = Circle{1}, .faction = heroes, .position = {200 - index, 0}});
        world.spawn({.shape = Circle{1}, .faction = invaders, .position = {0, 200}});
    }
    world.spawn({.faction = invaders, .velocity = {300, 0}, .power = 1000});
    const std::span<const Touch> touches = world.step().touches;
    EXPECT_EQ(touches.size(), 200U);
    EXPECT_TRUE(std::is_sorted(touches.begin(), touches.end(),
                               [](const Touch& a, const Touch& b) { return a.time < b.time; }));
}

TEST(Piles, NoSliderLeavesAPileThroughAProp) {
    World world;
    Random random(5);
    const ActorId fence =
        world.spawn({.shape = Box{{1, 280}}, .position = {30, 0}, .movement = Movement::sliding});
    for (int index = 0; index < 150; ++index) {
        const Vektor2D place = random.point_in({{-6, -6}, {6, 6}});
        world.spawn({.shape = Circle{8},
                     .position = place,
                     .velocity = {60, random.real(-9, 9)},
                     .movement = Movement::sliding});
    }
    step_for(world, 8);
    float furthest = 0;
    for (const Actor& actor : world.actors())
        furthest = std::max(furthest, actor.id() == fence ? 0 : actor.position.x);
    EXPECT_NEAR(furthest, 21, 0.01);
}

}  // namespace
}  // namespace shmup::test

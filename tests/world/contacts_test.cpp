#include <set>

#include <shmup/collision/contact.hpp>

#include "fixtures.hpp"

namespace shmup::test {
namespace {

TEST(Touches, EachTakesTheOthersDamageAgainOnlyAfterATickApart) {
    World world;
    const ActorId a = world.spawn({.shape = Circle{28}, .power = 500, .contact_damage = 30});
    const ActorId b = world.spawn({.shape = Circle{28},
                                   .faction = invaders,
                                   .position = {56.01F, 0},
                                   .power = 500,
                                   .contact_damage = 100});
    EXPECT_TRUE(world.step().touches.empty());
    world.teleport(b, {56, 0});
    EXPECT_EQ(collect(world, 5, &WorldEvents::touches).size(), 2);
    EXPECT_EQ(world.find(a)->power, 400);
    EXPECT_EQ(world.find(b)->power, 470);

    world.teleport(b, {50, 0});
    for (const float speed : {20.0F, -20.0F}) {
        world.set_velocity(b, {speed, 0});
        EXPECT_TRUE(world.step().touches.empty());
    }
    for (const float speed : {20.0F, 0.0F, -20.0F}) {
        world.set_velocity(b, {speed, 0});
        world.step();
    }
    EXPECT_EQ(world.find(a)->power, 300);
}

TEST(Touches, AreSweptButTeleportsAreNot) {
    World world;
    world.spawn({.shape = Circle{1}, .contact_damage = 1});
    const ActorId dart =
        world.spawn({.shape = Point{}, .faction = invaders, .position = {300, 0}, .contact_damage = 1});
    world.teleport(dart, {-301, 0});
    EXPECT_TRUE(world.step().touches.empty());
    world.set_velocity(dart, {600, 0});
    const WorldEvents& events = world.step();
    ASSERT_EQ(events.touches.size(), 2);
    EXPECT_NEAR(events.touches[0].time, 0.5, 1e-5);
    EXPECT_TRUE(near(events.touches[0].point, {-1, 0}));
    EXPECT_TRUE(near(events.touches[0].normal, {1, 0}));
    EXPECT_EQ(events.deaths.size(), 2);
}

TEST(Touches, AndHitsShareOneOrderOfTime) {
    for (const bool bullet_first : {true, false}) {
        World world;
        const ActorId ship =
            world.spawn({.shape = Point{}, .position = {0, -60}, .power = 10, .contact_damage = 1});
        world.spawn({.shape = Circle{10}, .faction = invaders, .contact_damage = 3});
        shoot(world, {bullet_first ? -50 : -70, 0}, 100);
        world.step();
        world.set_velocity(ship, {0, 100});
        EXPECT_EQ(world.step().hits.size(), bullet_first ? 1 : 0);
        EXPECT_EQ(world.find(ship)->power, bullet_first ? 10 : 7);
        EXPECT_EQ(world.projectiles().bullet_count(), bullet_first ? 0 : 1);
    }
}

TEST(Touches, ReportsUseBodiesAndReachTheInvulnerable) {
    World world;
    world.factions().set(items, heroes, Response::report).set(heroes, items, Response::ignore);
    const ActorId ship = world.spawn({.shape = Circle{20}, .hurt_shape = Circle{2}, .invulnerable_ticks = 9});
    world.spawn({.shape = Circle{5}, .faction = items, .position = {20, 0}, .contact_damage = 5});
    world.spawn({.shape = Circle{5}, .faction = invaders, .position = {-20, 0}, .contact_damage = 5});
    const auto touches = collect(world, 20, &WorldEvents::touches);
    ASSERT_EQ(touches.size(), 1);
    EXPECT_EQ(touches[0].victim.id, ship);
    EXPECT_EQ(touches[0].response, Response::report);
    EXPECT_EQ(world.find(ship)->power, 1);
}

TEST(Touches, HurtOnceInvulnerabilityEnds) {
    World world;
    const ActorId ship = world.spawn({.power = 5, .invulnerable_ticks = 3});
    world.spawn({.faction = invaders, .contact_damage = 1});
    step_for(world, 3);
    EXPECT_EQ(world.find(ship)->power, 5);
    step_for(world, 10);
    EXPECT_EQ(world.find(ship)->power, 4);
    EXPECT_EQ(world.find(ship)->ticks_since_hurt(), 9);
}

TEST(Touches, AgreeWithTestingEveryPair) {
    Random random(1);
    World world;
    world.factions().set(items, items, Response::report);
    for (int count = 0; count < 150; ++count) {
        ActorSpec actor{.shape = Capsule{random.real(0, 30), 4}};
        actor.faction = Faction(count % 30 == 0 ? 5 : count % 3);
        actor.position = random.point_in({{-300, -200}, {300, 200}});
        actor.velocity = random.point_in({{-60, -60}, {60, 60}});
        actor.angle = random.real(0, 360);
        world.spawn(actor);
    }
    std::set<std::pair<ActorId, ActorId>> expected;
    for (const Actor& a : world.actors()) {
        for (const Actor& b : world.actors()) {
            if (&a == &b || world.factions().response(a.faction, b.faction) == Response::ignore) continue;
            if (sweep(a.collider(), a.velocity, b.collider(), b.velocity)) expected.emplace(a.id(), b.id());
        }
    }
    std::set<std::pair<ActorId, ActorId>> found;
    float time = 0;
    for (const Touch& touch : world.step().touches) {
        EXPECT_TRUE(found.emplace(touch.attacker.id, touch.victim.id).second);
        EXPECT_GE(touch.time, std::exchange(time, touch.time));
    }
    EXPECT_GT(expected.size(), 100);
    EXPECT_EQ(found, expected);
}

TEST(Hits, RecoveryLetsLaterShotsThrough) {
    World world;
    const ActorId enemy = world.spawn({.faction = invaders, .power = 9, .recovery_ticks = 2});
    shoot(world, {0, 0}, 0);
    shoot(world, {0, 0}, 0);
    step_for(world, 4);
    EXPECT_EQ(world.find(enemy)->power, 8);
    world.step();
    EXPECT_EQ(world.find(enemy)->power, 7);
    EXPECT_FALSE(world.damage(enemy, 1));
}

TEST(Hits, NothingGrazesAnActorThatHasBegunToRecoverInThatTick) {
    for (const int recovery : {0, 5}) {
        World world;
        world.spawn({.shape = Circle{4},
                     .graze_shape = Circle{30},
                     .faction = invaders,
                     .power = 9,
                     .recovery_ticks = recovery});
        shoot(world, {-6, 0}, 20);
        const BulletId late = shoot(world, {-40, 20}, 20);
        const std::vector<Graze> grazes = collect(world, 2, &WorldEvents::grazes);
        EXPECT_EQ(grazes.back().bullet.id == late, recovery == 0);
    }
}

TEST(Rules, ChangeOrRefuseHitsAndTouches) {
    World world;
    const ActorId knight = world.spawn({.faction = invaders, .power = 100});
    world.spawn({.position = {0, 20}, .power = 5, .contact_damage = 50});
    shoot(world, {-30, 0}, 20, 10);
    shoot(world, {60, 0}, -20, 10);
    const auto armour = [](Hit& hit) {
        hit.damage /= 2;
        return hit.normal.x < 0;
    };
    const auto hits =
        collect(world, 8, &WorldEvents::hits, {.hit = armour, .touch = [](Touch&) { return false; }});
    ASSERT_EQ(hits.size(), 1);
    EXPECT_EQ(actor_of(hits[0].target), knight);
    EXPECT_EQ(world.find(knight)->power, 95);
    EXPECT_EQ(world.projectiles().bullet_count(), 1);
}

TEST(Wounds, ComeFromHitsAndTouchesAlikeAndReachWhoeverBearsThem) {
    World world;
    const ActorId boss = world.spawn({.shape = Circle{10}, .faction = invaders, .power = 100});
    world.spawn({.shape = Circle{5},
                 .faction = invaders,
                 .mount = {.parent = boss, .offset = {0, 50}, .bearer = Bearer::parent}});
    const ActorId ram = world.spawn(
        {.shape = Circle{5}, .faction = heroes, .velocity = {-10, 0}, .contact_damage = 20}, {50, 0});
    shoot(world, {-10, 50}, 10, 5);
    const std::vector<Wound> wounds = collect(world, 5, &WorldEvents::wounds);
    ASSERT_EQ(wounds.size(), 2U);
    EXPECT_EQ(wounds[0].victim.id, boss);
    EXPECT_EQ(wounds[0].damage, 5);
    EXPECT_TRUE(near(wounds[0].point, {-5, 50}));
    EXPECT_EQ(wounds[1].attacker, ram);
    EXPECT_TRUE(near(wounds[1].normal, {1, 0}));
    EXPECT_EQ(world.find(boss)->power_share(), 0.75F);
}

TEST(Pickups, AreCollectedButNeverShot) {
    World world;
    world.factions().set_pickups(items, heroes);
    const ActorId coin = world.spawn({.faction = items, .velocity = {0, -10}});
    const ActorId hero = world.spawn({.faction = heroes, .position = {0, -100}, .contact_damage = 5});
    world.spawn({.faction = invaders, .contact_damage = 5, .lifetime = 1});
    shoot(world, {0, 0}, 0);
    const std::vector<Touch> touches = collect(world, 10, &WorldEvents::touches);
    ASSERT_EQ(touches.size(), 1U);
    EXPECT_EQ(touches[0].attacker.id, coin);
    EXPECT_EQ(touches[0].victim.id, hero);
    EXPECT_EQ(world.find(coin)->power, 1);
}

}  // namespace
}  // namespace shmup::test

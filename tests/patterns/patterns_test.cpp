#include <gtest/gtest.h>

#include <shmup/math/angles.hpp>
#include <shmup/math/random.hpp>
#include <shmup/patterns/patterns.hpp>
#include <shmup/script/pattern_language.hpp>

#include "patterns/emitter_scene.hpp"
#include "support/allocations.hpp"
#include "support/listed_members.hpp"
#include "support/near.hpp"

namespace shmup::test {
namespace {

TEST(Patterns, FireNamedShotsAndTheEmittersOwn) {
    const Shot own{.speed = 5, .angle = 33, .kind = {.look = "own"}};
    EmitterScene scene("fire rice; fire rice speed 7 toward 90; fire toward 180");
    scene.boss->shot = &own;
    EXPECT_EQ(scene.play(1).bullet(1).velocity, Vektor2D(2, 0));
    EXPECT_TRUE(scene.bullet(1).kind.damage == 3 && scene.bullet(1).faction == enemies &&
                scene.bullet(1).owner == boss_key);
    EXPECT_EQ(scene.bullet(2).velocity, Vektor2D(0, 7));
    EXPECT_EQ(scene.bullet(3).velocity, Vektor2D(-5, 0));
    const auto volleys = scene.patterns.volleys();
    ASSERT_EQ(volleys.size(), 2U);
    EXPECT_TRUE(volleys[0].look == "rice" && volleys[0].count == 2 && volleys[1].look == "own" &&
                volleys[1].angle == 180);
    EXPECT_TRUE(scene.play(1).patterns.volleys().empty());
}

TEST(Patterns, ANewBulletRunsAndMovesFromTheNextTick) {
    EmitterScene scene("fire rice toward 90 with { speed speed + 1; turn by 90 }");
    EXPECT_EQ(scene.play(1).bullet(1).position, Vektor2D(0, 0));
    EXPECT_EQ(scene.play(2).bullet(1).position, Vektor2D(-6, 0));
    EXPECT_EQ(scene.patterns.scripts().script_count(), 0U);
}

TEST(Patterns, BulletsAimFireTheirOwnKindAndVanish) {
    EmitterScene scene("fire rice at 100, 90 toward 90 with { wait 5; fire; vanish }");
    ASSERT_EQ(scene.play(7).projectiles.bullet_count(), 1U);
    const Bullet child = scene.bullet(2);
    EXPECT_EQ(child.position, Vektor2D(100, 100));
    EXPECT_EQ(child.velocity, Vektor2D(0, -1));
    EXPECT_TRUE(child.kind.look == "rice" && child.faction == enemies && child.owner == boss_key);
}

TEST(Patterns, BulletsFollowPathsAndMoveStrings) {
    EmitterScene scene(
        R"(fire rice with { move to 30, 40 over 10 ease out }; fire speed 1 toward 0 with "L6 I99"
                 fire speed 1 toward 0 with { move by 0, 50 })");
    EXPECT_TRUE(near(scene.play(21).bullet(1).position, {30, 40}));
    EXPECT_EQ(scene.bullet(1).velocity, Vektor2D(0, 0));
    EXPECT_TRUE(near(scene.bullet(2).velocity, {0, 1}));
    EXPECT_EQ(scene.bullet(3).position, Vektor2D(20, 50));
}

TEST(Patterns, TurnLasersAndBulletsAtRest) {
    EmitterScene scene(
        "fire beam toward 0 with { turn by 90 over 10 }\n"
        "fire rice toward 0 with { speed 0; turn to 180; wait 15; speed 2 }");
    EXPECT_TRUE(near(scene.play(7).bullet(1).heading, {0.7071, 0.7071}));
    EXPECT_TRUE(near(scene.bullet(2).heading, {-1, 0}));
    EXPECT_TRUE(near(scene.play(20).bullet(1).heading, {0, 1}));
    EXPECT_EQ(scene.bullet(2).velocity, Vektor2D(-2, 0));
}

TEST(Patterns, AScriptGoesOnFromAChangeMadeByOthers) {
    EmitterScene scene(
        "fire rice with { wait 10; turn by 90 }\n"
        "fire rice with { speed 4 over 20 }\n"
        "fire rice with { turn by 90 over 20 }");
    scene.play(5).projectiles.reflect({}, Faction{0});
    EXPECT_TRUE(near(scene.play(20).bullet(1).velocity, {0, -2}));
    EXPECT_TRUE(near(scene.bullet(2).velocity, {-4, 0}));
    EXPECT_TRUE(near(scene.bullet(3).velocity, {0, -2}));
}

TEST(Patterns, SteerOnlyTheirOwnBulletsAmongGaps) {
    EmitterScene scene("repeat 100 { fire rice with { speed 4 over 20 }; fire rice }");
    Random random(1);
    for (int tick = 0; tick < 25; ++tick) {
        scene.play(1);
        for (int count = 0; count < 4; ++count)
            scene.projectiles.remove(BulletId(1 + static_cast<std::uint64_t>(200 * random.fraction())));
    }
    ASSERT_GT(scene.projectiles.bullet_count(), 99U);
    for (std::uint64_t number = 1; number <= 200; ++number) {
        if (!scene.projectiles.contains(BulletId(number))) continue;
        EXPECT_EQ(scene.bullet(number).velocity, Vektor2D(number % 2 == 1 ? 4 : 2, 0)) << number;
    }
}

TEST(Patterns, AReflectedTurnGoesOnWhenItsScriptWakes) {
    EmitterScene scene("fire rice with { task turn by 90 over 20; loop { wait 7 } }");
    scene.play(5).projectiles.reflect({}, Faction{0});
    EXPECT_TRUE(near(scene.play(30).bullet(1).velocity, {0, -2}));
}

TEST(Patterns, ATurnKeepsTheSpeedThatABulletGainsByItself) {
    const Shot rocket{.speed = 1, .motion = {.acceleration = 0.1F}};
    EmitterScene scene("fire with { turn by 90 over 10; wait 99 }");
    scene.boss->shot = &rocket;
    EXPECT_TRUE(near(scene.play(21).bullet(1).velocity, {0, 3}));
}

TEST(Patterns, ScriptsEndWithTheirOwners) {
    EmitterScene scene("loop { fire with { turn by 90 over 5; fire }; wait 3 }");
    scene.play(4).projectiles.clear();
    scene.boss.reset();
    EXPECT_EQ(scene.play(10).projectiles.bullet_count(), 0U);
    EXPECT_EQ(scene.patterns.scripts().script_count(), 0U);
    EXPECT_EQ(scene.faults, "");
}

TEST(Patterns, AFrozenFactionGoesOnWhereItStopped) {
    const char* const text = "loop { fire with { turn by 90 over 9; wait 4; fire }; wait 5 }";
    EmitterScene scene(text);
    scene.play(8).projectiles.set_frozen(enemies, true);
    scene.play(300).projectiles.set_frozen(enemies, false);
    EXPECT_EQ(hash_of(scene.play(20)), hash_of(EmitterScene(text).play(28)));
}

TEST(Patterns, AnUnknownShotStopsItsScriptWithAFaultThatNamesTheLine) {
    EXPECT_EQ(EmitterScene("wait 1\nloop { ring 3 rise; wait 1 }").play(9).faults,
              "2:8: the game has no shot of that name");
}

TEST(Patterns, AFullPoolDropsShotsWithOneFaultATickAndTheScriptGoesOn) {
    const std::string no_projectiles = "2:8: the pool of projectiles is full";
    const auto make = [](const char* text, int scripts, const ProjectileOptions& room) {
        return EmitterScene(text, {.max_scripts = scripts}, room);
    };
    const std::vector<std::tuple<EmitterScene, std::size_t, std::string>> cases{
        {make("\nloop { ring 8; wait 1 }", 9, {.max_bullets = 5}), 5, no_projectiles},
        {make("\nloop { ring 8 beam; wait 1 }", 9, {.max_lasers = 5}), 5, no_projectiles},
        {make("loop { fire\n       ring 8 rice; wait 1 }", 9, {.max_kinds = 1}), 1, no_projectiles},
        {make("\nloop { ring 8 with { wait 99 }; wait 1 }", 6, {}), 5, "2:8: the pool of scripts is full"}};
    for (auto [scene, room, fault] : cases) {
        for (int tick = 0; tick < 3; ++tick) {
            scene.play(1);
            EXPECT_EQ(scene.projectiles.query({}).size(), room) << fault;
            EXPECT_EQ(std::exchange(scene.faults, ""), fault);
            scene.projectiles.clear();
        }
    }
}

TEST(Patterns, AVanishedBulletHasOneEndEvent) {
    EmitterScene scene("fire rice with { task { wait 2; vanish }; wait 2; vanish }");
    std::vector<BulletEnd> ends;
    for (int tick = 0; tick < 9; ++tick) {
        for (const BulletEnd& end : scene.play(1).projectiles.events().bullet_ends) ends.push_back(end);
    }
    ASSERT_EQ(ends.size(), 1U);
    EXPECT_TRUE(ends[0].cause == EndCause::vanished && ends[0].bullet.look == "rice");
    EXPECT_EQ(ends[0].bullet.position, Vektor2D(4, 0));
}

TEST(Patterns, TheTurnsOfLasersAndLongBulletsAreSwept) {
    const Shot rod{.speed = 0.01F, .kind = {.shape = Capsule{200, 1}, .pierces = unlimited}};
    for (const std::string shot : {"", "beam"}) {
        // The second and third are steered by the loop for runs of bullets.
        EmitterScene scene("repeat 3 { fire " + shot + " toward 0 with { turn by -120 over 3 } }");
        scene.boss->shot = &rod;
        for (const float angle : {-20.0F, -100.0F, 20.0F})
            scene.targets.push_back(
                {.key = 9 + scene.targets.size(), .position = from_angle(angle, 150), .power = 9});
        scene.play(6);
        EXPECT_TRUE(scene.targets[0].power == 6 && scene.targets[1].power == 6 && scene.targets[2].power == 9)
            << shot;
    }
}

TEST(Patterns, ALaserIsSweptTheWayRoundThatItsScriptTurned) {
    EmitterScene scene("fire beam toward 0 with { turn by 270 }");
    for (const float angle : {135.0F, 315.0F})
        scene.targets.push_back({.key = 9 + scene.targets.size(), .position = from_angle(angle, 150)});
    scene.play(3);
    EXPECT_TRUE(scene.targets[0].power == 0 && scene.targets[1].power == 1);
}

TEST(Patterns, ALaserTurnsAsExactlyAfterMillionsOfDegreesAsAtFirst) {
    EmitterScene scene("fire beam toward 0 with { turn by 36000000; loop { wait 1; turn by 0.25 } }");
    EXPECT_NEAR(angle_of(scene.play(5).bullet(1).heading), 0.75, 1e-3);
}

TEST(Patterns, TheHashCoversTheNamedShots) {
    const auto with = [](float speed) {
        return hash_of(Patterns::create({.shots = {{"rice", {.speed = speed}}}}).value());
    };
    EXPECT_NE(with(1), with(2));

    EXPECT_TRUE(lists_every_member(Patterns()));
}

TEST(Patterns, SleepingScriptsOfCancelledBulletsMakeRoom) {
    EmitterScene scene("loop { ring 90 with { wait 1e6 }; wait 5 }", {.max_scripts = 100});
    for (int bomb = 0; bomb < 4; ++bomb) {
        ASSERT_EQ(scene.play(5).projectiles.bullet_count(), 90U);
        scene.projectiles.clear();
    }
    EXPECT_EQ(scene.faults, "");
}

TEST(Patterns, SteadyStepsAndRestoresAllocateNothing) {
    EmitterScene scene(
        "loop { ring 6 rice speed 20 with { turn by 30 over 5; fan 2 spread 9 speed 30; wait 999 }; wait 1 "
        "}");
    EmitterScene saved = scene.play(200);
    EXPECT_EQ(allocations_during([&] {
                  scene.play(100);
                  scene = saved;
                  scene.play(100);
                  saved.play(100);
              }),
              0U);
    EXPECT_EQ(hash_of(scene), hash_of(saved));
    EXPECT_EQ(scene.faults, "");
}

}  // namespace
}  // namespace shmup::test

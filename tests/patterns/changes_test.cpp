#include <gmock/gmock.h>

#include "patterns/emitter_scene.hpp"
#include "script/shot_properties.hpp"
#include "support/allocations.hpp"

// Scripts that set the properties of shots, and that change and select projectiles in flight.

namespace shmup::test {
namespace {

using testing::HasSubstr;

TEST(Settings, EveryPropertyChangesAShotAndABulletInFlightAlike) {
    const auto described = [](const std::string& text, int ticks) {
        EmitterScene scene(text);
        scene.targets.push_back({.key = boss_key, .faction = enemies});
        scene.play(ticks - 1).patterns.step(scene.projectiles);
        const Bullet bullet = scene.bullet(1);
        EXPECT_EQ(scene.faults, "") << text;
        return Shot{0,          0,           bullet.kind,  bullet.motion,      {},
                    bullet.tag, bullet.tint, bullet.scale, bullet.spawn_delay, bullet.orbit};
    };
    // A motion's delay and duration are kept only if it has something to do.
    std::vector<Shot> seen{described("fire orb", 1)};
    for (const detail::ShotProperty& property : detail::shot_properties) {
        const std::string setting =
            std::string("set ")
                .append(property.name)
                .append(property.type == detail::PropertyType::text ? " = \"wraps\"" : " = 7");
        const Shot shot = described("wait 1; fire orb " + setting, 2);
        EXPECT_EQ(std::count(seen.begin(), seen.end(), shot), 0) << setting;
        seen.push_back(shot);
        if (property.name == "spawn_delay") continue;
        EXPECT_TRUE(described("fire orb with { " + setting + " }", 2) == shot) << setting;
    }
}

TEST(Settings, ThatMeanNothingAreFaults) {
    for (const char* text : {"fire set edges = \"bounce\"", "fire set tint = -1", "fire set tint = 2e7",
                             "fire set tint = \"#12345G\"", "fire with { set spawn_delay = 3 }",
                             "each where edge_top = \"up\" with { }"}) {
        EXPECT_THAT(EmitterScene(text).play(2).faults, HasSubstr("that setting")) << text;
    }
}

TEST(Settings, OneShotMakesARainbowThatItsShardsKeep) {
    EmitterScene scene(
        "ring 3000 rice set tint = hue(index * 0.12), scale = 2; fire set tint = \"#4080ff\" with { fire }",
        {}, {.max_kinds = 2});
    EXPECT_EQ(scene.play(2).faults, "");
    EXPECT_TRUE(scene.bullet(1).tint == 0xFF0000 && scene.bullet(1001).tint == 0x00FF00 &&
                scene.bullet(1001).scale == 2);
    EXPECT_EQ(scene.bullet(3002).tint, 0x4080FFU);
}

TEST(Settings, AnyPropertyOfPhysicsGivesAShotPhysics) {
    EmitterScene scene("fire; fire set restitution = 7; fire set friction = 2, lands_on_one_way = 0");
    EXPECT_EQ(scene.play(1).faults, "");
    EXPECT_FALSE(scene.bullet(1).kind.physics);
    EXPECT_EQ(scene.bullet(2).kind.physics, BulletPhysics{.restitution = 1});
    EXPECT_EQ(scene.bullet(3).kind.physics, (BulletPhysics{.friction = 2, .lands_on_one_way = false}));
}

TEST(Settings, ARingOrbitsItsCentreUntilItsScriptSetsASpeed) {
    EmitterScene scene(
        "ring 4 at 50, 0 toward 0 radius 20 set orbit = 9 with { wait 10; turn to 90; speed 3 }");
    EXPECT_LT(length(scene.play(11).bullet(1).position - Vektor2D(50, 20)), 1e-3F);
    EXPECT_LT(length(scene.play(2).bullet(1).position - Vektor2D(50, 26)), 1e-3F);
}

TEST(Patterns, ABulletCanWaitForTheEdge) {
    for (const std::string edges : {"", "set edges = \"wraps\"", "set edge_right = \"bounces\""}) {
        EmitterScene scene("fire rice toward 0 at 490.5, 0 " + edges +
                           " with { wait until edge_hits > 0; ring 3 orb; vanish }");
        EXPECT_EQ(scene.play(6).projectiles.bullet_count(), 1U) << edges;
        EXPECT_EQ(scene.play(1).projectiles.bullet_count(), 3U) << edges;
    }
}

TEST(Settings, OfAnySizeGiveAShotThatFlies) {
    for (const detail::ShotProperty& property : detail::shot_properties) {
        if (property.type == detail::PropertyType::text || property.name == "tint") continue;
        EmitterScene scene(std::string("for v in [-1e300, 0, 1e300] { fire rice set ")
                               .append(property.name)
                               .append(" = v }"));
        EXPECT_EQ(scene.play(4).faults, "") << property.name;
    }
}

TEST(Become, TakesTheShotAndKeepsTheFlightAndTheScript) {
    EmitterScene scene(
        "fire rice toward 0 with { wait 2; fire; become orb set damage = 9; fire; wait 1; set tag = 6 }");
    EXPECT_EQ(scene.play(3).bullet(1).kind.look, Name("rice"));
    const Bullet bullet = scene.play(1).bullet(1);
    EXPECT_TRUE(bullet.kind.look == "orb" && bullet.kind.damage == 9 && bullet.tag == 4 && bullet.power == 5);
    EXPECT_EQ(bullet.position, Vektor2D(4, 2));
    EXPECT_TRUE(scene.bullet(2).kind.look == "rice" && scene.bullet(3).kind.look == "orb");
    EXPECT_EQ(scene.play(1).bullet(1).tag, 6U);

    EXPECT_EQ(EmitterScene("fire with { become ghost }").play(3).faults,
              "1:13: the game has no shot of that name");
    EXPECT_THAT(EmitterScene("fire with { become beam }").play(3).faults, HasSubstr("cannot have that shot"));
}

TEST(Teleport, OfABulletHitsNothingOnTheWay) {
    EmitterScene scene("fire rice toward 0 with { wait 1; teleport 200, y }");
    scene.targets.push_back({.key = 1, .position = {100, 0}});
    EXPECT_EQ(scene.play(4).bullet(1).position, Vektor2D(204, 0));
    EXPECT_EQ(scene.targets[0].power, 1);
}

TEST(Patterns, ABulletSeesWhereItsOwnerAndItsTargetAre) {
    EmitterScene scene("fire speed 0 with { loop { teleport owner_x + target_x, owner_y + 1; wait 1 } }");
    scene.play(2).boss->position = {5, 6};
    EXPECT_EQ(scene.play(1).bullet(1).position, Vektor2D(105, 7));
    scene.boss.reset();
    EXPECT_EQ(scene.play(1).bullet(1).position, Vektor2D(205, 8));
}

TEST(Patterns, AValueThatTheGameSetsNamesAShot) {
    EmitterScene scene("value gun, rice; fire gun; fire rice");
    scene.patterns.scripts().set_value("gun", text_value("orb"));
    scene.patterns.scripts().set_value("rice", text_value("orb"));
    EXPECT_EQ(scene.play(1).bullet(1).kind.look, Name("orb"));
    EXPECT_EQ(scene.bullet(2).kind.look, Name("rice"));
}

TEST(Each, TakesThoseThatPassEveryTest) {
    const auto stopped_by = [](const std::string& each) {
        EmitterScene scene(
            "fire rice; fire rice set tag = 2, tint = rgb(0, 0, 1), edges = \"wraps\"; fire orb; fire beam "
            "speed 1; wait 1\n" +
            each + " with { speed 0 }; fire rice");
        scene.play(1);
        const Shot rice{.speed = 2, .kind = {.damage = 3, .look = "rice"}};
        scene.projectiles.spawn(rice, {.faction = enemies, .owner = 99});
        scene.projectiles.spawn(rice, {.faction = Faction{0}, .position = {0, 99}, .owner = boss_key});
        scene.play(2);
        std::string numbers;
        for (std::uint64_t number = 1; number <= 7; ++number)
            numbers += scene.bullet(number).velocity == Vektor2D(0, 0) ? std::to_string(number) : "";
        return numbers + scene.faults;
    };
    EXPECT_EQ(stopped_by("each"), "12345");
    EXPECT_EQ(stopped_by("each rice"), "125");
    EXPECT_EQ(stopped_by("each my rice"), "12");
    EXPECT_EQ(stopped_by("each my"), "1234");
    EXPECT_EQ(stopped_by("each rice where tint = \"#0000FF\""), "2");
    EXPECT_EQ(stopped_by("each beam"), "4");
    EXPECT_EQ(stopped_by("each where tag = 2"), "2");
    EXPECT_EQ(stopped_by("each where look = \"rice\", tag = 0"), "15");

    EmitterScene misspelt("each ghost with { }; fire");
    EXPECT_EQ(misspelt.play(1).faults, "1:1: the game has no shot of that name");
    EXPECT_EQ(misspelt.projectiles.bullet_count(), 0U);
}

TEST(Each, FreezesAndReleasesInPlaceOfTheOldScript) {
    EmitterScene scene(
        R"(fire rice toward 90 with { wait 5; speed 9 }; fire orb with { wait 5; speed 9 }; wait 2
        each rice with { speed 0 }; wait 10
        let pace = x + 3; each rice with { speed pace }; wait 1
        each rice with { turn to aim })");
    EXPECT_EQ(scene.play(12).bullet(1).position, Vektor2D(0, 4));
    EXPECT_FLOAT_EQ(length(scene.bullet(2).velocity), 9);
    EXPECT_EQ(scene.play(2).bullet(1).velocity, Vektor2D(0, 3));
    EXPECT_GT(scene.play(1).bullet(1).velocity.x, 2.9F);
}

TEST(Each, IsLimitedInATickAndLeavesRoomForActors) {
    EmitterScene scene("ring 99 rice with { each orb with { } }");
    scene.play(1).patterns.scripts().start(compile_pattern("each orb with { }").value(), {{boss_key}});
    EXPECT_EQ(scene.play(1).patterns.scripts().events().selections.size(), 33U);
    EXPECT_THAT(scene.faults, HasSubstr("too many commands"));
    EXPECT_THAT(EmitterScene("ring 9; each with { }", {.max_scripts = 4}).play(1).faults,
                HasSubstr("pool of scripts"));
}

TEST(Patterns, ListsFunctionsAndChangesAllocateNothingInASteadyStep) {
    EmitterScene original(R"(function twice(a) { return [a, 2 * a] }
        loop {
            let pair = twice(age)
            ring 4 rice speed 50 set tag = index with { teleport x, pair[1] % 9; become orb set turn = 0 }
            each my where tag = 4 with { speed 60 }
            wait 1
        })");
    EmitterScene copy = original.play(100);
    EXPECT_EQ(allocations_during([&] { copy.play(200); }), 0U);
    EXPECT_EQ(hash_of(original.play(200)), hash_of(copy));
    EXPECT_EQ(copy.faults, "");
}

}  // namespace
}  // namespace shmup::test

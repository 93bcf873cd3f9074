#include <shmup/formats/pattern_file.hpp>

#include "tables.hpp"

namespace shmup::test {
namespace {

ActorType type_of(const std::string& keys) {
    return catalogue_of(table_of("[actors.a]\n" + keys)).actors["a"];
}

/// Fails the test if the two differ, and names the first field that does.
void expect_same(const ActorSpec& read, const ActorSpec& meant) {
    EXPECT_EQ(first_difference(read, meant).value_or(Difference()).path, "");
}

TEST(ActorKeys, NoneGivesTheDefaults) {
    expect_same(type_of("").actor, {.type = "a", .look = "a"});
    EXPECT_TRUE(catalogue_of(table_of("")).actors.empty());
}

TEST(ActorKeys, EachReachesItsField) {
    const ActorType type = type_of(R"(
        shape = { rotated_box = [1, 2] }
        hurt_shape = "point"
        graze_shape = { capsule = [3, 4] }
        faction = "invaders"
        velocity = [5, -6]
        angle = 7
        spin = 8.5
        movement = "sliding"
        edge = "confined"
        scrolls = true
        power = 9
        contact_damage = 10
        score = -11
        invulnerable_ticks = 12
        recovery_ticks = 13
        hittable = false
        lifetime = 14
        weapon = { cooldown = 15, muzzle = [16, 17], count = 18, spread = 19, shot = { speed = 20 } }
        aimed = true
        moves = "B21"
        step = [22, 23]
        turn = [24, 25]
        mind = { behaviour = "last_seen", speed = 26, range = 27, cone = 28, lead_speed = 29, lag = 3, relentless = true }
        prey = ["heroes", "31"]
        look = "other"
        animation = { frames = 32, ticks_per_frame = 33, first = 34 }
        tag = 9007199254740993)");
    expect_same(type.actor,
                {.type = "a",
                 .shape = RotatedBox{{1, 2}},
                 .hurt_shape = Point{},
                 .graze_shape = Capsule{3, 4},
                 .faction = Faction{1},
                 .velocity = {5, -6},
                 .angle = 7,
                 .spin = 8.5F,
                 .movement = Movement::sliding,
                 .edge = Edge::confined,
                 .scrolls = true,
                 .power = 9,
                 .contact_damage = 10,
                 .score = -11,
                 .invulnerable_ticks = 12,
                 .recovery_ticks = 13,
                 .hittable = false,
                 .lifetime = 14,
                 .weapon = {15, {16, 17}, {.speed = 20}, 18, 19},
                 .aimed = true,
                 .script = compile_moves("B21").value(),
                 .stride = {{22, 23}, 24, 25},
                 .mind = MindSpec{Behaviour::last_seen, 26, {.range = 27, .cone = 28}, 29, 3, true},
                 .prey = FactionSet().with(Faction{0}).with(Faction{31}),
                 .look = "other",
                 .animation = {32, 33, 34},
                 .tag = 9007199254740993});
}

TEST(ActorKeys, ASideViewRammerMayHaveAWordForATag) {
    expect_same(
        type_of("side_view = true\nvanishes = false\nmind.standoff = 0\nmind.search_ticks = 4\ntag = 'ram'")
            .actor,
        {.type = "a",
         .side_view = true,
         .vanishes = false,
         .mind = MindSpec{.standoff = 0, .search_ticks = 4},
         .look = "a",
         .tag = Name("ram").bits()});
}

TEST(ActorKeys, ATuningStartsFromTheOneThatItIsLike) {
    PlatformTuning slow = classic_tuning;
    slow.walk_speed = 2;
    EXPECT_EQ(type_of("tuning = { like = 'classic', walk_speed = 2 }").actor.tuning, slow);
    const ActorType type = type_of(
        "tuning = { walk_speed = 1, air_share = 2, acceleration = 3, deceleration = 4, air_acceleration = 5, "
        "jump_speed = 6, jump_ticks = 7, jump_cut = 8, gravity = 9, fall_speed = 10, coyote_ticks = 11, "
        "jump_buffer_ticks = 12, corner_correction = 13, foot_inset = 14, hard_drop = 15, steepest_slope = "
        "16 }");
    EXPECT_EQ(type.actor.tuning, (PlatformTuning{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}));
}

TEST(ShotKeys, EachReachesItsField) {
    Catalogue catalogue = catalogue_of(table_of(R"(
        [shots.whip]
        speed = 1
        angle = 2
        shape = { box = [3, 4] }
        damage = 5
        bounces = 6
        pierces = 7
        lifetime = 8
        power = 9
        ignores_terrain = true
        tag = 10
        [shots.whip.motion]
        acceleration = 11
        min_speed = 12
        max_speed = 13
        turn = 14
        gravity = [15, 16]
        homing = 17
        homing_range = 18
        delay = 19
        duration = 20
        [shots.whip.laser]
        type = "curved"
        length = 21
        width = 22
        warning_ticks = 23
        trail_ticks = 24
        hit_interval = 25
        attached = true
        stops_at_target = true

        [shots.quick]
        like = "whip"
        speed = 26
        [shots.beam]
        laser = {})"));
    Shot whip{1,
              2,
              {Box{{3, 4}}, 5, "whip", 6, 7, 8, 9, true},
              {11, 12, 13, 14, {15, 16}, 17, 18, 19, 20},
              {LaserType::curved, 21, 22, 23, 24, 25, true, true},
              10};
    EXPECT_EQ(catalogue.shots["whip"], whip);
    whip.speed = 26;
    EXPECT_EQ(catalogue.shots["quick"], whip);
    EXPECT_EQ(catalogue.shots["beam"].laser.type, LaserType::straight);
}

TEST(ShotKeys, ForTintsDelaysEdgesAndOrbits) {
    Catalogue catalogue = catalogue_of(table_of(R"(
        [shots.moon]
        tint = "#10A0ff"
        scale = 2
        spawn_delay = 3
        motion.homing_slows = true
        edges = { all = "wraps", top = "bounces", bottom = "lives_on", times = 4 }
        orbit = { turn = 5, radial_speed = 6, radius = 7, duration = 8, attached = true, centre = [9, 10] }

        [shots.ball]
        like = "moon"
        edges = "bounces"
        orbit.turn = -1)"));
    Shot moon{
        .kind = {.look = "moon",
                 .edges = BulletEdges{AtEdge::wraps, AtEdge::wraps, AtEdge::lives_on, AtEdge::bounces, 4}},
        .motion = {.homing_slows = true},
        .tint = 0x10A0FF,
        .scale = 2,
        .spawn_delay = 3,
        .orbit = BulletOrbit{5, 6, 7, 8, true, 0, Vektor2D(9, 10)}};
    EXPECT_EQ(catalogue.shots["moon"], moon);
    moon.kind.edges = BulletEdges::all(AtEdge::bounces, 4);
    moon.orbit->turn = -1;
    EXPECT_EQ(catalogue.shots["ball"], moon);
}

TEST(ActorKeys, LikeCopiesATypeWithItsWeaponsAndParts) {
    Catalogue catalogue = catalogue_of(table_of(R"(
        [actors.gun]
        power = 7
        [actors.ship]
        weapon = [{ cooldown = 1, count = 5 }, { cooldown = 2 }]
        parts = [{ like = "gun", offset = [1, 2], angle = 3, orbit = 4, turns_with_parent = false, bearer = "both" }]
        [actors.ace]
        like = "ship"
        weapon.cooldown = 9
        [actors.hulk]
        like = "ship"
        parts = [])"));
    const ActorType& ace = catalogue.actors["ace"];
    expect_same(ace.actor, {.type = "ace", .weapon = {.cooldown = 9, .count = 5}, .look = "ship"});
    EXPECT_THAT(ace.more_weapons, testing::ElementsAre(Weapon{.cooldown = 2}));
    ASSERT_EQ(ace.parts.size(), 1U);
    expect_same(ace.parts[0].actor, {.type = "gun",
                                     .angle = 3,
                                     .power = 7,
                                     .mount = {{}, {1, 2}, 3, 4, false, Bearer::both},
                                     .look = "gun"});
    EXPECT_TRUE(catalogue.actors["hulk"].parts.empty());
}

TEST(ActorKeys, APatternIsFoundBesideTheTableAndKnowsItsNames) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder.path() / "ennemis é");
    const FilePath file =
        folder.write("ennemis é/all.pattern", "pattern main { fire rice }\npattern call { spawn b }");
    Catalogue catalogue = catalogue_of(load_actor_table(folder.write("a.toml", R"(
        shots.rice = {}
        actors.a.pattern = 'ennemis é/all.pattern'
        actors.b.pattern = 'ennemis é\all.pattern:call')")));
    const Script whole = load_pattern(file, vocabulary_of(catalogue)).value();
    EXPECT_EQ(catalogue.actors["a"].actor.script, whole);
    EXPECT_EQ(catalogue.actors["b"].actor.script, whole.find("call"));
}

TEST(ActorKeys, ArgumentsGoWithTheirScript) {
    Catalogue catalogue = catalogue_of(table_of(R"(
        actors.a.arguments = [3, 0.1, -2.5e-7]
        actors.b.like = 'a'
        actors.c = { like = 'a', moves = 'E010' })"));
    EXPECT_EQ(catalogue.actors["a"].actor.arguments, (ActorArguments{3, 0.1, -2.5e-7}));
    EXPECT_EQ(catalogue.actors["b"].actor.arguments, catalogue.actors["a"].actor.arguments);
    EXPECT_EQ(catalogue.actors["c"].actor.arguments, ActorArguments());
}

}  // namespace
}  // namespace shmup::test

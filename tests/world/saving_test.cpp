#include <gmock/gmock.h>

#include <shmup/timeline/saved_game.hpp>
#include <shmup/world/actor_data.hpp>

#include "fixtures.hpp"

namespace shmup::test {
namespace {

using testing::HasSubstr;

Terrain brittle_room(float width = 400) {
    return Terrain(TerrainSpec{.boxes = {{.bounds = {{-width, -60}, {width, -50}}},
                                         {.bounds = {{90, -50}, {100, 50}}, .power = 3}}});
}

// Each call compiles its own scripts and builds its own terrain, as another process would.
struct Skirmish {
    World world{{.terrain = brittle_room(), .catalogue = {.shots = {{"rice", {.speed = 3}}}}}};
    ActorId hero = world.spawn({.shape = Box{{8, 12}},
                                .movement = Movement::platforming,
                                .power = 1e6F,
                                .weapon = {.cooldown = 9, .shot = {.speed = 7}},
                                .senses = invaders,
                                .clip = "run",
                                .clips = {{"run", {{0, 3}, {1, 4}}}}});
    ActorId boss = world.spawn(
        {.faction = invaders,
         .position = {-90, 90},
         .power = 1e6F,
         .script = pattern("pattern main(n) { loop { ring n rice with { turn by 50 over 30 }; wait 7.5 } }"),
         .arguments = {5}});
    ActorData<std::string> names;
    CameraFollower view{.dead_zone = {5, 5}};

    Skirmish() {
        world.spawn({.faction = invaders,
                     .power = 1e6F,
                     .script = compile_moves("L9R4").value(),
                     .mount = {.parent = boss, .offset = {30, 0}}});
        world.add_weapon(hero, {.cooldown = 20, .shot = {.speed = 2, .angle = 100}});
        world.spawn_platform({{{-50, 20}, {0, 25}}}, compile_moves("E20A20").value());
    }

    std::size_t step() {
        if (world.tick() % 25 == 0) {
            const Vektor2D place = world.random().point_in({{-200, -20}, {60, 60}});
            names[world.spawn({.faction = invaders,
                               .position = place,
                               .movement = Movement::sliding,
                               .power = 2,
                               .contact_damage = 1,
                               .lifetime = 150,
                               .mind = MindSpec{.behaviour = Behaviour::hunter, .standoff = 0},
                               .pushed_by = invaders,
                               .blocked_by = {},
                               .contact_interval = 10})] = "ghoul";
        }
        const WorldEvents& events = world.step();
        names.forget_gone(world);
        world.follow(heroes, view);
        world.fire(hero);
        if (world.tick() % 7 == 0) world.damage(boss, 1);
        if (world.tick() % 60 == 0 && !names.empty()) world.remove(names.begin()->first);
        return hash_of(std::array{events.hits.size(), events.touches.size(), events.wounds.size(),
                                  events.sensors.size(), events.clip_ends.size(),
                                  events.broken_walls.size()});
    }

    void fields(StateFields& field) {
        field("world", world)("hero", hero)("boss", boss)("names", names)("view", view);
    }
};

template <class State, class... Assets>
std::string outcome_of_loading(const State& from, State& to, const Assets&... assets) {
    const Result<void> result =
        parse_saved_game(to_bytes(SavedGame(from))).value().restore(to, {}, assets...);
    return result ? "loaded" : result.error().cause;
}

TEST(SavedWorlds, LoadedOverAnotherGameHaveTheSameHashAndFuture) {
    Skirmish played, other;
    for (int tick = 0; tick < 333; ++tick) other.step();
    for (const int ticks : {0, 1, 3, 56, 41, 139}) {
        for (int tick = 0; tick < ticks; ++tick) played.step();
        ASSERT_EQ(outcome_of_loading(played, other), "loaded");
        ASSERT_EQ(first_difference(played, other).value_or(Difference()).path, "");
        Skirmish ahead = played;
        for (int tick = 0; tick < (ticks == 3 ? 600 : 40); ++tick) {
            ASSERT_EQ(ahead.step(), other.step()) << tick;
            ASSERT_EQ(hash_of(ahead), hash_of(other)) << tick;
        }
        EXPECT_TRUE(other.world.find(other.hero));
    }
    EXPECT_FALSE(played.world.terrain().find(played.world.terrain().box_id(1))) << "the wall broke";
}

TEST(SavedWorlds, FindAnotherRoomAndCatalogueAmongTheAssets) {
    const Catalogue later{.actors = {{"bat", {{.script = pattern("wait 50")}}}}};
    World played({.terrain = brittle_room()}), fresh = played;
    played.change_level({brittle_room(900)});
    played.set_catalogue(later);
    played.spawn("bat", {0, 0});
    played.step();
    const std::uint64_t before = hash_of(fresh);
    EXPECT_THAT(outcome_of_loading(played, fresh), HasSubstr("its actor table has changed"));
    EXPECT_THAT(outcome_of_loading(played, fresh, later), HasSubstr("in terrain: its level has changed"));
    EXPECT_EQ(hash_of(fresh), before);
    EXPECT_EQ(outcome_of_loading(played, fresh, later, std::vector{brittle_room(), brittle_room(900)}),
              "loaded");
    EXPECT_EQ(hash_of(fresh), hash_of(played));
    EXPECT_TRUE(fresh.spawn("bat", {0, 0}));
    EXPECT_EQ(outcome_of_loading(World(), fresh), "loaded");
    EXPECT_EQ(hash_of(fresh), hash_of(World()));
}

TEST(SavedWorlds, KeepThePlacesOfRemovedActorsUntilTheNextStep) {
    World played({.max_actors = 2, .max_more_weapons = 1}), loaded = played, loaded_again = played;
    const ActorId gone = played.spawn(ActorSpec()), other = played.spawn(ActorSpec());
    played.add_weapon(gone, {});
    played.remove(gone);
    ASSERT_EQ(outcome_of_loading(played, loaded), "loaded");
    ASSERT_EQ(outcome_of_loading(loaded, loaded_again), "loaded");
    for (World* world : {&played, &loaded, &loaded_again}) {
        EXPECT_FALSE(world->spawn(ActorSpec()));
        EXPECT_FALSE(world->spawn(ActorType(), {0, 0}));
        EXPECT_FALSE(world->add_weapon(other, {}));
        world->step();
        EXPECT_TRUE(world->spawn(ActorSpec()));
        EXPECT_TRUE(world->add_weapon(other, {}));
    }
}

TEST(SavedWorlds, StopTheScriptOfAPartThatWasRemovedWithItsNewParent) {
    const Script sleeper = pattern("pattern main { wait 100 }");
    World played, loaded;
    const ActorId parent = played.spawn(ActorSpec()), part = played.spawn({.script = sleeper});
    played.spawn({.script = sleeper});
    played.start(sleeper);
    played.step();
    loaded = played;
    played.find(part)->mount.parent = parent;
    played.remove(parent);
    ASSERT_EQ(outcome_of_loading(played, loaded), "loaded");
    played.step();
    loaded.step();
    EXPECT_EQ(loaded.scripts().script_count(), 2U);
    EXPECT_EQ(hash_of(loaded), hash_of(played));
}

TEST(SavedWorlds, ThatNeedMoreRoomAreRefused) {
    World full, small({.max_actors = 2});
    for (int count = 0; count < 3; ++count) full.spawn({});
    EXPECT_THAT(outcome_of_loading(full, small),
                HasSubstr("in actors: the save has 3, and there is room for 2"));
}

TEST(SavedWorlds, GiveACheckpointTheCapacitiesOfTheGamesWorld) {
    std::pair<World, std::optional<World>> played{World({.max_actors = 1100}), {}}, fresh = played;
    for (int count = 0; count < 1050; ++count) played.first.spawn({});
    played.second = played.first;
    ASSERT_EQ(outcome_of_loading(played, fresh), "loaded");
    EXPECT_EQ(hash_of(fresh), hash_of(played));
    EXPECT_TRUE(fresh.second->spawn({}));
}

TEST(SavedWorlds, AnswerQueriesAsTheOriginalDoes) {
    World played, loaded;
    const ActorId id = played.spawn({.shape = Circle{5}});
    played.find(id)->shape = Circle{100};
    EXPECT_FALSE(loaded.find_nearest({0, 0}, 10));
    ASSERT_EQ(outcome_of_loading(played, loaded), "loaded");
    EXPECT_TRUE(loaded.find_nearest({0, 0}, 10));
    EXPECT_FALSE(played.cast({Point{}, {50, 50}}, {1, 0}));
    EXPECT_FALSE(loaded.cast({Point{}, {50, 50}}, {1, 0}));
}

TEST(SavedWorlds, OfTenThousandBulletsAndFiveHundredActorsTakeUnderAMegabyte) {
    World world;
    Random random(1);
    const SpriteClips clips{{"fly", {{0, 3}, {1, 4}, {2, 3}}}};
    for (int count = 0; count < 500; ++count) {
        const Vektor2D place = random.point_in({{-300, -200}, {300, 200}});
        const ActorId id =
            world.spawn({.type = "bat",
                         .faction = invaders,
                         .position = place,
                         .velocity = 0.001F * place,
                         .weapon = {.cooldown = 9, .shot = {.speed = 0.3F}, .count = 20, .spread = 18},
                         .script = compile_moves("E20A20").value(),
                         .clip = "fly",
                         .clips = clips});
        world.fire(id);
    }
    step_for(world, 5);
    ASSERT_EQ(world.projectiles().bullet_count(), 10'000U);
    EXPECT_LT(to_bytes(SavedGame(world)).size(), 1'000'000U);
}

TEST(SavedModules, StandAlone) {
    Terrain terrain = brittle_room(), other = brittle_room();
    terrain.damage(terrain.box_id(1), 1);
    terrain.remove(terrain.box_id(0));
    terrain.remove(terrain.spawn({{{0, 0}, {5, 5}}}));
    const PieceId lift = terrain.spawn({{{0, 0}, {9, 9}}, Solidity::one_way});
    other.spawn({{{1, 1}, {2, 2}}});
    ASSERT_EQ(outcome_of_loading(terrain, other), "loaded");
    EXPECT_EQ(hash_of(terrain), hash_of(other));
    EXPECT_EQ(terrain.fingerprint(), other.fingerprint());
    EXPECT_TRUE(other.find(lift));

    Trail trail, other_trail;
    for (int tick = 0; tick < 45; ++tick) trail.record(Vektor2D(static_cast<float>(tick)));
    ASSERT_EQ(outcome_of_loading(trail, other_trail), "loaded");
    EXPECT_EQ(hash_of(trail), hash_of(other_trail));
}

}  // namespace
}  // namespace shmup::test

#include <set>

#include <shmup/script.hpp>
#include <shmup/world.hpp>

#include "online/agreement.hpp"
#include "support/dungeon.hpp"

namespace shmup::test {
namespace {

constexpr Faction heroes{0}, invaders{1};

const Script& raider_script() {
    static const Script script =
        compile_pattern("var spin = 0; loop { fire toward spin speed 2; spin += 13; wait 5 }").value();
    return script;
}

// Two ships under scripted raiders. The script is named only by the rules, so a load must be offered it.
struct Raid {
    World world{{.playfield = {.half_size = {240, 320}}, .seed = 1}};
    std::array<ActorId, 2> ships{spawn_ship(-50), spawn_ship(50)};
    int score = 0;
    std::int64_t faulty_tick = -1;

    ActorId spawn_ship(float x) {
        return world.spawn({.shape = Circle{8},
                            .faction = heroes,
                            .position = {x, -200},
                            .edge = Edge::confined,
                            .power = 100000,
                            .weapon = {.cooldown = 6, .shot = {.speed = 12, .angle = 90}}});
    }

    void step(std::span<const Input> inputs) {
        for (const int player : {0, 1}) {
            world.set_velocity(ships[player], 4.0F * inputs[player].stick());
            if (inputs[player].held(Action::fire)) world.fire(ships[player]);
        }
        if (world.tick() % 40 == 0) {
            const Vektor2D start{world.random().real(-200, 200), 300};
            world.spawn({.shape = Circle{30},
                         .faction = invaders,
                         .position = start,
                         .score = 50,
                         .script = raider_script()});
        }
        if (world.tick() == faulty_tick) world.random().bits();
        for (const Death& death : world.step().deaths) score += death.score;
    }
    void fields(StateFields& field) { field("world", world)("ships", ships)("score", score); }
};

void start_raid(SimulatedMatch<Raid>& match) {
    match.hooks.load = [](Raid& game, const SavedGame& saved) {
        return saved.restore(game, saved.header(), raider_script());
    };
    match.add(0);
    match.add(1);
}

TEST(OnlineWorld, APlayerRejoinsAndASpectatorJoinsAmongRunningScripts) {
    SimulatedMatch<Raid> match(2, {.lag = 0.05, .jitter = 0.01, .loss = 0.1});
    start_raid(match);
    match.run(4);
    EXPECT_GT(match[0].game.world.projectiles().bullet_count(), 10U);
    match.crash(1);
    match.add(1);
    match.add(2, 0);
    match.run(6);
    EXPECT_EQ(match[1].status().phase, Phase::playing);
    expect_agreement(match);
    EXPECT_GT(match[2].game.score, 0);
}

TEST(OnlineWorld, AGuestThatLacksAScriptIsToldOfTheLoadHook) {
    SimulatedMatch<Raid> match;
    match.add(0).game.step(std::array<Input, 2>{});
    match.add(1);
    match.run(1);
    EXPECT_THAT(error_of(match[1]), testing::HasSubstr("`load` hook"));
}

TEST(OnlineWorld, ADesyncNamesTheWorldsField) {
    SimulatedMatch<Raid> match;
    start_raid(match);
    match[1].game.faulty_tick = 110;
    match.run(4);
    EXPECT_THAT(error_of(match[1]), testing::StartsWith("desync at tick 120: world.random"));
    EXPECT_THAT(match[0].status().desync.value().difference.value().path,
                testing::StartsWith("world.random"));
}

TEST(OnlineWorld, PlayersRejoinAmongOrbitingBulletsInEitherRoomWithTheActorPoolFull) {
    SimulatedMatch<Dungeon> match(2, {.lag = 0.05, .jitter = 0.01, .loss = 0.1});
    std::set<std::size_t> rooms_joined;
    match.hooks.load = [&](Dungeon& game, const SavedGame& saved) {
        Result<void> loaded = game.restore(saved);
        if (game.orbiting() > 0 && !World(game.world).spawn(ActorSpec())) rooms_joined.insert(game.room);
        return loaded;
    };
    const auto join = [&](OnlineTransport::Peer peer) {
        Machine<Dungeon>& machine = match.add(peer);
        machine.play = [&machine, last = Input()]() mutable {
            return last = Dungeon::play(machine.random, last);
        };
    };
    join(0);
    join(1);
    for (int round = 0; round < 60 && rooms_joined.size() < 2; ++round) {
        match.run(1.7);
        ASSERT_EQ(error_of(match[1]), "");
        match.crash(1);
        join(1);
    }
    match.run(2);
    EXPECT_EQ(rooms_joined.size(), 2U);
    expect_agreement(match);
}

}  // namespace
}  // namespace shmup::test

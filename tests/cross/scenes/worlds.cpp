#include <shmup/math/angles.hpp>
#include <shmup/script/pattern_language.hpp>
#include <shmup/timeline/playback.hpp>
#include <shmup/timeline/rewind.hpp>
#include <shmup/timeline/rollback.hpp>
#include <shmup/world/world.hpp>

#include "scenes.hpp"

namespace shmup::cross {
namespace {

constexpr Faction heroes{0};
constexpr Faction invaders{1};

constexpr std::string_view boss_pattern = R"(
pattern curl(way) {
    speed 0.7 over 20 ease out
    turn by 83.1 * way over 25
    drift 0.01 * cos(age), -0.3
    turn to aim over 7
    speed 3.3 + rank over 30 ease in_out
}
pattern main {
    var spin = 0.1
    task loop { spin += 7.3 + 2 * sin(age * 1.7) + sqrt(age) % 0.37; wait 1 }
    task loop {
        move through (random(-90, 90), 40), (0, 10), (random(-90, 90), 25) over 90 ease in_out
        rotate by 47.7 over 15
    }
    task loop { fan 5 spread 33.3 + tan(age % 60) speed 2.7; wait 17.5 }
    loop {
        ring 9 toward spin + atan2(y, x) speed lerp(1.1, 3.9, random()) radius 11 with curl(sign(sin(spin)))
        wait 9
    }
})";

/// Two players in the room, against a scripted boss with a turning part, hunters and a move string.
struct BossFight {
    World world{{.playfield = {.centre = {320, 192}, .half_size = {320, 192}}, .seed = 7, .terrain = room()}};
    std::array<ActorId, 2> players{};

    BossFight() {
        ActorSpec player{
            .shape = RotatedBox{{9, 6}},
            .graze_shape = Circle{24},
            .faction = heroes,
            .position = {300, 130},
            .spin = 1.3F,
            .movement = Movement::sliding,
            .power = 1e4F,
            .weapon = {.cooldown = 5, .muzzle = {12, 0}, .shot = {.speed = 6.1F, .kind = {.bounces = 2}}}};
        players[0] = world.spawn(player);
        player.position = {420, 150};
        player.movement = Movement::platforming;
        players[1] = world.spawn(player);

        const ActorId boss = world.spawn({.shape = Capsule{14, 9},
                                          .faction = invaders,
                                          .position = {320, 215},
                                          .power = 1e4F,
                                          .weapon = {.shot = {.kind = {.bounces = 1, .lifetime = 160}}},
                                          .script = compile_pattern(boss_pattern).value()});
        world.spawn({.shape = RotatedBox{{12, 3}},
                     .faction = invaders,
                     .power = 3,
                     .contact_damage = 1,
                     .mount = {.parent = boss, .offset = {30, 0}, .orbit = 2.9F}});
        const Script moves = compile_moves("B011R005F011L003S001").value();
        for (int index = 0; index < 6; ++index) {
            ActorSpec enemy{.shape = Circle{9},
                            .faction = invaders,
                            .position = {60.0F + 100.0F * static_cast<float>(index), 335},
                            .movement = Movement::sliding,
                            .power = 2,
                            .weapon = {.cooldown = 23, .shot = {.speed = 4.4F}}};
            if (index == 0) enemy.script = moves;
            if (index > 0) enemy.mind = {Behaviour::hunter, 1.7F, {.range = 120.0F}, 4.4F, 10, true};
            world.spawn(enemy);
        }
        world.spawn_platform({.bounds = {{500, 120}, {560, 130}}}, moves, {.step = {0.7F, 1.1F}});
    }

    void step(std::span<const Input> inputs) {
        world.set_velocity(players[0], 3.1F * inputs[0].stick());
        world.find(players[1])->intent = {inputs[1].stick().x, inputs[1].pressed(Action::jump), true};
        for (std::size_t index = 0; index < players.size(); ++index) {
            if (inputs[index].held(Action::fire)) world.fire(players[index]);
        }
        world.step();
    }
    void fields(StateFields& field) { field("world", world); }
};

std::array<Input, 2> inputs_of(int tick) {
    Random random(tick / 14);
    std::array<Input, 2> inputs{};
    for (Input& input : inputs) {
        input.set_stick(from_angle(random.real(0, 360)));
        input.hold(Action::fire, random.chance(0.8)).press(Action::jump, tick % 37 == 0);
    }
    return inputs;
}

}  // namespace

World boss_world() {
    return BossFight().world;
}

void script_scene(Digest& digest) {
    Scripts scripts({.seed = 6, .rank = 0.37});
    scripts.start(compile_pattern(boss_pattern).value());
    OwnerState owner;
    const auto find = [&](ScriptOwner) { return std::optional(owner); };
    const auto target = [](ScriptOwner, Vektor2D) { return std::optional(Vektor2D(17.3F, -201.9F)); };
    for (int tick = 0; tick < 600; ++tick) {
        const ScriptEvents& events = scripts.step({.find = find, .target = target});
        for (const ScriptMove& move : events.moves) owner.position += move.offset;
        for (const ScriptFire& fire : events.fires) digest.add(fire.position, fire.direction, fire.speed);
        digest.count("shots", events.fires.size());
        digest.add(owner.position, scripts);
    }
}

void world_scene(Digest& digest) {
    BossFight game;
    for (int tick = 0; tick < 900; ++tick) {
        game.step(inputs_of(tick));
        const WorldEvents& events = game.world.events();
        add_events(digest, {events.hits, events.grazes, events.walls, events.bullet_ends});
        for (const Touch& touch : events.touches) digest.add(touch.time, touch.point, touch.normal);
        digest.count("bumps", events.bumps.size());
        digest.count("conditions", events.conditions.size());
        digest.count("deaths", events.deaths.size());
        if (tick % 10 == 0) digest.add(game);
    }
}

void timeline_scene(Digest& digest) {
    constexpr int ticks = 150;
    constexpr int lag = 4;
    const BossFight start;

    BossFight game = start;
    Replay replay({.game = "brawl", .assets = {{"boss", hash_of_bytes(boss_pattern)}}, .players = 2}, game);
    Rewind rewind(game, {.players = 2});
    for (int tick = 0; tick < ticks; ++tick) {
        rewind.step(game, inputs_of(tick));
        replay.record(inputs_of(tick), game);
    }
    replay.finish(game);
    const std::string file = to_bytes(replay);
    rewind.seek(game, 77);
    digest.add(file, game);

    BossFight watched = start;
    Playback playback(watched, parse_replay(file).value(), replay.header());
    playback.seek(watched, ticks);
    playback.seek(watched, 77);
    digest.count("true_playbacks", !playback.divergence() && hash_of(watched) == hash_of(game) ? 1 : 0);

    BossFight peer = start;
    Rollback session(peer);
    for (int tick = 0; tick < ticks + lag; ++tick) {
        if (tick >= lag) session.add_input(1, tick - lag, inputs_of(tick - lag)[1]);
        digest.count("repeated_ticks", session.correct(peer));
        if (tick >= ticks) continue;
        session.add_input(0, tick, inputs_of(tick)[0]);
        session.step(peer);
    }
    digest.count("true_rollbacks", replay.hash(ticks) == hash_of(peer) ? 1 : 0);
}

}  // namespace shmup::cross

#pragma once

#include <array>
#include <span>
#include <vector>

#include <shmup/input.hpp>
#include <shmup/script.hpp>
#include <shmup/timeline/saved_game.hpp>
#include <shmup/world.hpp>

namespace shmup::test {

/// A game for two that uses many features at once, to try with saves, rewinds and rollback. Its two rooms
/// have a door, a lift, a crowd that keeps the actor pool full, and a boss whose bullets orbit.
struct Dungeon {
    static constexpr Faction players{0}, monsters{1};

    World world{{.playfield = {.half_size = {120, 90}},
                 .catalogue = catalogue(),
                 .max_actors = 14,
                 .projectiles = {.max_bullets = 200, .max_lasers = 8, .max_kinds = 32},
                 .scripts = {.max_scripts = 128, .max_commands = 512}}};
    std::array<ActorId, 2> heroes{world.spawn("hero", {0, 0}), world.spawn("hero", {20, 0})};
    CameraFollower view{.dead_zone = {10, 10}, .look_ahead = {30, 0}};
    ActorData<int> swings{};
    std::size_t room = 0;
    int doors_taken = 0;
    std::uint64_t heard = 0;  ///< A digest of the events so far, so that the hash covers those too.

    Dungeon() { enter(0); }

    static const Script& boss() {
        static const Script script = compile_pattern(R"(
            let kinds = ["rice", "orb"]
            function pace(i) { return 1 + i / 2 }
            pattern moon(i) { wait 25 + i; become orb set orbit = -4, orbit_radial_speed = 1, orbit_radius = 20; wait 12; speed 3 }
            task loop { ring 5 rice set orbit = 6, orbit_radial_speed = 2, orbit_radius = 40, orbit_attached = true,
                                        spawn_delay = 4, tint = hue(70 * index) with moon(index); wait 17.5 }
            task loop { wait 31; teleport random(80, 200), 110; fire beam speed 0 with { turn by 80 over 15 } }
            task loop { wait 43; each my orb with { set edges = "wraps", edge_times = 1; wait until edge_hits > 0; vanish } }
            loop { for i in 0..2 { fire kinds[i] speed pace(i) set restitution = 0.5, gravity_y = -0.2; move by 9, 0 over 11 } })")
                                         .value();
        return script;
    }

    static const std::vector<Terrain>& rooms() {
        static const std::vector<Terrain> all = [] {
            TerrainGrid low =
                grid_from_rows({"#........#", "#..H--...#", "#..H.....#", "#..H../#.#", "##ii>#####"}, 32);
            low.fill('H', {Solidity::ladder});
            low.fill('i', {.grip = 0.1F});
            low.fill('>', {.surface_speed = 1});
            TerrainGrid high = grid_from_rows(
                {"#.......#", "#.......#", "#.......#", "#.......#", "#.......#", "#..bb...#", "#########"},
                32);
            high.fill('b', {.power = 2});
            return std::vector{Terrain({.grid = low}, {.max_spawned = 1}),
                               Terrain({.grid = high}, {.max_spawned = 2})};
        }();
        return all;
    }

    static Catalogue catalogue() {
        const SpriteClip swing{"swing", {{0, 3}, {1, 4}}, SpriteClip::Play::ping_pong};
        Catalogue all;
        all.actors["hero"].actor = {.shape = Box{{6, 8}},
                                    .faction = players,
                                    .movement = Movement::platforming,
                                    .edge = Edge::lives_on,
                                    .power = 1e6F,
                                    .weapon = {.cooldown = 9, .shot = {.speed = 7, .kind = {.bounces = 1}}},
                                    .tuning = {.wall_slide_speed = 2, .wall_jump_speed = 8, .air_jumps = 1}};
        all.actors["hero"].parts = {{{.shape = Circle{14},
                                      .hittable = false,
                                      .mount = {.offset = {12, 0}, .orbit = 9},
                                      .senses = monsters}}};
        all.actors["ghoul"].actor = {.shape = Circle{6},
                                     .faction = monsters,
                                     .movement = Movement::sliding,
                                     .edge = Edge::lives_on,
                                     .power = 3,
                                     .contact_damage = 1,
                                     .mind = MindSpec{.behaviour = Behaviour::hunter},
                                     .pushed_by = monsters,
                                     .clip = "swing",
                                     .blocked_by = {},
                                     .contact_interval = 5,
                                     .clips = {swing}};
        all.actors["boss"].actor = {.shape = Circle{10},
                                    .faction = monsters,
                                    .edge = Edge::lives_on,
                                    .power = 1e6F,
                                    .script = boss()};
        all.shots["rice"] = {.speed = 2, .kind = {.look = "rice", .lifetime = 70}};
        all.shots["orb"] = {.kind = {.shape = Capsule{4, 2}, .look = "orb", .lifetime = 90, .power = 1}};
        all.shots["beam"] = {
            .kind = {.lifetime = 20},
            .laser = {.type = LaserType::straight, .attached = true, .stops_at_target = true}};
        return all;
    }

    /// The input that follows `last`. It mostly heads right, where the door is.
    static Input play(Random& random, Input last) {
        Input input = last.continued();
        if (random.chance(0.2)) input.set_stick(random.point_in({{-0.2F, -1}, {2, 1}}));
        for (const Action action : {Action::fire, Action::jump})
            if (random.chance(0.15)) input.press(action, !input.held(action));
        return input.press(Action::special, random.chance(input.held(Action::special) ? 0.8 : 0.02));
    }

    void enter(std::size_t next) {
        room = next;
        world.change_level(
            {.terrain = rooms()[room], .kept = {heroes[0], heroes[1]}, .arrival = Vektor2D(50, 60)});
        world.spawn("boss", {140, 110});
        world.spawn({.type = "door",
                     .shape = Box{{12, 300}},
                     .position = {250, 0},
                     .edge = Edge::lives_on,
                     .hittable = false,
                     .senses = players});
        for (std::size_t lift = 0; lift <= room; ++lift)
            world.spawn_platform({{{170, 90}, {210, 96}}, Solidity::one_way},
                                 compile_moves("A005 E005").value());
    }

    void step(std::span<const Input> inputs) {
        for (const int player : {0, 1}) {
            world.set_intent(heroes[player], climbing_intent(inputs[player]));
            if (inputs[player].held(Action::fire)) world.fire(heroes[player]);
        }
        world.set_frozen(monsters, inputs[0].held(Action::special));
        while (const ActorId ghoul = world.spawn("ghoul", {world.random().real(60, 220), 130}))
            swings[ghoul] = 0;
        world.follow(players, view);
        take_events(world.step());
        swings.forget_gone(world);
    }

    void take_events(const WorldEvents& events) {
        const auto hear = [&](auto... values) { ((heard = 31 * heard + hash_of(values)), ...); };
        for (const Hit& hit : events.hits) hear(hit.bullet.id, hit.time);
        for (const BulletEnd& end : events.bullet_ends) hear(end.bullet.id, end.bullet.position);
        for (const Wound& wound : events.wounds) {
            hear(wound.victim.id, wound.damage);
            if (wound.victim.type == "ghoul") world.apply_knockback(wound.victim.id, -3.0F * wound.normal);
        }
        for (const SpriteClipEnd& end : events.clip_ends) {
            if (++swings[end.actor.id] > 2 + static_cast<int>(end.actor.id.bits() % 5))
                world.remove(end.actor.id);
        }
        bool at_door = false;
        for (const SensorEvent& event : events.sensors) {
            hear(event.sensor.id, event.visitor.id, event.entered, event.time);
            if (event.entered && event.sensor.type == "door") at_door = true;
            if (event.entered && event.visitor.type == "ghoul") world.damage(event.visitor.id, 1);
        }
        if (!at_door) return;
        ++doors_taken;
        enter(1 - room);
    }

    std::size_t orbiting() const {
        std::size_t count = 0;
        world.projectiles().read_bullets([&](std::span<const BulletView> bullets) {
            for (const BulletView& bullet : bullets)
                count += world.projectiles().find(bullet.id).value().orbit ? 1 : 0;
        });
        return count;
    }

    Result<void> restore(const SavedGame& saved) { return saved.restore(*this, saved.header(), rooms()); }

    void fields(StateFields& field) {
        field("world", world)("heroes", heroes)("view", view)("swings", swings)("room", room);
        field("doors_taken", doors_taken)("heard", heard).check(room < 2, "there is no such room");
    }
};

}  // namespace shmup::test

#pragma once

#include <cstring>
#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <shmup/math/angles.hpp>
#include <shmup/math/random.hpp>
#include <shmup/script/scripts.hpp>
#include <shmup/timeline/saved_game.hpp>

#include "support/near.hpp"

// A small game round a `Scripts`, and the two checks of saving that any script can be put through.

namespace shmup::test {

/// Its actors and bullets obey their scripts. Now and then it freezes some, and bounces or removes a bullet.
struct ScriptStage {
    struct Body {
        OwnerState state{};
        bool projectile = false;
    };

    explicit ScriptStage(const Script& script) { add({}, script, {}, -90, 0); }

    void add(const Body& body, const Script& script, const ScriptArguments& arguments, double direction,
             double speed) {
        if (!script || bodies.size() >= 12) return;
        bodies[++keys] = body;
        note(scripts.start(script, {{keys, body.projectile}, arguments, direction, speed}).bits());
    }

    /// Returns the bits of all that happened.
    std::vector<std::uint64_t> step() {
        ++tick;
        const auto find = [&](ScriptOwner owner) {
            const auto found = bodies.find(owner.key);
            return found == bodies.end() ? std::nullopt : std::optional(found->second.state);
        };
        const auto target = [](ScriptOwner, Vektor2D) { return std::optional(Vektor2D(30, -200)); };
        const auto frozen = [&](ScriptOwner owner) { return (tick + 3 * owner.key) % 29 < 2; };
        const auto find_shot = [](double) { return Name("any"); };
        const ScriptEvents& events = scripts.step({find, target, frozen, {0, 0}, {}, {}, find_shot});
        move_bodies(events);
        obey_commands(events);
        std::erase_if(
            bodies, [&](const auto& entry) { return entry.first > 1 && (tick + 7 * entry.first) % 53 == 0; });
        return std::exchange(happened, {});
    }

    void move_bodies(const ScriptEvents& events) {
        for (const ScriptMove& move : events.moves) {
            note(move.key, move.offset.x, move.offset.y, move.turn);
            if (!bodies.contains(move.key)) continue;
            bodies[move.key].state.position += move.offset;
            bodies[move.key].state.angle += move.turn;
        }
        for (const ScriptSteer& steer : events.steers) {
            note(steer.key, steer.velocity.x, steer.velocity.y, steer.direction, steer.from.x, steer.turn);
            if (bodies.contains(steer.key)) bodies[steer.key].state.velocity = steer.velocity;
        }
        for (auto& [key, body] : bodies) {
            if ((tick + key) % 17 == 0) body.state.velocity.x *= -1;
            body.state.position += body.state.velocity;
        }
    }

    void obey_commands(const ScriptEvents& events) {
        for (const ScriptFire& fire : events.fires) {
            const double speed = fire.speed.value_or(1);
            note(fire.source.line, fire.shot.bits(), fire.position.x, fire.direction, speed,
                 fire.arguments[0]);
            const Vektor2D velocity =
                from_angle(static_cast<float>(fire.direction), static_cast<float>(speed));
            add({{fire.position, velocity}, true}, fire.script, fire.arguments, fire.direction, speed);
        }
        for (const ScriptSpawn& spawn : events.spawns) {
            note(spawn.source.line, spawn.type.bits(), spawn.arguments[0]);
            add({{spawn.position}}, spawn.script, spawn.arguments, -90, 0);
        }
        for (const ScriptSignal& signal : events.signals)
            note(signal.source.id.bits(), signal.source.line, signal.arguments[0]);
        for (const ScriptFault& fault : events.faults) note(fault.source.line, static_cast<int>(fault.cause));
        for (const ScriptSource& vanished : events.vanishes) bodies.erase(vanished.owner.key);
        note(events.triggers.size(), events.teleports.size(), events.changes.size(),
             events.selections.size());
    }

    void note(auto... numbers) { (std::memcpy(&happened.emplace_back(), &numbers, sizeof numbers), ...); }

    Scripts scripts{{.max_scripts = 32, .max_commands = 500, .max_instructions = 5000, .seed = 5}};
    std::map<std::uint64_t, Body> bodies{};
    std::uint64_t keys = 0;
    std::uint64_t tick = 0;
    std::vector<std::uint64_t> happened{};
};

/// Plays the script beside two games that are saved and loaded, one at every tick and one at random ticks.
/// `twin` is the same script, compiled again. The stage's bodies are only copied.
inline void expect_same_future_after_loads(const Script& script, const Script& twin, int ticks) {
    ScriptStage original(script);
    std::array followers{original, original};
    Scripts stale = original.scripts;
    Random random(static_cast<std::uint64_t>(ticks));
    for (int tick = 0; tick < ticks; ++tick) {
        for (ScriptStage& follower : followers) {
            if (&follower != followers.data() && random.integer(0, 19) > 0) continue;
            const SavedGame saved(follower.scripts);
            ASSERT_TRUE(saved == SavedGame(original.scripts)) << "tick " << tick;
            if (tick == 0)
                stale = Scripts({.max_scripts = 32, .max_commands = 500, .max_instructions = 5000});
            ASSERT_TRUE(succeeded(saved.restore(stale, {}, twin))) << "tick " << tick;
            std::swap(stale, follower.scripts);
            ASSERT_EQ(hash_of(follower.scripts), hash_of(original.scripts))
                << "tick " << tick << ": "
                << first_difference(follower.scripts, original.scripts).value_or(Difference{}).path;
        }
        const std::vector<std::uint64_t> happened = original.step();
        for (ScriptStage& follower : followers) ASSERT_EQ(follower.step(), happened) << "tick " << tick;
    }
}

inline void damage(std::string& bytes, Random& random) {
    // The table of names comes first, and is of little interest.
    const int last = static_cast<int>(bytes.size()) - 1;
    const auto place = static_cast<std::size_t>(std::max(random.integer(0, last), random.integer(0, last)));
    const int how = random.integer(0, 3);
    const char other = bytes[static_cast<std::size_t>(random.integer(0, last))];
    const int changed = how == 0   ? random.integer(0, 255)
                        : how == 1 ? other
                        : how == 2 ? bytes[place] + random.integer(-3, 3)
                                   : bytes[place] ^ 1 << random.integer(0, 7);
    bytes[place] = static_cast<char>(changed);
}

/// Changes bytes of the script's saves, and plays on those that load. Returns how many did.
inline int play_damaged_saves(const Script& script, int tries, Random& random) {
    ScriptStage original(script);
    Script asset = script;
    std::string bytes;
    int accepted = 0;
    for (int count = 0; count < tries; ++count) {
        if (count % 10 == 0) {
            bytes = detail::write_archive([&](StateFields& field) { field("", original.scripts); });
            for (int tick = random.integer(1, 5); tick > 0; --tick) original.step();
        }
        std::string damaged = bytes;
        for (int changes = random.integer(1, 2); changes > 0; --changes) damage(damaged, random);
        ScriptStage stage = original;
        if (!detail::read_archive(
                damaged, [&](StateFields& field) { field("", asset); },
                [&](StateFields& field) { field("", stage.scripts); }))
            continue;
        ++accepted;
        for (int tick = 0; tick < 12; ++tick) stage.step();
        Scripts again = stage.scripts;
        EXPECT_TRUE(succeeded(SavedGame(stage.scripts).restore(again)));
        EXPECT_EQ(hash_of(again), hash_of(stage.scripts));
    }
    return accepted;
}

}  // namespace shmup::test

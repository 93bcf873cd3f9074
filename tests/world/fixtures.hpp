#pragma once

#include <vector>

#include <gtest/gtest.h>

#include <shmup/script/pattern_language.hpp>
#include <shmup/world/world.hpp>

#include "support/near.hpp"

namespace shmup::test {

constexpr Faction heroes{0}, invaders{1}, items{2};

inline Script pattern(std::string_view text) {
    const Result<Script> script = compile_pattern(text);
    EXPECT_TRUE(succeeded(script));
    return script.value_or(Script());
}

inline World world_of_boxes(const std::vector<Rect>& walls) {
    TerrainSpec spec;
    for (const Rect& wall : walls) spec.boxes.push_back({.bounds = wall});
    return World({.terrain = Terrain(spec)});
}

inline void step_for(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) world.step();
}

/// All events of one kind over some ticks: `collect(world, 10, &WorldEvents::deaths)`.
template <class Event>
std::vector<Event> collect(World& world, int ticks, std::span<const Event> WorldEvents::*kind,
                           const Rules& rules = {}) {
    std::vector<Event> all;
    for (int tick = 0; tick < ticks; ++tick) {
        const std::span<const Event> events = world.step(rules).*kind;
        all.insert(all.end(), events.begin(), events.end());
    }
    return all;
}

/// A point that flies right.
inline BulletId shoot(World& world, Vektor2D from, float speed, float damage = 1, ActorId owner = {}) {
    return world.projectiles().spawn({.speed = speed, .kind = {.shape = Point{}, .damage = damage}},
                                     {.faction = heroes, .position = from, .owner = owner.bits()});
}

}  // namespace shmup::test

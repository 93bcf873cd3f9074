#pragma once

#include <string>
#include <vector>

#include <shmup/patterns/patterns.hpp>
#include <shmup/script/pattern_language.hpp>

namespace shmup::test {

inline constexpr Faction enemies{1};
inline constexpr std::uint64_t boss_key = 7;

/// `Patterns` and `Projectiles` without a world. One emitter, at the origin, runs the script.
struct EmitterScene {
    explicit EmitterScene(std::string_view text, const ScriptOptions& scripts = {},
                          const ProjectileOptions& room = {})
        : patterns(
              {scripts,
               {{"rice", {.speed = 2, .kind = {.damage = 3, .look = "rice"}}},
                {"orb", {.speed = 1, .kind = {.look = "orb", .power = 5}, .motion = {.turn = 90}, .tag = 4}},
                {"beam", {.laser = {.type = LaserType::straight}}}}}),
          projectiles(room) {
        patterns.scripts().start(compile_pattern(text).value(), {{boss_key}});
    }

    EmitterScene& play(int ticks) {
        const auto find = [&](std::uint64_t key) { return key == boss_key ? boss : std::nullopt; };
        const auto target = [&](ScriptOwner, Faction faction, Vektor2D) {
            return faction == enemies ? std::optional(Vektor2D(100, 0)) : std::nullopt;
        };
        for (int tick = 0; tick < ticks; ++tick) {
            for (const ScriptFault& fault : patterns.step(projectiles, {find, target}).faults) {
                faults += to_string(error_of(fault));
            }
            projectiles.step({.targets = targets, .bounds = Rect{{-500, -500}, {500, 500}}});
        }
        return *this;
    }
    /// Bullets are numbered from 1, in the order in which they were fired.
    Bullet bullet(std::uint64_t number) const { return projectiles.find(BulletId(number)).value(); }
    void fields(Fields& field) const { field("patterns", patterns)("projectiles", projectiles); }

    Patterns patterns;
    Projectiles projectiles;
    std::optional<Emitter> boss = Emitter{.faction = enemies};
    std::vector<Target> targets{};
    std::string faults{};
};

}  // namespace shmup::test

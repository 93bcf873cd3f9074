#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include <shmup/collision/shape.hpp>
#include <shmup/collision/terrain.hpp>
#include <shmup/math/random.hpp>
#include <shmup/projectiles/events.hpp>
#include <shmup/world/world.hpp>

// The scenes themselves follow docs/determinism.md: one random draw a statement, and nothing from <cmath> but
// sqrt.

namespace shmup::cross {

/// A hash of every value that a scene produced, and counts of the events that the scene exists to test.
struct Digest {
    std::uint64_t hash = 0;
    std::map<std::string, std::size_t> counts{};

    template <class... T>
    void add(const T&... values) {
        ((hash = hash_of(std::array{hash, hash_of(values)})), ...);
    }
    /// A count that stays 0 fails the scene.
    void count(const char* what, std::size_t times) { counts[what] += times; }
};

Shape random_shape(Random& random, float size);
/// A closed room of 640 by 384 from the origin, with walls, slopes and one-way floors.
Terrain room();
void add_events(Digest& digest, const ProjectileEvents& events);

/// Worlds of the scenes at their first tick, which also run by themselves.
World boss_world();
World turning_world();
World spell_cards_world(bool walled);
World actions_world(Random& random);
/// Prints a line for each of those worlds: its name, and a save from the middle of its run, in hexadecimal.
void print_saves();
/// Loads each such line of standard input, and plays on. Returns whether all end as an unbroken run does.
bool check_saves();

void math_scene(Digest& digest);
void collision_scene(Digest& digest);
void terrain_scene(Digest& digest);
void platformer_scene(Digest& digest);
void ai_scene(Digest& digest);
void projectiles_scene(Digest& digest);
void script_scene(Digest& digest);
void world_scene(Digest& digest);
void turning_scene(Digest& digest);
void spell_cards_scene(Digest& digest);
void actions_scene(Digest& digest);
void timeline_scene(Digest& digest);

}  // namespace shmup::cross

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include <shmup/collision/shape.hpp>
#include <shmup/collision/terrain.hpp>
#include <shmup/math/random.hpp>
#include <shmup/projectiles/events.hpp>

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

#pragma once

#include <shmup/world/world.hpp>

#include "benchmarks/scenes.hpp"
#include "benchmarks/workload_game.hpp"

// The scenes of scenes.hpp as a user of `World` would write them. As there, a step is the whole tick, with
// the spawning and the game's own loops over its actors.

namespace bench {

/// A boss fires a ring on every tick at a player who has a graze circle.
class SpellGame {
public:
    static constexpr int ring = 150;

    /// The bullets turn and speed up by their `Motion`.
    static SpellGame curl(shmup::Name look = {});
    /// Each bullet runs a script of three parts.
    static SpellGame hook();

    scenes::Counts step();
    const shmup::World& world() const { return world_; }

private:
    SpellGame(const shmup::ActorSpec& boss, int max_scripts);

    shmup::World world_;
    shmup::ActorId boss_;
};

class HomingGame {
public:
    explicit HomingGame(std::size_t bullets);
    scenes::Counts step();

private:
    BulletQuota quota_;
    shmup::World world_;
    baseline::Spawner spawner_;
};

class RicochetGame {
public:
    RicochetGame(std::size_t bullets, const shmup::Shape& shape);
    scenes::Counts step();

private:
    shmup::World world_;
};

class HordeGame {
public:
    /// With `apart`, the enemies push each other apart.
    HordeGame(std::size_t enemies, bool apart);
    scenes::Counts step();

private:
    std::size_t enemies_, missing_;
    shmup::FactionSet pushed_by_;
    shmup::World world_;
    shmup::ActorId hero_;
    baseline::Spawner spawner_;
};

}  // namespace bench

#pragma once

#include <array>
#include <span>

#include <shmup/input/input.hpp>
#include <shmup/world/world.hpp>

#include "benchmarks/baseline.hpp"

namespace bench {

/// The players', then the enemies'.
inline constexpr std::array<shmup::Faction, 2> sides{shmup::Faction(0), shmup::Faction(1)};
inline constexpr shmup::Rect screen{{0, 0}, {baseline::width, baseline::height}};

/// Says how many bullets to spawn after each step, so that a workload's number move in the next.
class Quota {
public:
    explicit Quota(baseline::Workload workload) : wanted_{workload.player_bullets, workload.enemy_bullets} {}

    /// For each side. A new bullet sits out a step, so as many more are kept as end in one.
    std::array<std::size_t, 2> after(std::span<const shmup::BulletEnd> ends);
    int capacity() const { return static_cast<int>(2 * (wanted_[0] + wanted_[1])); }

private:
    std::array<std::size_t, 2> wanted_, alive_{};
};

/// One of the baseline's workloads as a game: a `World` whose targets are actors.
class Field {
public:
    explicit Field(baseline::Workload workload, shmup::Name look = {}, int spare_capacity = 0);

    /// Returns the hits.
    std::size_t advance();
    void refill();
    /// Both, for the timeline. The first player's stick pushes the first enemy.
    void step(std::span<const shmup::Input> inputs);

    const shmup::World& world() const { return world_; }
    void fields(shmup::Fields& field) const { field("world", world_); }

private:
    Quota quota_;
    shmup::World world_;
    shmup::KindId kind_;
    baseline::Spawner spawner_;
};

}  // namespace bench

#include "benchmarks/workload_game.hpp"

namespace bench {

using namespace shmup;

std::array<std::size_t, 2> BulletQuota::after(std::span<const BulletEnd> ends) {
    std::array<std::size_t, 2> ended{}, missing{};
    for (const BulletEnd& end : ends) ++ended[end.bullet.faction.index()];
    for (std::size_t side = 0; side < sides.size(); ++side) {
        alive_[side] -= ended[side];
        missing[side] = std::max(wanted_[side] + ended[side], alive_[side]) - alive_[side];
        alive_[side] += missing[side];
    }
    return missing;
}

void turn_back_at_the_edge(World& world) {
    const Rect inner = screen.grown(-32);
    for (Actor& actor : world.actors()) {
        for (const int axis : {0, 1}) {
            if (actor.position[axis] >= inner.min[axis] && actor.position[axis] <= inner.max[axis]) continue;
            actor.velocity[axis] =
                std::copysign(actor.velocity[axis], inner.centre()[axis] - actor.position[axis]);
        }
    }
}

WorkloadGame::WorkloadGame(baseline::Workload workload, Name look, int spare_capacity)
    : quota_(workload),
      world_({.playfield = {screen.centre(), screen.half_size(), 0},
              .projectiles = {.max_bullets = quota_.capacity() + spare_capacity}}),
      kind_(world_.projectiles().add_kind({.shape = Circle{baseline::bullet_radius}, .look = look})) {
    for (std::size_t index = 0; index < workload.enemies + workload.players; ++index) {
        const bool enemy = index < workload.enemies;
        const baseline::Mover at = spawner_.target();
        world_.spawn({.shape = Circle{enemy ? baseline::enemy_radius : baseline::player_radius},
                      .faction = sides[enemy ? 1 : 0],
                      .position = {at.x, at.y},
                      .velocity = {at.vx, at.vy},
                      .power = 1e30F});
    }
    refill();
}

std::size_t WorkloadGame::advance() {
    turn_back_at_the_edge(world_);
    return world_.step().hits.size();
}

void WorkloadGame::refill() {
    const std::array<std::size_t, 2> missing = quota_.after(world_.events().bullet_ends);
    for (std::size_t side = 0; side < sides.size(); ++side) {
        for (std::size_t count = 0; count < missing[side]; ++count) {
            const baseline::Mover at = spawner_.bullet();
            world_.projectiles().spawn({kind_, sides[side], {at.x, at.y}, {at.vx, at.vy}});
        }
    }
}

void WorkloadGame::step(std::span<const Input> inputs) {
    world_.actors().begin()->position += inputs[0].stick();
    advance();
    refill();
}

}  // namespace bench

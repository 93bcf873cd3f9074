// Scrolls the playfield, and moves the platforms that move strings drive.

#include "world/stages/stages.hpp"

namespace shmup {
namespace detail {
namespace {

void forget_removed_platforms(WorldState& world) {
    world.platforms.erase_if(
        [&](const ScriptedPlatform& platform) { return !drives_its_piece(world.terrain, platform); });
}

}  // namespace

void move_scenery(WorldState& world) {
    world.work.previous_playfield = world.playfield.rect();
    world.playfield = after_scroll(world.playfield);
    forget_removed_platforms(world);
    for (ScriptedPlatform& platform : world.platforms) {
        world.terrain.set_velocity(platform.piece,
                                   move_at(platform.moves, platform.ticks_done++, platform.stride).offset);
    }
    world.terrain.step();
}

}  // namespace detail

PieceId World::spawn_platform(const PieceSpec& piece, const Script& moves, const Stride& stride) {
    if (state_->platforms.full()) detail::forget_removed_platforms(*state_);
    if (state_->platforms.full()) return {};
    const PieceId id = terrain().spawn(piece);
    if (!id) return {};
    detail::PieceDrivers::set(terrain(), id, ++state_->platforms_spawned);
    state_->platforms.push_back({id, state_->platforms_spawned, moves, stride});
    return id;
}

}  // namespace shmup

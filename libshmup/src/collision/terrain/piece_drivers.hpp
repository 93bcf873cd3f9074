#pragma once

#include <cstdint>

#include <shmup/collision/terrain.hpp>

namespace shmup::detail {

/// Each spawned piece carries a driver number, by which World knows the pieces that its scripts move. It is
/// part of the terrain's state, so it follows copies and restores. A piece of another terrain that happens to
/// have the same id does not have it.
struct PieceDrivers {
    /// 0 for a piece that has been given none, and for one that does not exist.
    static std::uint64_t of(const Terrain& terrain, PieceId id) { return terrain.spawned_.driver_of(id); }
    static void set(Terrain& terrain, PieceId id, std::uint64_t driver) {
        terrain.spawned_.set_driver(id, driver);
    }
};

}  // namespace shmup::detail

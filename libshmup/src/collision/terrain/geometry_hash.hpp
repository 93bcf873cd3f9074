#pragma once

#include <cstdint>
#include <span>

#include <shmup/collision/terrain.hpp>

namespace shmup::detail {

/// Saved games name a terrain by this, so it must never change. It covers what is in each cell, and not how
/// the grid numbers its tiles, nor tiles that no cell uses: those vary with a legend, and with a loader.
std::uint64_t hash_of_geometry(const TerrainGrid& grid, std::span<const Piece> boxes);

}  // namespace shmup::detail

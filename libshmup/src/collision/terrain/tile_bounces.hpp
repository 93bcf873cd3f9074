#pragma once

#include <array>
#include <cstdint>

#include <shmup/collision/terrain.hpp>

namespace shmup::detail {

/// Follows the whole move of a small point or circle among square tiles, through one bounce, several times as
/// fast as two sweeps. Where it is sure, it gives the bits that they would. The terrain must not change
/// meanwhile.
class TileBounces {
public:
    enum class Outcome : std::uint8_t {
        unsure,
        clear,    ///< The move meets nothing.
        bounces,  ///< It meets a flat face, and the rest of the move, mirrored, meets nothing.
    };
    struct Bounce {
        float time = 0;  ///< This and the next three are as in a `TerrainContact`.
        Vektor2D position{0, 0}, point{0, 0}, normal{0, 0};
        Vektor2D velocity{0, 0};  ///< The whole move, as `bounced` gives it.
        PieceId piece{};
        Tag tag = 0;
    };

    /// With a null terrain, or one with no grid, it is always unsure.
    explicit TileBounces(const Terrain* terrain);

    /// It fills `bounce` only if there is one.
    Outcome follow(Vektor2D from, Vektor2D move, double radius, Bounce& bounce) const;

private:
    struct Axis;

    bool place_on(int axis, Vektor2D from, Vektor2D move, double radius, double margin, Axis& placed) const;
    /// A bit for each of the four cells that is solid, by row and then column. It is negative if one is a
    /// slope.
    int solids_at(std::size_t first_cell) const;
    bool has_free_piece_in(const Rect& region) const;

    const TerrainGeometry* geometry_ = nullptr;
    const DamagedPieces* removed_ = nullptr;  ///< Null unless some piece has been removed.
    const SpawnedPieces* spawned_ = nullptr;  ///< Null if there are none.
    Vektor2D scale_{0, 0};                    ///< Cells to a unit.
};

}  // namespace shmup::detail

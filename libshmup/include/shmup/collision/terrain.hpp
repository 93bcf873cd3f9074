#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include <shmup/base/function_ref.hpp>
#include <shmup/collision/piece.hpp>
#include <shmup/collision/shape.hpp>
#include <shmup/collision/terrain_overlay.hpp>
#include <shmup/collision/terrain_spec.hpp>

namespace shmup {

namespace detail {
struct PieceDrivers;
class TerrainGeometry;
class TerrainSweep;
}  // namespace detail

struct TerrainContact {
    float time = 0;  ///< The share of the move made before contact, 0 to 1.
    /// Where the mover is at that time. Continue from here, since `time` has been rounded.
    Vektor2D position{0, 0};
    Vektor2D point{0, 0};   ///< Where they touch.
    Vektor2D normal{0, 0};  ///< Length 1, out of the wall.
    /// An inside corner is one contact, and this is its other wall's normal. Elsewhere it is zero.
    Vektor2D second_normal{0, 0};
    /// Above 0 when the mover started inside the piece: how far it must go along `normal` to get out.
    float depth = 0;
    Piece piece{};
};

/// The velocity after a bounce. It bounces off both walls of an inside corner, and gains speed from a piece
/// that is moving towards it.
Vektor2D bounced(Vektor2D velocity, const TerrainContact& contact);

struct SweepOptions {
    /// How much of the tick the move takes, counted back from the tick's end: 1 for a whole move, and less
    /// for what is left of one after a bounce. Moving pieces make the same share of their last move
    /// meanwhile. With 0 they stand still.
    float duration = 0;
    bool one_way = false;  ///< Whether one-way pieces stop what comes down through their tops.
};

/// Where a sliding move ended.
struct Slide {
    Vektor2D position{0, 0};
    Vektor2D normal{0, 0};              ///< The normal of the first thing that it met, or zero.
    PieceId piece{};                    ///< The first piece that it met.
    std::optional<std::size_t> body{};  ///< The first of the other bodies that it met.
    bool crushed = false;               ///< There was no room for it.

    bool blocked() const { return piece || body; }
};

/// Walls and floors. Copies share the fixed geometry, and each has its own overlay of what moves, opens or
/// breaks. Nothing catches on the joint between two pieces, or passes between two whose corners touch. A
/// query allocates nothing, and its cost depends on the region that it covers, not on the level's size.
class Terrain {
public:
    /// An empty terrain, in which nothing can be spawned.
    Terrain() = default;
    explicit Terrain(TerrainSpec spec, TerrainOptions options = {});
    /// Converts from a grid: `.terrain = grid_from_rows(rows, 32)`.
    Terrain(TerrainGrid grid) : Terrain(TerrainSpec{.grid = std::move(grid)}) {}

    /// Whether it has no grid, no boxes and no spawned pieces.
    bool empty() const;
    /// The bounding box of the grid and the boxes that it was built from.
    Rect bounds() const;
    /// The grid as it was built, without later changes. It has no columns if there is no grid.
    const TerrainGrid& grid() const;

    /// The first contact with a solid, under the rules of `shmup::sweep`.
    std::optional<TerrainContact> sweep(const Collider& mover, Vektor2D move,
                                        SweepOptions options = {}) const;
    /// A raycast: the sweep of a point.
    std::optional<TerrainContact> ray(Vektor2D from, Vektor2D to) const;
    /// Line of sight: whether no solid lies between the points. It is the same from both ends.
    bool sees(Vektor2D from, Vektor2D to) const;
    /// Whether it touches a solid.
    bool overlaps(const Collider& collider) const;
    /// Moves a top-down body as far as it can go, sliding along solids and along `bodies`, which stand still.
    /// A body that starts in a solid, having turned or been pushed, is first moved out of it. If that would
    /// take it through another solid, it stays where it is and is crushed. A body that starts inside another
    /// body can move in any direction except deeper.
    Slide slide(const Collider& mover, Vektor2D move, std::span<const Collider> bodies = {}) const;
    /// Where the solids that moved in the last step push a top-down body. It slides along other solids on the
    /// way. Call this before the body's own `slide`.
    Slide push(const Collider& body) const;

    /// Visits each piece whose bounds touch the region, once, in an order that is the same everywhere.
    /// The wall outside a grid comes as up to four boxes, cut off a cell beyond the region.
    void for_each_piece(const Rect& region, FunctionRef<void(const Piece&)> visit) const;
    /// Visits each piece whose last move crossed or ended in the region.
    void for_each_moved(const Rect& region, FunctionRef<void(const Piece&)> visit) const;
    /// Gives nothing for a removed piece or an empty cell.
    std::optional<Piece> find(PieceId id) const;
    /// The id of a cell, or of `TerrainSpec::boxes[index]`. The id is false if there is no such place.
    PieceId cell_id(int column, int row) const;
    PieceId box_id(std::size_t index) const;

    /// Adds a piece that can move. The id is false if there is no room, or if the piece is empty.
    PieceId spawn(const PieceSpec& piece);
    /// These return false for a stale id, and when the overlay has no room for the change.
    /// The wall outside a grid cannot be changed.
    bool remove(PieceId id);
    /// Restores a piece of the TerrainSpec to its full power, even if a body is in its way.
    bool repair(PieceId id);
    /// Lowers a piece's power, and removes it at 0. Returns whether it broke.
    bool damage(PieceId id, float amount);
    /// Only spawned pieces can move. The velocity stays until it is set again.
    bool set_velocity(PieceId id, Vektor2D velocity);
    /// Puts a spawned piece's centre there, without carrying or pushing anything.
    bool teleport(PieceId id, Vektor2D centre);

    /// Moves each spawned piece by its velocity. Call it once a tick, before bodies and projectiles move.
    void step();
    /// The spawned pieces, oldest first. Valid until the next change.
    std::span<const Piece> spawned() const { return spawned_.all(); }

    /// A hash of which pieces are where, for caches. Pieces that the last step moved are left out. It depends
    /// only on the contents, so it stays valid across copies and rewinds.
    std::uint64_t fingerprint() const;

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    friend class detail::TerrainSweep;
    friend struct detail::PieceDrivers;

    /// Like `for_each_piece`, but the outer walls come uncut, and it also visits pieces whose last move only
    /// crossed the region.
    void for_each_nearby(const Rect& region, FunctionRef<void(const Piece&)> visit) const;
    bool apply_damage(Piece& piece) const;
    bool set_power(PieceId id, float power);
    /// 0 if it has no fixed pieces.
    std::uint64_t geometry_hash() const;
    void list_saved(StateFields& field);

    std::shared_ptr<const detail::TerrainGeometry> geometry_;
    detail::DamagedPieces damaged_;
    detail::SpawnedPieces spawned_;
    std::uint64_t spawn_count_ = 0;
    std::uint64_t removals_fingerprint_ = 0;  ///< The sum of a hash of each fixed piece that is removed.
};

}  // namespace shmup

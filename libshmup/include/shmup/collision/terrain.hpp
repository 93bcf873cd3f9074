#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/base/function_ref.hpp>
#include <shmup/collision/box_index.hpp>
#include <shmup/collision/shape.hpp>
#include <shmup/collision/terrain_spec.hpp>

namespace shmup {

namespace detail {
class TerrainGeometry;
class TerrainSweep;
}  // namespace detail

struct Piece;
using PieceId = Id<Piece>;

/// One cell or box of a terrain, as it is now.
struct Piece {
    PieceId id{};
    Rect bounds{};
    Solidity solidity = Solidity::solid;
    Slope slope{};
    float power = unbreakable;
    Tag tag = 0;
    Vektor2D velocity{0, 0};  ///< What the next step moves it by.
    Vektor2D move{0, 0};      ///< What the last step moved it by.

    /// The ends of its top edge.
    Vektor2D top_left() const;
    Vektor2D top_right() const;

    void fields(Fields& field) const;
};

struct TerrainContact {
    float time = 0;           ///< The share of the move made before contact, 0 to 1.
    Vektor2D position{0, 0};  ///< Of the mover then. Go on from here: it is rounded only once.
    Vektor2D point{0, 0};     ///< Where they touch.
    Vektor2D normal{0, 0};    ///< Length 1, out of the wall.
    /// In an inside corner, which is one contact, the other wall's normal. Otherwise zero.
    Vektor2D second_normal{0, 0};
    /// Above 0 when the mover started inside the piece: how far along `normal` it is from leaving it.
    float depth = 0;
    Piece piece{};
};

/// A velocity after its bounce: off both walls of an inside corner, and faster off a piece that comes at it.
Vektor2D bounced(Vektor2D velocity, const TerrainContact& contact);

struct SweepOptions {
    /// The share of a tick that the move takes, ending as the tick ends: 1 for a whole move, less for its
    /// rest after a bounce. Pieces make that share of their last move meanwhile. With 0 they stand still.
    float duration = 0;
    bool one_way = false;  ///< Whether one-way pieces stop what comes down through their tops.
};

/// Where a sliding move ended.
struct Slide {
    Vektor2D position{0, 0};
    Vektor2D normal{0, 0};              ///< Of the first thing that it met; zero if it met nothing.
    PieceId piece{};                    ///< The first piece that it met.
    std::optional<std::size_t> body{};  ///< The first of the other bodies that it met.
    bool crushed = false;               ///< There was no room for it.

    bool blocked() const { return piece || body; }
};

/// Walls and floors: geometry that copies share, and an overlay of what moves, opens or breaks.
/// Neighbouring pieces have no seam, and none can be passed between where their corners touch.
/// A query's cost follows the region that it covers, not the level's size, and it allocates nothing.
class Terrain {
public:
    /// Empty, with no room to spawn.
    Terrain() = default;
    explicit Terrain(TerrainSpec spec, TerrainOptions options = {});
    /// Of a grid alone: `.terrain = grid_from_rows(rows, 32)`.
    Terrain(TerrainGrid grid) : Terrain(TerrainSpec{.grid = std::move(grid)}) {}

    /// Whether there is nothing to meet.
    bool empty() const;
    /// Holds the grid and the boxes that it was built from.
    Rect bounds() const;
    /// As it was built; no columns if there is none.
    const TerrainGrid& grid() const;

    /// The first contact with a solid, under the rules of `shmup::sweep`.
    std::optional<TerrainContact> sweep(const Collider& mover, Vektor2D move,
                                        SweepOptions options = {}) const;
    /// A point's sweep.
    std::optional<TerrainContact> ray(Vektor2D from, Vektor2D to) const;
    /// Whether no solid lies between the points. The same from both ends.
    bool sees(Vektor2D from, Vektor2D to) const;
    /// Whether it touches a solid.
    bool overlaps(const Collider& collider) const;
    /// Moves a top-down body as far as it goes, sliding along solids and along `bodies`, which stand still.
    /// One that starts in a solid, having turned or been pushed, is first put out of it; if that
    /// leads through another, it stays where it is, crushed. One that starts in another body can move any way
    /// but deeper.
    Slide slide(const Collider& mover, Vektor2D move, std::span<const Collider> bodies = {}) const;
    /// Where the last step's moving solids push a top-down body, along other solids. Slide it after this.
    Slide push(const Collider& body) const;

    /// Visits each piece whose bounds touch the region, once, in an order that is the same everywhere.
    /// The wall outside a grid comes as up to four boxes, cut off a cell beyond the region.
    void for_each_piece(const Rect& region, FunctionRef<void(const Piece&)> visit) const;
    /// Visits each piece whose last move crossed or ended in the region.
    void for_each_moved(const Rect& region, FunctionRef<void(const Piece&)> visit) const;
    /// Nothing for a removed piece or an empty cell.
    std::optional<Piece> find(PieceId id) const;
    /// The id of a cell, or of `TerrainSpec::boxes[index]`; false if there is no such place.
    PieceId cell_id(int column, int row) const;
    PieceId box_id(std::size_t index) const;

    /// Adds a piece that can move. False when there is no room, or when it is empty.
    PieceId spawn(const PieceSpec& piece);
    /// These return false for a stale id, and when the overlay has no room for the change.
    /// The wall outside a grid cannot be changed.
    bool remove(PieceId id);
    /// Makes a piece of the TerrainSpec whole again, whatever is in its way.
    bool repair(PieceId id);
    /// Lowers a piece's power, and removes it at 0. Returns whether it broke.
    bool damage(PieceId id, float amount);
    /// For spawned pieces. The velocity stays until it is set again.
    bool set_velocity(PieceId id, Vektor2D velocity);
    /// For spawned pieces: puts the centre there, carrying and pushing nothing.
    bool teleport(PieceId id, Vektor2D centre);

    /// Moves each spawned piece by its velocity. Call it once a tick, before bodies and projectiles move.
    void step();
    /// The spawned pieces, oldest first. Valid until the next change.
    std::span<const Piece> spawned() const { return {spawned_.data(), spawned_.size()}; }

    /// For caches: a hash of which pieces stand where, leaving out those that the last step moved.
    /// It follows the contents alone, so it holds across copies and rewinds.
    std::uint64_t fingerprint() const { return fixed_fingerprint_ + spawned_fingerprint_; }

    void fields(Fields& field) const;

private:
    friend class detail::TerrainSweep;

    struct Change {
        PieceId id{};
        float power = 0;  ///< 0 when removed.
        void fields(Fields& field) const { field("id", id)("power", power); }
    };

    /// With the whole of the outer walls, and the pieces whose last move crossed the region.
    void for_each_nearby(const Rect& region, FunctionRef<void(const Piece&)> visit) const;
    bool apply_change(Piece& piece) const;
    bool set_power(PieceId id, float power);
    void index_piece(const Piece& piece);
    void index_spawned();

    std::shared_ptr<const detail::TerrainGeometry> geometry_;
    BoundedVector<Change> changes_;  ///< By id.
    BoundedVector<Piece> spawned_;   ///< By id.
    std::uint64_t spawn_count_ = 0;
    detail::BoxIndex spawned_index_;  ///< Of all that each covered in its last move.
    std::uint64_t fixed_fingerprint_ = 0, spawned_fingerprint_ = 0;
};

}  // namespace shmup

#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/base/function_ref.hpp>
#include <shmup/collision/box_index.hpp>
#include <shmup/collision/piece.hpp>

// The two parts of a Terrain that change. None of this is public.

namespace shmup::detail {

/// The remaining power of each fixed piece that has been damaged. A removed piece has 0.
class DamagedPieces {
public:
    DamagedPieces() = default;
    explicit DamagedPieces(std::size_t capacity) : nodes_(capacity) {}

    std::optional<float> power_of(PieceId id) const;
    /// Returns false if the piece is not yet listed and there is no room for it.
    bool set_power(PieceId id, float power);
    void erase(PieceId id);
    void clear();
    /// In order of id.
    void for_each(FunctionRef<void(PieceId, float)> visit) const {
        visit_in_order(nodes_.empty() ? none : root_, visit);
    }

    void fields(StateFields& field);

private:
    using Link = std::uint32_t;
    static constexpr Link none = ~Link{0};

    struct Node {
        PieceId id{};
        float power = 0;
        Link left = none, right = none;
        void fields(StateFields& field);
    };

    Link* link_to(PieceId id);
    void split(Link tree, PieceId id, Link& lower, Link& higher);
    Link merge(Link lower, Link higher);
    void visit_in_order(Link tree, FunctionRef<void(PieceId, float)> visit) const;

    BoundedVector<Node> nodes_;
    Link root_ = none;
};

/// The pieces that were added after the terrain was built, and a broad phase over them.
class SpawnedPieces {
public:
    SpawnedPieces() = default;
    explicit SpawnedPieces(std::size_t capacity);
    SpawnedPieces(const SpawnedPieces& other);
    SpawnedPieces(SpawnedPieces&& other) noexcept;
    SpawnedPieces& operator=(const SpawnedPieces& other);
    SpawnedPieces& operator=(SpawnedPieces&& other) noexcept;
    ~SpawnedPieces() = default;

    std::size_t size() const { return table_.pieces.size() - table_.holes; }
    /// Oldest first.
    std::span<const Piece> all() const;
    const Piece* find(PieceId id) const;
    /// Visits each piece whose last move crossed or ended in the region.
    void for_each_in(const Rect& region, FunctionRef<void(const Piece&)> visit) const;
    /// The bounding box of all their last moves.
    const Rect& bounds() const;
    /// A hash of the places of those that did not move in the last step.
    std::uint64_t fingerprint() const { return table_.fingerprint; }

    /// The piece's id must be higher than any before. Returns false if there is no room.
    bool add(const Piece& piece);
    /// Replaces the piece with the same id, which must exist. With no power left, it is removed.
    void update(const Piece& piece);
    void clear();
    /// Moves each piece by its velocity.
    void step();

    /// A number that the piece's owner keeps with it. It is 0 at first, and for a piece that does not exist.
    std::uint64_t driver_of(PieceId id) const;
    void set_driver(PieceId id, std::uint64_t driver);

    void fields(StateFields& field);

private:
    struct Table {
        BoundedVector<Piece> pieces;  ///< Sorted by id. One with no power is a hole.
        BoundedVector<std::uint64_t> drivers;
        std::size_t holes = 0;
        std::size_t capacity = 0;
        std::uint64_t fingerprint = 0;
    };
    /// What queries use. It is worked out from the table.
    struct Lookup {
        BoxIndex index;
        BoundedVector<Piece> without_holes;  ///< Used only while the table has holes.
    };
    enum class LookupState : std::uint8_t { fresh, stale, rebuilding };

    std::size_t slot_of(const Piece& piece) const;
    void close_holes();
    const Lookup& lookup() const;
    void rebuild_lookup() const;

    Table table_;
    mutable Lookup lookup_;
    mutable std::atomic<LookupState> lookup_state_{LookupState::fresh};
};

}  // namespace shmup::detail

#include <algorithm>
#include <cstring>
#include <utility>

#include <shmup/base/field_access.hpp>
#include <shmup/collision/terrain_overlay.hpp>
#include <shmup/math/random.hpp>

// Thousands of pieces may be removed or teleported on one tick, so a change must not cost by their number.
// A removal leaves a hole, which the next step closes, and a change of place only marks the broad phase as
// stale. The next query rebuilds it from nothing. The order in which a query visits pieces breaks ties
// between contacts, and rebuilding makes that order depend on the pieces alone, never on their history.

namespace shmup::detail {
namespace {

bool is_hole(const Piece& piece) {
    return piece.power == 0;
}

// What one piece adds to the fingerprint.
std::uint64_t placement_hash(const Piece& piece) {
    if (is_hole(piece) || piece.move != Vektor2D(0, 0)) return 0;
    std::uint64_t hash = piece.id.bits() ^ static_cast<std::uint64_t>(piece.solidity) << 56U;
    const auto add = [&](float number) {
        const float value = number + 0.0F;  // -0 counts as 0, as it does in the state's hash.
        std::uint32_t bits = 0;
        std::memcpy(&bits, &value, sizeof bits);
        hash = Random(hash).bits() + bits;
    };
    const Rect& bounds = piece.bounds;
    const Slope& slope = piece.slope;
    for (const float number :
         {bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y, slope.left, slope.right})
        add(number);
    if (slope.bottom_left != 0 || slope.bottom_right != 0) {
        add(slope.bottom_left);
        add(slope.bottom_right);
    }
    return Random(hash).bits();
}

Rect last_sweep_of(const Piece& piece) {
    return piece.bounds.swept(-piece.move);
}

template <class Pieces>
auto* piece_with_id(Pieces& pieces, PieceId id) {
    auto* piece =
        std::partition_point(pieces.begin(), pieces.end(), [&](const Piece& other) { return other.id < id; });
    return piece != pieces.end() && piece->id == id && !is_hole(*piece) ? piece : nullptr;
}

struct DrivenPiece {
    Piece& piece;
    std::uint64_t& driver;
    void fields(StateFields& field) { field("", piece)("driver", driver, 0); }
};

}  // namespace

SpawnedPieces::SpawnedPieces(std::size_t capacity) {
    // The spare slots let a full table replace many pieces between two closings of its holes.
    const std::size_t slots = capacity + capacity / 4;
    table_ = {BoundedVector<Piece>(slots), BoundedVector<std::uint64_t>(slots), 0, capacity, 0};
    lookup_ = {BoxIndex(capacity), BoundedVector<Piece>(capacity)};
}

SpawnedPieces::SpawnedPieces(const SpawnedPieces& other) : table_(other.table_), lookup_(other.lookup()) {}

SpawnedPieces::SpawnedPieces(SpawnedPieces&& other) noexcept {
    *this = std::move(other);
}

SpawnedPieces& SpawnedPieces::operator=(const SpawnedPieces& other) {
    if (this == &other) return *this;
    table_ = other.table_;
    lookup_ = other.lookup();
    lookup_state_ = LookupState::fresh;
    return *this;
}

SpawnedPieces& SpawnedPieces::operator=(SpawnedPieces&& other) noexcept {
    table_ = std::exchange(other.table_, {});
    lookup_ = std::exchange(other.lookup_, {});
    lookup_state_ = other.lookup_state_.exchange(LookupState::fresh);
    return *this;
}

// Several threads may query one terrain at once. The first rebuilds the lookup, and the others wait for it.
const SpawnedPieces::Lookup& SpawnedPieces::lookup() const {
    while (lookup_state_.load(std::memory_order_acquire) != LookupState::fresh) {
        LookupState expected = LookupState::stale;
        if (!lookup_state_.compare_exchange_weak(expected, LookupState::rebuilding)) continue;
        rebuild_lookup();
        lookup_state_.store(LookupState::fresh, std::memory_order_release);
    }
    return lookup_;
}

void SpawnedPieces::rebuild_lookup() const {
    lookup_.index.clear();
    lookup_.without_holes.clear();
    for (const Piece& piece : table_.pieces) {
        if (is_hole(piece)) continue;
        lookup_.index.add(last_sweep_of(piece));
        if (table_.holes > 0) lookup_.without_holes.push_back(piece);
    }
}

std::span<const Piece> SpawnedPieces::all() const {
    const BoundedVector<Piece>& pieces = table_.holes > 0 ? lookup().without_holes : table_.pieces;
    return {pieces.data(), pieces.size()};
}

const Piece* SpawnedPieces::find(PieceId id) const {
    return piece_with_id(table_.pieces, id);
}

void SpawnedPieces::for_each_in(const Rect& region, FunctionRef<void(const Piece&)> visit) const {
    if (size() == 0) return;
    const std::span<const Piece> pieces = all();
    lookup().index.find(region, [&](std::uint32_t number) { visit(pieces[number]); });
}

const Rect& SpawnedPieces::bounds() const {
    return lookup().index.bounds();
}

std::size_t SpawnedPieces::slot_of(const Piece& piece) const {
    return static_cast<std::size_t>(&piece - table_.pieces.data());
}

bool SpawnedPieces::add(const Piece& piece) {
    if (size() == table_.capacity) return false;
    if (table_.pieces.full()) close_holes();
    table_.pieces.push_back(piece);
    table_.drivers.push_back(0);
    table_.fingerprint += placement_hash(piece);
    if (lookup_state_ == LookupState::fresh) {
        lookup_.index.add(last_sweep_of(piece));
        if (table_.holes > 0) lookup_.without_holes.push_back(piece);
    }
    return true;
}

void SpawnedPieces::update(const Piece& piece) {
    Piece& stored = *piece_with_id(table_.pieces, piece.id);
    if (is_hole(piece) || piece.bounds != stored.bounds || piece.move != stored.move) {
        table_.fingerprint += placement_hash(piece) - placement_hash(stored);
        if (is_hole(piece)) ++table_.holes;
        lookup_state_ = LookupState::stale;
    } else if (table_.holes > 0 && lookup_state_ == LookupState::fresh) {
        *piece_with_id(lookup_.without_holes, piece.id) = piece;
    }
    stored = piece;
}

void SpawnedPieces::close_holes() {
    if (table_.holes == 0) return;
    std::size_t kept = 0;
    for (std::size_t slot = 0; slot < table_.pieces.size(); ++slot) {
        if (is_hole(table_.pieces[slot])) continue;
        table_.pieces[kept] = table_.pieces[slot];
        table_.drivers[kept++] = table_.drivers[slot];
    }
    table_.pieces.resize(kept);
    table_.drivers.resize(kept);
    table_.holes = 0;
    lookup_.without_holes.clear();
}

void SpawnedPieces::clear() {
    *this = SpawnedPieces(table_.capacity);
}

void SpawnedPieces::step() {
    close_holes();
    bool moved = false;
    for (Piece& piece : table_.pieces) {
        if (!is_finite(piece.bounds.swept(piece.velocity).size())) piece.velocity = {0, 0};
        if (piece.move == Vektor2D(0, 0) && piece.velocity == Vektor2D(0, 0)) continue;
        moved = true;
        table_.fingerprint -= placement_hash(piece);
        piece.move = piece.velocity;
        piece.bounds = piece.bounds.moved(piece.move);
        table_.fingerprint += placement_hash(piece);
    }
    if (moved) lookup_state_ = LookupState::stale;
}

std::uint64_t SpawnedPieces::driver_of(PieceId id) const {
    const Piece* piece = find(id);
    return piece != nullptr ? table_.drivers[slot_of(*piece)] : 0;
}

void SpawnedPieces::set_driver(PieceId id, std::uint64_t driver) {
    if (const Piece* piece = find(id)) table_.drivers[slot_of(*piece)] = driver;
}

void SpawnedPieces::fields(StateFields& field) {
    std::size_t count = size(), index = 0;
    field("size", count);
    for (Piece& piece : table_.pieces) {
        DrivenPiece entry{piece, table_.drivers[slot_of(piece)]};
        if (!is_hole(piece)) field.element(index++, entry);
    }
    not_listed(field, table_, lookup_, lookup_state_);
}

}  // namespace shmup::detail

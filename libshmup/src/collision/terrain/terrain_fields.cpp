// Lists a terrain's state. A save names the fixed geometry by its hash, and holds only what has changed.

#include <map>

#include "base/internal.hpp"
#include "collision/terrain/terrain_geometry.hpp"

namespace shmup {
namespace {

/// The terrains that a save may name, by the hashes of their geometry.
struct OfferedTerrains : std::map<std::uint64_t, Terrain> {};

struct SavedDamage {
    PieceId piece{};
    float power = 0;
    void fields(StateFields& field) { field("piece", piece)("power", power); }
};

struct SavedPiece {
    Piece piece{};
    std::uint64_t driver = 0;
    void fields(StateFields& field) {
        piece.fields(field);
        field("driver", driver, 0);
    }
};

// Whether `Terrain::spawn` and steps could have made it.
bool is_possible_piece(const Piece& piece) {
    const Piece made = detail::piece_from(piece.id, {piece.bounds, piece.solidity, piece.slope, piece.power,
                                                     piece.tag, piece.grip, piece.surface_speed});
    return made.solidity != Solidity::empty && made.solidity == piece.solidity &&
           made.bounds == piece.bounds && made.slope == piece.slope && made.power == piece.power &&
           made.grip == piece.grip && made.surface_speed == piece.surface_speed &&
           is_finite(piece.velocity) && is_finite(piece.move) &&
           is_finite(piece.bounds.swept(-piece.move).size());
}

}  // namespace

void Piece::fields(StateFields& field) {
    field("id", id)("bounds", bounds)("solidity", solidity)("slope", slope)("power", power)("tag", tag);
    field("velocity", velocity)("move", move)("grip", grip, 1)("surface_speed", surface_speed, 0);
    field.check(solidity <= Solidity::ladder, "there is no such solidity");
}

std::uint64_t Terrain::geometry_hash() const {
    return geometry_ && !geometry_->empty() ? geometry_->hash() : 0;
}

void Terrain::fields(StateFields& field) {
    if (detail::archive_of(field)) return list_saved(field);
    std::uint64_t geometry = geometry_hash();
    field("geometry", geometry)("changes", damaged_)("spawned", spawned_)("spawn_count", spawn_count_);
    detail::not_listed(field, geometry_, removals_fingerprint_);
}

void Terrain::list_saved(StateFields& field) {
    detail::Archive& archive = *detail::archive_of(field);
    auto& offered = detail::context_of<OfferedTerrains>(archive);
    if (archive.collecting()) return static_cast<void>(offered.try_emplace(geometry_hash(), *this));

    std::uint64_t geometry = geometry_hash(), spawn_count = spawn_count_;
    std::vector<SavedDamage> changes;
    std::vector<SavedPiece> pieces;
    if (archive.saving()) {
        damaged_.for_each([&](PieceId id, float power) { changes.push_back({id, power}); });
        for (const Piece& piece : spawned()) pieces.push_back({piece, spawned_.driver_of(piece.id)});
    }
    field("geometry", geometry)("changes", changes)("spawned", pieces)("spawn_count", spawn_count);
    if (!field.check(spawn_count < std::uint64_t{1} << 59, "it has spawned too many pieces")) return;

    if (geometry != geometry_hash()) {
        const auto found = offered.find(geometry);
        if (!field.check(found != offered.end() || geometry == 0,
                         "its level has changed since it was saved, or its Terrain was not given to restore"))
            return;
        *this = found != offered.end() ? found->second : Terrain(TerrainSpec());
    }
    damaged_.clear();
    spawned_.clear();
    removals_fingerprint_ = 0;
    spawn_count_ = spawn_count;
    PieceId last;
    for (const auto& [id, power] : changes) {
        const bool fixed =
            geometry_ && geometry_->find(id) && detail::source_of(id) != detail::PieceSource::outside;
        if (!field.check(fixed && std::exchange(last, id) < id && power >= 0,
                         "a damaged piece is not valid") ||
            !field.check(set_power(id, power), "it has more damaged pieces than max_changed"))
            return;
    }
    last = {};
    for (const auto& [piece, driver] : pieces) {
        const bool in_order = detail::source_of(piece.id) == detail::PieceSource::spawned &&
                              detail::number_of(piece.id) < spawn_count &&
                              std::exchange(last, piece.id) < piece.id;
        if (!field.check(in_order && is_possible_piece(piece), "a spawned piece is not valid") ||
            !field.check(spawned_.add(piece), "it has more spawned pieces than max_spawned"))
            return;
        spawned_.set_driver(piece.id, driver);
    }
}

void Slope::fields(StateFields& field) {
    field("left", left)("right", right)("bottom_left", bottom_left, 0)("bottom_right", bottom_right, 0);
}

}  // namespace shmup

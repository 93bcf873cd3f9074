#include <algorithm>
#include <cmath>
#include <utility>

#include <shmup/collision/terrain.hpp>
#include <shmup/math/random.hpp>

#include "collision/terrain/terrain_geometry.hpp"

namespace shmup {
namespace {

using detail::PieceSource;

std::size_t capacity_of(int count) {
    return static_cast<std::size_t>(std::max(count, 0));
}

/// The default has an upper limit, because every copy reserves memory for this many.
std::size_t default_max_changed(const detail::TerrainGeometry& geometry) {
    return std::min<std::size_t>(geometry.breakable_count(), 262'144) + 1024;
}

Vektor2D corner_at(const Rect& bounds, float x, float share) {
    return {x, share == 1 ? bounds.max.y : bounds.min.y + share * bounds.size().y};
}

std::uint64_t removal_hash(PieceId id) {
    return Random(id.bits()).bits();
}

}  // namespace

Vektor2D Piece::top_left() const {
    return corner_at(bounds, bounds.min.x, slope.left);
}

Vektor2D Piece::top_right() const {
    return corner_at(bounds, bounds.max.x, slope.right);
}

Vektor2D Piece::bottom_left() const {
    return slope.bottom_left == 0 ? bounds.min : corner_at(bounds, bounds.min.x, slope.bottom_left);
}

Vektor2D Piece::bottom_right() const {
    return slope.bottom_right == 0 ? Vektor2D(bounds.max.x, bounds.min.y)
                                   : corner_at(bounds, bounds.max.x, slope.bottom_right);
}

Terrain::Terrain(TerrainSpec spec, TerrainOptions options)
    : geometry_(std::make_shared<const detail::TerrainGeometry>(std::move(spec))),
      damaged_(options.max_changed ? capacity_of(*options.max_changed) : default_max_changed(*geometry_)),
      spawned_(capacity_of(options.max_spawned)) {}

bool Terrain::empty() const {
    return !geometry_ || (geometry_->empty() && spawned_.size() == 0);
}

std::uint64_t Terrain::fingerprint() const {
    // An empty terrain's is not 0, which a cache may hold before it has seen any.
    return 1 + geometry_hash() + removals_fingerprint_ + spawned_.fingerprint();
}

Rect Terrain::bounds() const {
    return geometry_ ? geometry_->bounds() : Rect{};
}

const TerrainGrid& Terrain::grid() const {
    static const TerrainGrid no_grid{.tiles = {}};
    return geometry_ ? geometry_->grid() : no_grid;
}

void Terrain::for_each_piece(const Rect& region, FunctionRef<void(const Piece&)> visit) const {
    for_each_nearby(region, [&](const Piece& piece) {
        if (detail::source_of(piece.id) == PieceSource::outside) {
            const Vektor2D cell = grid().cell_size;
            Piece part = piece;
            part.bounds = {glm::max(piece.bounds.min, region.min - cell),
                           glm::min(piece.bounds.max, region.max + cell)};
            visit(part);
        } else if (piece.bounds.touches(region)) {
            visit(piece);
        }
    });
}

void Terrain::for_each_moved(const Rect& region, FunctionRef<void(const Piece&)> visit) const {
    spawned_.for_each_in(region, [&](const Piece& piece) {
        if (piece.move != Vektor2D(0, 0)) visit(piece);
    });
}

void Terrain::for_each_nearby(const Rect& region, FunctionRef<void(const Piece&)> visit) const {
    if (!geometry_ || region.min.x > region.max.x || region.min.y > region.max.y) return;
    geometry_->for_each(region, [&](Piece& piece) {
        if (apply_damage(piece)) visit(piece);
    });
    spawned_.for_each_in(region, visit);
    if (!geometry_->grid().outside_is_wall) return;
    const Rect inside = geometry_->grid().bounds();
    const std::array reached{region.min.x <= inside.min.x, region.max.x >= inside.max.x,
                             region.min.y <= inside.min.y, region.max.y >= inside.max.y};
    for (std::size_t side = 0; side < reached.size(); ++side) {
        if (!reached[side]) continue;
        const Piece wall = geometry_->outside_wall(side);
        if (wall.bounds.touches(region)) visit(wall);
    }
}

bool Terrain::apply_damage(Piece& piece) const {
    piece.power = damaged_.power_of(piece.id).value_or(piece.power);
    return piece.power > 0;
}

std::optional<Piece> Terrain::find(PieceId id) const {
    if (const Piece* piece = spawned_.find(id)) return *piece;
    std::optional<Piece> piece = geometry_ ? geometry_->find(id) : std::nullopt;
    return piece && apply_damage(*piece) ? piece : std::nullopt;
}

PieceId Terrain::cell_id(int column, int row) const {
    if (column < 0 || column >= grid().columns || row < 0 || row >= grid().rows) return {};
    return detail::piece_id(PieceSource::cell, static_cast<std::uint64_t>(row) * grid().columns + column);
}

PieceId Terrain::box_id(std::size_t index) const {
    return geometry_ && index < geometry_->box_count() ? detail::piece_id(PieceSource::box, index)
                                                       : PieceId{};
}

PieceId Terrain::spawn(const PieceSpec& piece) {
    const Piece made = detail::piece_from(detail::piece_id(PieceSource::spawned, spawn_count_), piece);
    if (made.solidity == Solidity::empty || !spawned_.add(made)) return {};
    ++spawn_count_;
    return made.id;
}

bool Terrain::remove(PieceId id) {
    return find(id) && set_power(id, 0);
}

bool Terrain::repair(PieceId id) {
    if (!geometry_ || !geometry_->find(id) || detail::source_of(id) == PieceSource::outside) return false;
    if (damaged_.power_of(id) == 0.0F) removals_fingerprint_ -= removal_hash(id);
    damaged_.erase(id);
    return true;
}

bool Terrain::damage(PieceId id, float amount) {
    const std::optional<Piece> piece = find(id);
    if (!piece || piece->power == unbreakable || std::isnan(amount) || amount <= 0) return false;
    const float power = std::max(piece->power - amount, 0.0F);
    return set_power(id, power) && power == 0;
}

bool Terrain::set_power(PieceId id, float power) {
    if (detail::source_of(id) == PieceSource::outside) return false;
    if (const Piece* spawned = spawned_.find(id)) {
        Piece piece = *spawned;
        piece.power = power;
        spawned_.update(piece);
        return true;
    }
    if (!damaged_.set_power(id, power)) return false;
    if (power == 0) removals_fingerprint_ += removal_hash(id);
    return true;
}

bool Terrain::set_velocity(PieceId id, Vektor2D velocity) {
    const Piece* spawned = spawned_.find(id);
    if (spawned == nullptr || !is_finite(velocity)) return false;
    Piece piece = *spawned;
    piece.velocity = velocity;
    spawned_.update(piece);
    return true;
}

bool Terrain::teleport(PieceId id, Vektor2D centre) {
    const Piece* spawned = spawned_.find(id);
    if (spawned == nullptr) return false;
    Piece piece = *spawned;
    piece.bounds = Rect::around(centre, piece.bounds.half_size());
    if (!is_finite(piece.bounds.size())) return false;
    piece.move = {0, 0};
    spawned_.update(piece);
    return true;
}

void Terrain::step() {
    spawned_.step();
}

}  // namespace shmup

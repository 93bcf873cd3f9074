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

Vektor2D top_end(const Rect& bounds, float x, float share) {
    return {x, share == 1 ? bounds.max.y : bounds.min.y + share * bounds.size().y};
}

std::uint64_t removal_hash(PieceId id) {
    return Random(id.bits()).bits();
}

std::uint64_t placement_hash(const Piece& piece) {
    std::uint64_t mark = piece.id.bits() ^ static_cast<std::uint64_t>(piece.solidity) << 56U;
    const Rect& bounds = piece.bounds;
    for (const float value :
         {bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y, piece.slope.left, piece.slope.right}) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &value, sizeof bits);
        mark = Random(mark).bits() + bits;
    }
    return Random(mark).bits();
}

template <class Sorted>
auto* first_from(Sorted& items, PieceId id) {
    return std::lower_bound(items.begin(), items.end(), id,
                            [](const auto& item, PieceId wanted) { return item.id < wanted; });
}

template <class Sorted>
auto* with_id(Sorted& items, PieceId id) {
    auto* item = first_from(items, id);
    return item != items.end() && item->id == id ? item : nullptr;
}

}  // namespace

Vektor2D Piece::top_left() const {
    return top_end(bounds, bounds.min.x, slope.left);
}

Vektor2D Piece::top_right() const {
    return top_end(bounds, bounds.max.x, slope.right);
}

void Piece::fields(Fields& field) const {
    field("id", id)("bounds", bounds)("solidity", solidity)("slope", slope)("power", power)("tag", tag);
    field("velocity", velocity)("move", move);
}

Terrain::Terrain(TerrainSpec spec, TerrainOptions options)
    : geometry_(std::make_shared<const detail::TerrainGeometry>(std::move(spec))),
      changes_(options.max_changed ? capacity_of(*options.max_changed) : default_max_changed(*geometry_)),
      spawned_(capacity_of(options.max_spawned)),
      spawned_index_(capacity_of(options.max_spawned)),
      fixed_fingerprint_(geometry_->hash()) {}

bool Terrain::empty() const {
    return !geometry_ || (geometry_->empty() && spawned_.empty());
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
    spawned_index_.find(region, [&](std::uint32_t number) {
        if (spawned_[number].move != Vektor2D(0, 0)) visit(spawned_[number]);
    });
}

void Terrain::for_each_nearby(const Rect& region, FunctionRef<void(const Piece&)> visit) const {
    if (!geometry_ || region.min.x > region.max.x || region.min.y > region.max.y) return;
    geometry_->for_each(region, [&](Piece& piece) {
        if (apply_change(piece)) visit(piece);
    });
    if (!spawned_.empty())
        spawned_index_.find(region, [&](std::uint32_t number) { visit(spawned_[number]); });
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

bool Terrain::apply_change(Piece& piece) const {
    if (const Change* change = with_id(changes_, piece.id)) piece.power = change->power;
    return piece.power > 0;
}

std::optional<Piece> Terrain::find(PieceId id) const {
    if (const Piece* piece = with_id(spawned_, id)) return *piece;
    std::optional<Piece> piece = geometry_ ? geometry_->find(id) : std::nullopt;
    return piece && apply_change(*piece) ? piece : std::nullopt;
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
    if (made.solidity == Solidity::empty || spawned_.push_back(made) == nullptr) return {};
    ++spawn_count_;
    index_piece(made);
    return made.id;
}

bool Terrain::remove(PieceId id) {
    return find(id) && set_power(id, 0);
}

bool Terrain::repair(PieceId id) {
    if (!geometry_ || !geometry_->find(id) || detail::source_of(id) == PieceSource::outside) return false;
    if (const Change* change = with_id(changes_, id)) {
        if (change->power == 0) fixed_fingerprint_ -= removal_hash(id);
        changes_.erase(change);
    }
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
    if (Piece* piece = with_id(spawned_, id)) {
        piece->power = power;
        if (power == 0) {
            spawned_.erase(piece);
            index_spawned();
        }
        return true;
    }
    Change* change = with_id(changes_, id);
    if (change == nullptr) change = changes_.insert(first_from(changes_, id), {.id = id});
    if (change == nullptr) return false;
    change->power = power;
    if (power == 0) fixed_fingerprint_ += removal_hash(id);
    return true;
}

bool Terrain::set_velocity(PieceId id, Vektor2D velocity) {
    Piece* piece = with_id(spawned_, id);
    if (piece == nullptr || !is_finite(velocity)) return false;
    piece->velocity = velocity;
    return true;
}

bool Terrain::teleport(PieceId id, Vektor2D centre) {
    Piece* piece = with_id(spawned_, id);
    if (piece == nullptr) return false;
    const Rect bounds = Rect::around(centre, piece->bounds.half_size());
    if (!is_finite(bounds.size())) return false;
    piece->bounds = bounds;
    piece->move = {0, 0};
    index_spawned();
    return true;
}

void Terrain::step() {
    bool changed = false;
    for (Piece& piece : spawned_) {
        if (!is_finite(piece.bounds.swept(piece.velocity).size())) piece.velocity = {0, 0};
        changed = changed || piece.move != Vektor2D(0, 0) || piece.velocity != Vektor2D(0, 0);
        piece.move = piece.velocity;
        piece.bounds = piece.bounds.moved(piece.move);
    }
    if (changed) index_spawned();
}

void Terrain::index_piece(const Piece& piece) {
    spawned_index_.add(piece.bounds.swept(-piece.move));
    if (piece.move == Vektor2D(0, 0)) spawned_fingerprint_ += placement_hash(piece);
}

void Terrain::index_spawned() {
    spawned_index_.clear();
    spawned_fingerprint_ = 0;
    for (const Piece& piece : spawned_) index_piece(piece);
}

void Terrain::fields(Fields& field) const {
    field("geometry", geometry_ && !geometry_->empty() ? geometry_->hash() : 0);
    field("changes", changes_)("spawned", spawned_)("spawn_count", spawn_count_);
}

}  // namespace shmup

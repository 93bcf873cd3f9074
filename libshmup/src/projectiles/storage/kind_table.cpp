#include "projectiles/storage/kind_table.hpp"

#include <algorithm>

#include "base/internal.hpp"
#include "collision/internal.hpp"
#include "projectiles/validation.hpp"

namespace shmup::detail {

KindTable::KindTable(int capacity)
    : kinds_(std::clamp<int>(capacity, 0, flag::most_kinds)), kept_(kinds_.capacity()) {}

StoredKind* KindTable::intern(const BulletKind& kind) {
    if (last_found_ < kinds_.size() && kinds_[last_found_].kind == kind) return &kinds_[last_found_];
    StoredKind* found = std::find_if(kinds_.begin(), kinds_.end(), [&](const StoredKind& stored) {
        return stored.kind.look == kind.look && stored.kind.lifetime == kind.lifetime &&
               stored.kind.damage == kind.damage && stored.kind == kind;
    });
    if (found == kinds_.end()) found = add(kind);
    if (found) last_found_ = found - kinds_.begin();
    return found;
}

StoredKind* KindTable::add(const BulletKind& kind) {
    if (!is_valid(kind)) return nullptr;
    StoredKind* place = std::find_if(kinds_.begin(), kinds_.end(), [](const StoredKind& stored) {
        return !stored.kept && stored.users == 0;
    });
    if (place == kinds_.end()) place = kinds_.push_back({});
    if (!place) return nullptr;
    any_edges_ = any_edges_ || kind.edges.has_value();
    any_physics_ = any_physics_ || kind.physics.has_value();
    const float radius = bounding_radius(kind.shape);
    *place = {.kind = kind,
              .flags = static_cast<PackedFlags>(place - kinds_.begin()) << flag::kind_shift |
                       flag::of_radius(radius),
              .radius = radius,
              .upright = kind.physics || !shape_geometry(kind.shape).follows_angle,
              .life = static_cast<std::uint32_t>(std::clamp(kind.lifetime, 1, 1 << 30)),
              .digest = hash_of(kind)};
    return place;
}

KindId KindTable::keep(const BulletKind& kind) {
    StoredKind* stored = intern(kind);
    if (!stored) return {};
    if (!stored->kept) {
        kept_.push_back(static_cast<std::uint16_t>(stored - kinds_.begin()));
        stored->kept = KindId(kept_.size());
    }
    return stored->kept;
}

void KindTable::clear() {
    kinds_.clear();
    kept_.clear();
    any_edges_ = any_physics_ = false;
}

float KindTable::least_radius() const {
    float least = largest_coordinate;
    for (const StoredKind& stored : kinds_) least = stored.users > 0 ? std::min(least, stored.radius) : least;
    return least;
}

bool KindTable::any_turning_in_flight() const {
    return std::any_of(kinds_.begin(), kinds_.end(),
                       [](const StoredKind& stored) { return stored.users > 0 && !stored.upright; });
}

bool KindTable::any_edges_in_flight() const {
    return any_edges_ && std::any_of(kinds_.begin(), kinds_.end(), [](const StoredKind& stored) {
               return stored.users > 0 && stored.kind.edges.has_value();
           });
}

std::optional<KindTable::FlagRange> KindTable::physics_in_flight() const {
    if (!any_physics_) return std::nullopt;
    std::optional<FlagRange> range;
    for (const StoredKind& stored : kinds_) {
        if (stored.users == 0 || !stored.kind.physics) continue;
        const PackedFlags bits = stored.flags & flag::kind_bits;
        range = {range ? range->first : bits, bits};
    }
    return range;
}

void KindTable::fields(StateFields& field) {
    std::size_t size = kept_.size();
    field("size", size);
    for (std::size_t index = 0; index < size; ++index) field.element(index, kinds_[kept_[index]].kind);
    not_listed(field, kinds_, kept_, last_found_, any_edges_, any_physics_);
}

}  // namespace shmup::detail

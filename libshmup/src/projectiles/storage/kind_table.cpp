#include "projectiles/storage/kind_table.hpp"

#include <algorithm>

#include "projectiles/validation.hpp"

namespace shmup::detail {

KindTable::KindTable(int capacity) : kinds_(std::clamp<int>(capacity, 0, flag::most_kinds)) {}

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
    const float radius = bounding_radius(kind.shape);
    *place = {.kind = kind,
              .flags = static_cast<PackedFlags>(place - kinds_.begin()) << flag::kind_shift |
                       flag::of_radius(radius),
              .radius = radius,
              .upright = !std::holds_alternative<RotatedBox>(kind.shape) &&
                         !std::holds_alternative<Capsule>(kind.shape),
              .life = static_cast<std::uint32_t>(std::clamp(kind.lifetime, 1, 1 << 30)),
              .digest = hash_of(kind)};
    return place;
}

KindId KindTable::keep(const BulletKind& kind) {
    StoredKind* stored = intern(kind);
    if (!stored) return {};
    stored->kept = true;
    return KindId(stored - kinds_.begin() + 1);
}

float KindTable::least_radius() const {
    float least = largest_coordinate;
    for (const StoredKind& stored : kinds_) least = stored.users > 0 ? std::min(least, stored.radius) : least;
    return least;
}

void KindTable::fields(Fields& field) const {
    for (std::size_t index = 0; index < kinds_.size(); ++index) {
        if (kinds_[index].kept) field.element(index, kinds_[index].kind);
    }
}

}  // namespace shmup::detail

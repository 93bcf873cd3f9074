#include "projectiles/storage/bullet_store.hpp"

#include <algorithm>

#include <shmup/math/angles.hpp>

#include "projectiles/simd/kernels.hpp"

namespace shmup::detail {
namespace {

// Compaction costs about as much as a step, and each gap slows every step and copy a little.
constexpr Row rows_per_gap = 12;

}  // namespace

BulletStore::BulletStore(Row capacity, int kinds)
    : kinds_(kinds),
      columns_(capacity + capacity / 4 + 1),
      metadata_(columns_.capacity()),
      behaviours_(capacity) {}

Row BulletStore::count_of(std::uint32_t factions) const {
    Row count = 0;
    for (int index = 0; index < max_factions; ++index)
        count += ((factions >> index) & 1U) * population_[index];
    return count;
}

FactionSet BulletStore::factions() const {
    FactionSet present;
    for (int index = 0; index < max_factions; ++index) {
        if (population_[index] > 0) present = present.with(Faction(index));
    }
    return present;
}

Vektor2D BulletStore::heading(Row row) const {
    return velocity(row) == Vektor2D(0, 0) ? behaviour(row).heading : unit(velocity(row));
}

Row BulletStore::search(BulletId id, Row near) const {
    if (id.bits() > last_id_ || rows() == 0) return rows();
    near = std::min(near, rows() - 1);
    // Neighbours' ids differ by at least 1, so the answer is no further away than its id is.
    const std::uint64_t here = this->id(near).bits();
    const std::uint64_t searching = id.bits();
    Row low = near;
    Row high = near;
    if (searching > here) {
        high = static_cast<Row>(std::min<std::uint64_t>(near + (searching - here), rows()));
        if (high < rows() && this->id(high) == id) return high;
        for (Row stride = 2; low + stride < high; stride *= 4) {
            if (this->id(low + stride) >= id) {
                high = low + stride;
            } else {
                low += stride;
            }
        }
    } else {
        low = near - static_cast<Row>(std::min<std::uint64_t>(here - searching, near));
    }
    const std::uint64_t* const packed_id = columns_.packed_id;
    return static_cast<Row>(std::lower_bound(packed_id + low, packed_id + high, searching << metadata_bits) -
                            packed_id);
}

Row BulletStore::add(StoredKind& kind, Faction faction, Vektor2D position, Vektor2D velocity,
                     std::uint32_t expiry) {
    if (columns_.size == columns_.capacity()) compact();
    const Row row = columns_.size++;
    set_position(row, position);
    columns_.vx[row] = velocity.x;
    columns_.vy[row] = velocity.y;
    columns_.flags[row] = kind.flags | flag::not_entered | faction.index();
    columns_.expiry[row] = expiry;
    columns_.packed_id[row] = ++last_id_ << metadata_bits;
    ++kind.users;
    ++population_[faction.index()];
    ++count_;
    return row;
}

void BulletStore::drop_behaviour(Row row) {
    const std::uint32_t number = metadata(row).behaviour;
    if (number == 0) return;
    behaviours_[number - 1] = behaviours_.back();
    edit_metadata(behaviours_.back().row).behaviour = number;
    edit_metadata(row).behaviour = 0;
    behaviours_.pop_back();
}

void BulletStore::clear() {
    for (Row row = 0; row < rows(); ++row) kinds_.of(flags(row)).users = 0;
    columns_.size = count_ = first_new_ = 0;
    metadata_.clear();
    behaviours_.clear();
    population_ = {};
}

bool BulletStore::end_step() {
    first_new_ = rows();
    const bool many = (rows() - count_) * rows_per_gap > rows();
    if (many) compact();
    return many;
}

void BulletStore::compact() {
    Row new_rows = 0;
    for (Row row = first_new_; row < rows(); ++row) new_rows += alive(row) ? 1 : 0;
    // The metadata keeps its order, which is mostly that of the rows, so that these loops read memory in
    // order.
    std::size_t kept = 0;
    for (const BulletMetadata& own : metadata_) {
        const Row row = own.row;
        metadata_[kept] = own;
        set_metadata_number(row, kept + 1);
        kept += alive(row) ? 1 : 0;
    }
    metadata_.resize(kept);
    drop_gone_rows(columns_, rows());
    columns_.size = count_;
    first_new_ = count_ - new_rows;
    if (metadata_.empty()) return;
    for (Row row = 0; row < count_; ++row) {
        if (metadata_number(row) == 0) continue;
        BulletMetadata& moved = metadata_[metadata_number(row) - 1];
        moved.row = row;
        if (moved.behaviour != 0) behaviours_[moved.behaviour - 1].row = row;
    }
}

void BulletStore::keep_heading(Row row) {
    if (velocity(row) != Vektor2D(0, 0)) edit_behaviour(row).heading = unit(velocity(row));
}

void BulletStore::set_heading(Row row, Vektor2D heading) {
    const Vektor2D turned = glm::length(velocity(row)) * heading;
    set_velocity(row, turned);
    if (turned == Vektor2D(0, 0)) edit_behaviour(row).heading = heading;
}

void BulletStore::set_faction(Row row, Faction faction) {
    --population_[this->faction(row).index()];
    ++population_[faction.index()];
    columns_.flags[row] = (columns_.flags[row] & ~flag::faction_bits) | faction.index();
}

void BulletStore::set_kind(Row row, StoredKind& kind) {
    StoredKind& old = kinds_.of(flags(row));
    --old.users;
    ++kind.users;
    columns_.expiry[row] += kind.life - old.life;
    columns_.flags[row] = (flags(row) & ~(flag::kind_bits | flag::radius_bits)) | kind.flags;
}

void BulletStore::set_motion(Row row, const Motion& motion) {
    const bool steers = motion != Motion{};
    if (!steers && !behaviour(row).steers) return;
    if (steers && motion != last_motion_.motion) {
        Motion timeless = motion;
        timeless.delay = timeless.duration = 0;
        last_motion_ = {.motion = motion,
                        .motion_digest = hash_of(timeless),
                        .turn = from_angle(motion.turn),
                        .homing_turn = from_angle(std::clamp(motion.homing, 0.0F, 180.0F))};
    }
    const BulletBehaviour& derived = steers ? last_motion_ : no_behaviour;
    BulletBehaviour& own = edit_behaviour(row);
    own.motion = motion;
    own.motion_digest = derived.motion_digest;
    own.turn = derived.turn;
    own.homing_turn = derived.homing_turn;
    own.steers = steers;
    own.steered = false;
    any_active_ = true;
    if (motion.delay == 0 && motion.duration == unlimited && own.power == 0 && own.bounces == 0 &&
        own.pierced == 0)
        edit_metadata(row).sole_motion_digest = own.motion_digest;
}

void BulletStore::set_power(Row row, float power) {
    if (power == behaviour(row).power) return;
    edit_behaviour(row).power = power;
    any_active_ = true;
}

void BulletStore::set_previous(Row row, Vektor2D previous) {
    set_flag(row, flag::displaced, true);
    edit_behaviour(row).previous = previous;
}

BulletMetadata& BulletStore::edit_metadata(Row row) {
    if (metadata_number(row) == 0) {
        metadata_.push_back({.row = row});
        set_metadata_number(row, metadata_.size());
    }
    return metadata_[metadata_number(row) - 1];
}

BulletBehaviour& BulletStore::edit_behaviour(Row row) {
    BulletMetadata& own = edit_metadata(row);
    own.sole_motion_digest = 0;
    if (own.behaviour == 0) {
        behaviours_.push_back({.row = row});
        own.behaviour = static_cast<std::uint32_t>(behaviours_.size());
    }
    return behaviours_[own.behaviour - 1];
}

}  // namespace shmup::detail

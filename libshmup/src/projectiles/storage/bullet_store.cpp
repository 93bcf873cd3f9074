#include "projectiles/storage/bullet_store.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "projectiles/simd/kernels.hpp"
#include "projectiles/simd/steering_kernels.hpp"

namespace shmup::detail {
namespace {

// Compaction costs about as much as a step, and each gap slows every step and copy a little.
constexpr Row rows_per_gap = 12;

// Adding 0 turns -0 into 0.
std::uint64_t look_bits(const BulletLabel& label) {
    const float scale = label.scale + 0.0F;
    std::uint32_t bits = 0;
    std::memcpy(&bits, &scale, sizeof bits);
    return std::uint64_t{bits} << 32 | label.tint;
}

std::uint64_t digest_of_label(const BulletLabel& label) {
    if (label == BulletLabel()) return 0;
    const std::array words{label.owner, label.tag, look_bits(label)};
    return digest_bytes(words.data(), (label.has_own_look() ? 3 : 2) * sizeof words[0]);
}

}  // namespace

BulletStore::BulletStore(Row capacity, int kinds)
    : kinds_(kinds),
      columns_(capacity + capacity / 4 + 1),
      motions_(capacity),
      metadata_(capacity),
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
    if (columns_.with_motion) columns_.motion[row] = 0;
    ++kind.users;
    ++population_[faction.index()];
    ++count_;
    return row;
}

BulletBehaviour& BulletStore::add_behaviour(Row row) {
    assert(alive(row));
    BulletMetadata own = metadata(row);
    own.behaviour = static_cast<std::uint32_t>(behaviours_.size() + 1);
    metadata_.release(metadata_number(row));
    set_metadata_number(row, metadata_.add(own));
    return *behaviours_.push_back({.metadata = metadata_number(row)});
}

void BulletStore::drop_behaviour(Row row) {
    const std::uint32_t number = metadata(row).behaviour;
    if (number == 0) return;
    behaviours_[number - 1] = behaviours_.back();
    metadata_[behaviours_.back().metadata].behaviour = number;
    metadata_[metadata_number(row)].behaviour = 0;
    behaviours_.pop_back();
}

void BulletStore::list_shootable(std::vector<Row>& shootable) {
    shootable.clear();
    if (!std::exchange(any_power_, false)) return;
    for (const BulletBehaviour& own : behaviours_) {
        if (own.power <= 0) continue;
        any_power_ = true;
        if (own.row < first_new_) shootable.push_back(own.row);
    }
    if (!std::is_sorted(shootable.begin(), shootable.end())) std::sort(shootable.begin(), shootable.end());
}

void BulletStore::clear() {
    for (Row row = 0; row < rows(); ++row) kinds_.of(flags(row)).users = 0;
    columns_.size = count_ = first_new_ = 0;
    motions_.clear();
    metadata_.clear();
    behaviours_.clear();
    population_ = {};
}

bool BulletStore::end_step() {
    first_new_ = rows();
    columns_.with_motion = !motions_.empty();
    any_own_look_ = any_own_look_ && !metadata_.empty();
    const bool many = (rows() - count_) * rows_per_gap > rows();
    if (many) compact();
    return many;
}

void BulletStore::compact() {
    Row new_rows = 0;
    for (Row row = first_new_; row < rows(); ++row) new_rows += alive(row) ? 1 : 0;
    if (columns_.with_motion) drop_gone_motions(columns_.flags, columns_.motion, rows());
    drop_gone_rows(columns_, rows());
    columns_.size = count_;
    first_new_ = count_ - new_rows;
    shrink_side_tables();
    if (!any_power_) return;
    for (Row row = 0; row < count_; ++row) {
        if (const std::uint32_t number = metadata(row).behaviour; number != 0)
            behaviours_[number - 1].row = row;
    }
}

// There must be no gaps.
void BulletStore::shrink_side_tables() {
    motions_.shrink([&](auto new_number) {
        for (Row row = 0; row < count_; ++row) columns_.motion[row] = new_number(columns_.motion[row]);
    });
    metadata_.shrink([&](auto new_number) {
        for (Row row = 0; row < count_; ++row) set_metadata_number(row, new_number(metadata_number(row)));
        for (BulletBehaviour& own : behaviours_) own.metadata = new_number(own.metadata);
    });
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
    const auto longer = static_cast<std::int32_t>(kind.life - old.life);
    columns_.expiry[row] += longer;
    if (const StoredMotion& own = motion(row); own.has(motion_trait::timed))
        replace_motion(row, Motion(own.motion), own.ticks_left_at_first + longer);
    columns_.flags[row] = (flags(row) & ~(flag::kind_bits | flag::radius_bits)) | kind.flags;
}

void BulletStore::set_motion(Row row, const Motion& motion, std::int32_t ticks_left) {
    if (motion != Motion{}) return replace_motion(row, motion, ticks_left);
    if (!motions_.empty()) motions_.release(std::exchange(columns_.motion[row], 0));
}

void BulletStore::replace_motion(Row row, const Motion& motion, std::int32_t ticks_left) {
    if (!std::exchange(columns_.with_motion, true)) std::fill_n(columns_.motion, rows(), 0);
    if (columns_.motion[row] != 0) motions_.release(columns_.motion[row]);
    columns_.motion[row] = motions_.share(motion, ticks_left);
}

void BulletStore::set_label(Row row, const BulletLabel& label) {
    const std::uint32_t number = metadata_number(row);
    BulletMetadata& old = metadata_[number];
    if (label == old) return;
    any_own_look_ = any_own_look_ || label.has_own_look();
    if (old.behaviour != 0) {
        old = {label, digest_of_label(label), old.behaviour, old.users};
        return;
    }
    metadata_.release(number);
    if (label == BulletLabel()) return set_metadata_number(row, 0);
    const auto matches = [&](const BulletMetadata& other) { return label == other && other.behaviour == 0; };
    const auto make = [&] { return BulletMetadata{label, digest_of_label(label)}; };
    set_metadata_number(
        row, metadata_.share(label.owner + 1009 * label.tag + 31 * look_bits(label), matches, make));
}

void BulletStore::set_power(Row row, float power) {
    if (power == behaviour(row).power) return;
    BulletBehaviour& own = edit_behaviour(row);
    own.power = power;
    own.row = row;
    any_power_ = true;
}

}  // namespace shmup::detail

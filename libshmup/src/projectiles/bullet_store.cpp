#include "projectiles/bullet_store.hpp"

#include <algorithm>

#include "projectiles/kernels.hpp"

namespace shmup::detail {
namespace {

// Closing the gaps costs about as much as a step, and each gap slows every step and copy a little.
constexpr Row rows_per_gap = 12;

}  // namespace

BulletStore::BulletStore(Row capacity, int kinds)
    : kinds_(kinds), columns_(capacity + capacity / 4 + 1), labels_(columns_.capacity()), traits_(capacity) {}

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
    return velocity(row) == Vektor2D(0, 0) ? traits(row).heading : unit(velocity(row));
}

Row BulletStore::search(BulletId id, Row near) const {
    if (id.bits() > last_id_ || rows() == 0) return rows();
    near = std::min(near, rows() - 1);
    // Neighbours' ids differ by at least 1, so the answer is no further away than its id is.
    const std::uint64_t here = this->id(near).bits();
    const std::uint64_t sought = id.bits();
    Row low = near;
    Row high = near;
    if (sought > here) {
        high = static_cast<Row>(std::min<std::uint64_t>(near + (sought - here), rows()));
        if (high < rows() && this->id(high) == id) return high;
        for (Row stride = 2; low + stride < high; stride *= 4) {
            if (this->id(low + stride) >= id) {
                high = low + stride;
            } else {
                low += stride;
            }
        }
    } else {
        low = near - static_cast<Row>(std::min<std::uint64_t>(here - sought, near));
    }
    const std::uint64_t* const serial = columns_.serial;
    return static_cast<Row>(std::lower_bound(serial + low, serial + high, sought << label_bits) - serial);
}

Row BulletStore::add(StoredKind& kind, Faction faction, Vektor2D position, Vektor2D velocity,
                     std::uint32_t expiry) {
    if (columns_.size == columns_.capacity()) close_gaps();
    const Row row = columns_.size++;
    set_position(row, position);
    columns_.vx[row] = velocity.x;
    columns_.vy[row] = velocity.y;
    columns_.badge[row] = kind.badge | badge::not_entered | faction.index();
    columns_.expiry[row] = expiry;
    columns_.serial[row] = ++last_id_ << label_bits;
    ++kind.users;
    ++population_[faction.index()];
    ++count_;
    return row;
}

void BulletStore::drop_traits(Row row) {
    const std::uint32_t number = label(row).traits;
    if (number == 0) return;
    traits_[number - 1] = traits_.back();
    edit_label(traits_.back().row).traits = number;
    edit_label(row).traits = 0;
    traits_.pop_back();
}

void BulletStore::clear() {
    for (Row row = 0; row < rows(); ++row) kinds_.of(badge(row)).users = 0;
    columns_.size = count_ = first_fresh_ = 0;
    labels_.clear();
    traits_.clear();
    population_ = {};
}

bool BulletStore::tidy() {
    first_fresh_ = rows();
    const bool many = (rows() - count_) * rows_per_gap > rows();
    if (many) close_gaps();
    return many;
}

void BulletStore::close_gaps() {
    Row fresh = 0;
    for (Row row = first_fresh_; row < rows(); ++row) fresh += alive(row) ? 1 : 0;
    // Labels keep their order, which is mostly that of their rows, so that these loops run through memory.
    std::size_t kept = 0;
    for (const Label& own : labels_) {
        const Row row = own.row;
        labels_[kept] = own;
        set_label_number(row, kept + 1);
        kept += alive(row) ? 1 : 0;
    }
    labels_.resize(kept);
    drop_gone_rows(columns_, rows());
    columns_.size = count_;
    first_fresh_ = count_ - fresh;
    if (labels_.empty()) return;
    for (Row row = 0; row < count_; ++row) {
        if (label_number(row) == 0) continue;
        Label& moved = labels_[label_number(row) - 1];
        moved.row = row;
        if (moved.traits != 0) traits_[moved.traits - 1].row = row;
    }
}

void BulletStore::keep_heading(Row row) {
    if (velocity(row) != Vektor2D(0, 0)) edit_traits(row).heading = unit(velocity(row));
}

void BulletStore::set_heading(Row row, Vektor2D heading) {
    const Vektor2D turned = glm::length(velocity(row)) * heading;
    set_velocity(row, turned);
    if (turned == Vektor2D(0, 0)) edit_traits(row).heading = heading;
}

void BulletStore::set_faction(Row row, Faction faction) {
    --population_[this->faction(row).index()];
    ++population_[faction.index()];
    columns_.badge[row] = (columns_.badge[row] & ~badge::faction_bits) | faction.index();
}

void BulletStore::set_kind(Row row, StoredKind& kind) {
    StoredKind& old = kinds_.of(badge(row));
    --old.users;
    ++kind.users;
    columns_.expiry[row] += kind.life - old.life;
    columns_.badge[row] = (badge(row) & ~(badge::kind_bits | badge::radius_bits)) | kind.badge;
}

void BulletStore::set_power(Row row, float power) {
    if (power == traits(row).power) return;
    edit_traits(row).power = power;
    note_lively();
}

void BulletStore::set_previous(Row row, Vektor2D previous) {
    set_flag(row, badge::displaced, true);
    edit_traits(row).previous = previous;
}

Label& BulletStore::edit_label(Row row) {
    if (label_number(row) == 0) {
        labels_.push_back({.row = row});
        set_label_number(row, labels_.size());
    }
    return labels_[label_number(row) - 1];
}

Traits& BulletStore::edit_traits(Row row) {
    Label& own = edit_label(row);
    if (own.traits == 0) {
        traits_.push_back({.row = row});
        own.traits = static_cast<std::uint32_t>(traits_.size());
    }
    return traits_[own.traits - 1];
}

}  // namespace shmup::detail

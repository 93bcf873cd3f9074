#pragma once

// The object pool of projectiles. It is a struct of arrays, so that SIMD can move the bullets, and a plain
// bullet is one row of 32 bytes. What only some projectiles have is in side tables. A row may have the number
// of a `StoredMotion` and that of a `BulletMetadata`, both of which a volley shares. A projectile that needs
// a `BulletBehaviour` gets metadata of its own, which points to that.
//
// Ids only grow, and rows are only appended, so the rows are always sorted by id. Finding a projectile is
// therefore a search from the last place found, and needs no table that a copy would have to take with it.
// Removing one only marks its row as gone. The gaps are closed, in order, once there are enough to pay for
// it.

#include <array>
#include <atomic>
#include <cstdint>
#include <utility>
#include <vector>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/projectiles/bullet.hpp>

#include "projectiles/storage/columns.hpp"
#include "projectiles/storage/kind_table.hpp"
#include "projectiles/storage/motion_table.hpp"

namespace shmup::detail {

inline constexpr Row no_row = ~Row{0};

/// What a projectile has of its own to be known and drawn by. None of it is in its kind, so that any
/// number of tints takes up no kinds.
struct BulletLabel {
    std::uint64_t owner = 0;
    Tag tag = 0;
    std::uint32_t tint = no_tint;
    float scale = 1;

    bool operator==(const BulletLabel&) const = default;
    bool has_own_look() const { return tint != no_tint || scale != 1; }
};

/// Kept only for projectiles with a label or a behaviour. Those without a behaviour share it.
struct BulletMetadata : BulletLabel {
    std::uint64_t digest = 0;     ///< The hash of the label, or 0 for the default one.
    std::uint32_t behaviour = 0;  ///< The index of its behaviour plus 1, or 0.
    std::uint32_t users = 0;
};

/// Kept only for a projectile that has rested, bounced, pierced, jumped or met an edge, or can be shot down.
struct BulletBehaviour {
    std::uint32_t metadata = 0;  ///< The number of the record that points here.
    Row row = 0;                 ///< Valid only while it has power.
    float power = 0;
    int bounces = 0;
    int pierced = 0;
    int edge_hits = 0;
    bool reflected = false;   ///< Set during hit resolution, which then skips the rest of its contacts.
    Vektor2D heading{1, 0};   ///< Valid while the velocity is zero.
    Vektor2D previous{0, 0};  ///< Valid only while the row has `flag::displaced`.
};

/// Every projectile, in order of id. A projectile can change rows only in `add` and `end_step`.
class BulletStore {
public:
    BulletStore(Row capacity, int kinds);

    KindTable& kinds() { return kinds_; }
    const KindTable& kinds() const { return kinds_; }

    const ColumnPointers& columns() const { return columns_; }
    Row rows() const { return columns_.size; }
    /// The rows from this one on were added since the last step.
    Row first_new() const { return first_new_; }
    /// The living projectiles, which are the rows without the gaps.
    Row count() const { return count_; }
    /// The same, for the factions whose bits are set.
    Row count_of(std::uint32_t factions) const;
    /// The factions that have a projectile.
    FactionSet factions() const;
    std::uint64_t last_id() const { return last_id_; }
    /// The next projectile gets the id after this, which must be no less than the last row's.
    void set_last_id(std::uint64_t id) { last_id_ = id; }

    bool alive(Row row) const { return (columns_.flags[row] & flag::gone) == 0; }
    PackedFlags flags(Row row) const { return columns_.flags[row]; }
    bool has(Row row, PackedFlags flag) const { return (columns_.flags[row] & flag) != 0; }
    static BulletId id_in(std::uint64_t packed_id) { return BulletId(packed_id >> metadata_bits); }
    BulletId id(Row row) const { return id_in(columns_.packed_id[row]); }
    Faction faction(Row row) const { return flag::faction_of(columns_.flags[row]); }
    Vektor2D position(Row row) const { return {columns_.x[row], columns_.y[row]}; }
    Vektor2D velocity(Row row) const { return {columns_.vx[row], columns_.vy[row]}; }
    std::uint32_t expiry(Row row) const { return columns_.expiry[row]; }
    /// Has length 1.
    Vektor2D heading(Row row) const;
    /// These three return the defaults for a row that has no such record.
    const BulletMetadata& metadata(Row row) const {
        return metadata_[metadata_.empty() ? 0 : metadata_number(row)];  // The test saves a cache miss.
    }
    SHMUP_INLINE const BulletBehaviour& behaviour(Row row) const {
        const std::uint32_t number = behaviours_.empty() ? 0 : metadata(row).behaviour;
        return number == 0 ? no_behaviour : behaviours_[number - 1];
    }
    const StoredMotion& motion(Row row) const {
        return motions_[motions_.empty() ? 0 : columns_.motion[row]];
    }
    const MotionTable& motions() const { return motions_; }
    const SteeringColumns& steering() const { return columns_.steering; }

    /// The arrays themselves, for a loop over all rows. A compiler can keep these pointers in registers.
    struct Tables {
        ColumnPointers columns;
        const StoredKind* kinds;
        const BulletMetadata* metadata;
        const BulletBehaviour* behaviours;
        const StoredMotion* motions;
        const std::uint32_t* motion_numbers;  ///< A column. It is null if nothing steers.

        const BulletMetadata& metadata_of(Row row) const {
            return metadata[columns.packed_id[row] & metadata_mask];
        }
    };
    Tables tables() const {
        return {columns_,           kinds_.data(),   metadata_.data(),
                behaviours_.data(), motions_.data(), motions_.empty() ? nullptr : columns_.motion};
    }

    /// Returns `no_row` for a stale id.
    Row find(BulletId id) const {
        const Row row = seek(id, hint_.row.load(std::memory_order_relaxed));
        hint_.row.store(row, std::memory_order_relaxed);
        return holds(row, id) ? row : no_row;
    }
    /// The first row whose id is not less. Takes longer the further that is from `near`.
    Row seek(BulletId id, Row near) const {
        if (near + 1 < rows() && this->id(near + 1) == id) return near + 1;
        return search(id, near);
    }
    bool holds(Row row, BulletId id) const { return row < rows() && this->id(row) == id && alive(row); }

    /// The count must be below the capacity.
    Row add(StoredKind& kind, Faction faction, Vektor2D position, Vektor2D velocity, std::uint32_t expiry);
    SHMUP_INLINE void remove(Row row) {
        if (!behaviours_.empty()) drop_behaviour(row);
        if (!metadata_.empty()) metadata_.release(metadata_number(row));
        if (!motions_.empty()) motions_.release(std::exchange(columns_.motion[row], 0));
        --population_[faction(row).index()];
        --kinds_.of(flags(row)).users;
        --count_;
        columns_.flags[row] |= flag::gone;
    }
    void clear();
    /// After this no row is new. It compacts the rows if there are many gaps, and returns whether it did.
    bool end_step();

    void set_flag(Row row, PackedFlags flag, bool on) {
        columns_.flags[row] = on ? columns_.flags[row] | flag : columns_.flags[row] & ~flag;
    }
    void set_position(Row row, Vektor2D position) {
        columns_.x[row] = position.x;
        columns_.y[row] = position.y;
    }
    /// A projectile that comes to rest keeps its heading.
    void set_velocity(Row row, Vektor2D velocity) {
        if (velocity == Vektor2D(0, 0)) keep_heading(row);
        put_velocity(row, velocity);
    }
    /// The same, and faster, for a velocity that is not zero.
    void put_velocity(Row row, Vektor2D velocity) {
        columns_.vx[row] = velocity.x;
        columns_.vy[row] = velocity.y;
    }
    /// The heading must have length 1. The speed does not change.
    void set_heading(Row row, Vektor2D heading);
    void set_faction(Row row, Faction faction);
    /// The projectile keeps its age.
    void set_kind(Row row, StoredKind& kind);
    /// `ticks_left` is what the projectile will have left to live before its next move.
    void set_motion(Row row, const Motion& motion, std::int32_t ticks_left);
    /// The same, but it keeps a motion that does nothing, as one does whose delay has run out.
    void replace_motion(Row row, const Motion& motion, std::int32_t ticks_left);
    void set_label(Row row, const BulletLabel& label);
    /// Changes one member of its label.
    template <class T>
    void set_label(Row row, T BulletLabel::*member, T value) {
        BulletLabel label = metadata(row);
        label.*member = value;
        set_label(row, label);
    }
    void set_power(Row row, float power);
    /// Marks it as having come from there, rather than from one velocity back.
    SHMUP_INLINE void set_previous(Row row, Vektor2D previous) {
        set_flag(row, flag::displaced, true);
        edit_behaviour(row).previous = previous;
    }
    /// Creates the record if the row has none. The row must be alive.
    SHMUP_INLINE BulletBehaviour& edit_behaviour(Row row) {
        const std::uint32_t number = metadata(row).behaviour;
        return number == 0 ? add_behaviour(row) : behaviours_[number - 1];
    }
    /// Lists, in order, the rows that can be shot down and are not new.
    void list_shootable(std::vector<Row>& shootable);

    /// False only if no projectile has a tint or a scale.
    bool may_have_own_looks() const { return any_own_look_; }
    bool has_metadata() const { return !metadata_.empty(); }

private:
    static constexpr int metadata_bits = 22;
    static constexpr std::uint64_t metadata_mask = (std::uint64_t{1} << metadata_bits) - 1;
    static inline const BulletBehaviour no_behaviour{};

    /// Where the last search ended. Atomic, so that threads may share a const store.
    struct Hint {
        Hint() = default;
        Hint(const Hint& /*other*/) {}
        // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
        Hint& operator=(const Hint& /*other*/) { return *this; }
        std::atomic<Row> row{0};
    };

    std::uint32_t metadata_number(Row row) const {
        return static_cast<std::uint32_t>(columns_.packed_id[row] & metadata_mask);
    }
    void set_metadata_number(Row row, std::size_t number) {
        columns_.packed_id[row] = (columns_.packed_id[row] & ~metadata_mask) | number;
    }
    Row search(BulletId id, Row near) const;
    void keep_heading(Row row);
    BulletBehaviour& add_behaviour(Row row);
    void drop_behaviour(Row row);
    void compact();
    void shrink_side_tables();

    KindTable kinds_;
    Columns columns_;
    MotionTable motions_;
    SharedTable<BulletMetadata> metadata_;
    BoundedVector<BulletBehaviour> behaviours_;
    std::array<Row, max_factions> population_{};
    bool any_power_ = false;  ///< If false, no behaviour has power.
    bool any_own_look_ = false;
    Row count_ = 0;
    Row first_new_ = 0;
    std::uint64_t last_id_ = 0;
    mutable Hint hint_;
};

}  // namespace shmup::detail

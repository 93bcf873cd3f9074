#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <utility>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/projectiles/bullet.hpp>

#include "projectiles/columns.hpp"
#include "projectiles/kind_table.hpp"

namespace shmup::detail {

inline constexpr Row no_row = ~Row{0};

/// Kept only for a projectile with an owner, a tag or traits. It lasts as long as the row does.
struct Label {
    std::uint64_t owner = 0;
    Tag tag = 0;
    Row row = 0;
    std::uint32_t traits = 0;  ///< Its index plus 1, or 0.
};

/// Kept only for a projectile that steers, rests, has bounced or pierced, or can be shot down.
struct Traits {
    Motion motion{};
    Vektor2D turn{1, 0}, homing_turn{1, 0};  ///< The motion's angles, as cosine and sine.
    Vektor2D heading{1, 0};                  ///< Counts only while the velocity is zero.
    Vektor2D previous{0, 0};                 ///< Counts only while it is `badge::displaced`.
    float power = 0;
    int bounces = 0;
    int pierced = 0;
    Row row = 0;
    bool steers = false;
    bool turned_back = false;  ///< Within a step: reflected, so the rest of its contacts are void.
};

/// Every projectile, in order of id. A removed one leaves its row in place, marked `badge::gone`, until
/// enough have gone to pay for closing the gaps. Rows change only in `add` and `tidy`.
class BulletStore {
public:
    BulletStore(Row capacity, int kinds);

    KindTable& kinds() { return kinds_; }
    const KindTable& kinds() const { return kinds_; }

    const ColumnPointers& columns() const { return columns_; }
    Row rows() const { return columns_.size; }
    /// The rows from this one on were added since the last step.
    Row first_fresh() const { return first_fresh_; }
    Row count() const { return count_; }
    /// Of the factions whose bits are set.
    Row count_of(std::uint32_t factions) const;
    /// Those that have a projectile.
    FactionSet factions() const;
    std::uint64_t last_id() const { return last_id_; }

    bool alive(Row row) const { return (columns_.badge[row] & badge::gone) == 0; }
    Badge badge(Row row) const { return columns_.badge[row]; }
    bool has(Row row, Badge flag) const { return (columns_.badge[row] & flag) != 0; }
    static BulletId id_in(std::uint64_t serial) { return BulletId(serial >> label_bits); }
    BulletId id(Row row) const { return id_in(columns_.serial[row]); }
    Faction faction(Row row) const { return badge::faction_of(columns_.badge[row]); }
    Vektor2D position(Row row) const { return {columns_.x[row], columns_.y[row]}; }
    Vektor2D velocity(Row row) const { return {columns_.vx[row], columns_.vy[row]}; }
    std::uint32_t expiry(Row row) const { return columns_.expiry[row]; }
    /// Length 1.
    Vektor2D heading(Row row) const;
    /// These give the defaults for one that has none.
    const Label& label(Row row) const {
        const std::uint32_t number = labels_.empty() ? 0 : label_number(row);  // Spares a cache miss.
        return number == 0 ? no_label : labels_[number - 1];
    }
    const Traits& traits(Row row) const {
        const std::uint32_t number = label(row).traits;
        return number == 0 ? no_traits : traits_[number - 1];
    }

    /// `no_row` for a stale id.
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
    void remove(Row row) {
        if (!traits_.empty()) drop_traits(row);
        --population_[faction(row).index()];
        --kinds_.of(badge(row)).users;
        --count_;
        columns_.badge[row] |= badge::gone;
    }
    void clear();
    /// Ends a step: no row is fresh any more, and the gaps are closed if there are many, which it returns.
    bool tidy();

    void set_flag(Row row, Badge flag, bool on) {
        columns_.badge[row] = on ? columns_.badge[row] | flag : columns_.badge[row] & ~flag;
    }
    void set_position(Row row, Vektor2D position) {
        columns_.x[row] = position.x;
        columns_.y[row] = position.y;
    }
    /// One that comes to rest keeps its heading.
    void set_velocity(Row row, Vektor2D velocity) {
        if (velocity == Vektor2D(0, 0)) keep_heading(row);
        put_velocity(row, velocity);
    }
    /// For a velocity that is not zero.
    void put_velocity(Row row, Vektor2D velocity) {
        columns_.vx[row] = velocity.x;
        columns_.vy[row] = velocity.y;
    }
    /// The heading has length 1. The speed stays.
    void set_heading(Row row, Vektor2D heading);
    void set_faction(Row row, Faction faction);
    /// It keeps its age.
    void set_kind(Row row, StoredKind& kind);
    void set_power(Row row, float power);
    /// Marks it as having come from there, rather than from one velocity back.
    void set_previous(Row row, Vektor2D previous);
    /// These make one if there is none.
    Label& edit_label(Row row);
    Traits& edit_traits(Row row);
    /// Visits the traits that steer or have power, in no order that means anything.
    template <class Visit>
    void for_each_lively(Visit visit) {
        if (!std::exchange(lively_, false)) return;
        for (Traits& own : traits_) {
            if (!own.steers && own.power <= 0) continue;
            lively_ = true;
            visit(own);
        }
    }
    /// Call it when one starts to steer.
    void note_lively() { lively_ = true; }
    bool has_labels() const { return !labels_.empty(); }

private:
    static constexpr int label_bits = 22;
    static constexpr std::uint64_t label_mask = (std::uint64_t{1} << label_bits) - 1;
    static constexpr Label no_label{};
    static inline const Traits no_traits{};

    /// Where the last search ended. Atomic, so that threads may share a const store.
    struct Hint {
        Hint() = default;
        Hint(const Hint& /*other*/) {}
        // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
        Hint& operator=(const Hint& /*other*/) { return *this; }
        std::atomic<Row> row{0};
    };

    std::uint32_t label_number(Row row) const {
        return static_cast<std::uint32_t>(columns_.serial[row] & label_mask);
    }
    void set_label_number(Row row, std::size_t number) {
        columns_.serial[row] = (columns_.serial[row] & ~label_mask) | number;
    }
    Row search(BulletId id, Row near) const;
    void keep_heading(Row row);
    void drop_traits(Row row);
    void close_gaps();

    KindTable kinds_;
    Columns columns_;
    BoundedVector<Label> labels_;
    BoundedVector<Traits> traits_;
    std::array<Row, max_factions> population_{};
    bool lively_ = false;  ///< If not, no traits steer or have power.
    Row count_ = 0;
    Row first_fresh_ = 0;
    std::uint64_t last_id_ = 0;
    mutable Hint hint_;
};

}  // namespace shmup::detail

// Scripts steer thousands of bullets in a tick, mostly in the order of their ids. The shots of a volley lie
// in consecutive rows, and SIMD steers each such run. For any other bullet, the row is guessed from the row
// of the one before.

#include <bit>
#include <cstring>

#include <hwy/cache_control.h>

#include "projectiles/simd/script_velocities.hpp"
#include "projectiles/steering.hpp"
#include "projectiles/system.hpp"

namespace shmup::detail {
namespace {

/// A shorter run of rows is quicker to steer one by one.
constexpr unsigned shortest_steered_run = 8;

unsigned first_lane(LaneSet set) {
    return static_cast<unsigned>(std::countr_zero(set));
}

// Comparing bits is much quicker than comparing floats.
std::uint64_t velocity_bits(Vektor2D velocity) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &velocity, sizeof bits);
    return bits;
}

bool at_rest(Vektor2D velocity) {
    constexpr std::uint64_t all_but_signs = 0x7FFF'FFFF'7FFF'FFFF;
    return (velocity_bits(velocity) & all_but_signs) == 0;
}

LaneSet lanes_up_to(unsigned last) {
    return ~LaneSet{0} >> (block_lanes - 1 - last);
}

/// Carries out the steers of one block.
class BlockSteering {
public:
    BlockSteering(Projectiles& projectiles, const SteerBlock& steers, bool notes_turns, Row row)
        : projectiles_(projectiles),
          state_(ProjectileAccess::state(projectiles)),
          store_(state_.store),
          steers_(steers),
          notes_turns_(notes_turns),
          row_(row) {}

    /// Returns a row near the last that it steered.
    Row steer_all() {
        LaneSet run_starts = ~LaneSet{0};
        for (unsigned ahead = 1; ahead < shortest_steered_run; ++ahead)
            run_starts &= steers_.follows >> ahead;
        for (LaneSet left = steers_.steered; left != 0;) {
            const unsigned first = first_lane(left);
            const LaneSet run = has_lane(run_starts, first) ? left & run_from(first) : 0;
            // Those that are steered singly reach to the next run, or some way if this one has failed.
            const LaneSet later = run_starts & left &
                                  ~LaneSet{0} << first
                                              << (has_lane(run_starts, first) ? shortest_steered_run : 0);
            const LaneSet taken = run != 0 ? run : left & (later - 1) & ~later;
            run != 0 ? steer_run(run) : steer_singly(taken);
            left &= ~taken;
        }
        prefetch_rows();
        return row_;
    }

private:
    /// Starts to fetch what the next blocks will most likely read.
    void prefetch_rows() const {
        if (row_ + 3 * block_lanes >= store_.rows()) return;
        const ColumnPointers soon = store_.columns().from(row_ + block_lanes);
        hwy::Prefetch(soon.packed_id + block_lanes);
        for (unsigned lane = 0; lane < block_lanes; lane += 16) {
            hwy::Prefetch(soon.vx + lane);
            hwy::Prefetch(soon.vy + lane);
            hwy::Prefetch(soon.flags + lane);
        }
    }

    bool holds_key(std::uint64_t row, std::uint64_t key) const {
        return row < store_.rows() && store_.id(static_cast<Row>(row)) == BulletId(key);
    }

    /// Returns the lanes from `first` on whose bullets lie in the rows from `row_` on, or none if they are
    /// few.
    LaneSet run_from(unsigned first) {
        auto more = static_cast<unsigned>(std::countr_one(steers_.follows >> first >> 1));
        const std::uint64_t key = steers_.keys[first];
        row_ = store_.seek(BulletId(key), row_);
        if (row_ < spare_rows || !holds_key(row_, key)) return 0;
        // Ids grow from row to row, so if the last is in its place, all are.
        for (; more + 1 >= shortest_steered_run; more /= 2) {
            if (holds_key(row_ + more, key + more)) return lanes_up_to(first + more);
        }
        return 0;
    }

    void steer_run(LaneSet run) {
        const Row row_of_lane_0 = row_ - first_lane(run);
        const LaneSet done = put_script_velocities(steers_, run, store_.columns(), row_);
        for (LaneSet left = notes_turns_ ? run : run & ~done; left != 0; left &= left - 1) {
            const unsigned lane = first_lane(left);
            const Row row = row_of_lane_0 + lane;
            if (has_lane(done, lane)) {
                if (sweeps_its_turns(row)) note_turn(lane, steers_.from(lane), steers_.velocity(lane));
            } else if (store_.alive(row)) {
                steer_in_general(lane, row);
            }
        }
        row_ = row_of_lane_0 + (block_lanes - 1 - static_cast<unsigned>(std::countl_zero(run)));
    }

    void steer_singly(LaneSet set) {
        if (store_.rows() == 0) return;
        Row row = std::min(row_, store_.rows() - 1);
        std::uint64_t lag = store_.id(row).bits() - row;
        for (; set != 0; set &= set - 1) {
            const unsigned lane = first_lane(set);
            const std::uint64_t key = steers_.keys[lane];
            if (holds_key(key - lag, key)) {
                row = static_cast<Row>(key - lag);
            } else {
                row = store_.seek(BulletId(key), row);
                if (!holds_key(row, key)) continue;
                lag = key - row;
            }
            if (!store_.alive(row)) continue;
            const Vektor2D from = store_.velocity(row), to = steers_.velocity(lane);
            if (velocity_bits(from) != velocity_bits(steers_.from(lane)) || at_rest(to) ||
                (notes_turns_ && sweeps_its_turns(row))) {
                steer_in_general(lane, row);
            } else {
                store_.put_velocity(row, to);
            }
        }
        row_ = row;
    }

    void steer_in_general(unsigned lane, Row row) {
        const BulletId bullet(steers_.keys[lane]);
        const Vektor2D velocity = steers_.velocity(lane);
        const bool swept = notes_turns_ && sweeps_its_turns(row);
        const Vektor2D before = swept ? pointing(row) : Vektor2D(0, 0);
        change_velocity(store_, row, {bullet, velocity, steers_.from(lane)});
        if (velocity == Vektor2D(0, 0)) projectiles_.set_heading(bullet, steers_.direction[lane]);
        if (swept) note_turn(lane, before, pointing(row));
    }

    /// The way that a projectile points, at any length.
    Vektor2D pointing(Row row) const {
        return store_.velocity(row) != Vektor2D(0, 0) ? store_.velocity(row) : store_.heading(row);
    }

    bool sweeps_its_turns(Row row) const {
        return store_.has(row, flag::laser) || !store_.kinds().of(store_.flags(row)).upright;
    }

    SHMUP_INLINE void note_turn(unsigned lane, Vektor2D from, Vektor2D to) {
        ScriptTurn& turn = state_.script_turns.emplace_back();
        turn.bullet = BulletId(steers_.keys[lane]);
        turn.sequence = static_cast<std::uint32_t>(state_.script_turns.size());
        turn.stated = steers_.turn_of(lane);
        turn.from = from;
        turn.to = to;
    }

    Projectiles& projectiles_;
    ProjectileState& state_;
    BulletStore& store_;
    const SteerBlock& steers_;
    bool notes_turns_;
    Row row_;
};

}  // namespace

void ScriptSteering::steer(const SteerBlock& steers) {
    const ProjectileState& state = ProjectileAccess::state(projectiles_);
    if (!notes_turns_) notes_turns_ = state.lasers.size() > 0 || state.store.kinds().any_turning_in_flight();
    row_ = BlockSteering(projectiles_, steers, *notes_turns_, row_).steer_all();
}

void ScriptSteering::read(std::span<ProjectileReading> readings) {
    const BulletStore& store = ProjectileAccess::state(projectiles_).store;
    Row row = row_;
    for (ProjectileReading& reading : readings) {
        row = store.seek(BulletId(reading.key), row);
        reading.found = store.holds(row, BulletId(reading.key));
        if (!reading.found) continue;
        reading.position = store.position(row);
        reading.velocity = store.velocity(row);
    }
    row_ = row;
}

bool read_position_and_velocity(const Projectiles& projectiles, BulletId id, Vektor2D& position,
                                Vektor2D& velocity) {
    const BulletStore& store = ProjectileAccess::state(projectiles).store;
    const Row row = store.find(id);
    if (row == no_row) return false;
    position = store.position(row);
    velocity = store.velocity(row);
    return true;
}

bool any_projectile_frozen(const Projectiles& projectiles) {
    const ProjectileState& state = ProjectileAccess::state(projectiles);
    return state.store.count_of(state.frozen.bits()) > 0;
}

bool projectile_frozen(const Projectiles& projectiles, BulletId id) {
    const ProjectileState& state = ProjectileAccess::state(projectiles);
    const Row row = state.store.find(id);
    return row != no_row && state.frozen.contains(state.store.faction(row));
}

void vanish_projectile(Projectiles& projectiles, BulletId id) {
    ProjectileState& state = ProjectileAccess::state(projectiles);
    const Row row = state.store.find(id);
    if (row == no_row) return;
    state.describe(state.vanished.emplace_back().last_seen, row);
    state.remove(row);
}

}  // namespace shmup::detail

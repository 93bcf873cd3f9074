#pragma once

// A projectile that steers has the number of a `StoredMotion`, which it shares with the rest of its volley.
// A step never changes that record. The delay and the duration are not counted down, but worked out from the
// ticks that the projectile has left to live, which stand still, as they should, while it is new or frozen.

#include <algorithm>
#include <cstdint>
#include <utility>

#include <shmup/projectiles/shot.hpp>

#include "projectiles/storage/shared_table.hpp"

namespace shmup::detail {

/// What a motion needs besides a turn and a change of speed.
namespace motion_trait {
inline constexpr std::uint32_t timed = 1;  ///< It has a delay or a duration.
inline constexpr std::uint32_t falls = 2;
inline constexpr std::uint32_t homes = 4;
/// The vector loop leaves it to `steer_one`. This is the way for motions that few bullets have.
inline constexpr std::uint32_t one_by_one = 8;
}  // namespace motion_trait

/// A motion, and what is worked out from it once. The vector loop loads each of the first four members
/// whole, as four lanes.
struct StoredMotion {
    StoredMotion() = default;
    /// `ticks_left` is what the projectile will have left to live before its first move with this motion.
    StoredMotion(const Motion& given, std::int32_t ticks_left);

    /// Whether it steers a projectile that has so many ticks left before its move.
    bool acts(std::int32_t ticks_left) const {
        return timing.start - static_cast<std::uint32_t>(ticks_left) < timing.moves;
    }
    /// What remains of the delay and the duration, for a projectile with so many ticks left.
    std::pair<int, int> remaining(std::int32_t ticks_left) const {
        if (!has(motion_trait::timed)) return {0, unlimited};
        const int moves = std::max(ticks_left_at_first - ticks_left, 0);
        const int waited = std::clamp(motion.delay, 0, moves);
        const int steered = motion.duration == unlimited ? 0 : std::clamp(motion.duration, 0, moves - waited);
        return {motion.delay - waited, motion.duration - steered};
    }
    bool has(std::uint32_t trait) const { return (timing.traits & trait) != 0; }
    bool slows() const { return motion.homing_slows && has(motion_trait::homes); }

    struct Course {
        Vektor2D turn{1, 0};  ///< As cosine and sine.
        float acceleration = 0, slowest = 0;
    } course;
    struct Fall {
        Vektor2D gravity{0, 0};
        float fastest = 0, unused = 0;
    } fall;
    struct Homing {
        Vektor2D turn{1, 0};  ///< The largest, as cosine and sine.
        /// It turns right to its target when the cosine of the angle to that is at least this.
        float direct_cosine = 1;
        float range = -1;
    } homing;
    struct Timing {
        std::uint32_t start = 0;  ///< The ticks left when it starts to act. It wraps round harmlessly.
        std::uint32_t moves = 0;  ///< For how long it then acts.
        std::uint32_t traits = 0, unused = 0;
    } timing;

    Motion motion{};
    std::int32_t ticks_left_at_first = 0;  ///< Kept only if it is timed.
    std::uint32_t users = 0;
    std::uint64_t digest = 0;  ///< The hash of the motion without its delay and duration. 0 for no motion.
};

/// The motions of the projectiles in flight. Number 0 is no motion.
class MotionTable {
public:
    explicit MotionTable(std::size_t capacity) : records_(capacity) {}

    bool empty() const { return records_.empty(); }
    const StoredMotion* data() const { return records_.data(); }
    const StoredMotion& operator[](std::uint32_t number) const { return records_[number]; }
    /// How many projectiles have a motion that homes.
    std::uint32_t homing_count() const { return homing_count_; }
    /// How many of those may slow to do so.
    std::uint32_t slowing_count() const { return slowing_count_; }

    /// Returns the number of the motion for one more projectile. `ticks_left` is as for `StoredMotion`.
    std::uint32_t share(const Motion& motion, std::int32_t ticks_left);
    void release(std::uint32_t number) {
        if (homing_count_ != 0 && records_[number].has(motion_trait::homes)) --homing_count_;
        if (slowing_count_ != 0 && records_[number].slows()) --slowing_count_;
        records_.release(number);
    }
    void clear() {
        records_.clear();
        homing_count_ = slowing_count_ = 0;
    }
    /// As `SharedTable::shrink`.
    template <class Renumber>
    void shrink(Renumber renumber) {
        records_.shrink(renumber);
    }

private:
    SharedTable<StoredMotion> records_;
    std::uint32_t homing_count_ = 0, slowing_count_ = 0;
};

}  // namespace shmup::detail

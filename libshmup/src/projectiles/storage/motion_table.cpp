#include "projectiles/storage/motion_table.hpp"

#include <cstring>
#include <limits>

#include <shmup/math/angles.hpp>

#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

bool is_timed(const Motion& motion) {
    return motion.delay != 0 || motion.duration != unlimited;
}

// Quick, and enough to tell apart the motions that are fired together.
std::uint64_t key_of(const Motion& motion, std::int32_t ticks_left) {
    const float mixed = motion.turn + 3.7F * motion.acceleration + 1.3F * motion.gravity.x +
                        2.9F * motion.gravity.y + 0.7F * motion.min_speed +
                        0.3F * std::min(motion.max_speed, 99.0F) + 1.1F * motion.homing;
    std::uint32_t bits = 0;
    std::memcpy(&bits, &mixed, sizeof bits);
    const auto word = [](int count) { return std::uint64_t{static_cast<std::uint32_t>(count)}; };
    return bits + 31 * word(motion.delay) + 1009 * word(motion.duration) + 65'537 * word(ticks_left);
}

}  // namespace

StoredMotion::StoredMotion(const Motion& given, std::int32_t ticks_left) : motion(given) {
    course = {from_angle(motion.turn), motion.acceleration, std::max(motion.min_speed, 0.0F)};
    fall = {motion.gravity, std::clamp(motion.max_speed, 0.0F, largest_coordinate)};
    if (motion.gravity != Vektor2D(0, 0)) timing.traits |= motion_trait::falls;
    // With no speed there is no heading in the velocity.
    if (fall.fastest == 0) timing.traits |= motion_trait::one_by_one;
    if (motion.homing > 0) {
        timing.traits |= motion_trait::homes;
        const Vektor2D turn = from_angle(std::min(motion.homing, 180.0F));
        homing = {turn, turn.x == -1 ? -std::numeric_limits<float>::infinity() : turn.x, motion.homing_range};
    }
    if (is_timed(motion)) {
        timing.traits |= motion_trait::timed;
        timing.start = static_cast<std::uint32_t>(ticks_left) - std::max(motion.delay, 0);
        timing.moves = std::max(motion.duration, 0);
        ticks_left_at_first = ticks_left;
    } else {
        // No projectile has as many ticks left as this, so it always acts.
        timing.start = unlimited;
        timing.moves = std::numeric_limits<std::uint32_t>::max();
    }
    Motion timeless = motion;
    timeless.delay = timeless.duration = 0;
    digest = hash_of(timeless);
}

std::uint32_t MotionTable::share(const Motion& motion, std::int32_t ticks_left) {
    if (!is_timed(motion)) ticks_left = 0;
    if (motion.homing > 0) ++homing_count_;
    if (motion.homing > 0 && motion.homing_slows) ++slowing_count_;
    return records_.share(
        key_of(motion, ticks_left),
        [&](const StoredMotion& stored) {
            return stored.motion == motion && stored.ticks_left_at_first == ticks_left;
        },
        [&] { return StoredMotion(motion, ticks_left); });
}

}  // namespace shmup::detail

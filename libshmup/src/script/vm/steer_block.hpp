#pragma once

#include <array>
#include <cstdint>

#include <shmup/script/script_events.hpp>

namespace shmup::detail {

/// Scripts are grouped in blocks, in their order, and each has one lane of its block's columns. A set of
/// lanes is a word with a bit for each.
inline constexpr unsigned block_lanes = 64;
using LaneSet = std::uint64_t;
template <class T>
using LaneColumn = std::array<T, block_lanes>;

constexpr LaneSet only_lane(unsigned lane) {
    return LaneSet{1} << lane;
}
constexpr bool has_lane(LaneSet set, unsigned lane) {
    return (set >> lane & 1) != 0;
}
constexpr void set_lane(LaneSet& set, unsigned lane, bool member) {
    set = member ? set | only_lane(lane) : set & ~only_lane(lane);
}

/// The `ScriptSteer`s that a block of scripts gave in the last step, as columns.
struct alignas(64) SteerBlock {
    LaneSet steered = 0;  ///< The lanes that hold a steer.
    LaneSet turned = 0;   ///< Those of them whose `turn` is valid. The others did not turn.
    /// The lanes whose key is one more than that of the lane before. The shots of a volley have such keys,
    /// and lie in consecutive rows.
    LaneSet follows = 0;

    alignas(64) LaneColumn<float> vx{};
    LaneColumn<float> vy{}, from_x{}, from_y{}, direction{}, turn{};
    LaneColumn<std::uint64_t> keys{};

    void set_key(unsigned lane, std::uint64_t key) {
        if (keys[lane] == key) return;
        keys[lane] = key;
        if (lane > 0) set_lane(follows, lane, key == keys[lane - 1] + 1);
        if (lane + 1 < block_lanes) set_lane(follows, lane + 1, keys[lane + 1] == key + 1);
    }
    void find_followers() {
        follows = 0;
        for (unsigned lane = 1; lane < block_lanes; ++lane) {
            follows |= static_cast<LaneSet>(keys[lane] == keys[lane - 1] + 1) << lane;
        }
    }
    Vektor2D velocity(unsigned lane) const { return {vx[lane], vy[lane]}; }
    Vektor2D from(unsigned lane) const { return {from_x[lane], from_y[lane]}; }
    float turn_of(unsigned lane) const { return has_lane(turned, lane) ? turn[lane] : 0; }
    /// The event is filled in place, because copying a struct that was just written in pieces stalls the
    /// processor.
    void read(unsigned lane, ScriptSteer& event) const {
        event.key = keys[lane];
        event.velocity = velocity(lane);
        event.direction = direction[lane];
        event.from = from(lane);
        event.turn = turn_of(lane);
    }
};

}  // namespace shmup::detail

#include "script/vm/tween_lanes.hpp"

#include <algorithm>
#include <utility>

#include <hwy/base.h>
#include <hwy/cache_control.h>

namespace shmup::detail {
namespace {

std::size_t blocks_for(std::size_t scripts) {
    return (scripts + block_lanes - 1) / block_lanes;
}

}  // namespace

TweenLanes::TweenLanes(std::size_t capacity) : blocks_(blocks_for(capacity)), drifts_(blocks_for(capacity)) {}

HWY_NOINLINE void TweenLanes::add_blocks(std::size_t last_index) {
    blocks_.resize(last_index / block_lanes + 1);
}

void TweenLanes::hold(std::size_t index) {
    TweenBlock& block = blocks_[index / block_lanes];
    const auto lane = static_cast<unsigned>(index % block_lanes);
    block.resting |= only_lane(lane);
    block.new_speeds = 0;
    ++block.last_tick[lane];
    ++block.speed.began[lane];
    if (has_lane(block.turning, lane)) ++block.direction.began[lane];
    if (!has_lane(block.drifting, lane)) return;
    for (TweenColumns& axis : drifts_[index / block_lanes]) ++axis.began[lane];
}

void TweenLanes::advance(std::int64_t tick, FunctionRef<void(const SteerBlock&)> use) {
    const std::size_t count = blocks_.size();
    for (std::size_t number = 0; number < count; ++number) {
        TweenBlock& block = blocks_[number];
        if (number + 2 < count) {
            const TweenBlock& soon = blocks_[number + 2];
            for (const LaneSet* set : {&soon.running, &soon.steers.steered}) hwy::Prefetch(set);
        }
        const LaneSet moving = block.running & ~std::exchange(block.resting, 0);
        const LaneSet written = std::exchange(block.written, 0);
        block.steers.steered = written | moving;
        block.steers.turned = written | (moving & block.turning);
        if (moving != 0) {
            advance_lanes(block, number < drifts_.size() ? &drifts_[number] : nullptr, moving,
                          static_cast<std::uint32_t>(tick), blocks_[std::min(number + 1, count - 1)]);
        }
        if (block.steers.steered != 0 && use) use(block.steers);
    }
}

std::span<const ScriptSteer> TweenLanes::list_steers(Scratch<ScriptSteer>& storage) const {
    std::size_t count = 0;
    for (const TweenBlock& block : blocks_) {
        const SteerBlock& steers = block.steers;
        if (steers.steered == 0) continue;
        if (storage.size() < count + block_lanes) storage.resize(count + block_lanes);
        count = static_cast<std::size_t>(list_block_steers(steers, storage.data() + count) - storage.data());
    }
    return {storage.data(), count};
}

}  // namespace shmup::detail

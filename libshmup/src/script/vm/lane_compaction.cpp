#include <algorithm>
#include <cstring>

#include "script/vm/tween_lanes.hpp"

// Moves the occupied lanes to their scripts' new indices. Lanes only move towards the front, in order, so it
// works in place. It takes the lanes that go from one block to one other together, a column at a time.

namespace shmup::detail {
namespace {

/// Lanes that go from one block to one other, or to the same, in order.
class LaneMoves {
public:
    void add(unsigned from, unsigned to) {
        from_[count_] = static_cast<std::uint8_t>(from);
        to_[count_++] = static_cast<std::uint8_t>(to);
        sources_ |= only_lane(from);
        destinations_ |= only_lane(to);
    }
    LaneSet sources() const { return sources_; }
    LaneSet destinations() const { return destinations_; }

    template <class T>
    void apply(const LaneColumn<T>& from, LaneColumn<T>& to) const {
        if (is_one_run()) {
            std::memmove(&to[to_[0]], &from[from_[0]], count_ * sizeof(T));
        } else {
            for (std::size_t move = 0; move < count_; ++move) to[to_[move]] = from[from_[move]];
        }
    }
    void apply(LaneSet from, LaneSet& to) const {
        to &= ~destinations_;
        if ((from & sources_) == 0) return;
        if ((from & sources_) == sources_) {
            to |= destinations_;
            return;
        }
        for (std::size_t move = 0; move < count_; ++move) to |= (from >> from_[move] & 1) << to_[move];
    }
    template <class Block, class... Member>
    void apply_to_members(const Block& from, Block& to, Member... members) const {
        (apply(from.*members, to.*members), ...);
    }
    void apply(const TweenColumns& from, TweenColumns& to) const {
        using Columns = TweenColumns;
        if ((from.eased_lanes() & sources_) != 0) apply(from.ticks, to.ticks);
        apply_to_members(from, to, &Columns::eases_in, &Columns::eases_out, &Columns::began, &Columns::from,
                         &Columns::factor, &Columns::to);
    }

private:
    bool is_one_run() const {
        return sources_ >> from_[0] == destinations_ >> to_[0] && count_ - 1 + to_[0] == to_[count_ - 1];
    }

    LaneColumn<std::uint8_t> from_{}, to_{};
    std::size_t count_ = 0;
    LaneSet sources_ = 0, destinations_ = 0;
};

void move_lanes(const LaneMoves& moves, TweenBlock& from, TweenBlock& to) {
    const LaneSet running = from.running;
    from.occupied &= ~moves.sources();
    from.running &= from.occupied;
    to.new_speeds = 0;
    to.occupied |= moves.destinations();
    moves.apply(running, to.running);
    if ((from.turning & moves.sources()) != 0) {
        moves.apply_to_members(from, to, &TweenBlock::direction, &TweenBlock::step_cosine,
                               &TweenBlock::step_sine);
    }
    moves.apply_to_members(from, to, &TweenBlock::ending, &TweenBlock::last_tick, &TweenBlock::turning,
                           &TweenBlock::drifting, &TweenBlock::cosine, &TweenBlock::sine, &TweenBlock::speed);
    moves.apply_to_members(from.steers, to.steers, &SteerBlock::vx, &SteerBlock::vy, &SteerBlock::direction,
                           &SteerBlock::keys);
    to.steers.find_followers();
}

}  // namespace

void TweenLanes::compact(std::span<const std::int32_t> sources) {
    const auto source_of = [&](std::size_t index) { return static_cast<std::size_t>(sources[index]); };
    std::size_t blocks_in_use = 0, drifts_in_use = 0;
    for (std::size_t index = 0; index < sources.size() && source_of(index) / block_lanes < blocks_.size();) {
        const std::size_t from = source_of(index) / block_lanes, to = index / block_lanes;
        const std::size_t end = std::min(sources.size(), (to + 1) * block_lanes);
        LaneMoves moves;
        for (; index < end && source_of(index) / block_lanes == from; ++index) {
            const auto lane = static_cast<unsigned>(source_of(index) % block_lanes);
            if (has_lane(blocks_[from].occupied, lane)) moves.add(lane, index % block_lanes);
        }
        if (moves.sources() == 0) continue;
        if ((blocks_[from].drifting & moves.sources()) != 0) {
            for (std::size_t axis = 0; axis < 2; ++axis) moves.apply(drifts_[from][axis], drifts_[to][axis]);
            drifts_in_use = to + 1;
        }
        move_lanes(moves, blocks_[from], blocks_[to]);
        blocks_in_use = to + 1;
    }
    blocks_.resize(blocks_in_use);
    drifts_.resize(drifts_in_use);
}

}  // namespace shmup::detail

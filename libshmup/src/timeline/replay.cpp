#include <algorithm>
#include <cassert>
#include <utility>

#include <shmup/timeline/replay.hpp>

namespace shmup {

std::uint64_t hash_of_bytes(std::string_view bytes) {
    return hash_of(bytes);
}

Replay::Replay(ReplayHeader header) : header_(std::move(header)) {
    assert(header_.players >= 1 && header_.players <= max_players);
}

void Replay::record_hashed(std::span<const Input> inputs, std::uint64_t hash) {
    add_run(inputs, 1);
    if (ticks_ % ticks_per_hash == 0) hashes_.push_back(hash);
    last_hash_.reset();
}

void Replay::add_run(std::span<const Input> inputs, int ticks) {
    assert(static_cast<int>(inputs.size()) == header_.players);
    if (run_starts_.empty() ||
        !std::equal(inputs.begin(), inputs.end(), run_inputs_.end() - header_.players)) {
        run_starts_.push_back(ticks_);
        run_inputs_.insert(run_inputs_.end(), inputs.begin(), inputs.end());
    }
    ticks_ += ticks;
}

void Replay::truncate(std::int64_t tick) {
    if (tick >= ticks_) return;
    ticks_ = std::max(tick, first_tick());
    run_starts_.erase(std::lower_bound(run_starts_.begin(), run_starts_.end(), ticks_), run_starts_.end());
    run_inputs_.resize(run_starts_.size() * header_.players);
    hashes_.resize(hash_index(ticks_) + 1);
    last_hash_.reset();
}

std::span<const Input> Replay::inputs(std::int64_t tick) const {
    assert(tick >= first_tick() && tick < ticks_);
    const auto run = std::upper_bound(run_starts_.begin(), run_starts_.end(), tick) - run_starts_.begin() - 1;
    return {&run_inputs_[run * header_.players], static_cast<std::size_t>(header_.players)};
}

std::optional<std::uint64_t> Replay::hash(std::int64_t tick) const {
    if (tick < first_tick() || tick > ticks_) return std::nullopt;
    if (tick == first_tick() || tick % ticks_per_hash == 0) return hashes_[hash_index(tick)];
    return tick == ticks_ ? last_hash_ : std::nullopt;
}

std::size_t Replay::hash_index(std::int64_t tick) const {
    return static_cast<std::size_t>(tick / ticks_per_hash - first_tick() / ticks_per_hash);
}

}  // namespace shmup

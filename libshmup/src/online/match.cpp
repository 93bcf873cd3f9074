#include "online/match.hpp"

#include <algorithm>

namespace shmup::online {

Match::Match(detail::OnlineGames& games, Replay replay, bool decides_end)
    : games_(&games),
      replay_(std::move(replay)),
      decides_end_(decides_end),
      tick_(replay_.ticks()),
      ring_(static_cast<std::size_t>(ring_ticks * seats())) {
    ends_.fill(tick_);
    games_->settle_shown();
    keep_checkpoint();
}

std::int64_t Match::known_tick() const {
    return *std::min_element(ends_.begin(), ends_.begin() + seats());
}

std::span<Input> Match::ring_at(std::int64_t tick) {
    return std::span(ring_).subspan(static_cast<std::size_t>(tick % ring_ticks * seats()), seats());
}

Input Match::input(int seat, std::int64_t tick) const {
    if (tick < settled_tick()) return replay_.inputs(tick)[seat];
    return ring_[static_cast<std::size_t>(tick % ring_ticks * seats() + seat)];
}

bool Match::append(int seat, Input input) {
    const std::int64_t tick = ends_[seat];
    if (tick >= settled_tick() + ring_ticks) return false;
    Input& held = ring_at(tick)[seat];
    if (tick < tick_ && held != input) first_wrong_ = std::min(first_wrong_.value_or(tick), tick);
    held = input;
    predictions_[seat] = input.continued();
    ++ends_[seat];
    return true;
}

void Match::append(const InputRun& run, std::int64_t limit) {
    const std::int64_t& end = ends_[run.seat];
    if (run.first_tick > end) return;
    limit = std::min(limit, run.first_tick + std::ssize(run.inputs));
    while (end < limit && append(run.seat, run.inputs[static_cast<std::size_t>(end - run.first_tick)])) {
    }
}

void Match::continue_stream(int seat, std::int64_t end) {
    while (ends_[seat] < end && append(seat, predictions_[seat])) {
    }
}

std::span<const Input> Match::predict(std::int64_t tick) {
    const std::span<Input> inputs = ring_at(tick);
    for (int seat = 0; seat < seats(); ++seat) {
        if (tick >= ends_[seat]) inputs[seat] = predictions_[seat];
    }
    return inputs;
}

int Match::correct() {
    if (over()) return 0;
    int repeated = 0;
    if (first_wrong_) {
        settle(*std::exchange(first_wrong_, std::nullopt));
        games_->show_settled();
        tick_ = std::min(tick_, last_tick_);
        for (std::int64_t tick = settled_tick(); tick < tick_; ++tick, ++repeated)
            games_->step_shown(predict(tick), tick, false);
    }
    settle(tick_);
    if (settled_tick() == last_tick_) {
        games_->show_settled();
        tick_ = last_tick_;
        replay_.finish_hashed(games_->settled_hash());
        keep_checkpoint();
    }
    return repeated;
}

bool Match::advance(bool quietly) {
    if (tick_ >= last_tick_) return false;
    games_->step_shown(predict(tick_), tick_, quietly);
    ++tick_;
    return true;
}

void Match::settle(std::int64_t goal) {
    goal = std::min(goal, known_tick());
    while (settled_tick() < std::min(goal, last_tick_)) {
        const std::span<const Input> inputs = ring_at(settled_tick());
        games_->step_settled(inputs);
        const bool whole_second = (settled_tick() + 1) % ticks_per_hash == 0;
        replay_.record_hashed(inputs, whole_second ? games_->settled_hash() : 0);
        if (whole_second) keep_checkpoint();
        if (decides_end_ && games_->settled_is_over(settled_tick())) last_tick_ = settled_tick();
    }
}

void Match::keep_checkpoint() {
    const std::size_t slot = detail::OnlineGames::checkpoint_slot(settled_tick());
    games_->keep_checkpoint(slot);
    checkpoints_[slot] = settled_tick();
}

// A guest hears of the end a little late, and may by then have settled inputs that were given for later
// ticks.
bool Match::end_at(std::int64_t tick) {
    if (tick < settled_tick()) {
        const std::int64_t second = tick - tick % ticks_per_hash;
        const std::size_t slot = detail::OnlineGames::checkpoint_slot(second);
        if (checkpoints_[slot] != second) return false;
        games_->settle_checkpoint(slot);
        for (std::int64_t again = second; again < tick; ++again) games_->step_settled(replay_.inputs(again));
        replay_.truncate(tick);
    }
    last_tick_ = tick;
    return true;
}

std::optional<SavedGame> Match::save(std::int64_t tick) const {
    const std::size_t slot = detail::OnlineGames::checkpoint_slot(tick);
    if (checkpoints_[slot] != tick) return std::nullopt;
    return games_->save_checkpoint(slot, replay_.header(), tick);
}

}  // namespace shmup::online

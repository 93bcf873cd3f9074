#include <algorithm>
#include <cassert>
#include <utility>

#include <shmup/timeline/game.hpp>
#include <shmup/timeline/input_window.hpp>

namespace shmup::detail {

InputWindow::InputWindow(int players, int reach)
    : players_(static_cast<std::size_t>(players)),
      reach_(reach),
      frames_(2 * static_cast<std::size_t>(reach) + 1),
      inputs_(frames_.size() * players_),
      first_missing_(players_) {
    assert(players >= 1 && players <= max_players);
}

bool InputWindow::add(int player, std::int64_t tick, Input input, std::int64_t now) {
    if (player < 0 || player >= static_cast<int>(players_)) return false;
    if (tick < 0 || tick > confirmed(now) + reach_) return false;
    if (const auto known = find(player, tick)) return *known == input;
    if (tick < first_missing_[player]) return true;

    claim_frame(tick).known |= 1U << player;
    const Input guess = std::exchange(inputs_at(tick)[player], input);
    if (tick < now && guess != input) first_wrong_ = std::min(tick, first_wrong_.value_or(tick));
    while (find(player, first_missing_[player])) ++first_missing_[player];
    return true;
}

std::span<const Input> InputWindow::predict(std::int64_t tick) {
    const Frame& frame = claim_frame(tick);
    const std::span<Input> inputs = inputs_at(tick);
    for (std::size_t player = 0; player < players_; ++player) {
        if ((frame.known >> player & 1U) != 0) continue;
        inputs[player] = tick == 0 ? Input{} : inputs_at(tick - 1)[player].continued();
    }
    return inputs;
}

std::optional<std::int64_t> InputWindow::take_first_wrong() {
    return std::exchange(first_wrong_, std::nullopt);
}

std::optional<Input> InputWindow::find(int player, std::int64_t tick) const {
    const Frame* frame = find_frame(tick);
    if (!frame || player < 0 || player >= max_players || (frame->known >> player & 1U) == 0) return {};
    return inputs_[index_of(tick) * players_ + player];
}

std::span<const Input> InputWindow::find_all(std::int64_t tick) const {
    const Frame* frame = find_frame(tick);
    if (!frame || frame->known != (1U << players_) - 1) return {};
    return {&inputs_[index_of(tick) * players_], players_};
}

std::int64_t InputWindow::first_missing(int player) const {
    assert(player >= 0 && player < static_cast<int>(players_));
    return first_missing_[player];
}

std::int64_t InputWindow::first_missing() const {
    return *std::min_element(first_missing_.begin(), first_missing_.end());
}

std::int64_t InputWindow::confirmed(std::int64_t now) const {
    return std::min(first_missing(), first_wrong_.value_or(now));
}

void InputWindow::set_hash(std::int64_t tick, std::uint64_t hash) {
    claim_frame(tick).hash = hash;
}

std::optional<std::uint64_t> InputWindow::hash(std::int64_t tick) const {
    const Frame* frame = find_frame(tick);
    return frame ? frame->hash : std::nullopt;
}

std::size_t InputWindow::index_of(std::int64_t tick) const {
    return static_cast<std::size_t>(tick % static_cast<std::int64_t>(frames_.size()));
}

const InputWindow::Frame* InputWindow::find_frame(std::int64_t tick) const {
    return tick >= 0 && frames_[index_of(tick)].tick == tick ? &frames_[index_of(tick)] : nullptr;
}

InputWindow::Frame& InputWindow::claim_frame(std::int64_t tick) {
    Frame& frame = frames_[index_of(tick)];
    if (frame.tick != tick) frame = {.tick = tick};
    return frame;
}

std::span<Input> InputWindow::inputs_at(std::int64_t tick) {
    return {&inputs_[index_of(tick) * players_], players_};
}

}  // namespace shmup::detail

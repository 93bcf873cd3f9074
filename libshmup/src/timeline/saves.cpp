#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>

#include <shmup/timeline/saves.hpp>

namespace shmup::detail {

SavePlan::SavePlan(Limits limits) : limits_(limits), spare_(slot_count), bytes_(slot_count) {
    saves_.reserve(slot_count);
    std::iota(spare_.begin(), spare_.end(), std::size_t{0});
}

bool SavePlan::wants(std::int64_t tick) const {
    const std::int64_t interval =
        std::clamp<std::int64_t>(limits_.longest_gap.value_or(ticks_per_save), 1, ticks_per_save);
    if (tick % interval != 0) return false;
    const Save* before = find(tick);
    return !before || before->tick != tick;
}

std::optional<std::size_t> SavePlan::place(std::int64_t tick, std::size_t bytes,
                                           FunctionRef<void(std::size_t)> release) {
    const bool kept_for_good = !limits_.longest_gap && saves_.empty();
    const auto growth = [&] { return bytes - std::min(bytes, bytes_[spare_.back()]); };
    while (spare_.empty() || (!kept_for_good && total_bytes_ + growth() > limits_.bytes)) {
        const auto idle =
            std::find_if(spare_.begin(), spare_.end(), [this](std::size_t slot) { return bytes_[slot] > 0; });
        if (idle != spare_.end() && *idle != spare_.back()) {
            release(*idle);
            total_bytes_ -= std::exchange(bytes_[*idle], 0);
        } else if (!forget_one(tick)) {
            return std::nullopt;
        }
    }
    const std::size_t slot = spare_.back();
    total_bytes_ += growth();
    bytes_[slot] += growth();
    spare_.pop_back();
    const Save* before = find(tick);
    saves_.insert(saves_.begin() + (before ? before + 1 - saves_.data() : 0), {tick, slot});
    return slot;
}

// Forgets the save whose loss leaves the smallest gap relative to its distance from `now`, the tick of the
// save that is about to be made. Returns false if no save may be dropped.
bool SavePlan::forget_one(std::int64_t now) {
    std::size_t chosen = 0;
    double least_loss = std::numeric_limits<double>::infinity();
    for (std::size_t index = 1; index < saves_.size(); ++index) {
        const std::int64_t tick = saves_[index].tick;
        const std::int64_t next = index + 1 < saves_.size() ? saves_[index + 1].tick : std::max(now, tick);
        const std::int64_t gap = next - saves_[index - 1].tick;
        const double loss = static_cast<double>(gap) / static_cast<double>(std::abs(now - tick));
        if (loss < least_loss && gap <= limits_.longest_gap.value_or(gap)) {
            least_loss = loss;
            chosen = index;
        }
    }
    if (saves_.empty() || (chosen == 0 && !limits_.longest_gap)) return false;
    spare_.push_back(saves_[chosen].slot);
    saves_.erase(saves_.begin() + static_cast<std::ptrdiff_t>(chosen));
    return true;
}

void SavePlan::keep_only(std::int64_t first, std::int64_t last) {
    const auto outside = [&](const Save& save) { return save.tick < first || save.tick > last; };
    for (const Save& save : saves_) {
        if (outside(save)) spare_.push_back(save.slot);
    }
    std::erase_if(saves_, outside);
}

const SavePlan::Save* SavePlan::find(std::int64_t tick) const {
    const auto after = std::partition_point(saves_.begin(), saves_.end(),
                                            [&](const Save& save) { return save.tick <= tick; });
    return after == saves_.begin() ? nullptr : &*(after - 1);
}

}  // namespace shmup::detail

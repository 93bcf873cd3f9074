#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include <shmup/timeline/saves.hpp>

namespace shmup::detail {

bool SavePlan::wants(std::int64_t tick) const {
    const std::int64_t interval =
        std::clamp<std::int64_t>(limits_.longest_gap.value_or(ticks_per_save), 1, ticks_per_save);
    if (tick % interval != 0) return false;
    const Save* before = find(tick);
    return !before || before->tick != tick;
}

std::optional<std::size_t> SavePlan::make_room(std::int64_t tick, std::size_t bytes, Release release) {
    if (next_is_always_kept()) return largest_idle_slot();
    // Reusing the memory of a forgotten save spares allocations, so that is tried before any is released.
    for (;;) {
        const auto slot = largest_idle_slot();
        if (slot &&
            total_bytes_ - slots_[*slot].bytes + std::max(bytes, slots_[*slot].bytes) <= limits_.bytes)
            return slot;
        if (!release_another(slot, release) && !forget_one(tick)) return std::nullopt;
    }
}

void SavePlan::add(Save save, std::size_t bytes, Release release) {
    total_bytes_ = total_bytes_ - slots_[save.slot].bytes + bytes;
    slots_[save.slot] = {.bytes = bytes, .in_use = true};
    while (total_bytes_ > limits_.bytes && !next_is_always_kept()) {
        if (!release_another(std::nullopt, release) && !forget_one(save.tick))
            return release_slot(save.slot, release);
    }
    std::size_t index = save_count_++;
    for (; index > 0 && saves_[index - 1].tick > save.tick; --index) saves_[index] = saves_[index - 1];
    saves_[index] = save;
}

std::optional<std::size_t> SavePlan::largest_idle_slot() const {
    std::optional<std::size_t> largest;
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        if (!slots_[slot].in_use && (!largest || slots_[slot].bytes > slots_[*largest].bytes)) largest = slot;
    }
    return largest;
}

void SavePlan::release_slot(std::size_t slot, Release release) {
    release(slot);
    total_bytes_ -= std::exchange(slots_[slot], {}).bytes;
}

// Frees the memory of one idle slot other than `kept`. Returns false if none has any.
bool SavePlan::release_another(std::optional<std::size_t> kept, Release release) {
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        if (slots_[slot].in_use || slots_[slot].bytes == 0 || slot == kept) continue;
        release_slot(slot, release);
        return true;
    }
    return false;
}

// Forgets the save whose loss leaves the smallest gap relative to its distance from `now`, the tick of the
// save that is about to be made. Returns false if no save may be dropped.
bool SavePlan::forget_one(std::int64_t now) {
    std::size_t chosen = 0;
    double least_loss = std::numeric_limits<double>::infinity();
    for (std::size_t index = 1; index < save_count_; ++index) {
        const std::int64_t tick = saves_[index].tick;
        const std::int64_t next = index + 1 < save_count_ ? saves_[index + 1].tick : std::max(now, tick);
        const std::int64_t gap = next - saves_[index - 1].tick;
        const double loss = static_cast<double>(gap) / static_cast<double>(std::abs(now - tick));
        if (loss < least_loss && gap <= limits_.longest_gap.value_or(gap)) {
            least_loss = loss;
            chosen = index;
        }
    }
    if (save_count_ == 0 || (chosen == 0 && !limits_.longest_gap)) return false;
    slots_[saves_[chosen].slot].in_use = false;
    std::copy(saves_.data() + chosen + 1, saves_.data() + save_count_, saves_.data() + chosen);
    --save_count_;
    return true;
}

void SavePlan::keep_only(std::int64_t first, std::int64_t last) {
    std::size_t kept = 0;
    for (std::size_t index = 0; index < save_count_; ++index) {
        const Save save = saves_[index];
        slots_[save.slot].in_use = first <= save.tick && save.tick <= last;
        if (slots_[save.slot].in_use) saves_[kept++] = save;
    }
    save_count_ = kept;
}

const SavePlan::Save* SavePlan::find(std::int64_t tick) const {
    const Save* after = std::partition_point(saves_.data(), saves_.data() + save_count_,
                                             [&](const Save& save) { return save.tick <= tick; });
    return after == saves_.data() ? nullptr : after - 1;
}

}  // namespace shmup::detail

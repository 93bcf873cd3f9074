#include "world/actor_pool.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace shmup::detail {
namespace {

constexpr std::size_t actors_for_a_hole = 8;

}  // namespace

// The storage has room for the most holes that a step can leave, so that spawning never has to close them.
ActorPool::ActorPool(std::size_t capacity)
    : storage_(capacity + capacity / actors_for_a_hole),
      indices_(storage_.capacity()),
      slots_(capacity),
      ids_(capacity),
      removed_(capacity) {}

std::uint32_t ActorPool::search(ActorId id) const {
    const std::uint64_t sought = id.bits();
    if (ids_.empty() || sought < ids_[0] || sought > ids_.back()) return size();
    // Ids rise by at least 1, so the fewer are missing, the less there is to search.
    const std::uint64_t last = ids_.size() - 1;
    auto first = static_cast<std::size_t>(last - std::min(last, ids_.back() - sought));
    auto count = static_cast<std::size_t>(std::min(last, sought - ids_[0])) + 1 - first;
    // This binary search has no branch to mispredict.
    for (std::size_t half = count / 2; half > 0; count -= half, half = count / 2)
        first += ids_[first + half] <= sought ? half : 0;
    return ids_[first] == sought ? static_cast<std::uint32_t>(first) : size();
}

Actor& ActorPool::add(ActorId id) {
    indices_.push_back(size());
    slots_.push_back(static_cast<std::uint32_t>(storage_.size()));
    ids_.push_back(id.bits());
    storage_.resize(storage_.size() + 1);
    record_of(storage_.back()).id = id;
    return storage_.back();
}

void ActorPool::clear() {
    storage_.clear();
    indices_.clear();
    slots_.clear();
    ids_.clear();
    removed_.clear();
}

void ActorPool::mark_removed(Actor& actor) {
    if (!std::exchange(record_of(actor).removed, true)) removed_.push_back(index_of(actor));
}

bool ActorPool::free_removed() {
    if (removed_.empty()) return false;
    std::sort(removed_.begin(), removed_.end());
    // The run of actors after the nth removed one moves down by n.
    for (std::uint32_t gone = 1; gone <= removed_.size(); ++gone) {
        const std::uint32_t first = removed_[gone - 1] + 1;
        const std::uint32_t end = gone < removed_.size() ? removed_[gone] : size();
        if (first == end) continue;
        for (std::uint32_t& index : std::span(&indices_[slots_[first]], slots_[end - 1] + 1 - slots_[first]))
            index -= gone;
        std::copy(slots_.data() + first, slots_.data() + end, slots_.data() + (first - gone));
        std::copy(ids_.data() + first, ids_.data() + end, ids_.data() + (first - gone));
    }
    ids_.resize(ids_.size() - removed_.size());
    slots_.resize(ids_.size());
    removed_.clear();
    if (storage_.size() - size() <= size() / actors_for_a_hole) return false;
    close_holes();
    return true;
}

void ActorPool::close_holes() {
    for (std::uint32_t index = 0; index < size(); ++index) {
        if (slots_[index] != index) storage_[index] = std::move(storage_[slots_[index]]);
    }
    storage_.resize(size());
    indices_.resize(size());
    std::iota(slots_.begin(), slots_.end(), 0U);
    std::iota(indices_.begin(), indices_.end(), 0U);
}

}  // namespace shmup::detail

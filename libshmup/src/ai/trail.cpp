#include <algorithm>

#include <shmup/ai/trail.hpp>

#include "base/internal.hpp"

namespace shmup {

void Trail::record(Vektor2D position) {
    if (!is_finite(position)) return;
    newest_ = (newest_ + 1) % capacity;
    positions_[newest_] = position;
    if (size_ < capacity) ++size_;
}

Vektor2D Trail::ago(int ticks) const {
    if (empty()) return {0, 0};
    return positions_[(newest_ + capacity - std::clamp(ticks, 0, size_ - 1)) % capacity];
}

void Trail::fields(StateFields& field) {
    if (detail::archive_of(field)) {
        std::vector<Vektor2D> oldest_first(size_);
        for (int ticks = 0; ticks < size_; ++ticks) oldest_first[size_ - 1 - ticks] = ago(ticks);
        if (!field("positions", oldest_first).loading()) return;
        clear();
        for (const Vektor2D position : oldest_first) record(position);
        return;
    }
    field("size", size_);
    for (int ticks = 0; ticks < size_; ++ticks)
        field.element(ticks, positions_[(newest_ + capacity - ticks) % capacity]);
    detail::not_listed(field, positions_, newest_);
}

}  // namespace shmup

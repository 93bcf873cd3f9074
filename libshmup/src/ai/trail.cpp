#include <algorithm>

#include <shmup/ai/trail.hpp>
#include <shmup/base/field_access.hpp>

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
    field("size", size_);
    for (int ticks = 0; ticks < size_; ++ticks)
        field.element(ticks, positions_[(newest_ + capacity - ticks) % capacity]);
    detail::not_listed(field, positions_, newest_);
}

}  // namespace shmup

#pragma once

#include <array>
#include <cstdint>

#include <shmup/base/fields.hpp>
#include <shmup/math/vektor2d.hpp>

namespace shmup {

/// Where a target has been on its latest ticks. One trail serves all who hunt that target.
class Trail {
public:
    static constexpr int capacity = 30;

    /// Call this once a tick, before its hunters think. A position that is not finite is left out.
    void record(Vektor2D position);
    /// Forgets the past, as after a teleport.
    void clear() { *this = Trail(); }

    int size() const { return size_; }
    bool empty() const { return size_ == 0; }
    /// `ago(0)` is the newest position. Asking beyond the oldest gives the oldest, and an empty trail gives
    /// the origin.
    Vektor2D ago(int ticks) const;
    /// The latest move, in units a tick.
    Vektor2D velocity() const { return between(ago(1), ago(0)); }

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    std::array<Vektor2D, capacity> positions_{};
    std::int32_t newest_ = 0;
    std::int32_t size_ = 0;
};

}  // namespace shmup

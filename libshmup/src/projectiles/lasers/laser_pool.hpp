#pragma once

#include <algorithm>

#include <shmup/base/bounded_vector.hpp>

#include "projectiles/lasers/laser_body.hpp"

namespace shmup::detail {

/// The lasers' bodies, in order of id. A body is large, so removing one only marks it. The gaps are closed
/// when they make up a fifth of the array, which has that much room to spare.
class LaserPool {
public:
    explicit LaserPool(std::size_t capacity) : bodies_(capacity + capacity / 4 + 1), capacity_(capacity) {}

    std::size_t size() const { return count_; }
    std::size_t room() const { return capacity_ - count_; }

    /// The id must be that of a living laser.
    LaserBody& of(BulletId id) { return bodies_[index_of(id)]; }
    const LaserBody& of(BulletId id) const { return bodies_[index_of(id)]; }

    /// There must be room, and the id must be the greatest so far.
    LaserBody& add(BulletId id, const Laser& laser) {
        if (bodies_.full()) compact();
        ++count_;
        return *bodies_.push_back({id, laser});
    }
    void remove(BulletId id) {
        of(id).laser.type = LaserType::none;
        --count_;
    }
    void clear() {
        bodies_.clear();
        count_ = 0;
    }
    void end_step() {
        if (5 * (bodies_.size() - count_) > bodies_.size()) compact();
    }

    /// These visit the living bodies in order. The visitor may remove them.
    template <class Visit>
    void for_each(Visit visit) {
        for (LaserBody& body : bodies_) {
            if (!is_gap(body)) visit(body);
        }
    }
    template <class Visit>
    void for_each(Visit visit) const {
        for (const LaserBody& body : bodies_) {
            if (!is_gap(body)) visit(body);
        }
    }

private:
    static bool is_gap(const LaserBody& body) { return body.laser.type == LaserType::none; }
    void compact() { bodies_.erase_if(is_gap); }
    std::size_t index_of(BulletId id) const {
        return std::partition_point(bodies_.begin(), bodies_.end(),
                                    [id](const LaserBody& body) { return body.id < id; }) -
               bodies_.begin();
    }

    BoundedVector<LaserBody> bodies_;
    std::size_t capacity_ = 0, count_ = 0;
};

}  // namespace shmup::detail

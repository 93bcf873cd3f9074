#pragma once

#include <shmup/base/scratch.hpp>

#include "projectiles/storage/state.hpp"

namespace shmup::detail {

/// The events of the last step. A copy has none.
class ProjectileEventLog {
public:
    void clear() {
        published_.view = {};
        hits.clear();
        grazes.clear();
        walls.clear();
        ends.clear();
        edges.clear();
    }
    /// Makes them the `view`, once no more will be added.
    void publish() { published_.view = {hits, grazes, walls, ends, edges}; }
    const ProjectileEvents& view() const { return published_.view; }

    Scratch<Hit> hits{scratch_room};
    Scratch<Graze> grazes{scratch_room};
    Scratch<WallHit> walls{scratch_room};
    Scratch<BulletEnd> ends{scratch_room};
    Scratch<EdgeHit> edges{scratch_room};

private:
    /// The spans point into the original's arrays, so they are never copied.
    struct Published {
        Published() = default;
        Published(const Published& /*other*/) {}
        Published& operator=(const Published& other) {
            if (this != &other) view = {};
            return *this;
        }
        ProjectileEvents view{};
    };

    Published published_;
};

/// Removes a projectile, and reports that it ended at that position and velocity.
SHMUP_INLINE void end_projectile(ProjectileState& state, Row row, Vektor2D position, Vektor2D velocity,
                                 EndCause cause, ProjectileEventLog& events) {
    BulletEnd& event = events.ends.emplace_back();
    state.describe(event.bullet, row, position, velocity);
    event.cause = cause;
    state.remove(row);
}

/// The same, where it is now.
SHMUP_INLINE void end_projectile(ProjectileState& state, Row row, EndCause cause,
                                 ProjectileEventLog& events) {
    end_projectile(state, row, state.store.position(row), state.store.velocity(row), cause, events);
}

}  // namespace shmup::detail

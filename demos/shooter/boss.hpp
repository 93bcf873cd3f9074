#pragma once

#include <shmup/world/world.hpp>

#include "content.hpp"

namespace shooter {

/// Takes the boss through its phases.
struct BossFight {
    shmup::ActorId boss{};
    int phase = 0;
    shmup::ScriptId attack{};
    int rest_ticks = 0;  ///< Until the attack starts.
    float health = 1;    ///< The share of the boss's power that is left.

    void begin(shmup::World& world);
    /// Call it after the world's step. True when a phase has just given way to the next.
    bool step(shmup::World& world, const Content& content);

    void fields(shmup::Fields& field) const {
        field("boss", boss)("phase", phase)("attack", attack)("rest_ticks", rest_ticks)("health", health);
    }

private:
    void rest(shmup::World& world, const Content& content, int ticks);
};

}  // namespace shooter

#pragma once

#include <shmup/world/world.hpp>

#include "content.hpp"

namespace shooter {

/// Takes the boss through its phases.
struct BossFight {
    ActorId boss{};
    int phase = 0;
    ScriptId attack{};
    int rest_ticks = 0;  ///< Ticks until the next attack starts.
    float health = 1;    ///< The share of the boss's power that is left.

    void begin(World& world);
    /// Call it after the world's step. Returns true when a new phase has just begun.
    bool step(World& world, const Content& content);

    void fields(StateFields& field) {
        field("boss", boss)("phase", phase)("attack", attack)("rest_ticks", rest_ticks)("health", health);
    }

private:
    void rest(World& world, const Content& content, int ticks);
};

}  // namespace shooter

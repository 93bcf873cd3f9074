#pragma once

#include "tick.hpp"

namespace shmup::test {

struct CrowdPush {
    Vec move{0, 0};
    double doubt = 0;  ///< The true push is within this of `move`. It is 0 only if nothing is near.
};

/// What the crowd adds to an actor's move. The tick's actors must be listed, and need not be traced.
CrowdPush crowd_push_of(const Tick& tick, const ActorTrack& actor);

/// The knockback that is part of its move in this tick.
Vec knockback_of(const ActorTrack& actor);

}  // namespace shmup::test

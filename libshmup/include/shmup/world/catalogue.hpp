#pragma once

#include <map>
#include <vector>

#include <shmup/world/actor_spec.hpp>

namespace shmup {

/// A whole actor, to be spawned many times.
struct ActorType {
    ActorSpec actor{};
    std::vector<Weapon> more_weapons{};  ///< Slots 1 and up.
    std::vector<ActorType> parts{};      ///< Each is mounted on it, and joins its faction.
};

/// What scripts and the game call for by name. A world's copies share it, and it never changes.
struct Catalogue {
    std::map<Name, ActorType> actors{};
    std::map<Name, Shot> shots{};
};

}  // namespace shmup

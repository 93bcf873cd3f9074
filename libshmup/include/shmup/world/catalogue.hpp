#pragma once

#include <map>
#include <vector>

#include <shmup/world/actor_spec.hpp>

namespace shmup {

/// A template for an actor with its weapons and parts, also known as a prefab.
struct ActorType {
    ActorSpec actor{};
    std::vector<Weapon> more_weapons{};  ///< Slots 1 and up.
    std::vector<ActorType> parts{};      ///< Each is mounted on it, and joins its faction.

    void fields(StateFields& field);
};

/// The actor types and shots that scripts and the game spawn by name. A world's copies share it. It is
/// never edited, but `World::set_catalogue` gives one world another.
struct Catalogue {
    std::map<Name, ActorType> actors{};
    std::map<Name, Shot> shots{};

    void fields(StateFields& field);
};

}  // namespace shmup

#pragma once

#include <shmup/base/function_ref.hpp>
#include <shmup/world/actor_spec.hpp>

namespace shmup {

/// Which of a world's living, hittable actors a query finds: `{invaders}`, `{.ignore = hero}`.
struct ActorFilter {
    FactionSet factions = FactionSet::all();
    ActorId ignore{};     ///< It and its parts are passed over.
    bool bodies = false;  ///< Whether actors are met by their bodies, and not by their hurtboxes.
    /// Optional: false passes over an actor. It is asked about some actors and in no fixed order, so it must
    /// change nothing, and make no query of its own.
    FunctionRef<bool(const Actor&)> accepts{};
};

/// What a ray or a shape met: an actor or a wall.
struct CastHit {
    ActorId actor{};          ///< False for a wall.
    PieceId piece{};          ///< False for an actor.
    float time = 0;           ///< The share of the move made before contact, 0 to 1.
    Vektor2D position{0, 0};  ///< Where the shape is at that time.
    Vektor2D point{0, 0};     ///< Where they touch.
    Vektor2D normal{0, 0};    ///< Length 1, out of what was met.
};

}  // namespace shmup

// What the judge writes down of a world, all of it through the public API.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include <shmup/world.hpp>

namespace shmup::test {

/// The tag of each piece that a move string drives.
inline constexpr Tag driven_piece = 1;

struct Projectile : Bullet {
    std::vector<Vektor2D> points{};  ///< A laser's middle line.
};

/// A world between two steps. Each list is in order of id.
struct Snapshot {
    std::vector<Actor> actors{};
    std::vector<Projectile> projectiles{};
    std::vector<Piece> pieces{};
    Playfield playfield{};
    FactionTable factions{};
    FactionSet frozen{};

    void take(const World& world);
    /// Each is null if there is no such thing.
    const Actor* find(ActorId id) const;
    const Projectile* find(BulletId id) const;
    const Piece* find(PieceId id) const;
};

/// What the game did between two steps.
struct GameChanges {
    struct Loss {
        ActorId victim{};
        float power = 0;
    };
    struct Deed {
        std::string_view name{};
        std::uint64_t subject = 0;  ///< The bits of an actor's or a projectile's id, or 0.
    };
    /// A call of `World::follow`, and how things stood just before it.
    struct Following {
        CameraFollower view{};
        Faction faction{};
        bool cut = false;
        Vektor2D centre{0, 0};  ///< The playfield's.
        Rect level{};
    };

    std::vector<Deed> deeds{};   ///< For the report of a failure.
    std::vector<Loss> losses{};  ///< The power that `World::damage` took from each actor.
    bool refused = false;        ///< Something could not be added, perhaps because a pool was full.
    std::vector<ActorId> restarted_clips{};
    /// If its last change to the actors was one of level: who should have come along, and to where.
    std::optional<std::map<ActorId, Vektor2D>> kept_through_level{};
    std::optional<Following> following{};
};

/// What the rules of one step were shown, and what they answered.
struct RuleCalls {
    template <class Event>
    struct Call {
        Event offered{};  ///< Before the rule changed it.
        bool accepted = true;
    };

    std::vector<Call<Hit>> hits{};
    std::vector<Call<Touch>> touches{};
};

}  // namespace shmup::test

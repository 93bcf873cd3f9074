#pragma once

#include <cstdint>
#include <span>

#include <shmup/base/function_ref.hpp>
#include <shmup/projectiles/events.hpp>
#include <shmup/script/script_events.hpp>
#include <shmup/world/actor_spec.hpp>

namespace shmup {

/// The actor that an event is about, as it was at that moment: it may be gone by now.
struct ActorInfo {
    ActorId id{};
    Name type{};
    Faction faction{};
    Vektor2D position{0, 0};
    float angle = 0;
    Name look{};
    Tag tag = 0;

    void fields(StateFields& field);
};

// In a world, the keys in the events of projectiles and scripts are actors' ids. These give a false id
// where there is no actor.
inline ActorId actor_of(const TargetInfo& target) {
    return target.bullet ? ActorId() : ActorId(target.key);
}
inline ActorId owner_of(const BulletInfo& bullet) {
    return ActorId(bullet.owner);
}
inline ActorId owner_of(const ScriptSource& source) {
    return source.owner.projectile ? ActorId() : ActorId(source.owner.key);
}

/// One actor met another that its faction does not ignore. Hostile actors make two of these, one each way,
/// and make them again only after a full tick apart, or after the attacker's `contact_interval`.
struct Touch {
    ActorInfo attacker{};
    ActorInfo victim{};
    float time = 0;  ///< The share of the tick gone by, 0 to 1.
    Vektor2D point{0, 0};
    Vektor2D normal{0, 0};  ///< Length 1, out of the victim.
    Response response = Response::damage;
    float damage = 0;  ///< The attacker's contact damage; 0 for a report.
};

/// An actor lost power to a hit, a touch or `World::damage`, on itself or on a part. It is for knockback,
/// flashes and sounds.
struct Wound {
    ActorInfo victim{};
    float damage = 0;
    Vektor2D point{0, 0};
    /// Length 1, out of the victim, so knockback goes the other way. From `World::damage` it points at the
    /// attacker, and is zero if there is none.
    Vektor2D normal{0, 0};
    ActorId attacker{};  ///< As a death's `killer`.
    Faction attacker_faction{};
};

/// An actor's power ran out.
struct Death {
    ActorInfo actor{};
    int score = 0;
    /// The actor that fired or rammed. If that was a part and is still there, this is its root. False when
    /// the game took the power.
    ActorId killer{};
    Faction killer_faction{};  ///< The dead actor's own if `World::damage` named no attacker.
};

enum class DepartureCause : std::uint8_t {
    left,      ///< It left the playfield.
    aged,      ///< Its lifetime ended, or it was born outside and never came in.
    vanished,  ///< Its script ran `vanish`.
    parent_gone,
    not_finite,  ///< Its position or angle became NaN or infinite.
};

/// An actor went with no kill and no score.
struct Departure {
    ActorInfo actor{};
    DepartureCause cause = DepartureCause::left;
};

/// A weapon went off, or a script fired. Consecutive shots of one look from one script make one event.
struct Volley {
    ActorId shooter{};  ///< False when the stage or a bullet fired.
    Faction faction{};
    Name look{};
    Vektor2D position{0, 0};  ///< Of the muzzle.
    float angle = 0;
    int count = 1;
};

/// A sliding actor was blocked, by a wall or by another, or pushed by a moving wall.
struct Bump {
    ActorInfo actor{};
    Vektor2D normal{0, 0};
    PieceId piece{};
    ActorId other{};
    bool crushed =
        false;  ///< The walls leave it no room. Unless you remove it, a moving wall passes over it.
};

/// A platform condition arose for an actor.
struct ActorCondition : PlatformEvent {
    ActorInfo actor{};
};

/// An actor entered or left a sensor. Each enter is followed by one leave, even if either side is removed.
struct SensorEvent {
    ActorInfo sensor{};
    ActorInfo visitor{};
    bool entered = true;  ///< False for a leave.
    float time = 0;       ///< The share of the tick gone by, 0 to 1.
};

/// An actor's clip played to its end. One that loops does so on every round.
struct SpriteClipEnd {
    ActorInfo actor{};
    Name clip{};
};

/// What a step did, each in order. Valid until the next step or assignment, and safe to read while
/// spawning, changing and removing.
struct WorldEvents {
    std::span<const ActorInfo> spawns{};  ///< By scripts.
    std::span<const Volley> volleys{};
    std::span<const ScriptSignal> signals{};
    std::span<const ScriptFault> faults{};
    std::span<const Bump> bumps{};
    std::span<const ActorCondition> conditions{};
    std::span<const Hit> hits{};
    std::span<const Graze> grazes{};
    std::span<const WallHit> walls{};
    std::span<const Piece> broken_walls{};  ///< By projectiles.
    std::span<const BulletEnd> bullet_ends{};
    std::span<const Touch> touches{};
    std::span<const Wound> wounds{};
    std::span<const Death> deaths{};
    std::span<const Departure> departures{};
    std::span<const EdgeHit> edges{};  ///< Of projectiles.
    std::span<const SensorEvent> sensors{};
    std::span<const SpriteClipEnd> clip_ends{};
};

/// Rules see each hit and touch before it happens, in order of time: shields, armour, stomps, boss phases.
/// One may change the event's damage or fate, or return false to refuse it. It may read the world, whose
/// actors are at the ends of their moves. It may change their power and invulnerability, but nothing else.
struct Rules {
    HitRule hit{};
    FunctionRef<bool(Touch&)> touch{};
};

}  // namespace shmup

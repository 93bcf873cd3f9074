#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>

#include <shmup/ai/mind.hpp>
#include <shmup/base/id.hpp>
#include <shmup/base/name.hpp>
#include <shmup/collision/shape.hpp>
#include <shmup/platformer/controller.hpp>
#include <shmup/projectiles/shot.hpp>
#include <shmup/script/moves.hpp>
#include <shmup/world/animation.hpp>

namespace shmup {

class Actor;
using ActorId = Id<Actor>;

enum class Movement : std::uint8_t {
    free,     ///< Through walls and other actors.
    sliding,  ///< Top-down: along walls, and blocked by other sliding actors. One that stands still is a
              ///< prop.
    /// By the platform controller, as the upright box around its shape. A change of shape keeps the soles
    /// in place. The x of a script's or a mind's move becomes its walk, and it faces that way.
    platforming,
};

/// What the playfield's edge does to an actor.
enum class Edge : std::uint8_t {
    leaves,    ///< It departs once all of it is beyond the margin. It may be born there and fly in.
    lives_on,  ///< The edge has no effect on it.
    confined,  ///< Its shape stays inside; when platforming, only between the sides. A wall may hold it
               ///< outside.
};

/// Who loses power when a part is hurt.
enum class Bearer : std::uint8_t { part, parent, both };

/// Makes an actor a part of another: a turret, an arm, an orbiting option. The mount sets the part's
/// position and angle on every tick, and the part's script moves and turns the mount. A part departs
/// with its parent, changes faction with its root if they share one, and ignores its own velocity,
/// movement or edge. Parts nest 64 deep.
struct Mount {
    ActorId parent{};       ///< False for an actor that is no part.
    Vektor2D offset{0, 0};  ///< From the parent.
    float angle = 0;
    float orbit = 0;                ///< Degrees a tick by which the offset turns.
    bool turns_with_parent = true;  ///< Whether the parent's angle turns the offset and adds to the angle.
    Bearer bearer = Bearer::part;

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// The `ScriptArguments` of an actor's own script, such as `{3, 0.5}`. Making them allocates, and copies
/// share them, so they cost nothing to an actor that has none.
class ActorArguments {
public:
    ActorArguments() = default;
    ActorArguments(const ScriptArguments& values);
    ActorArguments(std::initializer_list<double> values) : ActorArguments(ScriptArguments(values)) {}

    const ScriptArguments& values() const;

    bool operator==(const ActorArguments& other) const {
        return values_ == other.values_ || values() == other.values();
    }
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    std::shared_ptr<const ScriptArguments> values_;  ///< Null if there are none.
};

/// An actor's properties. They are given to spawn it, and can be changed at any time afterwards.
struct ActorSpec {
    Name type{};               ///< The game's own name for its kind.
    Shape shape = Circle{16};  ///< Its body, which walls, other bodies, the edge and pickups meet.
    /// Its hurtbox: what projectiles hit, and what deals and takes contact damage. Default: its body.
    std::optional<Shape> hurt_shape{};
    std::optional<Shape> graze_shape{};
    Faction faction{};

    Vektor2D position{0, 0};  ///< Of its shapes' centre. A change is not swept.
    Vektor2D velocity{0, 0};  ///< Its script's and its mind's moves are added to this.
    float angle = 0;          ///< Degrees, never wrapped.
    float spin = 0;           ///< Degrees a tick.
    /// Seen from the side, as every platforming actor is. Its picture and its parts then stay level, and are
    /// mirrored, as are its muzzles and shots' angles, while its angle points left. Not for parts.
    /// Shapes that turn still follow its angle, so give it a box or a circle.
    bool side_view = false;
    Movement movement = Movement::free;
    Edge edge = Edge::leaves;
    bool scrolls = false;  ///< Whether the playfield's scroll carries it along. Not when platforming.

    float power = 1;  ///< Health, or hit points. At 0 or below it is dead.
    float contact_damage = 0;
    int score = 0;               ///< Reported by its death.
    int invulnerable_ticks = 0;  ///< While these count down, what would damage it passes through.
    int recovery_ticks = 0;      ///< Each damage makes it invulnerable for this long.
    bool hittable = true;        ///< If not, nothing hits, touches, senses, pushes or hunts it.
    int lifetime = unlimited;    ///< It departs when its age reaches this.

    Weapon weapon{};     ///< Slot 0; `World::add_weapon` gives it more. The default one never fires.
    bool aimed = false;  ///< Whether its weapons fire at its target, and not along its angle.

    Script script{};       ///< Assigning another stops the old one and starts the new one, in the next step.
    Stride stride{};       ///< For move strings.
    bool vanishes = true;  ///< Whether a script's `vanish` takes it away. If not, that only ends the script.

    std::optional<MindSpec> mind{};  ///< Sees, chases, turns it and pulls its triggers.
    /// Whom its mind, scripts and aimed weapons go for. With none, or one that is gone, it is the nearest
    /// actor of `prey` that its faction damages and that is no part. A mind prefers one that it sees.
    ActorId target{};
    FactionSet prey = FactionSet::all();

    PlatformTuning tuning{};
    PlatformIntent intent{};  ///< It lasts until changed, except that a step clears `jump`.

    Mount mount{};

    Name look{};
    Animation animation{};
    Tag tag = 0;

    ActorArguments arguments{};  ///< For `script`, which takes them when it starts.

    /// The factions whose actors push it away softly while their bodies overlap its own. Not for parts.
    FactionSet pushed_by{};
    /// Makes it a sensor, which reports the actors of these factions that enter and leave its body.
    FactionSet senses{};
    /// A velocity that is added to its move, and dies away. `World::apply_knockback` adds to it. Not for
    /// parts.
    Vektor2D knockback{0, 0};
    /// The one of its `clips` that plays. Assigning another starts that one; assigning the same changes
    /// nothing.
    Name clip{};
    float weight = 1;  ///< The heavier it is, the less a crowd or `World::apply_knockback` moves it.
    float knockback_decay = 0.15F;  ///< The share of its knockback that it loses in each tick.
    FactionSet blocked_by =
        FactionSet::all();  ///< If it is sliding: the factions whose sliding actors stop it.
    /// While it stays in touch with a victim, it touches it again after this many ticks. With 0 it never
    /// does.
    int contact_interval = 0;
    SpriteClips clips{};

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

}  // namespace shmup

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <shmup/base/id.hpp>
#include <shmup/base/name.hpp>
#include <shmup/base/result.hpp>
#include <shmup/math/vektor2d.hpp>
#include <shmup/script/script.hpp>

namespace shmup {

/// The handle of one running script.
using ScriptId = Id<Script>;

/// The actor or projectile that a script moves and fires from.
struct ScriptOwner {
    std::uint64_t key = 0;  ///< The caller's own identifier for it.
    /// A projectile flies on by itself, so it gets a `ScriptSteer` only when its velocity changes. Any other
    /// owner is an actor, and gets a `ScriptMove` on every tick that it moves. A projectile and an actor may
    /// have the same key.
    bool projectile = false;

    bool operator==(const ScriptOwner&) const = default;
    void fields(Fields& field) const { detail::list_state(*this, field); }
    void fields(StateFields& field);
};

/// The script, and the line of it, that gave a command.
struct ScriptSource {
    ScriptId id{};
    ScriptOwner owner{};
    int line = 0;  ///< It may be a line of an imported file.
    int site = 0;  ///< An opaque number, from which `error_of` finds that file and the column.
};

/// This tick's move of an actor. An actor with several scripts gets one from each, to be added up.
struct ScriptMove {
    std::uint64_t key = 0;
    Vektor2D offset{0, 0};
    float turn = 0;  ///< Degrees, anticlockwise.
};

/// A projectile's velocity, from this tick on.
struct ScriptSteer {
    std::uint64_t key = 0;
    Vektor2D velocity{0, 0};
    /// The way it points, in degrees, even when it is at rest. Like the other angles here that are floats, it
    /// loses its whole turns once it is beyond 7,200 degrees, and so keeps its precision.
    float direction = 0;
    /// The velocity that the script believes the projectile had. A script does not read the real velocity
    /// while it is only turning or changing speed, so this is out of date after a bounce.
    Vektor2D from{0, 0};
    /// The degrees by which the script turned it in this tick. They are not wrapped, so `turn by 270` gives
    /// 270.
    float turn = 0;
};

/// One `NAME = VALUE` after `set` or `where`, such as `damage = 2`. docs/formats/pattern.md lists the names.
struct ScriptSetting {
    /// Where a command's settings lie in `ScriptEvents::settings`.
    struct Range {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    Name property{};
    double value = 0;  ///< A place is measured from the host's origin, and a colour is 0xRRGGBB.
    Name text{};       ///< The value, for a property that takes a text.
};

struct ScriptFire {
    ScriptSource source{};
    Name shot{};                 ///< Empty for the owner's own shot.
    bool shot_optional = false;  ///< The name is a BulletML label, which a game need not know.
    Vektor2D position{0, 0};
    double direction = 0;           ///< Degrees.
    std::optional<double> speed{};  ///< Empty for the shot's own.
    Script script{};                ///< The script for the new projectile to run, if any.
    ScriptArguments arguments{};
    Vektor2D centre{0, 0};  ///< The shot's position before the `radius` option was added.
    /// The owner's pose as the script sees it, which includes instant moves and turns made earlier in this
    /// tick.
    Vektor2D owner_position{0, 0};
    float owner_angle = 0;
    ScriptSetting::Range settings{};  ///< How it differs from the shot that it names.
};

/// A jump of the owner, to be neither swept nor interpolated. It comes before the owner's move in this tick.
struct ScriptTeleport {
    ScriptSource source{};
    Vektor2D position{0, 0};
};

/// A `become` or a `set`, which changes the projectile that runs the script.
struct ScriptChange {
    ScriptSource source{};
    Name shot{};  ///< The shot that it becomes, or empty.
    ScriptSetting::Range settings{};
    std::size_t fires_before = 0;  ///< How many of this tick's `fires` come before it.
};

/// An `each`, which gives a new script to those projectiles of the owner's faction that pass every test.
struct ScriptSelection {
    ScriptSource source{};
    Name shot{};                   ///< The shot whose kind they must have, or empty.
    bool own = false;              ///< They must have the owner that this script's shots get.
    ScriptSetting::Range where{};  ///< The properties that they must have.
    Script script{};
    ScriptArguments arguments{};
    std::size_t fires_before = 0;  ///< How many of this tick's `fires` come before it.
};

struct ScriptSpawn {
    ScriptSource source{};
    Name type{};
    Vektor2D position{0, 0};
    std::optional<float> angle{};  ///< In degrees. Empty for the type's own angle.
    Script script{};               ///< Empty for the type's own script.
    ScriptArguments arguments{};   ///< The arguments of whichever script the actor runs.
};

/// A call of one of the game's commands.
struct ScriptSignal {
    ScriptSource source{};
    Name command{};
    Vektor2D position{0, 0};  ///< The owner's position.
    ScriptArguments arguments{};
    Script script{};  ///< The script that called the command.

    /// Returns an argument that was given in quotes. It is empty for a number.
    std::string_view text(std::size_t index) const { return script.text(arguments[index]); }
};

enum class FaultCause {
    never_waits,
    too_deep,      ///< Calls or tasks nest without end.
    not_a_number,  ///< A division by zero, the root of a negative number, or an overflow.
    not_a_name,    ///< A number was given where the name of a shot or an actor type was needed.
    unknown_shot,
    unknown_actor,
    scripts_full,  ///< There is no room for another script, task, variable or game value.
    commands_full,
    projectiles_full,
    actors_full,
    too_much_work,  ///< All scripts together went over `ScriptOptions::max_total_work`.
    not_a_list,
    outside_list,   ///< An index is negative, or past the end of its list.
    lists_full,     ///< A list is too long, or there is no room for another.
    not_a_pattern,  ///< What was called, or came after `with`, is no pattern of the script's files.
    cannot_change,  ///< A setting or a `become` is not possible, or its owner is no projectile.
};

/// Something went wrong in a script, and the game goes on. If a pool was full, the command was dropped and
/// the script usually goes on too. Otherwise it was stopped. `Scripts::finished` tells which.
struct ScriptFault {
    ScriptSource source{};
    FaultCause cause = FaultCause::never_waits;
    Script script{};
};

/// Describes the fault, with its file, line and column.
Error error_of(const ScriptFault& fault);

/// Each array is in the order in which the scripts started, then in the order of their commands.
struct ScriptEvents {
    std::span<const ScriptMove> moves{};
    std::span<const ScriptSteer> steers{};
    std::span<const ScriptSource> triggers{};  ///< Pulls of the trigger of the owner's weapon.
    std::span<const ScriptFire> fires{};
    std::span<const ScriptSpawn> spawns{};
    std::span<const ScriptSignal> signals{};
    std::span<const ScriptSource> vanishes{};  ///< Owners that ask to be removed, with no kill and no score.
    std::span<const ScriptFault> faults{};
    std::span<const ScriptTeleport> teleports{};
    std::span<const ScriptChange> changes{};
    std::span<const ScriptSelection> selections{};
    std::span<const ScriptSetting> settings{};  ///< Those of all the fires, changes and selections.

    std::span<const ScriptSetting> settings_in(ScriptSetting::Range range) const {
        return settings.subspan(range.first, range.count);
    }
};

}  // namespace shmup

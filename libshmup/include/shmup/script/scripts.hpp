#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include <shmup/base/fields.hpp>
#include <shmup/base/function_ref.hpp>
#include <shmup/base/name.hpp>
#include <shmup/math/vektor2d.hpp>
#include <shmup/script/moves.hpp>
#include <shmup/script/script.hpp>
#include <shmup/script/script_events.hpp>

namespace shmup {

namespace detail {
class Machine;
struct ScriptsAccess;
}  // namespace detail

struct ScriptOptions {
    /// The most scripts that can run at once, up to 16,777,216. They share room for twice as many tasks and
    /// 16 times as many variables.
    int max_scripts = 4096;
    /// The most shots, spawns, signals and trigger pulls in one tick, from all scripts together.
    int max_commands = 32768;
    /// The most instructions in one tick of one script, after which it counts as never waiting. A statement
    /// takes a few.
    int max_instructions = 500000;
    std::uint64_t seed = 0;
    double rank = 0.5;
    /// If set, every random draw gives this value, which should be in [0, 1]. It is for tools and tests.
    std::optional<double> pinned_random{};
    /// Limits the work of all scripts together in one tick. A statement counts 1, plus 1 for each number,
    /// name or function in it, plus 10 for each shot or other command that it gives. Once a tick is over this
    /// limit, a script that does more than an equal share of it is stopped, and the others still run. So a
    /// tick does at most about twice this.
    int max_total_work = 10'000'000;
};

/// What a script sees of its owner at the start of a tick.
struct OwnerState {
    Vektor2D position{0, 0};
    /// A projectile's velocity. If something else changes it, the script continues from the new value.
    Vektor2D velocity{0, 0};
    float angle = 0;  ///< An actor's angle, in degrees.
    float power = 0;
    Stride stride{};
    /// What to add to `angle` to get the exact angle, for an owner that has turned too far for a float to
    /// hold.
    float angle_remainder = 0;
};

/// The callbacks through which a step asks about owners. It asks only when a script needs to know, so a
/// waiting script costs nothing. The callbacks must not change the `Scripts`.
struct ScriptHost {
    /// Returns nothing when the owner has gone, which ends its scripts. By default every owner stays at the
    /// origin for ever.
    FunctionRef<std::optional<OwnerState>(ScriptOwner)> find{};
    /// Returns the point that an owner at that position aims at. With no callback or no point, it aims
    /// straight down.
    FunctionRef<std::optional<Vektor2D>(ScriptOwner, Vektor2D)> target{};
    /// Returns true to hold the owner's scripts still for this tick, waits included. It is called for every
    /// script, so give it only on ticks when something is frozen.
    FunctionRef<bool(ScriptOwner)> frozen{};
    /// Where scripts' (0, 0) lies, such as the centre of a scrolling playfield.
    Vektor2D origin{0, 0};
    /// Returns where the actor that fired the projectile with that key is, if it is still there.
    FunctionRef<std::optional<Vektor2D>(std::uint64_t key)> shooter{};
    /// Returns how often the projectile with that key has met the playfield's sides.
    FunctionRef<int(std::uint64_t key)> edge_hits{};
    /// Returns the name of the game's shot that has this `text_value`, or an empty name. With it, a script
    /// can fire a text that its own files do not hold.
    FunctionRef<Name(double text)> find_shot{};
};

struct ScriptStart {
    ScriptOwner owner{};
    ScriptArguments arguments{};  ///< A missing argument takes the pattern's default, or 0.
    double direction = -90;       ///< The first direction of travel, in degrees.
    double speed = 0;
};

/// The virtual machine and all its running scripts. It is a value: a copy runs on just as its original does.
class Scripts {
public:
    Scripts();
    explicit Scripts(const ScriptOptions& options);
    /// Does what the constructor does, but returns an error if there is not enough memory for the capacities.
    static Result<Scripts> create(const ScriptOptions& options);
    Scripts(const Scripts& other);
    /// A machine that has been moved from can only be assigned to or destroyed.
    Scripts(Scripts&& other) noexcept;
    Scripts& operator=(const Scripts& other);
    Scripts& operator=(Scripts&& other) noexcept;
    ~Scripts();

    /// The script first runs in the next step. The id is false when the script is none or the pool is full.
    ScriptId start(const Script& script, const ScriptStart& start = {});
    /// Returns false if the script was not running.
    bool stop(ScriptId id);
    /// Stops all of an owner's scripts. Without this, a sleeping script may outlast its owner until it wakes.
    void stop(ScriptOwner owner);
    /// Stops every script whose owner `host.find` does not find. A step does so whenever the number of
    /// scripts has grown by a quarter, or the pool is full. Call it yourself before giving up on a `start`
    /// that fails.
    void stop_orphans(const ScriptHost& host);
    /// Stops the script whose command could not be carried out, and adds a fault to the last step's events.
    /// Their `faults` may move; the other arrays stay where they are.
    void refuse(const ScriptSource& command, FaultCause cause);

    /// True once it has run to its end or been stopped, and for any stale id. A finished script that left
    /// an actor moving keeps it moving, and keeps its place in the pool, until it is stopped.
    bool finished(ScriptId id) const;
    /// The number of scripts in the pool, including finished ones that still move an actor.
    std::size_t script_count() const;

    /// The difficulty, which by custom runs from 0 to 1.
    double rank() const;
    void set_rank(double rank);
    /// Returns a value that scripts and the game share. It is 0 until it is set.
    double value(Name name) const;
    /// Returns false if 256 other values are already set. Here and in arguments, a number that is not finite
    /// counts as 0.
    bool set_value(Name name, double value);

    /// Runs one tick. The events last until the next step.
    const ScriptEvents& step(const ScriptHost& host = {});
    /// The events of the last step. A copy of the machine has none.
    const ScriptEvents& events() const;

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    friend struct detail::ScriptsAccess;

    std::unique_ptr<detail::Machine> machine_;
};

namespace detail {
template <>
inline constexpr bool counts_its_snapshots<Scripts> = true;
}

}  // namespace shmup

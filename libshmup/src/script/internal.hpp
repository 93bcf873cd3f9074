#pragma once

#include <shmup/script/scripts.hpp>

#include "script/compiler/assembler.hpp"
#include "script/source_text.hpp"
#include "script/vm/steer_block.hpp"

// What other modules may use of this one's insides: the assembler, with which `formats` compiles BulletML,
// and what `patterns` needs to drive projectiles.

namespace shmup::detail {

/// A projectile as its script sees it at the start of a tick.
struct ProjectileReading {
    std::uint64_t key = 0;
    Vektor2D position{0, 0};
    Vektor2D velocity{0, 0};
    bool found = false;
};

/// What a host that holds the projectiles itself adds to a `ScriptHost`.
struct ProjectileHost {
    /// If given, it fills in the projectiles of scripts that wake, many at a time, in place of
    /// `ScriptHost::find`.
    FunctionRef<void(std::span<ProjectileReading>)> read{};
    /// Is given all the steers, in order, once every script has run.
    FunctionRef<void(const SteerBlock&)> steer{};
    /// If false, `ScriptHost::frozen` holds for no projectile, and need not be asked about them.
    bool may_be_frozen = true;
};

/// As `Scripts::step`, but the result may lack its `steers` until `Scripts::events` is called.
const ScriptEvents& advance_scripts(Scripts& scripts, const ScriptHost& host,
                                    const ProjectileHost& projectiles);

/// Adds a fault to the last step's events, as `Scripts::refuse` does, but lets the script go on. It is for a
/// command that was dropped because a pool is full. Repeats of one script's fault in one step are left out.
void report_fault(Scripts& scripts, const ScriptSource& command, FaultCause cause);

/// Stops the scripts of each owner that is no projectile and `is_gone`, as `Scripts::stop` would. Unlike
/// `Scripts::stop_orphans`, it does not put off the next check for orphans, which shows in the hash.
void stop_gone_actors(Scripts& scripts, FunctionRef<bool(std::uint64_t key)> is_gone);

}  // namespace shmup::detail

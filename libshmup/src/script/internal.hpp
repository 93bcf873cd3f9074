#pragma once

#include <shmup/script/scripts.hpp>

#include "script/compiler/assembler.hpp"
#include "script/source_text.hpp"
#include "script/vm/steer_block.hpp"

// What other modules may use of this one's insides: the assembler, with which `formats` compiles BulletML,
// and what `patterns` needs to drive projectiles.

namespace shmup::detail {

/// What a host that holds the projectiles itself adds to a `ScriptHost`.
struct ProjectileHost {
    /// If given, it is asked about projectiles in place of `ScriptHost::find`. False for one that has gone.
    FunctionRef<bool(std::uint64_t key, OwnerState&)> read{};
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

}  // namespace shmup::detail

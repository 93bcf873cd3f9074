#pragma once

#include <shmup/script/scripts.hpp>

#include "script/compiler/assembler.hpp"
#include "script/source_text.hpp"

// What other modules may use of this one's insides: the assembler, with which `formats` compiles BulletML,
// and `report_fault`.

namespace shmup::detail {

/// Adds a fault to the last step's events, as `Scripts::refuse` does, but lets the script go on. It is for a
/// command that was dropped because a pool is full. Repeats of one script's fault in one step are left out.
void report_fault(Scripts& scripts, const ScriptSource& command, FaultCause cause);

}  // namespace shmup::detail

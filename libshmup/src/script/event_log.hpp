#pragma once

#include <cstddef>

#include <shmup/base/scratch.hpp>
#include <shmup/script/script_events.hpp>

namespace shmup::detail {

/// Where a step's events are kept. A copy has none.
struct ScriptLog {
    Scratch<ScriptMove> moves{};
    Scratch<ScriptSteer> steers{};
    Scratch<ScriptSource> triggers{};
    Scratch<ScriptFire> fires{};
    Scratch<ScriptSpawn> spawns{};
    Scratch<ScriptSignal> signals{};
    Scratch<ScriptSource> vanishes{};
    Scratch<ScriptFault> faults{};

    /// Copying empties the arrays, and keeps their room.
    void clear() {
        const ScriptLog none;
        *this = none;
    }
    std::size_t commands() const { return triggers.size() + fires.size() + spawns.size() + signals.size(); }
    ScriptEvents view() const { return {moves, steers, triggers, fires, spawns, signals, vanishes, faults}; }
};

}  // namespace shmup::detail

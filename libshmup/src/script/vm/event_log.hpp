#pragma once

#include <array>
#include <cstddef>

#include <shmup/base/scratch.hpp>
#include <shmup/script/script_events.hpp>

namespace shmup::detail {

/// Holds the events of one step, apart from the steers. A copy of it is empty.
struct ScriptLog {
    Scratch<ScriptMove> moves{};
    Scratch<ScriptSource> triggers{};
    Scratch<ScriptFire> fires{};
    Scratch<ScriptSpawn> spawns{};
    Scratch<ScriptSignal> signals{};
    Scratch<ScriptSource> vanishes{};
    Scratch<ScriptFault> faults{};
    Scratch<ScriptTeleport> teleports{};
    Scratch<ScriptChange> changes{};
    Scratch<ScriptSelection> selections{};
    Scratch<ScriptSetting> settings{};

    /// The sizes of the arrays of commands, and of the settings that they have taken.
    using Mark = std::array<std::size_t, 8>;
    Mark mark(std::size_t pending_settings) const {
        return {triggers.size(),  fires.size(),   spawns.size(),     signals.size(),
                teleports.size(), changes.size(), selections.size(), settings.size() - pending_settings};
    }
    /// Withdraws the commands that were given since the mark.
    void rewind(const Mark& mark) {
        const std::size_t* size = mark.data();
        const auto cut = [&](auto&... arrays) { (arrays.resize(*size++), ...); };
        cut(triggers, fires, spawns, signals, teleports, changes, selections, settings);
    }

    void clear() {
        const auto empty = [](auto&... arrays) { (arrays.clear(), ...); };
        empty(moves, triggers, fires, spawns, signals, vanishes, faults, teleports, changes, selections,
              settings);
    }
    /// One fault stands for all of a script's commands that fail alike, which come one after another.
    bool just_reported(ScriptId script, FaultCause cause) const {
        for (auto fault = faults.rbegin(); fault != faults.rend() && fault->source.id == script; ++fault) {
            if (fault->cause == cause) return true;
        }
        return false;
    }
    std::size_t commands() const {
        return triggers.size() + fires.size() + spawns.size() + signals.size() + teleports.size() +
               changes.size() + selections.size();
    }
    ScriptEvents view() const {
        return {moves,    {},     triggers,  fires,   spawns,     signals,
                vanishes, faults, teleports, changes, selections, settings};
    }
};

}  // namespace shmup::detail

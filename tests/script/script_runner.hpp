#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include <shmup/script/pattern_language.hpp>
#include <shmup/script/scripts.hpp>

#include "support/near.hpp"

namespace shmup::test {

using Numbers = std::vector<double>;

/// Fails the test if the text does not compile. Besides its own commands it may call `say(value)`.
Script compiled(std::string_view text);
/// Returns the compile error as `line:column: cause`, or "compiles".
std::string error_in(std::string_view text, const Vocabulary& vocabulary = {});
/// Returns the first fault within 100 ticks as `file:line:column: cause`, or "none".
std::string fault_in(std::string_view text, const ScriptOptions& options = {});
std::string repeated(std::string_view text, int times);

/// Runs one script on one actor that obeys it, and records all that the script does. Ticks count from 0.
struct ScriptRunner {
    explicit ScriptRunner(const Script& script, const ScriptOptions& options = {},
                          const ScriptStart& start = {});
    explicit ScriptRunner(std::string_view text, const ScriptOptions& options = {});

    ScriptRunner& play(int ticks);

    Scripts scripts;
    ScriptId id;
    OwnerState owner{};
    std::optional<Vektor2D> target{};
    Vektor2D origin{0, 0};
    int tick = 0;

    Numbers said{};
    Numbers said_at{};
    Numbers triggered_at{};
    Numbers vanished_at{};
    std::vector<ScriptFire> fires{};
    std::vector<ScriptSpawn> spawns{};
    std::vector<ScriptFault> faults{};
};

/// These return the values that a script passes to `say` within 100 ticks, and the ticks when it does. A
/// fault fails the test.
Numbers said_by(std::string_view text);
Numbers ticks_said_by(std::string_view text);

}  // namespace shmup::test

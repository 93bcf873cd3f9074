#include "script/script_runner.hpp"

namespace shmup::test {
namespace {

ScriptRunner played_cleanly(std::string_view text) {
    ScriptRunner runner(text);
    runner.play(100);
    for (const ScriptFault& fault : runner.faults)
        ADD_FAILURE() << to_string(error_of(fault)) << '\n' << text;
    return runner;
}

}  // namespace

Script compiled(std::string_view text) {
    const Result<Script> script = compile_pattern(text, {.commands = {{"say", 1}}}, "test.pattern");
    EXPECT_TRUE(succeeded(script));
    return script.value_or(Script());
}

std::string error_in(std::string_view text, const Vocabulary& vocabulary) {
    const Result<Script> script = compile_pattern(text, vocabulary);
    if (script) return "compiles";
    const Error& error = script.error();
    return std::to_string(error.line) + ':' + std::to_string(error.column) + ": " + error.cause;
}

std::string fault_in(std::string_view text, const ScriptOptions& options) {
    ScriptRunner runner(text, options);
    return runner.play(100).faults.empty() ? "none" : to_string(error_of(runner.faults[0]));
}

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int count = 0; count < times; ++count) all += text;
    return all;
}

ScriptRunner::ScriptRunner(const Script& script, const ScriptOptions& options, const ScriptStart& start)
    : scripts(options), id(scripts.start(script, start)) {}

ScriptRunner::ScriptRunner(std::string_view text, const ScriptOptions& options)
    : ScriptRunner(compiled(text), options) {}

ScriptRunner& ScriptRunner::play(int ticks) {
    const auto find = [&](ScriptOwner) { return std::optional(owner); };
    const auto aim = [&](ScriptOwner, Vektor2D) { return target; };
    for (const int end = tick + ticks; tick < end; ++tick) {
        const ScriptEvents& events = scripts.step({.find = find, .target = aim, .origin = origin});
        for (const ScriptMove& move : events.moves) {
            owner.position += move.offset;
            owner.angle += move.turn;
        }
        for (const ScriptSignal& signal : events.signals) said.push_back(signal.arguments[0]);
        said_at.resize(said.size(), tick);
        triggered_at.insert(triggered_at.end(), events.triggers.size(), tick);
        vanished_at.insert(vanished_at.end(), events.vanishes.size(), tick);
        fires.insert(fires.end(), events.fires.begin(), events.fires.end());
        spawns.insert(spawns.end(), events.spawns.begin(), events.spawns.end());
        faults.insert(faults.end(), events.faults.begin(), events.faults.end());
    }
    return *this;
}

Numbers said_by(std::string_view text) {
    return played_cleanly(text).said;
}

Numbers ticks_said_by(std::string_view text) {
    return played_cleanly(text).said_at;
}

}  // namespace shmup::test

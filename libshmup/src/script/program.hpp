#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <shmup/base/name.hpp>
#include <shmup/script/moves.hpp>
#include <shmup/script/script.hpp>

// The bytecode that all three languages compile to. Expressions use an operand stack, which is empty
// between statements, so a sleeping task is only its frames of variable slots.

namespace shmup::detail {

enum class Op : std::uint8_t {
    constant,     // Pushes constants[operand].
    load,         // Pushes `slot`.
    store,        // Pops into `slot`.
    load_outer,   // The same two, for the frame that forked this task, `mode` forks out.
    store_outer,  //
    load_value,   // The same two, for the game's value names[operand].
    store_value,  //
    sense,        // Pushes the Sense `mode`.
    unary,        // Applies the Unary `mode`.
    binary,       // Applies the Binary `mode`.

    jump,         // To `operand`, as all jumps.
    jump_unless,  // Pops; jumps on 0.
    shortcut,     // Jumps, leaving `mode` on the stack, if the top's truth is `mode`; otherwise pops.
    count_down,   // Jumps if `slot` is under 1; otherwise takes 1 from it.
    call,         // routines[operand], with the draft's arguments.
    tail_call,    // The same, in place of this frame.
    leave,        // Returns; from the last frame, ends the task.
    fork,         // Runs routines[operand] as a task, at once, with a copy of the first `slot` slots.
    join,         // Waits for the tasks that this frame forked.
    cut,          // Ends the newest task that this task forked, and all of that one's.
    wait,         // Pops ticks.
    end_task,
    halt,  // Ends the whole script.

    draft,     // Pops into the Part `mode` of the next command.
    argument,  // Pops the next argument of the next command or call.
    fire,      // These two pass on routines[operand], unless it is `no_routine`.
    spawn,     //
    signal,    // The command names[operand].
    trigger,
    vanish,

    change,  // Pops ticks and a goal, and starts to change the Channel `slot`, with the Easing `mode`.
    stride,  // These three take many ticks. Plays strides[operand].
    glide,   // From `slot` on lie ticks, then `operand` points; `mode` is the Easing.
    spin,    // From `slot` on lie ticks and degrees; `mode` is the Easing.

    bulletml_direction,  // Pops a <direction> of the Basis `mode` into the task's last shot.
    bulletml_speed,      // The same for a <speed>.
    bulletml_fire,       // Fires the last shot, labelled names[slot], to run routines[operand].
    bulletml_change,     // Pops a value of the Basis `mode`, and a term, for the Channel `slot`.
    bulletml_next,       // The pause between two actions of one <bullet>.
};

enum class Sense : std::uint8_t {
    x,
    y,
    angle,
    power,
    direction,
    speed,
    drift_x,
    drift_y,
    aim,
    target_x,
    target_y,
    distance,
    age,
    rank,
    random
};
enum class Unary : std::uint8_t {
    negate,
    logical_not,
    truth,
    sine,
    cosine,
    tangent,
    root,
    magnitude,
    floor,
    ceil,
    round,
    truncate,
    sign,
    wrap
};
enum class Binary : std::uint8_t {
    add,
    subtract,
    multiply,
    divide,
    modulo,
    min,
    max,
    arctangent,
    equal,
    unequal,
    less,
    at_most,
    more,
    at_least,
    remainder  // Takes the dividend's sign, where `modulo` takes the divisor's.
};
enum class Part : std::uint8_t { name, x, y, direction, speed, radius, ring, fan, spread, count };
enum class Channel : std::uint8_t { direction, speed, drift_x, drift_y, count };
enum class Easing : std::uint8_t { linear, in, out, in_out };
/// BulletML's `type` attribute. `unstated` is a shot with no <direction> at all.
enum class Basis : std::uint8_t { aim, absolute, relative, sequence, unstated };

/// These may give what is not finite.
double compute(Unary function, double value);
double compute(Binary function, double left, double right);

inline constexpr std::int32_t no_routine = -1;
inline constexpr int max_slots = 1024;  ///< Of one frame.
inline constexpr int max_nesting = 64;  ///< Of blocks, and of expressions.
inline constexpr int max_operands = 6 * max_nesting;

struct Instruction {
    Op op = Op::halt;
    std::uint8_t mode = 0;
    std::uint16_t slot = 0;
    std::int32_t operand = 0;

    void fields(Fields& field) const { field("op", op)("mode", mode)("slot", slot)("operand", operand); }
};

struct Parameter {
    int slot = 0;
    double fallback = 0;

    void fields(Fields& field) const { field("slot", slot)("fallback", fallback); }
};

struct Routine {
    Name name{};  ///< Empty for a block.
    std::int32_t entry = 0;
    int slots = 0;
    std::vector<Parameter> parameters{};

    void fields(Fields& field) const {
        field("name", name)("entry", entry)("slots", slots)("parameters", parameters);
    }
};

/// One command of a move string.
struct StrideCommand {
    char letter = 'I';
    std::int32_t ticks = 0;
    std::int64_t ends_at = 0;  ///< Ticks from the start of its string.

    void fields(Fields& field) const { field("letter", letter)("ticks", ticks); }
};

MoveStep step_of(char letter, const Stride& stride);

/// Quoted text travels through variables as a number made from its hash.
struct Text {
    double value = 0;
    Name name{};
    std::string text{};

    void fields(Fields& field) const { field("", name); }
};

enum class Language : std::uint8_t { moves, pattern, bulletml };

struct Program : std::enable_shared_from_this<Program> {
    Language language = Language::pattern;
    std::vector<Instruction> code;
    std::vector<double> constants;
    std::vector<Name> names;
    std::vector<Text> texts;  ///< Sorted by value.
    std::vector<Routine> routines;
    std::vector<StrideCommand> strides;

    std::uint64_t hash = 0;  ///< Of all the above.
    std::string file;
    std::vector<int> lines;  ///< One for each instruction.

    const Text* find_text(double value) const;

    void fields(Fields& field) const {
        field("language", language)("code", code)("constants", constants)("names", names);
        field("texts", texts)("routines", routines)("strides", strides);
    }
};

struct ScriptAccess {
    static Script make(std::shared_ptr<const Program> program, std::int32_t routine) {
        Script script;
        script.program_ = std::move(program);
        script.routine_ = routine;
        return script;
    }
    static const std::shared_ptr<const Program>& program(const Script& script) { return script.program_; }
    static std::int32_t routine(const Script& script) { return script.routine_; }
};

}  // namespace shmup::detail

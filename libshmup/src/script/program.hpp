#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <shmup/base/name.hpp>
#include <shmup/script/moves.hpp>
#include <shmup/script/script.hpp>

// The bytecode that move strings, patterns and BulletML all compile to. It is for a stack machine: an
// expression leaves its value on an operand stack, and a statement pops it. That stack is empty between
// statements, so a waiting task needs to keep only its call frames, each a row of variable slots.

namespace shmup::detail {

/// `mode`, `slot` and `operand` in these comments are the fields of the `Instruction`.
enum class Op : std::uint8_t {
    constant,     // Pushes constants[operand].
    load,         // Pushes the variable in `slot`.
    store,        // Pops into `slot`.
    load_outer,   // Pushes `slot` of the frame that forked this task, or of the one `mode` forks further out.
    store_outer,  // Pops into such a slot.
    load_value,   // Pushes the game's value names[operand].
    store_value,  // Pops into the game's value names[operand].
    builtin,      // Pushes the Builtin `mode`.
    unary,        // Applies the Unary `mode` to the top of the stack.
    binary,       // Applies the Binary `mode` to the top two values.

    jump,              // Goes to the address `operand`, as the next three do when they jump.
    jump_unless,       // Pops a value, and jumps if it is 0.
    short_circuit,     // Pops a value. If its truth equals `mode`, pushes `mode` and jumps.
    count_down,        // Jumps if `slot` is under 1, and otherwise takes 1 from it.
    call,              // Calls routines[operand] with the pending arguments.
    tail_call,         // Calls it in place of the current frame.
    return_from_call,  // Returns from a call. In the task's first frame, it ends the task.
    fork,              // Runs routines[operand] at once as a new task, with a copy of the first `slot` slots.
    join,              // Waits until the tasks that this frame forked have ended.
    cancel_task,       // Ends the newest task that this task forked, and that task's descendants.
    wait,              // Pops a number of ticks, and waits for that long.
    end_task,          // Ends the task, however many calls it is in.
    stop,              // Ends the whole script.

    set_option,  // Pops into the CommandOption `mode` of the next `fire` or `spawn`.
    argument,    // Pops the next argument of the next command or call.
    fire,        // Fires shots, which run routines[operand] unless that is `no_routine`.
    spawn,       // Spawns an actor, which runs routines[operand] unless that is `no_routine`.
    signal,      // Calls the game's command names[operand].
    trigger,     // Pulls the trigger of the owner's weapon.
    vanish,      // Asks for the owner to be removed.

    tween,  // Pops ticks and a goal, and starts a tween of the Channel `slot` with the Easing `mode`.
    // Each of the next three runs again on every tick until it is done.
    move_letter,  // Plays move_commands[operand].
    follow_path,  // Follows a curve with the Easing `mode`. From `slot` on lie ticks and `operand` points.
    rotate,       // Rotates the owner with the Easing `mode`. From `slot` on lie ticks and degrees.

    bulletml_direction,  // Pops a <direction> of the BulletmlType `mode` into the task's last shot.
    bulletml_speed,      // Pops a <speed> of the BulletmlType `mode` into the task's last shot.
    bulletml_fire,       // Fires the last shot, labelled names[slot], to run routines[operand].
    bulletml_change,     // Pops a value of the BulletmlType `mode`, and a term, to tween the Channel `slot`.
    bulletml_next,       // Pauses for a tick between two actions of one <bullet>.
};

/// A value that a script can read without declaring it.
enum class Builtin : std::uint8_t {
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
    remainder  // It takes the dividend's sign, where `modulo` takes the divisor's.
};
/// An optional part of a `fire` or a `spawn`.
enum class CommandOption : std::uint8_t { name, x, y, direction, speed, radius, ring, fan, spread, count };
/// A number of a script's motion that a tween can change.
enum class Channel : std::uint8_t { direction, speed, drift_x, drift_y, count };
/// State hashes include these numbers, so they must not change.
enum class Easing : std::uint8_t { linear, in, out, in_out };
/// BulletML's `type` attribute. `unstated` is a shot with no <direction> at all. Scripts' hashes include
/// these numbers, so they must not change.
enum class BulletmlType : std::uint8_t { aim, absolute, relative, sequence, unstated };

/// Their results may be infinite or NaN.
double compute(Unary function, double value);
double compute(Binary function, double left, double right);

/// The `mode` of a fork that a full pool may drop, because no other instruction depends on its task.
inline constexpr std::uint8_t droppable_fork = 1;
inline constexpr std::int32_t no_routine = -1;
inline constexpr int max_slots = 1024;  ///< The most variable slots in one frame.
inline constexpr int max_nesting = 64;  ///< How deep blocks and expressions may nest.
inline constexpr int max_operands = 6 * max_nesting;

struct Instruction {
    Op op = Op::stop;
    std::uint8_t mode = 0;
    std::uint16_t slot = 0;
    std::int32_t operand = 0;
    /// What running it counts towards `ScriptOptions::max_total_work`. One instruction of each statement
    /// carries the work of the whole statement.
    std::int32_t work = 0;
};

struct Parameter {
    int slot = 0;
    double default_value = 0;
};

/// Code that can be called, forked or started: a pattern, a block or a BulletML element.
struct Routine {
    Name name{};  ///< Empty for a block.
    std::int32_t entry = 0;
    int slots = 0;
    std::vector<Parameter> parameters{};
    /// The hash of its parsed source, and of all the source that it can reach: see source_identity.hpp.
    std::uint64_t identity = 0;
    std::int32_t start_place = 0;  ///< Where a script that starts here stands before its first tick.
};

inline constexpr std::int32_t no_variable = -1;

/// Which tasks a variable is part of the state of.
enum class Visibility : std::uint8_t {
    frame,    ///< Only the task that declared it: a `var`, or the state of a loop.
    copied,   ///< Each task that starts in its scope has a copy in its own frame: a `let` or a parameter.
    shared,   ///< Tasks that start in its scope use the declaring task's slot, even after that scope ends.
    in_move,  ///< It describes a move that takes many ticks, and matters only until the move's last tick.
};

/// A variable as the source knows it. Those in scope at a place form a linked list, innermost first.
struct SourceVariable {
    std::string name{};
    int slot = 0;
    int slot_count = 1;
    Visibility visibility = Visibility::frame;
    int task_depth = 0;  ///< How many tasks and phases enclose its declaration.
    std::int32_t outer = no_variable;
};

/// A point in the source at which a task can stand between two ticks. State is described by places, and by
/// the variables in scope there, so that it means the same whatever addresses and slots a compiler chooses.
struct Place {
    std::int32_t routine = 0;    ///< The pattern, `with` block or BulletML element that it lies in.
    std::int32_t statement = 0;  ///< The statement's position in the parsed source of that routine.
    std::int32_t part = 0;  ///< Tells the places of one statement apart, such as a move string's letters.
    int task_depth = 0;
    std::int32_t variables = no_variable;  ///< The innermost variable in scope.
    std::uint64_t hash = 0;                ///< The hash of the routine's identity, `statement` and `part`.
};

/// One command of a move string.
struct MoveCommand {
    char letter = 'I';
    std::int32_t ticks = 0;
    std::int64_t ends_at = 0;  ///< Ticks from the start of its string.
};

MoveStep step_of(char letter, const Stride& stride);

/// Quoted text. Scripts hold it in variables as `value`, a number made from its hash.
struct TextConstant {
    double value = 0;
    Name name{};
    std::string text{};
};

/// The values of texts lie from here to twice this. Doubles there are whole numbers, and far from any that a
/// pattern is likely to compute.
inline constexpr std::uint64_t first_text_value = std::uint64_t{1} << 52;

enum class Language : std::uint8_t { moves, pattern, bulletml };

/// One compiled file. It is constant, and shared by every `Script` that came from the file.
struct Program : std::enable_shared_from_this<Program> {
    Language language = Language::pattern;
    std::vector<Instruction> code;
    std::vector<double> constants;
    std::vector<Name> names;
    std::vector<TextConstant> texts;  ///< Sorted by value.
    std::vector<Routine> routines;
    std::vector<MoveCommand> move_commands;

    std::string file;
    std::vector<int> lines;  ///< The source line of each instruction.
    std::vector<SourceVariable> variables;
    std::vector<Place> places;
    std::vector<std::int32_t> place_indices;  ///< For each instruction at which a task can stand, its place.

    const TextConstant* find_text(double value) const;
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

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <shmup/base/name.hpp>
#include <shmup/script/moves.hpp>
#include <shmup/script/script.hpp>

#include "script/values.hpp"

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

    make_list,  // Pushes the list of the `operand` values that lie from `slot` on.
    length,     // Pops a list, and pushes its length.
    item,       // Pops an index and a list, and pushes that item.
    with_item,  // Pops an item, and pushes the list in `slot` with that item at the index in the next slot.

    jump,              // Goes to the address `operand`, as the next three do when they jump.
    jump_unless,       // Pops a value, and jumps if it is 0.
    short_circuit,     // Pops a value. If its truth equals `mode`, pushes `mode` and jumps.
    count_down,        // Jumps if `slot` is under 1, and otherwise takes 1 from it.
    call,              // Calls routines[operand] with the pending arguments.
    call_value,        // Pops a pattern, and calls it with the pending arguments.
    call_function,     // Calls routines[operand] with the `mode` arguments that lie from `slot` on.
    return_value,      // Returns from a function, whose result stays on top of the stack.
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
    setting,     // Pops the next command's value for shot_properties[mode].
    shot_name,   // Pops a game value and the text of its name, and pushes the one that names a shot.
    fire,        // Fires shots, which run routines[operand] unless that is `no_routine`. See `one_shot`.
    teleport,    // Pops y and x, and puts the owner there.
    change,      // Gives the owner the pending shot and settings.
    select,      // Has projectiles run routines[operand]; only its owner's, if `mode` is 1.
    spawn,       // Spawns an actor, which runs routines[operand] unless that is `no_routine`.
    signal,      // Calls the game's command names[operand].
    trigger,     // Pulls the trigger of the owner's weapon.
    vanish,      // Asks for the owner to be removed.

    tween,  // Pops ticks and a goal, and starts a tween of the Channel `slot` with the Easing `mode`.
    // Does `tween`, and waits for those ticks. With an `operand` of 1, the goal is added to the channel's
    // value.
    tween_and_wait,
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
    random,
    travel_direction,  // These two include the steps of a `move`, where `direction` and `speed` do not.
    travel_speed,
    owner_x,
    owner_y,
    edge_hits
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
    wrap,
    colour_byte,  // From 0 to 1, to a whole number from 0 to 255.
    hue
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
    power,
    remainder  // It takes the dividend's sign, where `modulo` takes the divisor's.
};
/// An optional part of a `fire` or a `spawn`.
enum class CommandOption : std::uint8_t {
    name,
    x,
    y,
    direction,
    speed,
    radius,
    ring,
    fan,
    spread,
    script,
    count
};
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
/// The `mode` of a `fire` that fires only the shot of its ring or fan whose index is in `slot`, and then
/// advances that index.
inline constexpr std::uint8_t one_shot = 1;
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

/// Code that can be called, forked or started: a pattern, a function, a block or a BulletML element.
struct Routine {
    Name name{};  ///< Empty for all that `Script::find` does not give.
    std::int32_t entry = 0;
    int slots = 0;
    std::vector<Parameter> parameters{};
    /// The hash of its parsed source, and of all the source that it can reach: see source_identity.hpp.
    std::uint64_t identity = 0;
    std::int32_t start_place = 0;  ///< Where a script that starts here stands before its first tick.
    bool startable = false;        ///< A `Script` may name it, which none does a function or a task's block.
    std::string label{};           ///< For errors: the name of its pattern, or of the one that it lies in.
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

std::uint64_t place_hash(std::uint64_t identity, std::int32_t statement, std::int32_t part);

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

/// A list whose items are all known when it is compiled.
struct ListConstant {
    double value = 0;
    std::vector<double> items{};
    std::size_t weight = 0;
};

struct PatternConstant {
    double value = 0;
    std::int32_t routine = 0;
};

/// Where the instructions from `address` up to the next site's came from.
struct Site {
    std::int32_t address = 0;
    int file = 0;  ///< 0 for the program's own, and otherwise 1 more than its index in `imports`.
    int line = 1;
    int column = 0;
};

enum class Language : std::uint8_t { moves, pattern, bulletml };

/// One compiled file, with its imports. It is constant, and shared by every `Script` that came from the file.
struct Program : std::enable_shared_from_this<Program> {
    Language language = Language::pattern;
    std::vector<Instruction> code;
    std::vector<double> constants;
    std::vector<Name> names;
    std::vector<TextConstant> texts;  ///< These three are sorted by value.
    std::vector<ListConstant> lists;
    std::vector<PatternConstant> patterns;
    std::vector<Routine> routines;
    std::vector<MoveCommand> move_commands;

    std::string file;
    std::vector<std::string> imports;
    std::vector<Site> sites;
    std::vector<int> lines;  ///< The source line of each instruction.
    std::vector<SourceVariable> variables;
    std::vector<Place> places;
    std::vector<std::int32_t> place_indices;  ///< For each instruction at which a task can stand, its place.

    /// The hash of its texts, lists and named routines, in which files that share a routine may differ.
    std::uint64_t contents = 0;
    std::uint64_t fingerprint = 0;  ///< Tells it from other programs in one process. No file holds it.

    const TextConstant* find_text(double value) const;
    const ListConstant* find_list(double value) const;
    const PatternConstant* find_pattern(double value) const;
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

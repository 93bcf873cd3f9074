#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <optional>

#include <glm/vec2.hpp>

#include "script/vm/machine.hpp"
#include "script/vm/velocity.hpp"

namespace shmup::detail {

/// Stores the arguments, or else the defaults, in the parameter slots of a new frame.
void pass_arguments(const Routine& routine, const ScriptArguments& arguments, double* slots);

/// Runs one tick of one script at a time, during one step of the machine. A tick advances the script's
/// tweens, runs each task that is due until it waits, and then reports the owner's motion. The interpreter
/// holds no state of the game: all that must outlast the tick is in the Instance and its Tasks.
class Interpreter {
public:
    Interpreter(const ScriptOptions& options, ScriptGlobals& globals, TaskPool& tasks, TweenLanes& lanes,
                const ScriptHost& host, ScriptLog& events, std::size_t script_count)
        : options_(options),
          globals_(globals),
          tasks_(tasks),
          lanes_(lanes),
          host_(host),
          events_(events),
          total_work_left_(options.max_total_work),
          fair_share_(total_work_left_ / std::max<std::int64_t>(static_cast<std::int64_t>(script_count), 1)) {
    }

    /// Returns false when the script has ended. Without a `reading` of its owner, it asks the host.
    bool tick(Instance& instance, std::size_t index, std::int64_t age, const ProjectileReading* reading);

private:
    // instance_tick.cpp: the order of a tick.
    void set_owner(OwnerState& owner);
    /// The owner's position, relative to the host's origin.
    glm::dvec2& position();
    double owner_angle() const;
    bool finish_tick();
    void adopt_velocity(Vektor2D velocity);
    void clear_tweens();
    void run_tasks();
    void run_task(std::int32_t index);
    void run_forked_task(std::int32_t index);
    void mark_dead(Task& task);
    void report_motion();
    void advance_tweens(Task& task);

    // interpreter.cpp: dispatch and expressions. Here and below, an instruction that returns a bool returns
    // whether its task goes on running in this tick.
    void execute(std::int32_t index);
    bool perform(const Program& program, const Instruction& instruction);
    void push(double value) {
        assert(depth_ < operands_.size());
        operands_[depth_++] = value;
    }
    double pop() { return operands_[--depth_]; }
    bool push_result(double value);
    double builtin(Builtin builtin);
    double& outer_slot(Instruction instruction) {
        return tasks_.outer_frame(*task_, instruction.mode)[instruction.slot];
    }

    // list_instructions.cpp
    std::optional<ListView> list_or_fault(double value);
    std::optional<std::size_t> index_or_fault(const ListView& list, double index);
    bool make_list(std::span<const double> items);
    bool list_length();
    bool list_item();
    bool list_with_item(Instruction instruction);
    bool share_list(double value, std::size_t max_weight = max_list_weight);
    bool store_value(Name name);

    // control_instructions.cpp: jumps, calls, waits and tasks.
    bool jump(std::int32_t address);
    bool jump_if(bool condition, std::int32_t address) { return !condition || jump(address); }
    bool short_circuit(Instruction instruction);
    bool count_down(Instruction instruction);
    bool call(const Routine& routine, bool in_place);
    bool call_value();
    bool call_function(Instruction instruction);
    void return_value();
    bool return_from_call();
    bool fork(const Routine& routine, Instruction instruction);
    bool holds_most_tasks();
    bool join();
    void cancel_task();
    bool wait(double ticks);
    bool end_task();
    void find_slots() { slots_ = tasks_.stack_of(*task_) + task_->frame; }

    // fire_instructions.cpp: shots, spawns, signals and faults.
    ScriptSource source() const;
    void report(FaultCause cause);
    bool fail(FaultCause cause);
    bool reserve_commands(double commands);
    bool has_option(CommandOption option) const {
        return (given_options_ >> static_cast<unsigned>(option) & 1) != 0;
    }
    std::optional<double> option(CommandOption option) const;
    void set_option(CommandOption option, double value);
    void clear_options();
    std::optional<Name> name_option();
    std::optional<Name> shot_option();
    /// If a value holds the pattern after `with`, puts that in `routine`. Returns false after a fault.
    bool routine_option(std::int32_t& routine) {
        return !has_option(CommandOption::script) || routine_of_value(routine);
    }
    bool routine_of_value(std::int32_t& routine);
    glm::dvec2 position_option();
    Vektor2D in_world(glm::dvec2 position) const;
    Script script_of(std::int32_t routine) const;
    std::optional<glm::dvec2> offset_to_target(glm::dvec2 from);
    double aim_from(glm::dvec2 from);
    bool fire(std::int32_t routine);
    bool fire_one(Instruction instruction);
    double shot_count() const;
    void add_fires(Name shot, std::int32_t routine, double count, std::int64_t begin, std::int64_t end);
    bool spawn(std::int32_t routine);
    bool signal(Name command);
    bool trigger();
    void vanish();

    // projectile_instructions.cpp: settings, changes and selections.
    bool add_setting(Instruction instruction);
    ScriptSetting::Range take_settings();
    void choose_shot_name();
    bool change_owner();
    bool select(Instruction instruction);
    double edge_hits() const;
    glm::dvec2 shooter_position();

    // motion_instructions.cpp: tweens and paths.
    void set_channel(Channel channel, double value);
    void start_tween(Channel channel, double goal, double ticks, Easing easing);
    void replace_tween(Instruction instruction, double goal, double ticks);
    void tween(Instruction instruction);
    bool tween_and_wait(const Instruction& instruction);
    bool continue_for(double ticks);
    bool move_letter(const MoveCommand& command);
    bool follow_path(Instruction instruction);
    bool rotate(Instruction instruction);
    bool teleport();
    std::optional<glm::dvec2> step_of_move(const Task& task) const;
    double travel(Channel channel);

    // bulletml_instructions.cpp
    double bulletml_aim();
    double bulletml_direction(BulletmlType type, double value);
    double bulletml_speed(BulletmlType type, double value);
    bool bulletml_fire(Instruction instruction);
    void bulletml_change(Instruction instruction);

    const ScriptOptions& options_;
    ScriptGlobals& globals_;
    TaskPool& tasks_;
    TweenLanes& lanes_;
    const ScriptHost& host_;
    ScriptLog& events_;

    // Scripts may use what is left of the step's work in the order in which they run. However little is left,
    // each may still do an equal share of the whole, so a runaway never stops a modest script after it.
    std::int64_t total_work_left_;
    std::int64_t fair_share_;

    /// Caches the rotation of the last turn that began, because all the bullets of a ring turn at one rate.
    double turn_rate_ = 0;
    SineCosine turn_step_ = sine_cosine(0.0);

    // The current script.
    Instance* instance_ = nullptr;
    std::size_t instance_index_ = 0;
    std::int64_t whole_age_ = 0;
    double age_ = 0;
    glm::dvec2 step_{0, 0};  ///< The sum of its steps along paths in this tick.
    double turn_ = 0;
    std::int64_t work_left_ = 0;
    bool steered_ = false;
    /// What the tick's turn is measured from. Adopting a velocity moves it, since that is no turn by the
    /// script.
    double direction_before_ = 0;
    bool stopped_ = false;
    bool any_joined_ = false;
    bool vanishing_ = false;
    bool failed_ = false;

    // These are set only in a tick that asks the host about the owner.
    OwnerState* owner_ = nullptr;
    std::optional<glm::dvec2> position_{};  ///< It is computed when it is first needed.
    bool target_known_ = false;
    std::optional<glm::dvec2> target_{};
    std::int64_t instructions_left_ = 0;
    /// The sizes of the event arrays before the script's first command in this tick.
    std::optional<ScriptLog::Mark> commands_before_{};
    double commands_given_ = 0;  ///< Its commands in this tick, including those that were dropped.

    // The current task.
    std::int32_t task_index_ = no_index;
    Task* task_ = nullptr;
    double* slots_ = nullptr;
    int forks_deep_ = 0;
    bool acted_ = false;  ///< It has carried out a BulletML element since it woke.
    std::array<double, max_operands> operands_{};
    std::size_t depth_ = 0;

    // The options and arguments of the next command or call.
    std::array<double, static_cast<std::size_t>(CommandOption::count)> option_values_{};
    unsigned given_options_ = 0;
    ScriptArguments arguments_{};
    std::uint32_t pending_settings_ = 0;  ///< They are the last of the events' settings.
};

}  // namespace shmup::detail

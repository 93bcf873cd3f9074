#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <optional>

#include <glm/vec2.hpp>

#include "script/vm/machine.hpp"
#include "script/vm/steering.hpp"

namespace shmup::detail {

/// Fills a fresh frame's parameters.
void pass_arguments(const Routine& routine, const ScriptArguments& arguments, double* slots);

/// Gives runs their ticks, during one step. Nothing in it outlasts a run's tick.
class Interpreter {
public:
    Interpreter(const ScriptOptions& options, Commons& commons, TaskPool& tasks, const ScriptHost& host,
                ScriptLog& events)
        : options_(options), commons_(commons), tasks_(tasks), host_(host), events_(events) {}

    /// False when the run is over.
    bool tick(Run& run, std::int64_t age);

private:
    // The order of a tick: run_tick.cpp
    void look_at(OwnerState& owner);
    /// The owner's, from the host's origin.
    glm::dvec2& position();
    bool finish_tick();
    void take_over(Vektor2D velocity);
    void forget_changes();
    void give_tasks_their_turns();
    void take_turn(std::int32_t index);
    void take_first_turn(std::int32_t index);
    void bury(Task& task);
    void report_motion();
    void advance_changes(Task& task);
    void plan_cruise();

    // Instructions: interpreter.cpp. Those that return a bool say whether the task goes on in this tick.
    void execute(std::int32_t index);
    bool perform(const Program& program, const Instruction& instruction);
    void push(double value) {
        assert(depth_ < operands_.size());
        operands_[depth_++] = value;
    }
    double pop() { return operands_[--depth_]; }
    bool push_result(double value);
    double sense(Sense sense);
    double& outer_slot(Instruction instruction);
    bool jump(std::int32_t address);
    bool jump_if(bool condition, std::int32_t address) { return !condition || jump(address); }
    bool shortcut(Instruction instruction);
    bool count_down(Instruction instruction);
    bool call(const Routine& routine, bool in_place);
    bool leave();
    bool fork(const Routine& routine, int shared_slots);
    bool join();
    void cut();
    bool wait(double ticks);
    bool end_task();
    void find_slots() { slots_ = tasks_.stack_of(*task_) + task_->frame; }

    // commands.cpp
    ScriptSource source() const;
    bool fail(FaultCause cause);
    bool room_for(double commands);
    std::optional<double> part(Part part) const;
    void set_part(Part part, double value);
    void clear_draft();
    std::optional<Name> drafted_name();
    glm::dvec2 drafted_position();
    Vektor2D in_world(glm::dvec2 position) const;
    Script script_of(std::int32_t routine) const;
    std::optional<glm::dvec2> way_to_target(glm::dvec2 from);
    double aim_from(glm::dvec2 from);
    bool fire(std::int32_t routine);
    bool spawn(std::int32_t routine);
    bool signal(Name command);
    bool trigger();
    void vanish();

    // motion.cpp
    void set_channel(Channel channel, double value);
    void start_change(Channel channel, double goal, double ticks, Easing easing);
    void change(Instruction instruction);
    bool take_a_tick_of(double ticks);
    bool stride(const StrideCommand& command);
    bool glide(Instruction instruction);
    bool spin(Instruction instruction);

    // bulletml_rules.cpp
    double bulletml_aim();
    double bulletml_direction(Basis basis, double value);
    double bulletml_speed(Basis basis, double value);
    bool bulletml_fire(Instruction instruction);
    void bulletml_change(Instruction instruction);

    const ScriptOptions& options_;
    Commons& commons_;
    TaskPool& tasks_;
    const ScriptHost& host_;
    ScriptLog& events_;

    /// The last turn that began, in degrees a tick. The bullets of a ring share one.
    double turn_rate_ = 0;
    SineCosine turn_step_ = sine_cosine(0.0);

    // Of the run
    Run* run_ = nullptr;
    std::int64_t whole_age_ = 0;
    double age_ = 0;
    glm::dvec2 step_{0, 0};  ///< What its paths add up to in this tick.
    double turn_ = 0;
    bool steered_ = false;
    bool halted_ = false;
    bool rejoined_ = false;
    bool vanishing_ = false;
    bool failed_ = false;

    // Of a run that has looked at its owner
    OwnerState* owner_ = nullptr;
    std::optional<glm::dvec2> position_{};  ///< Worked out when it is first needed.
    bool target_known_ = false;
    std::optional<glm::dvec2> target_{};
    std::int64_t instructions_left_ = 0;
    std::optional<std::array<std::size_t, 4>> commands_before_{};  ///< Noted at its first command.

    // Of the task
    std::int32_t task_index_ = no_index;
    Task* task_ = nullptr;
    double* slots_ = nullptr;
    int forks_deep_ = 0;
    bool acted_ = false;  ///< It has carried out a BulletML element since it woke.
    std::array<double, max_operands> operands_{};
    std::size_t depth_ = 0;

    // Of the command or call being put together
    std::array<double, static_cast<std::size_t>(Part::count)> parts_{};
    unsigned parts_given_ = 0;
    ScriptArguments arguments_{};
};

}  // namespace shmup::detail

#include <algorithm>
#include <limits>
#include <map>

#include "base/internal.hpp"
#include "script/saving/saved_records.hpp"
#include "script/saving/saved_script.hpp"
#include "script/saving/suspension_points.hpp"
#include "script/vm/machine.hpp"
#include "script/vm/task_fields.hpp"
#include "script/vm/tween.hpp"

// Loads running scripts into an empty machine. It builds each task's frames as calls would, with every slot
// that the save does not name at 0. All scripts come out awake and outside the lanes, which changes no
// result, and the next step puts each where it belongs.

namespace shmup::detail {
namespace {

constexpr std::string_view no_room_for_tasks =
    "the scripts have more tasks or variables than there is room for: raise max_scripts";
constexpr std::string_view impossible_place = "the script cannot stand at that place";
constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

class ScriptLoader {
public:
    ScriptLoader(StateFields& field, TaskPool& tasks)
        : field_(field), archive_(*archive_of(field)), tasks_(tasks) {}

    /// Fills a default instance, for a machine whose next tick is 0. Returns its program.
    const std::shared_ptr<const Program>& load(Instance& instance) {
        list_saved_script(field_, "script", script_);
        field_.check(static_cast<bool>(script_), "it names no script");
        list_saved_instance(field_, instance, age_);
        if (!field_.loading()) return ScriptAccess::program(script_);
        instance_ = &instance;
        instance.program = ScriptAccess::program(script_).get();
        instance.routine = ScriptAccess::routine(script_);
        instance.born = -age_;
        instance.wake = std::numeric_limits<double>::max();
        points_ = &programs_.try_emplace(instance.program->fingerprint, *instance.program).first->second;
        loaded_.clear();
        frames_.clear();

        // The pool's reserve is open to all, since actors' scripts may have taken it after a projectile's
        // began.
        const bool projectile = std::exchange(instance.projectile, false);
        const std::uint32_t tasks_made = instance.tasks_made;
        list_items(archive_, "tasks", 0, any_number,
                   [&](std::size_t) { list_group(field_, "", [&](StateFields&) { load_task(); }); });
        instance.projectile = projectile;
        instance.tasks_made = tasks_made;
        if (field_.loading()) check_tasks();
        return ScriptAccess::program(script_);
    }

private:
    struct LoadedTask {
        std::int32_t index = 0;
        std::size_t first_frame = 0;  ///< In `frames_`.
        std::size_t frame_count = 0;
    };
    struct LoadedFrame {
        std::int32_t start = 0;
        const SuspensionPoint* point = nullptr;  ///< Null for a script that has not begun.
    };

    void load_task() {
        static const Routine no_slots;
        if (!field_.check(age_ > 0 || loaded_.empty(), "a script that has not begun has one task")) return;
        const std::int32_t index = tasks_.add(*instance_, no_slots);
        if (!field_.check(index != no_index, no_room_for_tasks)) return;
        Task& task = tasks_[index];
        std::uint32_t parent = 0;
        list_saved_task(field_, task, age_, parent);
        task.last_run_age = static_cast<double>(age_ - 1);
        const SuspensionPoint* forker = link_to_parent(task, parent);
        loaded_.push_back({index, frames_.size()});
        if (!field_.loading()) return;
        if (task.state == TaskState::finishing_tweens) {
            field_.check(forker == nullptr || points_->can_have_forks(*forker), impossible_place);
            return;
        }
        list_items(archive_, "frames", 0, any_number, [&](std::size_t) {
            list_group(field_, "", [&](StateFields&) { load_frame(task, forker); });
        });
        if (field_.check(loaded_.back().frame_count > 0, "a task has no frames")) resume(task);
    }

    /// Returns where the frame that forked the task stands, or null for the script's first task.
    const SuspensionPoint* link_to_parent(Task& task, std::uint32_t parent) {
        const bool valid =
            parent == 0 ? loaded_.empty()
                        : parent <= loaded_.size() && task.parent_calls < loaded_[parent - 1].frame_count;
        if (!field_.check(valid, "the frame that forked the task is missing") || parent == 0) return nullptr;
        const LoadedFrame& frame = frames_[loaded_[parent - 1].first_frame + task.parent_calls];
        task.parent = loaded_[parent - 1].index;
        task.parent_frame = frame.start;
        tasks_.header(tasks_[task.parent], frame.start, FrameHeader::forks) += 1;
        return frame.point;
    }

    void load_frame(Task& task, const SuspensionPoint* forker) {
        const Program& program = *instance_->program;
        const std::uint64_t hash = load_place(field_);
        const bool first = loaded_.back().frame_count == 0;
        const Place* place = &program.places[program.routines[instance_->routine].start_place];
        const SuspensionPoint* point = nullptr;
        if (age_ > 0) {
            point = !first              ? points_->find_called_by(*frames_.back().point, hash)
                    : forker != nullptr ? points_->find_forked_by(*forker, hash)
                                        : points_->find_in(instance_->routine, hash);
        }
        if (point != nullptr) place = &program.places[program.place_indices[point->address]];
        if (!field_.check(point != nullptr || (age_ == 0 && first && hash == place->hash), impossible_place))
            return;
        if (!push_frame(task, point, first)) return;

        const auto load_variables = [&](StateFields&) {
            for_each_variable(tasks_, program, task, task.frame, *place,
                              [&](const SourceVariable& variable, double& value) {
                                  list_saved_variable(field_, variable.name, value);
                              });
        };
        if (place->variables != no_variable &&
            field_.check(archive_.find("variables"), "a frame has no variables"))
            list_group(field_, "variables", load_variables);
    }

    bool push_frame(Task& task, const SuspensionPoint* point, bool first) {
        const std::int32_t start = first ? frame_header_size : task.top + frame_header_size;
        const std::int32_t top =
            start + instance_->program->routines[point ? point->routine : instance_->routine].slots;
        if (!field_.check(top <= TaskPool::max_stack, "the script's calls nest too deeply") ||
            !field_.check(tasks_.resize(*instance_, task, top), no_room_for_tasks))
            return false;
        std::fill(tasks_.stack_of(task) + start - frame_header_size, tasks_.stack_of(task) + top, 0.0);
        if (!first) {
            tasks_.header(task, start, FrameHeader::return_address) = frames_.back().point->address + 1;
            tasks_.header(task, start, FrameHeader::caller_frame) = task.frame;
            ++task.calls;
        }
        task.frame = start;
        frames_.push_back({start, point});
        ++loaded_.back().frame_count;
        return true;
    }

    /// How many ticks the instruction takes, if it runs again on each, and otherwise 1.
    std::int32_t ticks_of(const Instruction& instruction, const Task& task) const {
        if (instruction.op == Op::follow_path || instruction.op == Op::rotate)
            return whole_ticks(tasks_.stack_of(task)[task.frame + instruction.slot]);
        if (instruction.op != Op::move_letter) return 1;
        const MoveCommand& command = instance_->program->move_commands[instruction.operand];
        return command.letter == 'I' ? 1 : command.ticks;
    }

    /// Sets the task to go on from where its innermost frame stands.
    void resume(Task& task) {
        const Program& program = *instance_->program;
        if (const SuspensionPoint* point = frames_.back().point) {
            const Instruction& instruction = program.code[point->address];
            field_.check(instruction.op != Op::call && instruction.op != Op::call_value,
                         "a call has no frame");
            field_.check(task.progress >= 0 && task.progress < ticks_of(instruction, task),
                         "its progress is out of range");
            if (instruction.op == Op::join) task.state = TaskState::joining;
            task.address = point->address + (instruction.op == Op::join || task.progress > 0 ? 0 : 1);
        } else {
            field_.check(task.progress == 0 && task.clock == 0,
                         "a script that has not begun cannot be waiting");
            task.address = program.routines[instance_->routine].entry;
        }
        // Only BulletML's clocks fall behind.
        const double earliest = program.language == Language::bulletml ? 0 : static_cast<double>(age_);
        field_.check(task.clock >= earliest && task.clock <= 0x1p53, "its clock is out of range");
        if (task.state == TaskState::running) instance_->wake = std::min(instance_->wake, task.clock);
    }

    void check_tasks() {
        bool acts = instance_->on_path || loaded_.empty();
        for (const LoadedTask& loaded : loaded_) {
            const Task& task = tasks_[loaded.index];
            acts = acts || task.active_tweens != 0 || task.state == TaskState::finishing_tweens;
            field_.check(
                task.state != TaskState::joining || tasks_.header(task, task.frame, FrameHeader::forks) > 0,
                "a task waits for others that it does not have");
        }
        field_.check(!acts || (instance_->busy && age_ > 0),
                     "a script that is not busy has tweens, or no task");
    }

    StateFields& field_;
    Archive& archive_;
    TaskPool& tasks_;
    std::map<std::uint64_t, SuspensionPoints> programs_;  ///< By fingerprint.

    // The current script.
    Script script_;
    Instance* instance_ = nullptr;
    std::int64_t age_ = 0;
    SuspensionPoints* points_ = nullptr;
    std::vector<LoadedTask> loaded_;
    std::vector<LoadedFrame> frames_;
};

void check_globals(StateFields& field, const ScriptGlobals& globals) {
    field.check(std::isfinite(globals.rank) && std::isfinite(globals.pinned_random.value_or(0)),
                "the rank or the pinned random number is not finite");
    for (const ScriptGlobals::Value& held : globals.values) {
        field.check(std::isfinite(held.value) && held.value != 0, "a game value is 0 or not finite");
        field.check(&held == globals.values.begin() || (&held - 1)->name < held.name,
                    "the game values are out of order");
    }
}

// A list must outweigh those within it, which rules out cycles and bounds every walk through it.
void load_lists(StateFields& field, ListPool& pool) {
    std::vector<SavedList> lists;
    field("lists", lists);
    for (const SavedList& list : lists) {
        const bool finite = std::all_of(list.items.begin(), list.items.end(),
                                        [](double item) { return std::isfinite(item); });
        if (!field.check(finite && list.items.size() <= list.weight && list.weight <= max_list_weight,
                         "a list is too long, or not finite"))
            return;
        const double value = list_value(list.items);
        field.check(!pool.find(value), "a list is there twice");
        field.check(pool.add(value, {list.items, list.weight}, false),
                    "the scripts have more lists than there is room for: raise max_scripts");
    }
    for (const SavedList& list : lists) {
        std::size_t weight = list.items.size();
        for (const double item : list.items) {
            if (in_range_of(first_list_value, item)) weight += pool.find(item).value_or(ListView()).weight;
        }
        field.check(weight <= list.weight, "a list weighs less than those within it");
    }
}

}  // namespace

void Machine::load(StateFields& field, Archive& archive) {
    *this = Machine(options_);
    globals_.fields(field);
    check_globals(field, globals_);
    field("started", started_, 0)("next_orphan_check", next_orphan_check_, 0);
    field.check(started_ < std::uint64_t{1} << 62, "too many scripts have started");

    ScriptLoader loader(field, tasks_);
    const auto load_script = [&](StateFields&) {
        const ScriptId previous = instances_.empty() ? ScriptId() : instances_.back().id;
        instances_.resize(instances_.size() + 1);
        const std::shared_ptr<const Program>& program = loader.load(instances_.back());
        const ScriptId id = instances_.back().id;
        if (field.check(previous < id && id.bits() <= started_, "the scripts' ids are out of order"))
            admit_last_instance(program);
    };
    list_items(archive, "running", 0, capacity(), [&](std::size_t) { list_group(field, "", load_script); });

    load_lists(field, globals_.lists);
    std::vector<SavedConstants> constants;
    field("constants", constants);
}

}  // namespace shmup::detail

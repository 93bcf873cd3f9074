#include <map>
#include <set>

#include "base/internal.hpp"
#include "script/saving/saved_records.hpp"
#include "script/saving/saved_script.hpp"
#include "script/vm/lane_transfers.hpp"
#include "script/vm/machine.hpp"
#include "script/vm/task_fields.hpp"

// Saves the running scripts by their meaning, as docs/formats/saved_scripts.md describes. It changes nothing
// in the machine, which may be constant.

namespace shmup::detail {
namespace {

class ScriptSaver {
public:
    ScriptSaver(StateFields& field, TaskPool& tasks, const ListPool& lists)
        : field_(field), archive_(*archive_of(field)), tasks_(tasks), lists_(lists) {}

    void save(Instance& instance, std::int64_t age) {
        instance_ = &instance;
        age_ = age;
        use_ = &use_of(instance);
        list_saved_script(field_, "script", use_->script);
        list_saved_instance(field_, instance, age);
        order_.clear();
        for (std::int32_t index = instance.first_task; index != no_index; index = tasks_[index].next) {
            order_.push_back(index);
            if (index >= std::ssize(numbers_)) numbers_.resize(2 * static_cast<std::size_t>(index) + 1);
            numbers_[index] = static_cast<std::uint32_t>(order_.size());
        }
        list_items(archive_, "tasks", order_.size(), 0, [&](std::size_t number) {
            list_group(field_, "", [&](StateFields&) { save_task(tasks_[order_[number]]); });
        });
    }

    /// Saves what the values in the scripts' variables stand for.
    void save_held_values() {
        std::vector<SavedList> lists;
        lists.reserve(held_lists_.size());
        for (const auto& [value, list] : held_lists_)
            lists.push_back({{list.items.begin(), list.items.end()}, list.weight});
        std::vector<SavedConstants> constants;
        for (const ScriptUse* use : first_uses_) {
            SavedConstants held{use->script};
            for (const double value : use->values) {
                if (has_constant(*ScriptAccess::program(use->script), value)) held.values.push_back(value);
            }
            if (!held.values.empty()) constants.push_back(std::move(held));
        }
        field_("lists", lists)("constants", constants);
    }

private:
    struct ScriptUse {
        Script script{};
        std::set<double> values{};  ///< All that its runs hold, and that may be texts, lists or patterns.
    };
    struct Frame {
        std::int32_t start = 0;
        std::int32_t place = 0;
    };

    ScriptUse& use_of(const Instance& instance) {
        const auto [entry, is_new] = uses_.try_emplace({instance.program->fingerprint, instance.routine});
        if (is_new) {
            entry->second.script = instance.script();
            first_uses_.push_back(&entry->second);
        }
        return entry->second;
    }

    void save_task(const Task& stored) {
        Task task = stored;
        if (instance_->tweens_ended) task.active_tweens = 0;
        std::uint32_t parent = task.parent == no_index ? 0 : numbers_[task.parent];
        list_saved_task(field_, task, age_, parent);
        if (task.state == TaskState::finishing_tweens) return;

        const Program& program = *instance_->program;
        frames_.resize(task.calls + std::size_t{1});
        std::int32_t address = standing_address(task);
        std::int32_t start = task.frame;
        for (std::size_t depth = frames_.size(); depth-- > 0;) {
            frames_[depth] = {start, age_ > 0 ? program.place_indices[address]
                                              : program.routines[instance_->routine].start_place};
            address = static_cast<std::int32_t>(tasks_.header(task, start, FrameHeader::return_address)) - 1;
            start = static_cast<std::int32_t>(tasks_.header(task, start, FrameHeader::caller_frame));
        }
        list_items(archive_, "frames", frames_.size(), 0, [&](std::size_t index) {
            list_group(field_, "", [&](StateFields&) { save_frame(task, frames_[index]); });
        });
    }

    // Unlike the hash, this takes a path after its last tick too: `travel_direction` may still read it.
    void save_frame(const Task& task, Frame frame) {
        const Program& program = *instance_->program;
        const Place& place = program.places[frame.place];
        save_place(field_, program, place);
        if (place.variables == no_variable) return;
        list_group(field_, "variables", [&](StateFields&) {
            for_each_variable(tasks_, program, task, frame.start, place,
                              [&](const SourceVariable& variable, double& value) {
                                  list_saved_variable(field_, variable.name, value);
                                  note_held(value);
                              });
        });
    }

    void note_held(double value) {
        if (value < first_text_value || !use_->values.insert(value).second) return;
        if (!in_range_of(first_list_value, value) || instance_->program->find_list(value) != nullptr) return;
        const std::optional<ListView> list = lists_.find(value);
        if (!list) return;
        held_lists_.try_emplace(value, *list);
        for (const double item : list->items) note_held(item);
    }

    StateFields& field_;
    Archive& archive_;
    TaskPool& tasks_;
    const ListPool& lists_;
    std::map<std::pair<std::uint64_t, std::int32_t>, ScriptUse> uses_;
    std::vector<const ScriptUse*> first_uses_;
    std::map<double, ListView> held_lists_;

    // The current script.
    const Instance* instance_ = nullptr;
    std::int64_t age_ = 0;
    ScriptUse* use_ = nullptr;
    std::vector<std::int32_t> order_;     ///< Its tasks.
    std::vector<std::uint32_t> numbers_;  ///< For each of them, 1 more than its place in `order_`.
    std::vector<Frame> frames_;           ///< The outermost comes first.
};

}  // namespace

void Machine::save(StateFields& field, Archive& archive) {
    globals_.fields(field);
    field("started", started_)("next_orphan_check", next_orphan_check_);
    ScriptSaver saver(field, tasks_, globals_.lists);
    std::size_t index = 0;
    list_items(archive, "running", live_count_, 0, [&](std::size_t) {
        while (!instances_[index].live) ++index;
        Instance instance = instances_[index];
        if (instance.in_lanes) lanes_.read(instance, index, tick_);
        ++index;
        list_group(field, "", [&](StateFields&) { saver.save(instance, tick_ - instance.born); });
    });
    saver.save_held_values();
}

}  // namespace shmup::detail

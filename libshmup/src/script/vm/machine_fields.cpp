#include "base/internal.hpp"
#include "script/saving/saved_script.hpp"
#include "script/vm/lane_transfers.hpp"
#include "script/vm/machine.hpp"
#include "script/vm/task_fields.hpp"

// Lists the machine's state by its meaning. Scripts come in their order and times come as ages, so storage
// does not matter. A field that is added must be listed only when it differs from its default, or every hash
// changes.

namespace shmup::detail {
namespace {

void list_instance(auto& field, TaskPool& pool, const ListPool& lists, Instance& instance, std::int64_t age) {
    instance.fields(field);
    list_derived(field, "script", instance.program->routines[instance.routine].identity);
    field("age", age);
    TaskLister(pool, lists, instance, age).list(field);
}

}  // namespace

void Machine::fields(StateFields& field) {
    if (Archive* archive = archive_of(field)) {
        if (archive->saving()) return save(field, *archive);
        if (archive->loading()) return load(field, *archive);
        if (!archive->collecting()) return;
        for (const ProgramUse& use : programs_) offer_program(*archive, use.program);
        return;
    }
    field("", globals_)("started", started_)("next_orphan_check", next_orphan_check_)("size", live_count_);
    const auto list = [&](auto& running) {
        std::size_t count = 0;
        for (std::size_t index = 0; index < instances_.size(); ++index) {
            if (!instances_[index].live) continue;
            Instance instance = instances_[index];
            if (instance.in_lanes) lanes_.read(instance, index, tick_);
            list_element(running, count++, [&](auto& one) {
                list_instance(one, tasks_, globals_.lists, instance, tick_ - instance.born);
            });
        }
    };
    const auto digest = [&] {
        PackedWords words;
        list(words);
        return words.digest();
    };
    list_table(field, "running", digest, list);
    not_listed(field, options_, instances_, tasks_, programs_, actor_scripts_, tick_, awake_, timer_wheel_);
    not_listed(field, next_sleepers_, any_frozen_, any_projectile_frozen_, indices_, log_, events_);
    not_listed(field, lanes_, actor_indices_);
}

}  // namespace shmup::detail

#include <array>
#include <cstring>
#include <span>
#include <type_traits>

#include "base/internal.hpp"
#include "script/vm/machine.hpp"

// Lists the machine's state by its meaning. Scripts and tasks come in their order and times come as ages, so
// storage does not matter. Each call frame is a place in the source with the variables that are in scope
// there, so bytecode does not matter either, and neither do temporaries or slots that are no longer in use.
//
// The same functions give named fields, for finding a difference, and packed words, for the hash. A field
// that is added must be listed only when it differs from its default, or every hash changes.

namespace shmup::detail {
namespace {

/// Takes fields as `StateFields` does, and hashes their bare values in blocks.
class PackedWords {
public:
    template <class T>
    PackedWords& operator()(std::string_view /*name*/, const T& value) {
        add(value);
        return *this;
    }

    std::uint64_t digest() {
        hash_ = digest_bytes(words_.data(), std::exchange(count_, 0) * sizeof words_[0], hash_);
        return hash_;
    }

private:
    template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
    void add(T whole) {
        words_[count_++] = static_cast<std::uint64_t>(whole);
        if (count_ == words_.size()) digest();
    }
    void add(double number) {
        number += 0.0;  // Turns -0 into 0.
        std::uint64_t word = 0;
        std::memcpy(&word, &number, sizeof word);
        add(word);
    }
    void add(ScriptId id) { add(id.bits()); }
    void add(Vektor2D vector) {
        add(static_cast<double>(vector.x));
        add(static_cast<double>(vector.y));
    }
    void add(const std::optional<double>& number) {
        constexpr std::uint64_t absent = ~std::uint64_t{0};  // These bits are a NaN, which state never holds.
        number ? add(*number) : add(absent);
    }

    std::array<std::uint64_t, 512> words_{};
    std::size_t count_ = 0;
    std::uint64_t hash_ = 0;
};

template <class... T>
void not_listed(PackedWords& /*field*/, const T&... /*members*/) {}

using detail::list_group;

template <class List>
void list_group(PackedWords& field, std::string_view /*name*/, List list) {
    list(field);
}

template <class List>
void list_element(PackedWords& field, std::size_t /*index*/, List list) {
    list(field);
}

template <class List>
void list_element(StateFields& field, std::size_t index, List list) {
    struct Element {
        List& list;
        void fields(StateFields& inner) { list(inner); }
    } element{list};
    field.element(index, element);
}

/// Lists a value that is worked out from the storage.
void list_derived(auto& field, std::string_view name, auto value) {
    field(name, value);
}

/// Lists one running script.
class InstanceLister {
public:
    InstanceLister(TaskPool& pool, Instance& instance, std::int64_t tick)
        : pool_(pool), instance_(instance), program_(*instance.program), age_(tick - instance.born) {}

    void list(auto& field) {
        instance_.fields(field);
        list_derived(field, "script", program_.routines[instance_.routine].identity);
        field("age", age_);
        std::size_t count = 0;
        for (std::int32_t index = instance_.first_task; index != no_index; index = pool_[index].next) ++count;
        list_group(field, "tasks", [&](auto& tasks) {
            tasks("size", count);
            std::size_t number = 0;
            for (std::int32_t index = instance_.first_task; index != no_index; index = pool_[index].next)
                list_element(tasks, number++, [&](auto& task) { this->list_task(task, pool_[index]); });
        });
    }

private:
    void list_task(auto& field, Task& task) {
        task.fields(field);
        list_derived(field, "parent", task.parent == no_index ? 0 : pool_[task.parent].serial);
        list_derived(field, "clock",
                     task.state == TaskState::running ? std::optional(task.clock) : std::nullopt);
        list_tweens(field, task);
        bool ended = task.state == TaskState::finishing_tweens;
        field("ended", ended);
        if (!ended) list_group(field, "frames", [&](auto& frames) { this->list_frames(frames, task); });
    }

    void list_tweens(auto& field, Task& task) {
        constexpr std::array<std::string_view, channel_count> names = {"turn", "speed", "drift_x", "drift_y"};
        unsigned active = instance_.tween_end == TweenEnd::reached ? 0 : task.active_tweens;
        field("active_tweens", active);
        for (std::size_t channel = 0; channel < channel_count; ++channel) {
            if ((active >> channel & 1) == 0) continue;
            list_group(field, names[channel], [&](auto& tween) {
                task.tweens[channel].fields(tween);
                list_derived(tween, "elapsed", task.tweens[channel].elapsed(age_ - 1));
                tween("easing", task.easings[channel]);
            });
        }
    }

    /// The innermost frame comes first.
    void list_frames(auto& field, const Task& task) {
        const bool repeats_instruction = task.state == TaskState::joining || task.progress > 0;
        std::int32_t address = repeats_instruction ? task.address : task.address - 1;
        std::int32_t frame = task.frame;
        for (std::size_t index = 0; index <= task.calls; ++index) {
            const bool started = task.last_run_age >= 0;
            const Place& place = program_.places[started ? program_.place_indices[address]
                                                         : program_.routines[instance_.routine].start_place];
            const bool in_move = index == 0 && task.progress > 0;
            list_element(field, index, [&](auto& one) {
                list_derived(one, "place", place.hash);
                list_group(one, "variables", [&](auto& variables) {
                    this->list_variables(variables, task, frame, place, in_move);
                });
            });
            address = static_cast<std::int32_t>(pool_.header(task, frame, FrameHeader::return_address)) - 1;
            frame = static_cast<std::int32_t>(pool_.header(task, frame, FrameHeader::caller_frame));
        }
    }

    void list_variables(auto& field, const Task& task, std::int32_t frame, const Place& place, bool in_move) {
        for (std::int32_t index = place.variables; index != no_variable;
             index = program_.variables[index].outer) {
            const SourceVariable& variable = program_.variables[index];
            const int forks = place.task_depth - variable.task_depth;
            if (variable.visibility == Visibility::frame && forks > 0) continue;
            if (variable.visibility == Visibility::in_move && !in_move) continue;
            const bool in_ancestor = variable.visibility == Visibility::shared && forks > 0;
            double* slots = in_ancestor ? pool_.outer_frame(task, forks) : pool_.stack_of(task) + frame;
            for (double& value :
                 std::span(slots + variable.slot, static_cast<std::size_t>(variable.slot_count))) {
                field(variable.name, value);
                // A text may have come from anywhere, and can be fired only if the script's own file has it.
                if (value >= static_cast<double>(first_text_value))
                    list_derived(field, "is a known text", program_.find_text(value) != nullptr);
            }
        }
    }

    TaskPool& pool_;
    Instance& instance_;
    const Program& program_;
    std::int64_t age_;  ///< Its age in the next step.
};

}  // namespace

void Machine::fields(StateFields& field) {
    field("", globals_)("started", started_)("next_orphan_check", next_orphan_check_)("size", live_count_);
    const auto list = [&](auto& running) {
        std::size_t count = 0;
        for (Instance& instance : instances_) {
            if (!instance.live) continue;
            list_element(running, count++,
                         [&](auto& one) { InstanceLister(tasks_, instance, tick_).list(one); });
        }
    };
    const auto digest = [&] {
        PackedWords words;
        list(words);
        return words.digest();
    };
    list_table(field, "running", digest, list);
    not_listed(field, options_, instances_, tasks_, programs_, actor_scripts_, tick_, awake_, timer_wheel_);
    not_listed(field, next_sleepers_, any_frozen_, next_to_prefetch_, last_prefetched_, log_, events_);
}

}  // namespace shmup::detail

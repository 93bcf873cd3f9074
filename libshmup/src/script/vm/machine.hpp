#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/math/random.hpp>
#include <shmup/script/scripts.hpp>

#include "script/vm/event_log.hpp"
#include "script/vm/instance.hpp"
#include "script/vm/task_pool.hpp"

namespace shmup::detail {

class Interpreter;

/// What all scripts of one machine read and write.
struct Commons {
    double rank = 0;
    Random random{};
    std::optional<double> pinned_random{};

    struct Value {
        Name name{};
        double value = 0;
        void fields(Fields& field) const { field("name", name)("value", value); }
    };
    BoundedVector<Value> values{256};  ///< Sorted by name, and none is 0.

    double value(Name name) const;
    bool set_value(Name name, double value);
    double draw() { return pinned_random ? *pinned_random : random.fraction(); }
};

/// The inside of `Scripts`: which runs there are, and which of them this tick concerns.
class Machine {
public:
    explicit Machine(const ScriptOptions& options);

    ScriptId start(const Script& script, const ScriptStart& start);
    bool stop(ScriptId id);
    void stop(ScriptOwner owner);
    void stop_orphans(const ScriptHost& host);
    void report_fault(const ScriptSource& command, FaultCause cause);
    void refuse(const ScriptSource& command, FaultCause cause);
    bool finished(ScriptId id) const;
    std::size_t size() const { return live_runs_; }
    Commons& commons() { return commons_; }

    const ScriptEvents& step(const ScriptHost& host);
    const ScriptEvents& events() const { return events_.view; }
    void fields(Fields& field) const;

private:
    struct Holding {
        std::shared_ptr<const Program> program{};
        std::size_t runs = 0;
    };
    /// A view of the log, which a copy does not take over.
    struct Published {
        Published() = default;
        Published(const Published& /*other*/) {}
        Published& operator=(const Published& other) {
            if (this != &other) view = {};
            return *this;
        }
        ~Published() = default;
        ScriptEvents view{};
    };
    using OwnedRun = std::pair<std::uint64_t, ScriptId>;

    static std::uint64_t bit_of(std::size_t index) { return std::uint64_t{1} << (index % 64); }
    std::size_t capacity() const { return static_cast<std::size_t>(options_.max_scripts); }
    void plan_orphan_hunt();
    /// Finds stopped runs too, until they are packed away. `runs_.size()` when there is none.
    std::size_t index_of(ScriptId id) const;
    Holding* holding_place(const Program* program);
    void end(Run& run);
    void pack_runs();
    void freeze(const ScriptHost& host);
    void wake_sleepers();
    void prefetch_task_of(const Run& run) const;
    void prefetch_a_sleeper();
    void attend_to(Run& run, Interpreter& interpreter);
    void put_to_sleep(Run& run, std::size_t index);

    ScriptOptions options_;
    Commons commons_;
    std::uint64_t started_ = 0;
    std::size_t next_orphan_hunt_ = 0;

    /// In order of id. A stopped one stays, not `live`, until there are many.
    BoundedVector<Run> runs_;
    std::size_t live_runs_ = 0;
    TaskPool tasks_;
    BoundedVector<Holding> holdings_;     ///< Sorted by address, which no result depends on.
    BoundedVector<OwnedRun> actor_runs_;  ///< Sorted.

    // A run is either awake or in the wheel's list for its tick. Waking one early changes nothing.
    std::int64_t tick_ = 0;  ///< Of the next step.
    BoundedVector<std::uint64_t> awake_;
    std::array<std::int32_t, 256> wheel_{};
    BoundedVector<std::int32_t> next_sleepers_;  ///< By run.
    bool any_frozen_ = false;
    /// Within a step: how far the sleepers of the next one have been prefetched.
    std::int32_t run_to_prefetch_ = no_index;
    std::int32_t run_prefetched_ = no_index;

    ScriptLog log_;
    Published events_;
};

}  // namespace shmup::detail

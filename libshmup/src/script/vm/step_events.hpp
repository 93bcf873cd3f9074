#pragma once

#include <atomic>

#include "script/vm/event_log.hpp"
#include "script/vm/tween_lanes.hpp"

namespace shmup::detail {

/// The events of the machine's last step, which a copy does not take over. A world never reads the steers,
/// and listing them costs as much as computing them, so that is put off until somebody asks for the events.
class StepEvents {
public:
    explicit StepEvents(std::size_t scripts) : steers_(scripts + block_lanes) {}
    StepEvents(const StepEvents& other) : steers_(other.steers_) {}
    StepEvents& operator=(const StepEvents& other) {
        if (this == &other) return *this;
        steers_ = other.steers_;
        view_ = {};
        steers_pending_ = false;
        return *this;
    }
    ~StepEvents() = default;

    void start_step() { steers_pending_.store(false, std::memory_order_relaxed); }
    /// Whoever has asked once may have kept the reference, so from then on each step lists its steers.
    void end_step(const ScriptLog& log, const TweenLanes& lanes) {
        view_ = log.view();
        steers_pending_.store(true, std::memory_order_relaxed);
        if (asked_.load(std::memory_order_relaxed)) list_steers(lanes);
    }

    ScriptEvents& without_steers() { return view_; }
    /// Threads that share a const machine may call it at once.
    const ScriptEvents& with_steers(const TweenLanes& lanes) const {
        asked_.store(true, std::memory_order_relaxed);
        list_steers(lanes);
        return view_;
    }
    /// Does nothing if they are listed already.
    void list_steers(const TweenLanes& lanes) const {
        while (steers_pending_.load(std::memory_order_acquire)) {
            if (listing_.exchange(true, std::memory_order_acquire)) continue;
            if (steers_pending_.load(std::memory_order_relaxed)) view_.steers = lanes.list_steers(steers_);
            steers_pending_.store(false, std::memory_order_release);
            listing_.store(false, std::memory_order_release);
        }
    }

private:
    mutable ScriptEvents view_{};
    mutable Scratch<ScriptSteer> steers_;
    mutable std::atomic<bool> asked_ = false;
    mutable std::atomic<bool> steers_pending_ = false;
    mutable std::atomic<bool> listing_ = false;  ///< A lock. Not every platform has `std::mutex`.
};

}  // namespace shmup::detail

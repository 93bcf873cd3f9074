#pragma once

#include <functional>
#include <memory>
#include <optional>

namespace shmup::detail {

/// Work that is done again and again with no call from the game: on a thread, or in a browser on a timer.
/// Destroying the job, or leaving the program by `exit`, waits for a step that has begun.
class BackgroundJob {
public:
    /// It returns the seconds until its next turn, or nothing to sleep until `wake`.
    using Step = std::function<std::optional<double>()>;

    /// The first step comes soon after. Null if the system has no thread to give.
    static std::unique_ptr<BackgroundJob> start(Step step);
    BackgroundJob() = default;
    BackgroundJob(const BackgroundJob&) = delete;
    BackgroundJob& operator=(const BackgroundJob&) = delete;
    virtual ~BackgroundJob() = default;

    /// Brings the next step forward.
    virtual void wake() = 0;
};

}  // namespace shmup::detail

#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include <shmup/formats/hot_reload.hpp>
#include <shmup/timeline/rewind.hpp>

#include "dodge_search.hpp"

namespace lab {

/// The state that `view` shows: a pattern at any tick. The ship's inputs are kept, so that seeking, changing
/// the rank or reloading the file replays the same flight up to the same tick.
class ViewSession {
public:
    struct TickStats {
        int bullets = 0;
        bool hit = false;
    };

    /// Reads the pattern. `reload` sets how often its files are checked.
    static shmup::Result<ViewSession> open(const PatternSource& source, const SceneOptions& options,
                                           shmup::HotReload reload = {});
    /// Plays a pattern that is in no file.
    ViewSession(Pattern pattern, const SceneOptions& options, const shmup::RewindOptions& rewind = {});

    /// Runs one tick. Unless a dodge path is set, the ship goes to `pointer`, and its inputs for later ticks
    /// are dropped.
    void step(std::optional<shmup::Vektor2D> pointer = {});
    void seek(std::int64_t goal);
    void set_pattern(Pattern pattern);
    void set_options(const SceneOptions& options);
    /// The ship flies these inputs; with none, it follows the pointer again.
    void set_dodge_path(std::optional<std::vector<shmup::Input>> inputs);

    /// Call this every frame. Returns whether a saved file gave a new version, or a new error.
    bool reload_if_changed();

    const PatternSource& source() const { return source_; }
    const Pattern& pattern() const { return pattern_; }
    const PatternScene& scene() const { return scene_; }
    std::int64_t tick() const { return scene_.tick(); }
    /// A `seek` to before this tick has to play from the start.
    std::int64_t earliest_saved_tick() const { return rewind_.earliest_tick(); }
    const std::optional<DodgePath>& dodge_path() const { return dodge_path_; }
    /// Why the current files cannot be played. Meanwhile the last good version plays.
    const std::optional<shmup::Error>& error() const { return reload_.error(); }
    const std::vector<shmup::Error>& faults() const { return faults_; }
    /// An entry for each tick, from 1, that this version and this flight have reached.
    const std::vector<TickStats>& stats() const { return stats_; }
    /// The looks of the shots, in the order in which they were first fired.
    const std::vector<shmup::Name>& looks() const { return looks_; }
    /// The median time of the last 60 steps.
    double seconds_per_tick() const;

private:
    void restart(const SceneOptions& options);

    PatternSource source_;
    Pattern pattern_;
    PatternScene scene_;
    shmup::RewindOptions rewind_options_;
    shmup::Rewind<PatternScene> rewind_;
    std::vector<shmup::Input> inputs_;  ///< After the last of these, the ship stays still.
    std::optional<DodgePath> dodge_path_;
    shmup::HotReload reload_;
    std::vector<shmup::Error> faults_;
    std::vector<TickStats> stats_;
    std::vector<shmup::Name> looks_;
    std::deque<double> step_seconds_;
};

}  // namespace lab

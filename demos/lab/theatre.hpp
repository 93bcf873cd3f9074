#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include <shmup/timeline/rewind.hpp>

#include "way.hpp"

namespace lab {

/// What `view` shows: a pattern at any tick, with the ship's past kept, so that seeking, another rank or a
/// new version of the file comes to the same tick by the same flight.
class Theatre {
public:
    struct Reading {
        int bullets = 0;
        bool hit = false;
    };

    /// `pattern` is what `source` gave.
    Theatre(PatternSource source, Pattern pattern, const SceneOptions& options);

    /// One tick. With a `pointer` the ship goes there and its old future is forgotten, unless it flies a way.
    void step(std::optional<shmup::Vektor2D> pointer = {});
    void seek(std::int64_t goal);
    void set_options(const SceneOptions& options);
    /// The ship flies these inputs; with none, it follows the pointer again.
    void set_way(std::optional<std::vector<shmup::Input>> inputs);

    /// Call it a few times a second. It reloads files that have changed and then stayed as they are since
    /// the call before, so that a half-written one is not taken. Returns whether it tried.
    bool watch_files();

    const PatternSource& source() const { return source_; }
    const Pattern& pattern() const { return pattern_; }
    const PatternScene& scene() const { return scene_; }
    std::int64_t tick() const { return scene_.tick(); }
    const std::optional<Way>& way() const { return way_; }
    /// Why the files as they are now cannot be played. The last good version is, instead.
    const std::optional<shmup::Error>& error() const { return error_; }
    const std::vector<shmup::Error>& faults() const { return faults_; }
    /// For each tick from 1 that this version and this flight have reached.
    const std::vector<Reading>& readings() const { return readings_; }
    /// Of shots, in the order in which they were first fired.
    const std::vector<shmup::Name>& looks() const { return looks_; }
    /// The median of the last steps.
    double seconds_per_tick() const;

private:
    void restart(const SceneOptions& options);

    PatternSource source_;
    Pattern pattern_;
    PatternScene scene_;
    shmup::Rewind<PatternScene> rewind_;
    std::vector<shmup::Input> inputs_;  ///< Past their end the ship rests.
    std::optional<Way> way_;
    std::map<std::string, std::uint64_t> tried_hashes_;
    std::map<std::string, std::uint64_t> seen_hashes_;
    std::optional<shmup::Error> error_;
    std::vector<shmup::Error> faults_;
    std::vector<Reading> readings_;
    std::vector<shmup::Name> looks_;
    std::deque<double> step_seconds_;
};

}  // namespace lab

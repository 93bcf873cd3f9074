#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <shmup/input/input.hpp>
#include <shmup/world/world.hpp>

#include "pattern.hpp"

namespace lab {

struct SceneOptions {
    /// The dodging search needs a ship that moves, and that fits the playfield.
    static constexpr float min_speed = 0.5F;
    static constexpr float max_speed = 64;
    static constexpr float max_radius = 100;

    double rank = 0.5;
    std::uint64_t seed = 1;
    float ship_speed = 4;
    float ship_radius = 3;
    float bullet_radius = 4;  ///< The radius of every shot that no actor table describes.
    float power = 1000;       ///< The emitter's power, for patterns that read it.
    /// Keeps the pools at one size. Growing them replays the whole run in one step, which can take minutes.
    bool fixed_pools = false;
};

/// One emitter that runs a pattern, and the ship that it aims at. Nothing harms either: a hit on the ship is
/// noted, and the bullet flies on. It has the `step` and `fields` that `timeline` needs, so it can be
/// recorded and rewound.
///
/// Its pools start small, because the search and the viewer keep many copies. When they come near to filling,
/// it replays its inputs in a larger world, which gives the same state.
class PatternScene {
public:
    static constexpr shmup::Faction ship_faction{0};
    static constexpr shmup::Faction emitter_faction{1};
    static constexpr shmup::Vektor2D half_size{240, 320};
    static constexpr shmup::Vektor2D emitter_start{0, 200};
    static constexpr shmup::Vektor2D ship_start{0, -240};

    PatternScene(const Pattern& pattern, const SceneOptions& options);

    /// The stick flies the ship, never faster than its speed. An input from `pointing_at` places it instead.
    void step(shmup::Input input);
    /// Returns the input that puts the ship at the mouse. The position is rounded to 1/127 of the playfield's
    /// half size.
    static shmup::Input pointing_at(shmup::Vektor2D place);

    const shmup::World& world() const { return world_; }
    const SceneOptions& options() const { return options_; }
    std::int64_t tick() const { return world_.tick(); }
    const shmup::Actor& ship() const { return *world_.find(ship_); }
    /// Where the ship's centre can be.
    shmup::Rect ship_bounds() const;
    /// Whether anything hit the ship in the last step.
    bool hit() const { return hit_; }
    /// Whether no script runs any more, and nothing is left that could hit.
    bool finished() const;
    /// Adds the last step's faults to the list, but only one for each line of a script.
    void collect_faults(std::vector<shmup::Error>& faults) const;

    void fields(shmup::StateFields& field) { field("world", world_)("hit", hit_); }

private:
    /// A block of inputs, which copies of the scene share.
    struct InputBlock {
        std::shared_ptr<const InputBlock> earlier{};
        std::vector<shmup::Input> inputs{};
    };

    PatternScene(std::shared_ptr<const Pattern> pattern, const SceneOptions& options, int pool_size);
    void step_world(shmup::Input input);
    bool needs_larger_pools(std::size_t in_use_before) const;
    std::vector<shmup::Input> all_inputs() const;

    std::shared_ptr<const Pattern> pattern_;
    int pool_size_;
    InputBlock latest_;
    SceneOptions options_;
    shmup::World world_;
    shmup::ActorId ship_;
    shmup::ActorId emitter_;
    shmup::ScriptId script_;
    bool hit_ = false;
};

}  // namespace lab

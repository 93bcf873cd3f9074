#pragma once

#include <cstdint>
#include <string>

#include <shmup/formats/file.hpp>
#include <shmup/input/input.hpp>
#include <shmup/timeline/replay.hpp>
#include <shmup/world/world.hpp>

namespace lab {

/// A pattern, with the shots and actors that it calls for.
struct Pattern {
    shmup::Script script{};
    shmup::Catalogue catalogue{};
    std::uint64_t file_hash = 0;
};

struct SceneOptions {
    double rank = 0.5;
    std::uint64_t seed = 1;
    float ship_speed = 4;
    float ship_radius = 3;
    float bullet_radius = 4;  ///< Of every shot that no actor table describes.
};

/// Reads a pattern or BulletML file. Its shots and actors are those of the actor table, if one is named;
/// otherwise each name stands for a plain one with that look.
shmup::Result<Pattern> load_lab_pattern(const shmup::FilePath& file, const std::string& actor_table,
                                        const SceneOptions& options);

/// One emitter that runs a pattern, and the ship that it aims at. Nothing harms either: what hits the ship
/// is noted and flies on. It is a game as `timeline` wants one, so it can be copied, recorded and sought.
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
    /// For a mouse. The place is rounded to 1/127 of the playfield's half size.
    static shmup::Input pointing_at(shmup::Vektor2D place);

    const shmup::World& world() const { return world_; }
    const SceneOptions& options() const { return options_; }
    std::int64_t tick() const { return world_.tick(); }
    const shmup::Actor& ship() const { return *world_.find(ship_); }
    /// Where the ship's centre can be.
    shmup::Rect ship_room() const;
    /// Whether anything hit the ship in the last step.
    bool hit() const { return hit_; }
    /// Whether no script runs any more, and nothing is left that could hit.
    bool spent() const;

    void fields(shmup::Fields& field) const { field("world", world_)("hit", hit_); }

private:
    SceneOptions options_;
    shmup::World world_;
    shmup::ActorId ship_;
    shmup::ActorId emitter_;
    shmup::ScriptId script_;
    bool hit_ = false;
};

// A way through a pattern is a replay of this scene. To play one, make the scene with `options_of` its
// header, and give a `Playback` the `header_of` that scene.

shmup::ReplayHeader header_of(const Pattern& pattern, const SceneOptions& options);
shmup::Result<SceneOptions> options_of(const shmup::ReplayHeader& header);

}  // namespace lab

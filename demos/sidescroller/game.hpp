#pragma once

#include <cstdint>

#include <shmup/input/input.hpp>

#include "common/status.hpp"
#include "content.hpp"

namespace sidescroller {

enum class Phase : std::uint8_t { playing, dying, cleared, won, lost };

inline float facing_of(const Actor& actor) {
    return actor.mirrored() ? -1 : 1;
}

/// The rules. A copy is a save state.
struct Game {
    Game(Stages all_stages, std::uint64_t seed, int first_stage = 0);

    void step(Input input);
    const Stage& stage() const { return (*stages)[stage_number]; }
    demo::Status status() const;
    void fields(StateFields& field);
    const std::vector<Stage>& assets() const { return *stages; }

    Stages stages;
    int stage_number = 0;
    bool endless = false;  ///< Whether the first stage follows the last.
    World world;
    ActorId hero{};
    Phase phase = Phase::playing;
    int phase_ticks = 0;
    Vektor2D checkpoint{0, 0};  ///< Where the hero's centre is after a respawn.
    int lives = 5;
    int score = 0;
    float wheel_angle = 0;

private:
    /// Each of the stage's spawns is in the world only while it is near the view.
    enum class SpawnState : std::uint8_t { waiting, present, gone };

    void check_loaded(StateFields& field) const;
    void enter(Phase next);
    void start_stage(std::uint64_t seed);
    void spawn_hero();
    void steer(Actor& alien, Input input);
    void handle_touch(Actor& alien, const Touch& touch);
    void apply_hazards(Actor& alien, const WorldEvents& events);
    void stream_actors();
    void follow(const Actor& alien, float share);

    std::vector<SpawnState> spawn_states_;
};

}  // namespace sidescroller

#pragma once

#include <cstdint>

#include <shmup/input/input.hpp>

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
    void fields(Fields& field) const;

    Stages stages;
    int stage_number = 0;
    bool endless = false;  ///< Whether the first stage follows the last.
    World world;
    ActorId hero{};
    Phase phase = Phase::playing;
    int phase_ticks = 0;
    Vektor2D checkpoint{0, 0};  ///< Where the hero's centre comes back.
    int lives = 5;
    int score = 0;

    float wheel_angle = 0;

private:
    /// Only those of the stage's cast that are near the view are in the world.
    enum class Presence : std::uint8_t { waiting, present, gone };

    void enter(Phase next);
    void start_stage(std::uint64_t seed);
    void spawn_hero();
    void steer(Actor& alien, Input input);
    void meet(Actor& alien, const Touch& touch);
    void suffer(Actor& alien, const WorldEvents& events);
    void call_cast();
    void follow(const Actor& alien, float share);

    std::vector<Presence> cast_;
};

}  // namespace sidescroller

// A world is a value, and its hash covers its meaning. Two more worlds are played beside the one that is
// judged, with the same changes and rules, and must have the same hash and the same events on every tick:
//
// - a copy, which is now and then made afresh, or played astray and restored by assignment or from a
//   `Rewind`'s compact save, or saved to bytes and loaded over another world;
// - a world that was built with larger capacities, until a pool of the judged world may have been full.
//
// There is no tolerance.
#pragma once

#include <optional>
#include <vector>

#include "../generator/generator.hpp"
#include "../model/tick.hpp"

namespace shmup::test {

class Copies {
public:
    /// `state` must be as the scenario starts it.
    Copies(const Scenario& scenario, const GameState& state);

    /// Call it once the game has made its changes to `state`.
    void change(const GameState& state, const GameChanges& changes, std::vector<Fault>& faults);
    /// Call it once `state` has stepped.
    void step(const GameState& state, std::vector<Fault>& faults);

private:
    void play_astray(int ticks);
    void restore_from_compact_save(const GameState& state);
    void save_and_load(const GameState& state, std::vector<Fault>& faults);

    const Scenario& scenario_;
    Random random_;
    GameState copy_;
    std::optional<GameState> roomy_;
};

}  // namespace shmup::test

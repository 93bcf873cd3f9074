// A world is a value, and its hash covers its meaning. Two more worlds are played beside the one that is
// judged, with the same changes and rules, and must have the same hash and the same events on every tick:
//
// - a copy, which is now and then made afresh, or played astray and restored by assignment, or saved to
//   bytes and loaded over another world;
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
    /// `world` must be as the scenario starts it.
    Copies(const Scenario& scenario, const World& world);

    /// Call it once the game has made its changes to `world`.
    void change(const World& world, const GameChanges& changes, std::vector<Fault>& faults);
    /// Call it once `world` has stepped.
    void step(const World& world, std::vector<Fault>& faults);

private:
    void save_and_load(const World& world, std::vector<Fault>& faults);

    const Scenario& scenario_;
    Random random_;
    World copy_;
    std::optional<World> roomy_;
};

}  // namespace shmup::test

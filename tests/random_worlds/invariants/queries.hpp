#pragma once

#include <cstdint>
#include <vector>

#include "../generator/generator.hpp"
#include "../model/tick.hpp"

namespace shmup::test {

/// Makes a random query of each kind. `now` is the world as it is, and `changes` what the game has done to it
/// since its last step.
void check_queries(const Scenario& scenario, const World& world, const Snapshot& now,
                   const GameChanges& changes, std::vector<Fault>& faults);

}  // namespace shmup::test

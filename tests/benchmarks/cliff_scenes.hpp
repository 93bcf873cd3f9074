#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include <shmup/world/world.hpp>

namespace bench {

/// A world just before a tick whose cost could grow with the square of what is in it.
struct CliffScene {
    shmup::World world{};
    /// The calls that set the tick off, if there are any. They are timed together with the step.
    std::function<void(shmup::World&)> before_step{};
    /// Whether the world, after the step, shows that all the work was done.
    std::function<bool(const shmup::World&)> check{};
};

struct Cliff {
    std::string_view name{};
    std::string_view description{};
    /// Makes the scene with so many things. Those that are spread out are as dense at every count.
    CliffScene (*make)(int count) = nullptr;
};

std::vector<Cliff> cliffs();

}  // namespace bench

#pragma once

#include <new>
#include <stdexcept>
#include <string>

#include <shmup/base/result.hpp>

namespace shmup::detail {

/// Returns what `make` does, or an error if it runs out of memory. `capacities` names what was asked for, as
/// in "max_bullets = 3000000".
template <class Make>
auto allocating(const std::string& capacities, Make make) -> Result<decltype(make())> {
    try {
        return make();
    } catch (const std::bad_alloc&) {
    } catch (const std::length_error&) {
    }
    return failure({.cause = "there is not enough memory for " + capacities});
}

}  // namespace shmup::detail

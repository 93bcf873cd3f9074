#pragma once

#include <cstddef>

namespace shmup::test {

/// How many times this thread has called `operator new`.
std::size_t allocations_so_far();

/// The bytes that this thread has allocated with `operator new` and not yet freed.
std::ptrdiff_t bytes_held();

template <class Work>
std::size_t allocations_during(Work work) {
    const std::size_t before = allocations_so_far();
    work();
    return allocations_so_far() - before;
}

}  // namespace shmup::test

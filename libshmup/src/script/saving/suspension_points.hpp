#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "script/program.hpp"

// Turns the places in a saved game back into addresses, and accepts only a place that can follow from the
// frame under it, or from the frame that forked its task. The interpreter relies on that: it checks no slot,
// and a task reaches into the frames of its ancestors. The answers come from walks of the bytecode's jumps,
// each of which is made once, when it is first needed.

namespace shmup::detail {

/// An instruction at which a frame can stand between two ticks.
struct SuspensionPoint {
    std::uint64_t place = 0;  ///< Its `Place::hash`.
    std::int32_t address = 0;
    std::int32_t routine = 0;  ///< The routine whose frame it is. It may be a task's block.
    std::int32_t fork = 0;     ///< For a task's first frame, the address of the fork that leads there.
};

/// Each `find` returns null if a frame cannot stand at that place. The points last as long as this does.
class SuspensionPoints {
public:
    explicit SuspensionPoints(const Program& program) : program_(program), visits_(program.code.size()) {}

    /// For a frame that began in the routine, and may have left it by tail calls.
    const SuspensionPoint* find_in(std::int32_t routine, std::uint64_t place);
    const SuspensionPoint* find_called_by(const SuspensionPoint& caller, std::uint64_t place);
    const SuspensionPoint* find_forked_by(const SuspensionPoint& parent, std::uint64_t place);
    /// Whether a task that the frame forked can be alive while it stands there.
    bool can_have_forks(const SuspensionPoint& parent);

private:
    using Points = std::vector<SuspensionPoint>;  ///< Sorted by place.
    struct Reach {
        Points points{};
        std::vector<std::int32_t> forks{};  ///< Their addresses.
    };
    enum class Until : std::uint8_t { end, join, first_point };

    Reach walk(std::int32_t address, std::int32_t routine, Until until);
    const Reach& reach_of(std::int32_t routine);
    bool is_alive_at(std::int32_t fork, const SuspensionPoint& parent);

    const Program& program_;
    std::map<std::int32_t, Reach> of_routines_;
    std::map<std::int32_t, Points> of_children_;  ///< By the routine that forks them.
    std::map<std::int32_t, Points> after_forks_;  ///< By the fork's address.
    Points of_pattern_values_;
    std::vector<std::uint32_t> visits_;  ///< The last walk that reached each address.
    std::uint32_t walks_ = 0;
};

}  // namespace shmup::detail

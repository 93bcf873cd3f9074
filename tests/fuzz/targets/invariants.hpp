#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <shmup/base/result.hpp>
#include <shmup/world/world.hpp>

namespace shmup::fuzz {

/// Prints `what` and aborts, unless the invariant holds.
void require(bool holds, const char* what);

/// Checks that the error has a cause, and a line and column that lie within the text.
void check_error(const Error& error, std::string_view text);

/// Returns the text with a byte-order mark and CRLF line ends, or nothing if it already has either.
std::optional<std::string> as_saved_on_windows(std::string_view text);

/// A world whose pools are small, so that they fill and so that it is quick to make.
WorldOptions small_world();

/// Steps the world, and from half-way a copy too. Checks that they end alike, and that all in them stays
/// finite.
void check_run(World& world, int ticks);

}  // namespace shmup::fuzz

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <shmup/base/result.hpp>
#include <shmup/world/world.hpp>

namespace shmup::fuzz {

/// Aborts, saying what, unless it is kept.
void promise(bool kept, const char* what);

/// The error has a cause, and a place that the text has.
void check_error(const Error& error, std::string_view text);

/// With a byte-order mark and CRLF. Nothing for text that has either already.
std::optional<std::string> as_saved_on_windows(std::string_view text);

/// A world whose pools are small, so that they fill and so that it is quick to make.
WorldOptions small_world();

/// Steps it, and half-way a copy too. They end alike, and all in them stays finite.
void check_run(World& world, int ticks);

}  // namespace shmup::fuzz

#pragma once

#include <shmup/patterns/patterns.hpp>

// What `World` needs of patterns beyond the public interface.

namespace shmup::detail {

/// As `Patterns::step`, but the result may lack its `steers`, which are listed only when `Scripts::events` is
/// called.
const ScriptEvents& advance_patterns(Patterns& patterns, Projectiles& projectiles, const PatternHost& host);

}  // namespace shmup::detail

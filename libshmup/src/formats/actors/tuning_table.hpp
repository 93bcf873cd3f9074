#pragma once

#include <shmup/formats/toml.hpp>
#include <shmup/platformer/tuning.hpp>

namespace shmup::detail {

/// Overwrites the fields whose keys an actor table's `tuning` has. Errors are recorded in the table.
void read_tuning(const TomlTable& table, PlatformTuning& tuning);

}  // namespace shmup::detail

#pragma once

#include <shmup/collision/shape.hpp>
#include <shmup/formats/toml.hpp>

namespace shmup::detail {

/// Reads a shape of an actor table, which must have the key. Errors are recorded in the table.
Shape read_shape(const TomlTable& table, std::string_view key);

}  // namespace shmup::detail

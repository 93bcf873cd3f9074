#pragma once

#include <string_view>

#include <shmup/base/result.hpp>

namespace shmup::detail {

/// Refuses text that nests too deeply. toml++ recurses on a dotted key's parts, and has no limit on them.
Result<void> check_toml_depth(std::string_view text);

}  // namespace shmup::detail

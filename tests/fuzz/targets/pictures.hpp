#pragma once

#include <string_view>

namespace shmup::fuzz {

/// A sprite sheet in JSON or TOML. Every picture that it names is the same one.
bool try_sheet(std::string_view text);
bool try_bmp(std::string_view bytes);

}  // namespace shmup::fuzz

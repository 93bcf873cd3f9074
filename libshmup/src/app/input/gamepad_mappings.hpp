#pragma once

#include <shmup/formats/file.hpp>

namespace shmup::detail {

/// See `App::load_gamepad_mappings`.
Result<void> load_gamepad_mappings(const FilePath& path);

}  // namespace shmup::detail

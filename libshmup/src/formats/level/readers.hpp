#pragma once

#include <vector>

#include <shmup/formats/level.hpp>

#include "formats/json/json.hpp"

// The readers of the formats that are in JSON. `load_level` parses the file once, to tell which it is.
// They may throw what `catching_level_faults` catches.

namespace shmup::detail {

/// Enough values for one layer of the largest size.
inline constexpr JsonLimits level_json_limits{.mebibytes = 128, .values = 20'000'000, .depth = 200};

/// "map", "tileset" or "template", or empty for JSON that is not Tiled's.
std::string_view tiled_json_kind(JsonValue root);
Result<Level> read_tiled_json(const JsonDocument& document, const LevelOptions& options);

/// Whether it is a project, or the file of one of its levels.
bool is_ldtk_json(JsonValue root);
/// Reads every level of a project, or else the one that the options name.
Result<std::vector<Level>> read_ldtk(const JsonDocument& document, const LevelOptions& options,
                                     bool every_level);

}  // namespace shmup::detail

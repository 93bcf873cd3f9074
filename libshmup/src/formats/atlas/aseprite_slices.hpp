#pragma once

#include "formats/atlas/json_sheet.hpp"

namespace shmup::detail {

/// Gives the whole drawing the pivot of its slices, and the borders of one that covers it.
void apply_aseprite_slices(const JsonValue& slices, AtlasSprite& drawing, SheetSprites& sprites);

/// Adds the sprite "DRAWING/SLICE" for each slice, unless its name is taken.
void add_aseprite_slices(const JsonValue& slices, const AtlasSprite& drawing, SheetSprites& sprites);

}  // namespace shmup::detail

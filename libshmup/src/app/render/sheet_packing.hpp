#pragma once

#include <optional>
#include <vector>

#include <shmup/formats/atlas.hpp>

// Lays a sprite sheet out again for the GPU. Each frame is copied upright and untrimmed, so every way of
// drawing treats it as a plain one. It starts on a multiple of 4 pixels, inside a gutter that repeats its
// edge, so even the coarsest mipmap, whose texels are 4 pixels wide, mixes in no neighbour. Frames go on
// shelves, the tallest first, and those that show the same pixels share a place.

namespace shmup::detail {

struct PackedSheet {
    std::optional<Image> image{};  ///< Empty if the atlas's own picture serves.
    /// For each sprite, its frames. None is rotated or trimmed.
    std::vector<std::vector<AtlasSprite::Frame>> frames{};
    bool mipmaps = true;  ///< Whether mipmaps would keep the frames apart.
};

/// The atlas must be valid. Without `smooth`, its frames need no gutters.
Result<PackedSheet> pack_sheet(const Atlas& atlas, bool smooth, int largest_side);

}  // namespace shmup::detail

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <shmup/base/name.hpp>
#include <shmup/base/result.hpp>
#include <shmup/formats/file.hpp>
#include <shmup/formats/image.hpp>
#include <shmup/math/vektor2d.hpp>

namespace shmup {

/// How one look is drawn.
struct AtlasSprite {
    std::string name{};
    PixelRect rect{};  ///< The first frame. The others follow it to the right, with no gap.
    int frames = 1;
    int ticks_per_frame = 1;
    bool loop = true;               ///< Otherwise the last frame stays.
    Vektor2D origin{0.5F, 0.5F};    ///< A share of the frame, from its bottom left.
    std::optional<float> facing{};  ///< The degrees at which the art points, if it points.
    bool additive = false;

    /// The frame that shows after that many ticks.
    int frame_at(std::int64_t age) const;
    /// A frame past the last wraps round, or is the last when the sprite does not loop.
    PixelRect frame_rect(int frame) const;
};

/// A picture, and the sprites in it. Every frame lies inside the picture.
struct Atlas {
    Image image{};  ///< With its mask applied.
    float pixels_per_unit = 1;
    bool smooth = true;                  ///< False asks for nearest-pixel sampling.
    std::vector<AtlasSprite> sprites{};  ///< In the file's order.

    /// Null when there is none. Searches one by one.
    const AtlasSprite* find(Name look) const;
};

/// Reads an atlas table (docs/formats/atlas.md) and the pictures that it names.
Result<Atlas> load_atlas(const FilePath& path);

}  // namespace shmup

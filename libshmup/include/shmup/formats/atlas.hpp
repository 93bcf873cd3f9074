#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/base/name.hpp>
#include <shmup/base/result.hpp>
#include <shmup/formats/file.hpp>
#include <shmup/formats/image.hpp>
#include <shmup/math/vektor2d.hpp>

namespace shmup {

/// One named sprite of a sprite sheet, with the frames of its animation.
struct AtlasSprite {
    std::string name{};
    PixelRect rect{};  ///< The first frame. The others follow it to the right, with no gap.
    int frames = 1;
    int ticks_per_frame = 1;
    bool loop = true;               ///< When false, the animation stops on its last frame.
    Vektor2D origin{0.5F, 0.5F};    ///< The pivot, as a fraction of the frame from its bottom left.
    std::optional<float> facing{};  ///< The direction in which the art points, in degrees.
    bool additive = false;

    /// The frame that shows after that many ticks.
    int frame_at(std::int64_t age) const;
    /// Where a frame is in the picture. Past the last frame, a looping sprite starts again and any other
    /// stays.
    PixelRect frame_rect(int frame) const;
};

/// A sprite sheet: a picture, and the sprites in it. Every frame lies inside the picture.
struct Atlas {
    Image image{};  ///< Any mask has already been applied to its alpha.
    float pixels_per_unit = 1;
    bool smooth = true;                  ///< False asks for nearest-pixel sampling.
    std::vector<AtlasSprite> sprites{};  ///< In the file's order.

    /// The sprite of that name, or null. This is a linear search.
    const AtlasSprite* find(Name look) const;
};

/// Reads an atlas table (docs/formats/atlas.md) and the pictures that it names.
Result<Atlas> load_atlas(const FilePath& path);
/// Reads the table from text. Errors name `file`, and the pictures are read from its folder.
Result<Atlas> parse_atlas(std::string_view text, const FilePath& file = {});

}  // namespace shmup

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
#include <shmup/world/animation.hpp>

namespace shmup {

/// One named sprite of a sprite sheet, with the frames of its animation.
struct AtlasSprite {
    /// One frame, which a packer may have trimmed of its clear margins, and rotated. Sizes are in pixels.
    struct Frame {
        /// Its pixels as they lie in the picture, so a rotated frame's sides are swapped. It may be empty.
        PixelRect rect{};
        bool rotated = false;  ///< The picture holds it turned a quarter clockwise.
        int width = 0;         ///< Upright and untrimmed, as it is drawn.
        int height = 0;
        int trimmed_left = 0;  ///< The margins that were cut from the upright frame.
        int trimmed_top = 0;
        Vektor2D origin{0.5F,
                        0.5F};  ///< The pivot, as a fraction of the untrimmed frame from its bottom left.
        int ticks = 1;          ///< How long it shows. Less than 1 counts as 1.

        bool operator==(const Frame&) const = default;
    };
    /// The edges of a nine-slice panel that do not stretch, in pixels of the untrimmed frame.
    struct Borders {
        int left = 0;
        int top = 0;
        int right = 0;
        int bottom = 0;

        bool operator==(const Borders&) const = default;
    };

    std::string name{};
    PixelRect rect{};  ///< The first frame. The others follow it to the right, with no gap.
    int frames = 1;
    int ticks_per_frame = 1;
    bool loop = true;               ///< When false, the animation stops on its last frame.
    Vektor2D origin{0.5F, 0.5F};    ///< The pivot, as a fraction of the frame from its bottom left.
    std::optional<float> facing{};  ///< The direction in which the art points, in degrees.
    bool additive = false;
    /// Frames that each have their own place, pivot and duration, as a JSON sheet's do. If there are any,
    /// `frames` must be their count, and `rect`, `ticks_per_frame` and `origin` are not used.
    std::vector<Frame> packed_frames{};
    std::optional<Borders> borders{};
    SpriteClips clips{};  ///< For an actor that has this look.

    /// The frame that shows after that many ticks.
    int frame_at(std::int64_t age) const;
    /// The ticks of all the frames before this one, counting round and round. It is 0 for frame 0.
    std::int64_t age_at(int frame) const;
    /// A frame of any sprite, packed or not. Past the last, a looping sprite starts again and any other
    /// stays.
    Frame frame(int number) const;
    /// The same as `frame(frame).rect`.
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
    /// A frame's own picture, upright and untrimmed, such as `pixel_mask_of` takes.
    Image image_of(const AtlasSprite::Frame& frame) const;
};

/// Reads an atlas table, or JSON from Aseprite or TexturePacker (docs/formats/atlas.md), and its pictures.
Result<Atlas> load_atlas(const FilePath& path);
/// Reads the same from text. Errors name `file`, and the pictures are read from its folder.
Result<Atlas> parse_atlas(std::string_view text, const FilePath& file = {});

}  // namespace shmup

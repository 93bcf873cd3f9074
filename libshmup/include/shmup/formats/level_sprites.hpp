#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <shmup/base/function_ref.hpp>
#include <shmup/formats/level.hpp>

// A level's layers as plain sprites, for any renderer.

namespace shmup {

/// Part of a picture: mirrored, stretched to `size`, turned about its centre, and put at `position`.
struct LevelSprite {
    std::size_t picture = 0;  ///< An index into `Level::pictures`.
    PixelRect rect{};
    Vektor2D position{0, 0};
    Vektor2D size{0, 0};
    float angle = 0;
    bool flip_x = false;
    bool flip_y = false;
    Pixel tint{255, 255, 255, 255};
};

/// Visits, in drawing order, the sprites of `level.layers[layer]` that show in `view` at that tick, with
/// parallax applied. They are the layer's tiles, its image, or its `scenery` that is `visible`. A hidden
/// layer has none. For tiles that are not stacked, the cost depends on the size of the view, and not of the
/// level.
void for_each_sprite(const Level& level, std::size_t layer, const Rect& view, std::int64_t tick,
                     FunctionRef<void(const LevelSprite&)> visit);

/// The sprite of a tile object, for a game to draw anywhere. It is empty for any other object.
std::optional<LevelSprite> sprite_of(const Level& level, const LevelObject& object, std::int64_t tick = 0);

/// Loads the picture, and makes the pixels of its `clear_colour` transparent.
Result<Image> load_level_picture(const LevelPicture& picture);

}  // namespace shmup

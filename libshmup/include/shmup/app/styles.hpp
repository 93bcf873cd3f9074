#pragma once

#include <cstdint>
#include <optional>

#include <shmup/app/colour.hpp>
#include <shmup/app/text_style.hpp>
#include <shmup/base/name.hpp>
#include <shmup/formats/atlas.hpp>
#include <shmup/math/vektor2d.hpp>
#include <shmup/projectiles/faction.hpp>

// Lengths are in the units of the canvas that draws them.

namespace shmup {

/// How an area is drawn.
struct Paint {
    Colour colour{};
    /// Draws only a line of this width, centred on the edge.
    std::optional<float> outline{};
    float glow = 0;  ///< How far a halo reaches.
    bool additive = false;
};

/// How a line is drawn. Its ends are round. One thinner than a pixel is drawn fainter, not broken.
struct Pen {
    Colour colour{};
    float width = 1;
    float glow = 0;  ///< How far a halo reaches.
    bool additive = false;
};

struct SpriteStyle {
    /// In degrees. A sprite whose atlas gives a `facing` points in this direction; any other is rotated by
    /// it.
    std::optional<float> angle{};
    Vektor2D scale{1, 1};  ///< A negative scale mirrors the sprite.
    /// Frames count from 0. Past the last frame, a looping sprite starts again and any other stays.
    int frame = 0;
    /// How many ticks the animation has played for, starting from `frame`, at the atlas's rate.
    int age = 0;
    Colour tint{};  ///< Multiplies the sprite's colours.
    /// A hit flash. The sprite keeps its outline, and is blended towards this colour by this colour's alpha.
    Colour flash{1, 1, 1, 0};
    std::optional<bool> additive{};  ///< Default: as the atlas says.
};

/// A sprite repeated to fill the view.
struct BackdropStyle {
    Vektor2D position{0, 0};  ///< The position of one copy. Change it to scroll.
    /// 1 moves with the world; 0 stays with the camera.
    Vektor2D parallax{1, 1};
    bool repeat_x = true;
    bool repeat_y = true;
    float scale = 1;
    int frame = 0;
    Colour tint{};
};

/// A sprite drawn as a nine-slice panel: its corners keep their size, and its edges and middle fill the rest.
struct PanelStyle {
    /// Default: the sprite's own or, if it has none, a third of the frame on each side.
    std::optional<AtlasSprite::Borders> borders{};
    bool tiled = false;  ///< Repeats the edges and the middle, in place of stretching them.
    float scale = 1;     ///< Scales the corners, the edges' thickness and the tiles.
    int frame = 0;
    Colour tint{};
};

/// The colour of a faction's actors and projectiles when they have no sprite.
Colour faction_colour(Faction faction);

/// How projectiles are drawn. A laser's sprite is stretched along the beam, except for its two ends, and is
/// twice as wide as the laser's hitbox.
struct BulletStyle {
    FactionSet factions = FactionSet::all();  ///< Only these factions' projectiles are drawn.
    Colour tint{};                            ///< Multiplies sprites and shapes alike.
    std::optional<Colour> colour{};           ///< For those with no sprite or tint. Default: their faction's.
    float scale = 1;                          ///< Scales the sprites of bullets.
};

/// How walls are drawn as shapes. Edges show only where they face empty space, provided that the fills are
/// opaque.
struct TerrainStyle {
    Colour fill = rgb(0x182140);
    Colour breakable_fill = rgb(0x4A3424);
    Colour edge = rgb(0x5F86E8);
    Colour one_way = rgb(0x58D6A0);
    float edge_width = 2;
    Colour ladder = rgb(0xD8A858);
    Colour ice = rgb(0xC8F4FF);       ///< The top of a piece whose `grip` is below 1.
    Colour conveyor = rgb(0xFFD23F);  ///< The arrowheads on a piece that has a `surface_speed`.
};

}  // namespace shmup

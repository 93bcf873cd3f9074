#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include <shmup/formats/atlas.hpp>
#include <shmup/formats/level.hpp>

#include "app/render/draw_list.hpp"
#include "app/text/fonts.hpp"

namespace shmup::detail {

/// A sprite whose picture is on the GPU.
struct LoadedSprite {
    SharedTexture texture;
    AtlasSprite layout;
    Vektor2D size{0, 0};  ///< The size of one frame, in units.
};

/// How the bullets of one kind and faction are drawn, in one call of `Canvas::draw`.
struct BulletLook {
    const BulletKind* kind = nullptr;
    Faction faction{};
    const AtlasSprite* animation = nullptr;  ///< Null unless it has several frames.
    std::uint32_t first_quad = 0;            ///< In `DrawList::bullet_quads`. The other frames follow it.
    float reach = BulletPicture().reach;
};

/// The state that all canvases share: loaded sprites and fonts, and the frame's draw list.
struct Graphics {
    Graphics(const GladGLContext& gl, Rect whole_screen, float footer_height)
        : fonts(gl),
          screen(whole_screen),
          picture_area{screen.min - Vektor2D(0, footer_height), screen.max} {}

    /// The last frame's list stays until this frame draws something, so that a screenshot can take it.
    DrawList& list() {
        if (list_is_old) {
            frame_list.clear();
            fonts.trim();
            list_picture = picture_size;
            list_is_old = false;
        }
        return frame_list;
    }

    /// The sprite of that name, or null.
    const LoadedSprite* sprite(Name look) const {
        const auto found = sprites.find(look.bits());
        return found == sprites.end() ? nullptr : &found->second;
    }

    std::unordered_map<std::uint64_t, LoadedSprite> sprites;  ///< By name.
    std::map<std::string, SharedTexture> level_pictures;      ///< By path.
    Fonts fonts;

    Rect screen;
    Rect picture_area;            ///< The screen and the footer below it, in screen units.
    Vektor2D picture_size{1, 1};  ///< In pixels.
    float interpolation = 1;

    DrawList frame_list;
    Vektor2D list_picture{1, 1};  ///< The size that the list was drawn for.
    bool list_is_old = true;
    std::vector<Vektor2D> points;  ///< Scratch space for lines and polygons.
    // Scratch space for `BulletPainter`.
    std::vector<BulletLook> bullet_looks;
    std::vector<DrawBatch*> bullet_batches;
};

}  // namespace shmup::detail

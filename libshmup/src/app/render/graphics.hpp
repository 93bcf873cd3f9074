#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include <shmup/formats/atlas.hpp>
#include <shmup/formats/level.hpp>

#include "app/platform/screen_layout.hpp"
#include "app/render/effect_shaders.hpp"
#include "app/text/fonts.hpp"

namespace shmup::detail {

struct LoadedFrame {
    Rect uv{};                    ///< The texture coordinates of its bottom left and its top right.
    Vektor2D size{0, 0};          ///< In units.
    Vektor2D origin{0.5F, 0.5F};  ///< The pivot, as a fraction of its size from its bottom left.
};

/// A sprite whose picture is on the GPU.
struct LoadedSprite {
    SharedTexture texture;
    AtlasSprite layout;   ///< Its timing, facing and blending. `frames` says where its pictures are.
    Vektor2D size{0, 0};  ///< Of its first frame, untrimmed, in units.
    std::vector<LoadedFrame> frames{};
    /// The first frame alone, for a shader's sampler. It is made on first use.
    mutable SharedTexture own_texture{};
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
    Graphics(const GlFunctions& context, Rect whole_screen, float footer_height, bool pixel_art)
        : gl(context),
          fonts(gl),
          shaders(gl),
          screen{.screen = whole_screen,
                 .area = {whole_screen.min - Vektor2D(0, footer_height), whole_screen.max},
                 .whole_pixels = pixel_art} {}

    /// The last frame's list stays until this frame draws something, so that a screenshot can take it.
    DrawList& list() {
        if (list_is_old) {
            frame_list.clear();
            fonts.trim();
            list_layout = layout;
            list_is_old = false;
        }
        return frame_list;
    }

    /// The sprite of that name, or null.
    const LoadedSprite* sprite(Name look) const {
        const auto found = sprites.find(look.bits());
        return found == sprites.end() ? nullptr : &found->second;
    }

    const Surface& surface(int target) const {
        const Surface* found = frame_list.target(target);
        return found != nullptr ? *found : screen;
    }

    /// Adds the effect to this frame's list, and returns its index there.
    int use_effect(const ShaderEffect& effect);

    const GlFunctions& gl;
    std::unordered_map<std::uint64_t, LoadedSprite> sprites;  ///< By name.
    std::unordered_map<std::uint64_t, Surface> targets;       ///< By name.
    std::map<std::string, SharedTexture> level_pictures;      ///< By path.
    Fonts fonts;
    EffectShaders shaders;

    Surface screen;  ///< Its area includes the footer.
    ScreenLayout layout;
    float interpolation = 1;

    DrawList frame_list;
    ScreenLayout list_layout;  ///< The layout that the list was drawn for.
    bool list_is_old = true;
    std::vector<Vektor2D> points;  ///< Scratch space for lines and polygons.
    // Scratch space for `BulletPainter`.
    std::vector<BulletLook> bullet_looks;
    std::vector<DrawBatch*> bullet_batches;
};

}  // namespace shmup::detail

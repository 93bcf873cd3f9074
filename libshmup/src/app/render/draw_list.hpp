#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <vector>

#include <shmup/app/canvas.hpp>

#include "app/render/frame_buffer.hpp"
#include "projectiles/internal.hpp"

// Sprite batching. A canvas makes no OpenGL draw calls: it appends quads and triangles, in pixels, to this
// list. Consecutive items of one layer share a batch while their shader, texture and viewport stay the same.
// At the frame's end the renderer draws the batches layer by layer, with one draw call each.
// Post-processing and the user's own GL calls are batches too, which gives them their place in that order.

namespace shmup::detail {

/// A premultiplied colour. An additive one has an alpha of 0, so additive and ordinary blending share a draw
/// call.
using PackedColour = std::array<std::uint8_t, 4>;

PackedColour packed_colour(Colour colour, bool additive = false);

/// shaders.cpp says what `uv` and `detail` mean to each shader.
enum class Shader : std::uint8_t { sprite, shape, glyph, flat, ribbon, strip, bullet_sprite, bullet_shape };
inline constexpr std::size_t shader_count = 8;

using ShaderDetail = std::array<float, 5>;

/// One quad, for the sprite, shape and glyph shaders. Its corners are `centre ± across ± up`.
struct QuadInstance {
    Vektor2D centre{0, 0}, across{0, 0}, up{0, 0};
    Rect uv{};  ///< The values at the corners `- across - up` and `+ across + up`.
    PackedColour colour{};
    ShaderDetail detail{};

    /// Half the size of its upright bounds.
    Vektor2D reach() const { return glm::abs(across) + glm::abs(up); }
};

/// The quad that many bullets share, about the origin and pointing along +x. The bullet shaders read it from
/// a texture, as five texels of four floats.
struct BulletQuad {
    Vektor2D across{0, 0}, up{0, 0};
    Rect uv{};
    std::array<float, 4> colour{};
    ShaderDetail detail{};
    float turns = 0;  ///< 1 if it turns with the bullet's heading.
    Vektor2D centre{0, 0};
};
inline constexpr int texels_per_bullet_quad = 5, bullet_quads_per_row = 64;
static_assert(sizeof(BulletQuad) == sizeof(float) * 4 * texels_per_bullet_quad);

/// A triangle's corner, for the other shaders.
struct MeshVertex {
    Vektor2D position{0, 0}, uv{0, 0};
    PackedColour colour{};
    ShaderDetail detail{};
};

/// The attributes of `BulletInstances`, for any number of bullets.
struct BulletArrays {
    std::array<std::vector<float>, 4> pose;  ///< The pixel's x and y, then the direction's.
    std::vector<std::uint32_t> quads;        ///< Indices into `DrawList::bullet_quads`.

    std::size_t size() const { return quads.size(); }
    void clear();
    /// Appends those from `first` up to `end`.
    void append(const BulletInstances& bullets, std::size_t first, std::size_t end);
};

struct EffectShader;

/// A `ShaderEffect` whose names have been looked up, when it was used.
struct BoundEffect {
    std::shared_ptr<const EffectShader> shader;
    std::vector<float> numbers;           ///< The components of all the shader's uniforms.
    std::vector<SharedTexture> textures;  ///< For each of its samplers. Null stands for a clear one.
};

/// What canvases draw on: the screen or a render target.
struct Surface {
    Rect screen{};          ///< The default viewport, in units.
    Rect area{};            ///< All of it, in units.
    Vektor2D pixels{1, 1};  ///< Its size.
    bool whole_pixels = false;
    std::shared_ptr<FrameBuffer> buffer{};  ///< Null for the screen.
};

enum class BatchJob : std::uint8_t { draw, post_process, post_process_layer, user_gl };

/// One draw call.
struct DrawBatch {
    BatchJob job = BatchJob::draw;
    Shader shader = Shader::sprite;
    SharedTexture texture;
    bool opaque = false;  ///< Needs no blending.
    Placement place{};
    std::size_t number = 0;  ///< Counts the frame's batches.
    std::size_t rank = 0;    ///< Its number or, if it is sorted by y, that of its layer's first such batch.
    std::vector<QuadInstance> quads;
    std::vector<MeshVertex> vertices;
    BulletArrays bullets;
    std::function<void()> user_gl;

    bool empty() const {
        return job == BatchJob::draw && quads.empty() && vertices.empty() && bullets.size() == 0;
    }
    /// Leaves it with nothing to do, but keeps its settings and its memory.
    void clear();
    /// Whether items with these settings can share its draw call.
    bool takes(const Placement& other_place, Shader other_shader, const SharedTexture& other_texture,
               bool other_opaque) const;

    /// Adds a quadrilateral as two triangles. Its corners must be in order round its edge.
    void add_face(const MeshVertex& a, const MeshVertex& b, const MeshVertex& c, const MeshVertex& d) {
        vertices.insert(vertices.end(), {a, b, c, a, c, d});
    }
};

/// Whether any of a region of pixels can show. False if it is not finite.
inline bool shows(const Rect& clip, const Rect& region) {
    return clip.touches(region) && is_finite(region.size());
}

class DrawList {
public:
    /// Empties the list but keeps its memory, so that a steady frame allocates nothing.
    void clear();

    /// The layer's last batch if it has these settings, or else a new one. Valid until `clear`.
    DrawBatch& batch(const Placement& place, Shader shader, const SharedTexture& texture = {},
                     bool opaque = false);
    /// Adds a quad, unless it is out of view.
    void add(const Placement& place, Shader shader, const QuadInstance& quad,
             const SharedTexture& texture = {});

    /// Adds a batch that does something other than draw.
    DrawBatch& add_job(const Placement& place, BatchJob job);

    std::vector<BulletQuad>& bullet_quads() { return bullet_quads_; }

    /// Returns an index for `Placement::effect`. The caller fills that effect in.
    int add_effect();
    /// Null for -1, and for an index from an earlier frame that is out of range. So is `target`.
    BoundEffect* effect(int index);
    /// The index for `Placement::target`. Targets are drawn in the order of their indices.
    int use_target(const Surface& target);
    const Surface* target(int index) const;

    /// The batches that are not empty, in drawing order: by target, with the screen last, and by layer.
    std::span<DrawBatch* const> ordered();

    std::vector<Placement> screen_effects;        ///< From `App::post_process`.
    std::vector<std::function<void()>> overlays;  ///< From `App::draw_gl`.

private:
    struct Layer {
        std::uint64_t key;
        DrawBatch* last = nullptr;
        DrawBatch* last_sorted = nullptr;
    };

    Layer& layer_of(const Placement& place);
    DrawBatch& start_batch(Layer& layer, const Placement& place);

    std::deque<DrawBatch> batches_;
    std::size_t used_ = 0;
    std::vector<Layer> layers_;  ///< Sorted by key.
    std::vector<DrawBatch*> order_;
    std::vector<BoundEffect> effects_;
    int effects_used_ = 0;
    std::vector<Surface> targets_;
    std::vector<BulletQuad> bullet_quads_;
};

}  // namespace shmup::detail

#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include <shmup/app/canvas.hpp>

#include "app/render/texture.hpp"

// Sprite batching. A canvas makes no OpenGL draw calls: it appends quads and triangles, in pixels, to this
// list. Consecutive items of one layer share a batch while their shader, texture and viewport stay the same.
// At the frame's end the renderer draws the batches layer by layer, with one draw call each.

namespace shmup::detail {

/// A premultiplied colour. An additive one has an alpha of 0, so additive and ordinary blending share a draw
/// call.
using PackedColour = std::array<std::uint8_t, 4>;

PackedColour packed_colour(Colour colour, bool additive = false);

/// shaders.cpp says what `uv` and `detail` mean to each shader.
enum class Shader : std::uint8_t { sprite, shape, glyph, flat, ribbon, strip };
inline constexpr std::size_t shader_count = 6;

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

/// A triangle's corner, for the other shaders.
struct MeshVertex {
    Vektor2D position{0, 0}, uv{0, 0};
    PackedColour colour{};
    ShaderDetail detail{};
};

/// One draw call.
struct DrawBatch {
    Shader shader = Shader::sprite;
    SharedTexture texture;
    bool opaque = false;  ///< Needs no blending.
    Rect clip{};
    int layer = 0;
    std::vector<QuadInstance> quads;
    std::vector<MeshVertex> vertices;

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

    /// The batches that are not empty, in drawing order.
    std::span<const DrawBatch* const> ordered();

private:
    struct Layer {
        int number;
        DrawBatch* last;
    };

    std::deque<DrawBatch> batches_;
    std::size_t used_ = 0;
    std::vector<Layer> layers_;  ///< Sorted by number.
    std::vector<const DrawBatch*> order_;
};

}  // namespace shmup::detail

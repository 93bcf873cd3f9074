#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include <shmup/app/canvas.hpp>

#include "app/render/texture.hpp"

// A frame's drawing, in the picture's pixels, as it waits for the GPU.

namespace shmup::detail {

/// A premultiplied colour. One that adds light has no alpha, so both blends share a draw call.
using Ink = std::array<std::uint8_t, 4>;

Ink ink_of(Colour colour, bool additive = false);

/// What each shader makes of `uv` and `detail` is written beside it, in shaders.cpp.
enum class Shader : std::uint8_t { sprite, shape, letter, flat, ribbon, strip };
inline constexpr std::size_t shader_count = 6;

using ShaderDetail = std::array<float, 5>;

/// One instance, for the first three shaders. Its corners are `centre ± across ± up`.
struct QuadInstance {
    Vektor2D centre{0, 0}, across{0, 0}, up{0, 0};
    Rect uv{};  ///< At the corners `- across - up` and `+ across + up`.
    Ink ink{};
    ShaderDetail detail{};

    /// Half the size of its upright bounds.
    Vektor2D reach() const { return glm::abs(across) + glm::abs(up); }
};

/// A triangle's corner, for the other shaders.
struct MeshVertex {
    Vektor2D position{0, 0}, uv{0, 0};
    Ink ink{};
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

    /// Two triangles, from corners that go round.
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
    /// Keeps the memory.
    void clear();

    /// The layer's last batch if it is of this sort, or else a new one. Valid until `clear`.
    DrawBatch& batch(const Placement& place, Shader shader, const SharedTexture& texture = {},
                     bool opaque = false);
    /// Unless it is out of view.
    void add(const Placement& place, Shader shader, const QuadInstance& quad,
             const SharedTexture& texture = {});

    /// The order to draw them in.
    std::span<const DrawBatch* const> ordered();

private:
    struct Layer {
        int number;
        DrawBatch* last;
    };

    std::deque<DrawBatch> batches_;
    std::size_t used_ = 0;
    std::vector<Layer> layers_;  ///< By number.
    std::vector<const DrawBatch*> order_;
};

}  // namespace shmup::detail

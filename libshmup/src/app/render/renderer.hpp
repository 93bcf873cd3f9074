#pragma once

#include <shmup/app/app.hpp>

#include "app/render/shaders.hpp"

namespace shmup::detail {

/// Turns draw lists into OpenGL calls. Its GL objects are freed with the context.
class Renderer {
public:
    static Result<Renderer> create(const GladGLContext& gl);

    /// Draws into `picture`, a part of the window, with black around it.
    FrameStats draw(DrawList& list, const Rect& picture, Colour background) const;
    /// Draws off screen, since a covered window's pixels are undefined. `rgba` receives opaque pixels, top
    /// row first.
    FrameStats capture(DrawList& list, Vektor2D size, Colour background, std::span<std::uint8_t> rgba) const;

    int largest_texture() const;

private:
    explicit Renderer(const GladGLContext& gl);
    void draw_batch(const DrawBatch& batch, const Rect& picture) const;
    void upload_bullet_quads(std::vector<BulletQuad>& quads) const;
    void clip_to(const Rect& region) const;

    const GladGLContext* gl_;
    std::array<ShaderProgram, shader_count> programs_{};
    unsigned buffer_ = 0, quad_layout_ = 0, mesh_layout_ = 0, bullet_layout_ = 0;
    std::array<unsigned, 5> bullet_buffers_{};
    unsigned bullet_quads_ = 0;  ///< The texture of `DrawList::bullet_quads`.
};

}  // namespace shmup::detail

#pragma once

#include <shmup/app/app.hpp>

#include "app/render/shaders.hpp"

namespace shmup::detail {

/// Where drawing goes.
struct Output {
    FrameBuffer* buffer = nullptr;  ///< Null for the window.
    Rect region{};                  ///< The part of it that batches count their pixels in.
};

/// Turns batches into OpenGL calls. Its GL objects are freed with the context.
class Renderer {
public:
    static Result<Renderer> create(const GlFunctions& gl);

    /// Chooses the output of the calls below.
    void draw_on(const Output& output);
    /// `colour` is premultiplied.
    void clear(Colour colour) const;
    /// The effect, if any, applies only to sprites.
    void draw(const DrawBatch& batch, const BoundEffect* effect = nullptr);
    /// Stretches a whole buffer over the region. Software renderers do this faster than they draw a quad.
    void copy(const FrameBuffer& from, const Rect& region);
    /// Runs the user's own OpenGL calls, and then restores all the state that drawing and loading rely on.
    void call(const std::function<void()>& user_gl, const Rect& viewport);

    void upload_bullet_quads(std::vector<BulletQuad>& quads) const;

    FrameStats stats;  ///< `draw` adds to it.

private:
    explicit Renderer(const GlFunctions& gl);
    void restore_state() const;
    void use_program(const DrawBatch& batch, const BoundEffect* effect) const;
    void clip_to(const Rect& region) const;

    Output output_;
    const GlFunctions* gl_;
    std::array<ShaderProgram, shader_count> programs_{};
    unsigned buffer_ = 0, quad_layout_ = 0, mesh_layout_ = 0, bullet_layout_ = 0;
    std::array<unsigned, 5> bullet_buffers_{};
    unsigned bullet_quads_ = 0;  ///< The texture of `DrawList::bullet_quads`.
};

}  // namespace shmup::detail

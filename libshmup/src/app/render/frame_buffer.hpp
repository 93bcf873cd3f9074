#pragma once

#include <shmup/math/rect.hpp>

#include "app/render/texture.hpp"

namespace shmup::detail {

/// A texture that can be drawn into, with premultiplied colours. Making one, or calling `add_depth` or
/// `copy`, changes which framebuffer is bound.
class FrameBuffer {
public:
    /// It starts clear.
    FrameBuffer(const GlFunctions& gl, Vektor2D size, Sampling sampling);
    FrameBuffer(const FrameBuffer&) = delete;
    FrameBuffer& operator=(const FrameBuffer&) = delete;
    ~FrameBuffer();

    /// Gives it a depth and stencil buffer, if it has none yet.
    void add_depth();
    /// Fills it with the part of a texture whose bottom left and top right are at those coordinates.
    void copy(const Texture& from, const Rect& uv) const;

    unsigned name() const { return name_; }
    const SharedTexture& texture() const { return texture_; }
    Rect bounds() const { return {{0, 0}, texture_->size()}; }

private:
    const GlFunctions& gl_;
    SharedTexture texture_;
    unsigned name_ = 0, depth_ = 0;
};

}  // namespace shmup::detail

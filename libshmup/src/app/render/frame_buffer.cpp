#include "app/render/frame_buffer.hpp"

#include <glm/ext/vector_int2.hpp>

#include "app/render/gl_functions.hpp"

namespace shmup::detail {

FrameBuffer::FrameBuffer(const GlFunctions& gl, Vektor2D size, Sampling sampling)
    : gl_(gl), texture_(std::make_shared<const Texture>(gl, size, sampling)) {
    gl.GenFramebuffers(1, &name_);
    gl.BindFramebuffer(GL_FRAMEBUFFER, name_);
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_->name(), 0);
    gl.Disable(GL_SCISSOR_TEST);
    gl.ClearColor(0, 0, 0, 0);
    gl.Clear(GL_COLOR_BUFFER_BIT);
}

FrameBuffer::~FrameBuffer() {
    gl_.DeleteFramebuffers(1, &name_);
    gl_.DeleteRenderbuffers(1, &depth_);
}

void FrameBuffer::add_depth() {
    gl_.BindFramebuffer(GL_FRAMEBUFFER, name_);
    if (depth_ != 0) return;
    const glm::ivec2 size(texture_->size());
    gl_.GenRenderbuffers(1, &depth_);
    gl_.BindRenderbuffer(GL_RENDERBUFFER, depth_);
    gl_.RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, size.x, size.y);
    gl_.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, depth_);
}

void FrameBuffer::copy(const Texture& from, const Rect& uv) const {
    const glm::ivec2 first(glm::round(uv.min * from.size())), last(glm::round(uv.max * from.size()));
    const glm::ivec2 size(texture_->size());
    GLuint reader = 0;
    gl_.GenFramebuffers(1, &reader);
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, reader);
    gl_.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, from.name(), 0);
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, name_);
    gl_.Disable(GL_SCISSOR_TEST);
    gl_.BlitFramebuffer(first.x, first.y, last.x, last.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                        GL_NEAREST);
    gl_.DeleteFramebuffers(1, &reader);
}

}  // namespace shmup::detail

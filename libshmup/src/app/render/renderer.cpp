#include "app/render/renderer.hpp"

#include <algorithm>
#include <cstddef>

#include <glad/gl.h>
#include <glm/ext/vector_int2.hpp>

namespace shmup::detail {
namespace {

struct VertexAttribute {
    GLuint location;
    GLint count;
    std::size_t offset;
    GLenum type = GL_FLOAT;
};

GLuint make_layout(const GladGLContext& gl, GLsizei stride, GLuint divisor,
                   std::initializer_list<VertexAttribute> attributes) {
    GLuint layout = 0;
    gl.GenVertexArrays(1, &layout);
    gl.BindVertexArray(layout);
    for (const VertexAttribute& attribute : attributes) {
        gl.EnableVertexAttribArray(attribute.location);
        gl.VertexAttribPointer(
            attribute.location, attribute.count, attribute.type, attribute.type != GL_FLOAT, stride,
            reinterpret_cast<void*>(attribute.offset));  // NOLINT(performance-no-int-to-ptr)
        gl.VertexAttribDivisor(attribute.location, divisor);
    }
    return layout;
}

// Each attribute has a buffer of its own. The last is the quad's index, and the others are floats.
GLuint make_bullet_layout(const GladGLContext& gl, std::span<GLuint> buffers) {
    const GLuint layout = make_layout(gl, 0, 1, {});
    gl.GenBuffers(static_cast<GLsizei>(buffers.size()), buffers.data());
    for (GLuint location = 0; location < buffers.size(); ++location) {
        gl.BindBuffer(GL_ARRAY_BUFFER, buffers[location]);
        gl.EnableVertexAttribArray(location);
        if (location + 1 < buffers.size())
            gl.VertexAttribPointer(location, 1, GL_FLOAT, GL_FALSE, 0, nullptr);
        else
            gl.VertexAttribIPointer(location, 1, GL_UNSIGNED_INT, 0, nullptr);
        gl.VertexAttribDivisor(location, 1);
    }
    return layout;
}

}  // namespace

Renderer::Renderer(const GladGLContext& gl) : gl_(&gl) {
    gl.GenBuffers(1, &buffer_);
    gl.BindBuffer(GL_ARRAY_BUFFER, buffer_);
    quad_layout_ = make_layout(gl, sizeof(QuadInstance), 1,
                               {{0, 2, offsetof(QuadInstance, centre)},
                                {1, 4, offsetof(QuadInstance, across)},
                                {2, 4, offsetof(QuadInstance, uv)},
                                {3, 4, offsetof(QuadInstance, colour), GL_UNSIGNED_BYTE},
                                {4, 4, offsetof(QuadInstance, detail)},
                                {5, 1, offsetof(QuadInstance, detail) + 4 * sizeof(float)}});
    mesh_layout_ = make_layout(gl, sizeof(MeshVertex), 0,
                               {{0, 2, offsetof(MeshVertex, position)},
                                {2, 2, offsetof(MeshVertex, uv)},
                                {3, 4, offsetof(MeshVertex, colour), GL_UNSIGNED_BYTE},
                                {4, 4, offsetof(MeshVertex, detail)},
                                {5, 1, offsetof(MeshVertex, detail) + 4 * sizeof(float)}});
    bullet_layout_ = make_bullet_layout(gl, bullet_buffers_);
    gl.GenTextures(1, &bullet_quads_);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl.Disable(GL_DITHER);
}

Result<Renderer> Renderer::create(const GladGLContext& gl) {
    Renderer renderer(gl);
    for (std::size_t i = 0; i < shader_count; ++i) {
        const Result<ShaderProgram> program = build_program(gl, static_cast<Shader>(i));
        if (!program) return failure(program.error());
        renderer.programs_[i] = *program;
    }
    return renderer;
}

int Renderer::largest_texture() const {
    GLint side = 0;
    gl_->GetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

void Renderer::clip_to(const Rect& region) const {
    const glm::ivec2 corner(region.min), size(glm::max(region.size(), 0.0F));
    gl_->Enable(GL_SCISSOR_TEST);
    gl_->Scissor(corner.x, corner.y, size.x, size.y);
}

FrameStats Renderer::draw(DrawList& list, const Rect& picture, Colour background) const {
    const glm::ivec2 corner(picture.min), size(picture.size());
    gl_->Disable(GL_SCISSOR_TEST);
    gl_->ClearColor(0, 0, 0, 1);
    gl_->Clear(GL_COLOR_BUFFER_BIT);
    clip_to(picture);
    gl_->ClearColor(background.red, background.green, background.blue, 1);
    gl_->Clear(GL_COLOR_BUFFER_BIT);
    gl_->Viewport(corner.x, corner.y, size.x, size.y);

    upload_bullet_quads(list.bullet_quads());
    FrameStats stats;
    for (const DrawBatch* batch : list.ordered()) {
        draw_batch(*batch, picture);
        stats.draw_calls += 1;
        stats.quads += static_cast<int>(batch->quads.size() + batch->bullets.size());
    }
    gl_->Disable(GL_SCISSOR_TEST);
    return stats;
}

// Pads the quads to whole rows of the texture.
void Renderer::upload_bullet_quads(std::vector<BulletQuad>& quads) const {
    if (quads.empty()) return;
    const std::size_t rows = (quads.size() + bullet_quads_per_row - 1) / bullet_quads_per_row;
    quads.resize(rows * bullet_quads_per_row);
    gl_->ActiveTexture(GL_TEXTURE0 + bullet_quads_unit);
    gl_->BindTexture(GL_TEXTURE_2D, bullet_quads_);
    gl_->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl_->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl_->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, bullet_quads_per_row * texels_per_bullet_quad,
                    static_cast<GLsizei>(rows), 0, GL_RGBA, GL_FLOAT, quads.data());
    gl_->ActiveTexture(GL_TEXTURE0);
}

void Renderer::draw_batch(const DrawBatch& batch, const Rect& picture) const {
    const ShaderProgram& program = programs_[static_cast<std::size_t>(batch.shader)];
    gl_->UseProgram(program.name);
    gl_->Uniform2f(program.pixel_size, 2 / picture.size().x, 2 / picture.size().y);
    if (batch.texture) {
        gl_->BindTexture(GL_TEXTURE_2D, batch.texture->name());
        gl_->Uniform2f(program.half_texel, 0.5F / batch.texture->size().x, 0.5F / batch.texture->size().y);
    }
    (batch.opaque ? gl_->Disable : gl_->Enable)(GL_BLEND);
    clip_to(batch.clip.moved(picture.min));

    const auto upload = [&](GLuint buffer, const auto& items) {
        gl_->BindBuffer(GL_ARRAY_BUFFER, buffer);
        gl_->BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size() * sizeof(items[0])),
                        items.data(), GL_STREAM_DRAW);
        return static_cast<GLsizei>(items.size());
    };
    if (batch.bullets.size() > 0) {
        gl_->BindVertexArray(bullet_layout_);
        for (std::size_t i = 0; i < batch.bullets.pose.size(); ++i)
            upload(bullet_buffers_[i], batch.bullets.pose[i]);
        gl_->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4,
                                 upload(bullet_buffers_.back(), batch.bullets.quads));
    } else if (batch.vertices.empty()) {
        gl_->BindVertexArray(quad_layout_);
        gl_->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, upload(buffer_, batch.quads));
    } else {
        gl_->BindVertexArray(mesh_layout_);
        gl_->DrawArrays(GL_TRIANGLES, 0, upload(buffer_, batch.vertices));
    }
}

FrameStats Renderer::capture(DrawList& list, Vektor2D size, Colour background,
                             std::span<std::uint8_t> rgba) const {
    const glm::ivec2 pixels(size);
    GLuint frame = 0, store = 0;
    gl_->GenFramebuffers(1, &frame);
    gl_->GenRenderbuffers(1, &store);
    gl_->BindFramebuffer(GL_FRAMEBUFFER, frame);
    gl_->BindRenderbuffer(GL_RENDERBUFFER, store);
    gl_->RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, pixels.x, pixels.y);
    gl_->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, store);
    const FrameStats stats = draw(list, {{0, 0}, size}, background);
    gl_->ReadPixels(0, 0, pixels.x, pixels.y, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    gl_->BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl_->DeleteRenderbuffers(1, &store);
    gl_->DeleteFramebuffers(1, &frame);

    const std::ptrdiff_t row = std::ptrdiff_t{4} * pixels.x;
    for (int y = 0; y < pixels.y / 2; ++y)
        std::swap_ranges(rgba.begin() + y * row, rgba.begin() + (y + 1) * row, rgba.end() - (y + 1) * row);
    for (std::size_t at = 3; at < rgba.size(); at += 4) rgba[at] = 255;
    return stats;
}

}  // namespace shmup::detail

#include "app/render/renderer.hpp"

#include <algorithm>
#include <cstddef>

#include <glm/ext/vector_int2.hpp>

#include "app/render/gl_functions.hpp"
#include "app/render/quads.hpp"

namespace shmup::detail {
namespace {

struct VertexAttribute {
    GLuint location;
    GLint count;
    std::size_t offset;
    GLenum type = GL_FLOAT;
};

GLuint make_layout(const GlFunctions& gl, GLsizei stride, GLuint divisor,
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
GLuint make_bullet_layout(const GlFunctions& gl, std::span<GLuint> buffers) {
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

Renderer::Renderer(const GlFunctions& gl) : gl_(&gl) {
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
    restore_state();
}

Result<Renderer> Renderer::create(const GlFunctions& gl) {
    Renderer renderer(gl);
    for (std::size_t i = 0; i < shader_count; ++i) {
        const Result<ShaderProgram> program = build_program(gl, program_source(static_cast<Shader>(i)));
        if (!program)
            return failure({.cause = "the graphics driver refused a shader: " + program.error().cause});
        renderer.programs_[i] = *program;
    }
    return renderer;
}

void Renderer::restore_state() const {
    for (const GLenum feature : {GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SCISSOR_TEST, GL_DITHER,
                                 GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE})
        gl_->Disable(feature);
#ifndef __EMSCRIPTEN__
    for (const GLenum feature : {GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH, GL_FRAMEBUFFER_SRGB})
        gl_->Disable(feature);
    for (GLenum plane = 0; plane < 8; ++plane) gl_->Disable(GL_CLIP_DISTANCE0 + plane);
    gl_->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
#endif
    gl_->BlendEquation(GL_FUNC_ADD);
    gl_->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl_->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl_->DepthMask(GL_TRUE);
    gl_->StencilMask(~0U);
    for (const GLenum buffer : {GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER}) gl_->BindBuffer(buffer, 0);
    for (const GLenum setting : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS,
                                 GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS})
        gl_->PixelStorei(setting, 0);
    for (const GLenum setting : {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT}) gl_->PixelStorei(setting, 1);
    for (GLuint unit = 0; unit < first_effect_unit + max_effect_textures; ++unit) gl_->BindSampler(unit, 0);
    gl_->ActiveTexture(GL_TEXTURE0 + bullet_quads_unit);
    gl_->BindTexture(GL_TEXTURE_2D, bullet_quads_);
    gl_->ActiveTexture(GL_TEXTURE0);
}

void Renderer::draw_on(const Output& output) {
    output_ = output;
    const glm::ivec2 corner(output.region.min), size(output.region.size());
    gl_->BindFramebuffer(GL_FRAMEBUFFER, output.buffer != nullptr ? output.buffer->name() : 0);
    gl_->Viewport(corner.x, corner.y, size.x, size.y);
    gl_->Disable(GL_SCISSOR_TEST);
}

void Renderer::clip_to(const Rect& region) const {
    const glm::ivec2 corner(region.min + output_.region.min), size(glm::max(region.size(), 0.0F));
    gl_->Enable(GL_SCISSOR_TEST);
    gl_->Scissor(corner.x, corner.y, size.x, size.y);
}

void Renderer::clear(Colour colour) const {
    clip_to({{0, 0}, output_.region.size()});
    gl_->ClearColor(colour.red, colour.green, colour.blue, colour.alpha);
    gl_->Clear(GL_COLOR_BUFFER_BIT);
}

void Renderer::copy(const FrameBuffer& from, const Rect& region) {
    const glm::ivec2 size(from.bounds().max), first(region.min), last(region.max);
    stats.draw_calls += 1;
    gl_->BindFramebuffer(GL_READ_FRAMEBUFFER, from.name());
    gl_->BlitFramebuffer(0, 0, size.x, size.y, first.x, first.y, last.x, last.y, GL_COLOR_BUFFER_BIT,
                         last.x - first.x < size.x ? GL_LINEAR : GL_NEAREST);
    draw_on(output_);
}

void Renderer::call(const std::function<void()>& user_gl, const Rect& viewport) {
    const glm::ivec2 corner(viewport.min), size(glm::max(viewport.size(), 0.0F));
    gl_->Viewport(corner.x, corner.y, size.x, size.y);
    clip_to(viewport);
    gl_->Clear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    gl_->Enable(GL_BLEND);
    gl_->BindVertexArray(0);  // So that careless calls cannot alter a layout of ours.
    gl_->BindTexture(GL_TEXTURE_2D, 0);
    gl_->UseProgram(0);
    user_gl();
    restore_state();
    draw_on(output_);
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

void Renderer::use_program(const DrawBatch& batch, const BoundEffect* effect) const {
    const bool bullets = batch.shader == Shader::bullet_sprite;
    if (batch.shader != Shader::sprite && !bullets) effect = nullptr;
    const ShaderProgram& program = effect != nullptr ? use_effect(*gl_, *effect, bullets)
                                                     : programs_[static_cast<std::size_t>(batch.shader)];
    if (effect == nullptr) gl_->UseProgram(program.name);

    // Rotates about the camera's origin, and then maps the output's pixels to -1 to 1.
    const Placement& place = batch.place;
    const Vektor2D pixel_size = 2.0F / output_.region.size();
    const Vektor2D across = place.turn * pixel_size, up = turned_left(place.turn) * pixel_size;
    const Vektor2D shift = (place.origin - turned(place.origin, place.turn)) * pixel_size - 1.0F;
    gl_->Uniform4f(program.axes, across.x, across.y, up.x, up.y);
    gl_->Uniform3f(program.shift, shift.x, shift.y, place.whole_pixels ? 1 : 0);
    if (batch.texture) {
        gl_->BindTexture(GL_TEXTURE_2D, batch.texture->name());
        gl_->Uniform2f(program.half_texel, 0.5F / batch.texture->size().x, 0.5F / batch.texture->size().y);
    }
    if (effect == nullptr) return;
    const Vektor2D origin = place.origin + output_.region.min, unit = place.scale * place.turn;
    gl_->Uniform4f(program.camera, origin.x, origin.y, place.centre.x, place.centre.y);
    gl_->Uniform2f(program.unit, unit.x, unit.y);
}

void Renderer::draw(const DrawBatch& batch, const BoundEffect* effect) {
    stats.draw_calls += 1;
    stats.quads += static_cast<int>(batch.quads.size() + batch.bullets.size());
    use_program(batch, effect);
    (batch.opaque ? gl_->Disable : gl_->Enable)(GL_BLEND);
    clip_to(batch.place.viewport);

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

}  // namespace shmup::detail

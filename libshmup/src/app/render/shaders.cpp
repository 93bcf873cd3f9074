#include "app/render/shaders.hpp"

#include <glad/gl.h>

// Each shader does one thing, without branches: software renderers pay for both sides of a branch.

namespace shmup::detail {
namespace {

constexpr const char* vertex_prelude = R"(#version 330 core
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 axes;
layout(location = 2) in vec4 in_uv;
layout(location = 3) in vec4 in_tint;
layout(location = 4) in vec4 in_detail;
layout(location = 5) in float in_glow;
uniform vec2 pixel_size;
uniform vec2 half_texel;
out vec2 uv;
flat out vec4 detail;
flat out float glow;
void place(vec2 pixel) {
    gl_Position = vec4(pixel * pixel_size - 1.0, 0.0, 1.0);
    detail = in_detail;
    glow = in_glow;
}
)";

constexpr const char* quad_vertex = R"(
flat out vec4 tint;
flat out vec4 uv_limits;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 side = 2.0 * corner - 1.0;
    place(position + side.x * axes.xy + side.y * axes.zw);
    uv = mix(in_uv.xy, in_uv.zw, corner);
    uv_limits = vec4(min(in_uv.xy, in_uv.zw) + half_texel, max(in_uv.xy, in_uv.zw) - half_texel);
    tint = in_tint;
})";

constexpr const char* mesh_vertex = R"(
out vec4 tint;
void main() {
    place(position);
    uv = in_uv.xy;
    tint = in_tint;
})";

constexpr const char* fragment_prelude = R"(#version 330 core
uniform sampler2D picture;
in vec2 uv;
flat in vec4 detail;
flat in float glow;
out vec4 colour;
// The opacity of a pixel that is `gap` pixels outside an edge.
float cover(float gap, float halo_reach, float halo_strength) {
    float near = clamp(1.0 - gap / halo_reach, 0.0, 1.0);
    return mix(halo_strength * near * near * near, 1.0, clamp(0.5 - gap, 0.0, 1.0));
}
)";

// `detail` is a flash's premultiplied colour. It never samples outside the frame, so tiles show no seams.
constexpr const char* sprite_fragment = R"(
flat in vec4 uv_limits;
void main() {
    vec4 texel = texture(picture, min(max(uv, uv_limits.xy), uv_limits.zw));
    colour = texel * tint + vec4(texel.a * detail.rgb, 0.0);
})";

// A box with round corners. uv: pixels from its centre. detail: its half size, its corners' radius,
// half its outline's width (negative to fill), and its halo's reach.
constexpr const char* shape_fragment = R"(
void main() {
    vec2 beyond = abs(uv) - detail.xy + detail.z;
    float gap = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - detail.z;
    gap = detail.w < 0.0 ? gap : abs(gap) - detail.w;
    colour = tint * cover(gap, max(glow, 0.001), clamp(glow, 0.0, 0.6));
})";

// The picture is a distance field of a glyph's strokes. detail: the field's range in pixels, half the
// strokes' width, and the halo's strength.
constexpr const char* glyph_fragment = R"(
void main() {
    float gap = (1.0 - texture(picture, uv).r) * detail.x - detail.y;
    colour = tint * cover(gap, detail.x - detail.y, detail.z);
})";

constexpr const char* flat_fragment = "void main() { colour = tint; }";
constexpr const char* strip_fragment = "void main() { colour = texture(picture, uv) * tint; }";

constexpr std::array<const char*, shader_count> fragments{sprite_fragment, shape_fragment, glyph_fragment,
                                                          flat_fragment,   shape_fragment, strip_fragment};

}  // namespace

Result<ShaderProgram> build_program(const GladGLContext& gl, Shader shader) {
    const GLuint program = gl.CreateProgram();
    const auto attach = [&](GLenum stage, std::initializer_list<const char*> pieces) {
        const GLuint part = gl.CreateShader(stage);
        gl.ShaderSource(part, static_cast<GLsizei>(pieces.size()), pieces.begin(), nullptr);
        gl.CompileShader(part);
        gl.AttachShader(program, part);
        gl.DeleteShader(part);
    };
    const bool quads = shader < Shader::flat;
    attach(GL_VERTEX_SHADER, {vertex_prelude, quads ? quad_vertex : mesh_vertex});
    attach(GL_FRAGMENT_SHADER, {fragment_prelude, quads ? "flat in vec4 tint;\n" : "in vec4 tint;\n",
                                fragments[static_cast<std::size_t>(shader)]});
    gl.LinkProgram(program);

    GLint linked = GL_FALSE;
    gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 1024> log{};
        gl.GetProgramInfoLog(program, static_cast<GLsizei>(log.size()), nullptr, log.data());
        return failure({.cause = std::string("the graphics driver refused a shader: ") + log.data()});
    }
    return ShaderProgram{program, gl.GetUniformLocation(program, "pixel_size"),
                         gl.GetUniformLocation(program, "half_texel")};
}

}  // namespace shmup::detail

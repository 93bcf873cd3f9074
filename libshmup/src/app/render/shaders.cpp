#include "app/render/shaders.hpp"

#include <glad/gl.h>

// Each shader does one thing, without branches: software renderers pay for both sides of a branch.

namespace shmup::detail {
namespace {

constexpr const char* vertex_prelude = R"(#version 330 core
uniform vec2 pixel_size;
uniform vec2 half_texel;
out vec2 uv;
flat out vec4 detail;
flat out float glow;
void place(vec2 pixel, vec4 its_detail, float its_glow) {
    gl_Position = vec4(pixel * pixel_size - 1.0, 0.0, 1.0);
    detail = its_detail;
    glow = its_glow;
}
)";

constexpr const char* vertex_inputs = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 axes;
layout(location = 2) in vec4 in_uv;
layout(location = 3) in vec4 in_tint;
layout(location = 4) in vec4 in_detail;
layout(location = 5) in float in_glow;
)";

constexpr const char* quad_corners = R"(
flat out vec4 tint;
flat out vec4 uv_limits;
// Sets the corner's uv, and returns its offset from the quad's centre.
vec2 corner_of(vec4 quad_axes, vec4 quad_uv) {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 side = 2.0 * corner - 1.0;
    uv = mix(quad_uv.xy, quad_uv.zw, corner);
    uv_limits = vec4(min(quad_uv.xy, quad_uv.zw) + half_texel, max(quad_uv.xy, quad_uv.zw) - half_texel);
    return side.x * quad_axes.xy + side.y * quad_axes.zw;
}
)";

constexpr const char* quad_vertex = R"(
void main() {
    place(position + corner_of(axes, in_uv), in_detail, in_glow);
    tint = in_tint;
})";

// A bullet has only a pixel, a direction, and the index of its `BulletQuad`.
static_assert(bullet_quads_per_row == 64 && texels_per_bullet_quad == 5);
constexpr const char* bullet_vertex = R"(
layout(location = 0) in float x;
layout(location = 1) in float y;
layout(location = 2) in float dx;
layout(location = 3) in float dy;
layout(location = 4) in uint quad;
uniform sampler2D quads;
vec4 texel(int index) {
    return texelFetch(quads, ivec2(5 * int(quad % 64u) + index, int(quad / 64u)), 0);
}
void main() {
    vec4 last = texel(4);
    // Dividing first keeps the squares of a tiny velocity from underflowing.
    vec2 heading = last.y > 0.0 ? normalize(vec2(dx, dy) / max(abs(dx), abs(dy))) : vec2(1.0, 0.0);
    vec2 offset = last.zw + corner_of(texel(0), texel(1));
    place(vec2(x, y) + offset.x * heading + offset.y * vec2(-heading.y, heading.x), texel(3), last.x);
    tint = texel(2);
})";

constexpr const char* mesh_vertex = R"(
out vec4 tint;
void main() {
    place(position, in_detail, in_glow);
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
                                                          flat_fragment,   shape_fragment, strip_fragment,
                                                          sprite_fragment, shape_fragment};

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
    const bool bullets = shader >= Shader::bullet_sprite;
    const bool quads = bullets || shader < Shader::flat;
    if (bullets)
        attach(GL_VERTEX_SHADER, {vertex_prelude, quad_corners, bullet_vertex});
    else if (quads)
        attach(GL_VERTEX_SHADER, {vertex_prelude, vertex_inputs, quad_corners, quad_vertex});
    else
        attach(GL_VERTEX_SHADER, {vertex_prelude, vertex_inputs, mesh_vertex});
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
    gl.UseProgram(program);
    gl.Uniform1i(gl.GetUniformLocation(program, "quads"), bullet_quads_unit);
    return ShaderProgram{program, gl.GetUniformLocation(program, "pixel_size"),
                         gl.GetUniformLocation(program, "half_texel")};
}

}  // namespace shmup::detail

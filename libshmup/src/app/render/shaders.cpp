#include "app/render/shaders.hpp"

// The GLSL of every program. It keeps to what GLSL 3.30 and GLSL ES 3.00 share. Each shader does one thing,
// without branches: software renderers pay for both sides of a branch. The global names that a user's code
// meets start with `shmup_`, so that they leave it the obvious ones.

namespace shmup::detail {
namespace {

// `shmup_axes` and `shmup_shift.xy` map pixels to clip space. `shmup_shift.z` is 1 in pixel art.
constexpr const char* vertex_prelude = R"(
uniform vec4 shmup_axes;
uniform vec3 shmup_shift;
uniform vec2 shmup_half_texel;
out vec2 shmup_uv;
flat out vec4 shmup_detail;
flat out float shmup_glow;
void place(vec2 pixel, vec4 detail, float glow) {
    gl_Position = vec4(pixel.x * shmup_axes.xy + pixel.y * shmup_axes.zw + shmup_shift.xy, 0.0, 1.0);
    shmup_detail = detail;
    shmup_glow = glow;
}
)";

constexpr const char* vertex_inputs = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 axes;
layout(location = 2) in vec4 uv;
layout(location = 3) in vec4 tint;
layout(location = 4) in vec4 detail;
layout(location = 5) in float glow;
)";

constexpr const char* quad_corners = R"(
flat out vec4 shmup_tint;
flat out vec4 shmup_frame;
flat out vec4 shmup_limits;
// Sets the corner's uv, and returns its offset from the quad's centre.
vec2 corner_of(vec4 quad_axes, vec4 frame) {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 side = 2.0 * corner - 1.0;
    shmup_uv = mix(frame.xy, frame.zw, corner);
    shmup_frame = frame;
    shmup_limits = vec4(min(frame.xy, frame.zw) + shmup_half_texel, max(frame.xy, frame.zw) - shmup_half_texel);
    return side.x * quad_axes.xy + side.y * quad_axes.zw;
}
)";

constexpr const char* quad_vertex = R"(
void main() {
    place(position + corner_of(axes, uv), detail, glow);
    shmup_tint = tint;
})";

// A bullet has only a pixel, a direction, and the index of its `BulletQuad`.
static_assert(bullet_quads_per_row == 64 && texels_per_bullet_quad == 5);
constexpr const char* bullet_vertex = R"(
layout(location = 0) in float x;
layout(location = 1) in float y;
layout(location = 2) in float dx;
layout(location = 3) in float dy;
layout(location = 4) in uint quad;
uniform highp sampler2D shmup_quads;
vec4 texel(int index) {
    return texelFetch(shmup_quads, ivec2(5 * int(quad % 64u) + index, int(quad / 64u)), 0);
}
void main() {
    vec4 axes = texel(0), last = texel(4);
    // Dividing first keeps the squares of a tiny velocity from underflowing.
    vec2 heading = last.y > 0.0 ? normalize(vec2(dx, dy) / max(abs(dx), abs(dy))) : vec2(1.0, 0.0);
    mat2 turn = mat2(heading, -heading.y, heading.x);
    vec2 corner = vec2(x, y) + turn * last.zw - abs(turn * axes.xy) - abs(turn * axes.zw);
    vec2 snap = shmup_shift.z * (floor(corner + 0.51) - corner);
    place(vec2(x, y) + snap + turn * (last.zw + corner_of(axes, texel(1))), texel(3), last.x);
    shmup_tint = texel(2);
})";

constexpr const char* mesh_vertex = R"(
out vec4 shmup_tint;
void main() {
    place(position, detail, glow);
    shmup_uv = uv.xy;
    shmup_tint = tint;
})";

constexpr const char* fragment_prelude = R"(
uniform sampler2D shmup_picture;
in vec2 shmup_uv;
flat in vec4 shmup_detail;
flat in float shmup_glow;
out vec4 shmup_colour;
// The bias favours the sharper of two mipmaps.
vec4 shmup_sample(vec2 uv) { return texture(shmup_picture, uv, -0.7); }
// The opacity of a pixel that is `gap` pixels outside an edge.
float shmup_cover(float gap, float halo_reach, float halo_strength) {
    float near = clamp(1.0 - gap / halo_reach, 0.0, 1.0);
    return mix(halo_strength * near * near * near, 1.0, clamp(0.5 - gap, 0.0, 1.0));
}
)";

constexpr const char* quad_inputs = R"(
flat in vec4 shmup_tint;
flat in vec4 shmup_limits;
// It never samples outside the frame, so tiles show no seams.
vec4 shmup_texel(vec2 uv) { return shmup_sample(min(max(uv, shmup_limits.xy), shmup_limits.zw)); }
// `detail` is a flash's premultiplied colour.
vec4 shmup_tinted(vec4 texel) { return texel * shmup_tint + vec4(texel.a * shmup_detail.rgb, 0.0); }
)";

constexpr const char* sprite_fragment = "void main() { shmup_colour = shmup_tinted(shmup_texel(shmup_uv)); }";

// A box with round corners. uv: pixels from its centre. detail: its half size, its corners' radius,
// half its outline's width (negative to fill), and its halo's reach.
constexpr const char* shape_fragment = R"(
void main() {
    vec4 detail = shmup_detail;
    vec2 beyond = abs(shmup_uv) - detail.xy + detail.z;
    float gap = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - detail.z;
    gap = detail.w < 0.0 ? gap : abs(gap) - detail.w;
    shmup_colour = shmup_tint * shmup_cover(gap, max(shmup_glow, 0.001), clamp(shmup_glow, 0.0, 0.6));
})";

// The picture is a distance field of a glyph's strokes. detail: the field's range in pixels, half the
// strokes' width, and the halo's strength.
constexpr const char* glyph_fragment = R"(
void main() {
    vec4 detail = shmup_detail;
    float gap = (1.0 - texture(shmup_picture, shmup_uv).r) * detail.x - detail.y;
    shmup_colour = shmup_tint * shmup_cover(gap, detail.x - detail.y, detail.z);
})";

constexpr const char* flat_fragment = "void main() { shmup_colour = shmup_tint; }";
constexpr const char* strip_fragment = "void main() { shmup_colour = shmup_sample(shmup_uv) * shmup_tint; }";

constexpr std::array<const char*, shader_count> fragments{sprite_fragment, shape_fragment, glyph_fragment,
                                                          flat_fragment,   shape_fragment, strip_fragment,
                                                          sprite_fragment, shape_fragment};

// What docs/shaders.md promises to a `shade` function. `shmup_camera` is the pixel at which the camera's
// centre shows, and that centre. `shmup_unit` is one unit along the canvas's x, in pixels.
constexpr const char* effect_fragment = R"(
flat in vec4 shmup_frame;
uniform vec4 shmup_camera;
uniform vec2 shmup_unit;
mat2 shmup_uv_per_pixel;
mat2 shmup_pixels_per_unit() { return mat2(shmup_unit, -shmup_unit.y, shmup_unit.x); }
vec4 source(vec2 uv) { return shmup_texel(mix(shmup_frame.xy, shmup_frame.zw, uv)); }
vec2 source_size() { return abs(shmup_frame.zw - shmup_frame.xy) * vec2(textureSize(shmup_picture, 0)); }
vec2 canvas_point() {
    return shmup_camera.zw + (gl_FragCoord.xy - shmup_camera.xy) * shmup_pixels_per_unit() / dot(shmup_unit, shmup_unit);
}
vec2 uv_offset(vec2 units) { return shmup_uv_per_pixel * (shmup_pixels_per_unit() * units); }
vec4 shade(vec2 uv);
void main() {
    vec2 uv = (shmup_uv - shmup_frame.xy) / (shmup_frame.zw - shmup_frame.xy);
    shmup_uv_per_pixel = mat2(dFdx(uv), dFdy(uv));
    shmup_colour = shmup_tinted(shade(uv));
}
)";

std::string stage_source(GlslDialect dialect, std::initializer_list<const char*> pieces) {
    std::string text = dialect == GlslDialect::web
                           ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                           : "#version 330 core\n";
    for (const char* piece : pieces) text += piece;
    return text;
}

std::string vertex_source(Shader shader, GlslDialect dialect) {
    if (shader >= Shader::bullet_sprite)
        return stage_source(dialect, {vertex_prelude, quad_corners, bullet_vertex});
    if (shader >= Shader::flat) return stage_source(dialect, {vertex_prelude, vertex_inputs, mesh_vertex});
    return stage_source(dialect, {vertex_prelude, vertex_inputs, quad_corners, quad_vertex});
}

}  // namespace

ProgramSource program_source(Shader shader, GlslDialect dialect) {
    const bool quads = shader >= Shader::bullet_sprite || shader < Shader::flat;
    return {vertex_source(shader, dialect),
            stage_source(dialect, {fragment_prelude, quads ? quad_inputs : "in vec4 shmup_tint;\n",
                                   fragments[static_cast<std::size_t>(shader)]})};
}

ProgramSource effect_source(std::string_view code, bool bullets, GlslDialect dialect) {
    return {vertex_source(bullets ? Shader::bullet_sprite : Shader::sprite, dialect),
            stage_source(dialect, {fragment_prelude, quad_inputs, effect_fragment}).append(code)};
}

}  // namespace shmup::detail

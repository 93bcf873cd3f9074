#include "app/render/effect_shaders.hpp"

// The ready-made effects. They are written as a user's own are.

namespace shmup {
namespace {

constexpr Name crt_shader = "shmup/crt", shockwave_shader = "shmup/shockwave";

constexpr const char* missing_code = R"(
vec4 shade(vec2 uv) {
    vec4 colour = source(uv);
    return mix(colour, vec4(1.0, 0.0, 1.0, 1.0) * colour.a, 0.75);
})";

// Bloom's first pass, which the compositor blurs and adds to the picture. A pixel keeps its hue, and the
// share of its light by which it passes the threshold. It has no opacity, so it only adds light.
constexpr const char* bloom_code = R"(
uniform vec3 bloom;  // The strength, the threshold and the radius.
vec4 shade(vec2 uv) {
    vec3 colour = source(uv).rgb;
    float brightness = max(colour.r, max(colour.g, colour.b));
    return vec4(colour * clamp((brightness - bloom.y) / max(1.0 - bloom.y, 0.001), 0.0, 1.0), 0.0);
})";

// Half of a Gaussian blur. `stride` is a quarter of its reach.
constexpr const char* blur_code = R"(
uniform vec2 stride;
uniform float gain;
vec4 pair(vec2 uv, float strides) { return source(uv + strides * stride) + source(uv - strides * stride); }
vec4 shade(vec2 uv) {
    return gain * (0.224 * source(uv) + 0.192 * pair(uv, 1.0) + 0.121 * pair(uv, 2.0) +
                   0.056 * pair(uv, 3.0) + 0.019 * pair(uv, 4.0));
})";

// Scanlines fade out where they are under two pixels high, since they would show as broad bands.
constexpr const char* crt_code = R"(
uniform float lines, darkness, curvature;
vec4 shade(vec2 uv) {
    vec2 side = 2.0 * uv - 1.0;
    side *= 1.0 + 0.12 * curvature * side.yx * side.yx;
    vec2 seen = 0.5 + 0.5 * side;
    vec2 inside = clamp((1.0 - abs(side)) * 0.5 * source_size() + 0.5, 0.0, 1.0);
    float sharpness = clamp(source_size().y / max(lines, 1.0) - 1.5, 0.0, 1.0);
    float gap = 0.5 + 0.5 * sharpness * cos(6.2831853 * seen.y * lines);
    float light = (1.0 - darkness * gap) * (1.0 + 0.3 * darkness) * (1.0 - 0.35 * curvature * dot(side, side));
    vec4 colour = source(seen);
    return vec4(colour.rgb * light * inside.x * inside.y, colour.a);
})";

constexpr const char* shockwave_code = R"(
uniform vec2 centre;
uniform float radius, width, strength;
vec4 shade(vec2 uv) {
    vec2 outwards = canvas_point() - centre;
    float away = length(outwards);
    float across = clamp(2.0 * (away - radius) / max(width, 0.001), -1.0, 1.0);
    float push = min(strength * (1.0 - across * across) * (1.0 - across * across), away);
    return source(uv - uv_offset(outwards * push / max(away, 0.001)));
})";

}  // namespace

std::span<const detail::ReadyShader> detail::ready_shaders() {
    static constexpr auto all = std::to_array<ReadyShader>({
        {missing_shader, missing_code},
        {bloom_shader, bloom_code},
        {blur_shader, blur_code},
        {crt_shader, crt_code},
        {shockwave_shader, shockwave_code},
    });
    return all;
}

ShaderEffect ShaderEffect::bloom(float strength, float threshold, float radius) {
    return {detail::bloom_shader, {{"bloom", std::array{strength, threshold, radius}}}};
}

ShaderEffect ShaderEffect::crt(float lines, float darkness, float curvature) {
    return {crt_shader, {{"lines", lines}, {"darkness", darkness}, {"curvature", curvature}}};
}

ShaderEffect ShaderEffect::shockwave(Vektor2D centre, float radius, float width, float strength) {
    return {shockwave_shader,
            {{"centre", centre}, {"radius", radius}, {"width", width}, {"strength", strength}}};
}

}  // namespace shmup

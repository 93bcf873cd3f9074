#include <algorithm>

#include "app/app_parts.hpp"
#include "base/internal.hpp"

// The calls of `App` and `Canvas` for render targets, shaders and the user's own OpenGL.

namespace shmup {
namespace {

constexpr std::size_t longest_shader = mebibyte;

/// A sampler's coordinates run from 0 to 1 over the sprite alone, from its bottom left, so it gets a copy.
detail::SharedTexture sampler_texture(const detail::GlFunctions& gl, const detail::LoadedSprite& sprite) {
    if (sprite.own_texture) return sprite.own_texture;
    const Rect& uv = sprite.frames[0].uv;
    const detail::FrameBuffer copy(
        gl, glm::round(glm::abs(uv.size()) * sprite.texture->size()),
        sprite.texture->smooth() ? detail::Sampling::smooth : detail::Sampling::nearest);
    copy.copy(*sprite.texture, uv);
    return sprite.own_texture = copy.texture();
}

/// As UTF-8 with LF, so that the driver counts the lines that an editor shows.
std::string shader_text(std::string_view bytes) {
    const std::string text = detail::is_utf16(bytes) ? detail::utf8_from_utf16(bytes) : std::string(bytes);
    const std::string_view rest = detail::without_bom(text);
    std::string code;
    for (std::size_t at = 0; at < rest.size(); ++at)
        if (detail::ends_line(rest, at) || rest[at] != '\r') code += rest[at] == '\r' ? '\n' : rest[at];
    return code;
}

}  // namespace

int detail::Graphics::use_effect(const ShaderEffect& effect) {
    const int index = list().add_effect();
    BoundEffect& bound = *frame_list.effect(index);
    shaders.bind(effect, bound);
    if (!bound.shader) return -1;
    for (const ShaderEffect::Uniform& given : effect.uniforms) {
        const UniformSlot* slot = bound.shader->uniform(given.name);
        const LoadedSprite* picture = sprite(given.texture);
        if (slot != nullptr && slot->components == 0 && picture != nullptr)
            bound.textures[slot->first] = sampler_texture(gl, *picture);
    }
    return index;
}

Result<void> App::add_render_target(Name target, const RenderTargetSpec& spec) {
    detail::Graphics& graphics = parts_->graphics;
    if (!target) return failure({.cause = "a render target needs a name"});
    const Vektor2D pixels = glm::round(spec.size * spec.pixels_per_unit);
    const int most = detail::largest_texture(graphics.gl);
    if (!(spec.pixels_per_unit > 0) || !Rect{{1, 1}, Vektor2D(static_cast<float>(most))}.contains(pixels))
        return failure(
            {.cause = "a render target must have from 1 to " + std::to_string(most) + " pixels a side"});

    const bool pixel_art = graphics.screen.whole_pixels;
    const auto buffer = std::make_shared<detail::FrameBuffer>(
        graphics.gl, pixels,
        spec.smooth && !pixel_art ? detail::Sampling::smooth : detail::Sampling::nearest);
    const Rect area = Rect::around({0, 0}, 0.5F * spec.size);
    graphics.targets[target.bits()] = {area, area, pixels, pixel_art, buffer};
    graphics.sprites[target.bits()] = {
        buffer->texture(), {}, spec.size, {{{{0, 0}, {1, 1}}, spec.size}}, buffer->texture()};
    return {};
}

Canvas App::canvas_on(Name target, const Camera& camera) {
    detail::Graphics& graphics = parts_->graphics;
    graphics.interpolation = interpolation();
    const auto found = graphics.targets.find(target.bits());
    // No target has this index, so the compositor skips what is drawn there.
    constexpr int nowhere = -2;
    return Canvas(graphics, camera,
                  found == graphics.targets.end() ? nowhere : graphics.list().use_target(found->second));
}

Result<void> App::load_shader(Name shader, const FilePath& path) {
    const Result<std::string> source = read_file(path, longest_shader);
    if (!source) return failure(source.error());
    return add_shader(shader, *source, path);
}

Result<void> App::add_shader(Name shader, std::string_view source, const FilePath& file) {
    const auto refuse = [&](Error error) { return in_file(file, Result<void>(failure(std::move(error)))); };
    if (!shader) return refuse({.cause = "a shader needs a name"});
    if (source.size() > longest_shader) return refuse({.cause = "a shader may be at most 1 MiB long"});
    const std::string code = shader_text(source);
    if (const std::size_t at = code.find('\0'); at != std::string::npos)
        return refuse(detail::error_at_offset(code, at, "a shader must be text"));
    if (const std::size_t at = code.find("#version");
        at != std::string::npos && (at == 0 || code[at - 1] == '\n'))
        return refuse(detail::error_at_offset(
            code, at, "leave out #version, and define 'vec4 shade(vec2 uv)' in place of main"));
    return in_file(file, parts_->graphics.shaders.add(shader, code));
}

void App::post_process(const ShaderEffect& effect) {
    const detail::Placement place = canvas().with_shader(effect).place_;
    parts_->graphics.list().screen_effects.push_back(place);
}

void App::draw_gl(std::function<void()> draw) {
    if (draw) parts_->graphics.list().overlays.push_back(std::move(draw));
}

Canvas Canvas::with_shader(const ShaderEffect& effect) const {
    Canvas other = *this;
    other.place_.effect = graphics_->use_effect(effect);
    return other;
}

void Canvas::post_process(const ShaderEffect& effect) const {
    graphics_->list().add_job(with_shader(effect).place_, detail::BatchJob::post_process);
}

void Canvas::post_process_layer(const ShaderEffect& effect) const {
    graphics_->list().add_job(with_shader(effect).place_, detail::BatchJob::post_process_layer);
}

void Canvas::draw_gl(std::function<void()> draw) const {
    if (draw) graphics_->list().add_job(place_, detail::BatchJob::user_gl).user_gl = std::move(draw);
}

}  // namespace shmup

#include "app/render/compositor.hpp"

#include <algorithm>

#include "app/render/quads.hpp"

namespace shmup::detail {
namespace {

/// Removes and returns the batches at the start that have the first one's value of `member`.
std::span<DrawBatch* const> take_alike(std::span<DrawBatch* const>& batches, int Placement::*member) {
    std::size_t count = 1;
    while (count < batches.size() && batches[count]->place.*member == batches[0]->place.*member) ++count;
    const std::span<DrawBatch* const> alike = batches.first(count);
    batches = batches.subspan(count);
    return alike;
}

bool only_draws(const DrawBatch* batch) {
    return batch->job == BatchJob::draw;
}

bool processes_layer(const DrawBatch* batch) {
    return batch->job == BatchJob::post_process_layer;
}

/// OpenGL leaves it undefined what comes of reading a texture while drawing into it.
bool reads_output(const SharedTexture& texture, const BoundEffect* effect, const FrameBuffer* output) {
    if (output == nullptr) return false;
    return texture == output->texture() ||
           (effect != nullptr &&
            std::count(effect->textures.begin(), effect->textures.end(), output->texture()) > 0);
}

}  // namespace

FrameStats Compositor::draw(DrawList& list, const ScreenLayout& layout, FrameBuffer* window) {
    renderer_.stats = {};
    const Batches batches = draw_and_remove_targets(list);
    const bool direct = layout.quarter_turns == 0 && layout.resolution == layout.picture.size() &&
                        list.screen_effects.empty() &&
                        std::all_of(batches.begin(), batches.end(), only_draws);
    const Scratch screen = direct ? nullptr : draw_screen_apart(list, batches, layout);

    const Rect whole{{0, 0}, layout.window};
    renderer_.draw_on({window, whole});
    renderer_.clear({0, 0, 0, 1});
    if (direct) {
        renderer_.draw_on({window, layout.picture});
        renderer_.clear({background_.red, background_.green, background_.blue, 1});
        draw_batches(list, batches, {window, layout.picture});
    } else if (layout.quarter_turns == 0) {
        renderer_.copy(*screen, layout.picture);
    } else {
        QuadInstance& quad = pass_over(layout.picture, *screen).quads[0];
        quad.across = {layout.upright_size().x / 2, 0};
        quad.up = {0, layout.upright_size().y / 2};
        for (int turn = 0; turn < layout.quarter_turns; ++turn) {
            quad.across = turned_left(quad.across);
            quad.up = turned_left(quad.up);
        }
        renderer_.draw(pass_);
    }

    renderer_.draw_on({window, whole});
    for (const std::function<void()>& overlay : list.overlays) renderer_.call(overlay, whole);

    std::erase_if(pool_, [](const PooledBuffer& pooled) { return !pooled.used; });
    for (PooledBuffer& pooled : pool_) pooled.used = false;
    pass_.texture.reset();
    merged_.texture.reset();
    return renderer_.stats;
}

void Compositor::draw_targets(DrawList& list) {
    draw_and_remove_targets(list);
}

Compositor::Batches Compositor::draw_and_remove_targets(DrawList& list) {
    renderer_.upload_bullet_quads(list.bullet_quads());
    Batches rest = list.ordered();
    while (!rest.empty() && rest[0]->place.target != -1) {
        const Batches batches = take_alike(rest, &Placement::target);
        if (const Surface* target = list.target(batches[0]->place.target))
            draw_layers(list, batches, {target->buffer.get(), target->buffer->bounds()});
        for (DrawBatch* batch : batches) batch->clear();
    }
    return rest;
}

Compositor::Scratch Compositor::draw_screen_apart(DrawList& list, Batches batches,
                                                  const ScreenLayout& layout) {
    const Vektor2D size = layout.upright_size(), growth = size / layout.resolution;
    Scratch screen = scratch(layout.resolution, growth.x > 1 ? Sampling::nearest : Sampling::smooth);
    const Output output{screen.get(), screen->bounds()};
    renderer_.draw_on(output);
    renderer_.clear({background_.red, background_.green, background_.blue, 1});
    draw_layers(list, batches, output);

    if (!list.screen_effects.empty() && size != layout.resolution) screen = filtered(*screen, size);
    for (Placement place : list.screen_effects) {
        place.origin *= growth;
        place.scale *= growth.x;
        place.viewport = {glm::round(place.viewport.min * growth), glm::round(place.viewport.max * growth)};
        post_process(list, place, *screen);
    }
    return screen;
}

void Compositor::draw_layers(DrawList& list, Batches batches, const Output& output) {
    while (!batches.empty()) {
        const Batches layer = take_alike(batches, &Placement::layer);
        if (std::none_of(layer.begin(), layer.end(), processes_layer)) {
            draw_batches(list, layer, output);
            continue;
        }
        const Scratch apart = scratch(output.region.size());
        renderer_.draw_on({apart.get(), apart->bounds()});
        renderer_.clear({0, 0, 0, 0});
        draw_batches(list, layer, {apart.get(), apart->bounds()});
        for (const DrawBatch* batch : layer)
            if (processes_layer(batch)) post_process(list, batch->place, *apart);
        renderer_.draw_on(output);
        pass_over(apart->bounds(), *apart).opaque = false;
        renderer_.draw(pass_);
    }
}

void Compositor::draw_batches(DrawList& list, Batches batches, const Output& output) {
    renderer_.draw_on(output);
    for (std::size_t at = 0; at < batches.size();) {
        const DrawBatch& batch = *batches[at];
        if (batch.job == BatchJob::post_process) {
            post_process(list, batch.place, *output.buffer);
            renderer_.draw_on(output);
        } else if (batch.job == BatchJob::user_gl) {
            output.buffer->add_depth();
            renderer_.call(batch.user_gl, batch.place.viewport);
        }
        at += batch.job == BatchJob::draw ? draw_run(list, batches.subspan(at), output) : 1;
    }
}

std::size_t Compositor::draw_run(DrawList& list, Batches batches, const Output& output) {
    const DrawBatch& first = *batches[0];
    const BoundEffect* effect = list.effect(first.place.effect);
    if (reads_output(first.texture, effect, output.buffer)) return 1;

    // Each thing that is sorted by y has a batch of its own, until the sorting shows who its neighbours are.
    const auto joins = [&](const DrawBatch& next) {
        return first.place.sort_y && next.place.sort_y && !next.quads.empty() &&
               first.takes(next.place, next.shader, next.texture, next.opaque);
    };
    std::size_t count = 1;
    while (count < batches.size() && joins(*batches[count])) ++count;
    if (count > 1) {
        merged_ = first;
        for (const DrawBatch* next : batches.subspan(1, count - 1))
            merged_.quads.insert(merged_.quads.end(), next->quads.begin(), next->quads.end());
    }
    renderer_.draw(count > 1 ? merged_ : first, effect);
    return count;
}

void Compositor::post_process(DrawList& list, const Placement& place, FrameBuffer& buffer) {
    const BoundEffect* given = list.effect(place.effect);
    const Rect whole = buffer.bounds();
    const Rect region{place.viewport.min, glm::min(place.viewport.max, whole.max)};
    if (given == nullptr || std::min(region.size().x, region.size().y) < 1 ||
        reads_output({}, given, &buffer))
        return;
    if (given->shader->name == bloom_shader) return add_bloom(*given, place.scale, buffer, region);
    const Scratch source = scratch(region.size());
    source->copy(*buffer.texture(), {region.min / whole.max, region.max / whole.max});

    // The shader needs the camera, for `canvas_point`, so the quad is turned back against its rotation.
    renderer_.draw_on({&buffer, whole});
    pass_over(region, *source).place = place;
    pass_.place.viewport = region;
    QuadInstance& quad = pass_.quads[0];
    quad = moved(turned(moved(quad, -place.origin), {place.turn.x, -place.turn.y}), place.origin);
    renderer_.draw(pass_, given);
}

// Halves the bright parts until the radius is a few texels, so that a wide glow costs no more than a narrow.
void Compositor::add_bloom(const BoundEffect& bloom, float scale, FrameBuffer& buffer, const Rect& region) {
    const Vektor2D size = region.size(), whole = buffer.bounds().max;
    const float strength = bloom.numbers[0], wanted = bloom.numbers[2] * scale;
    const float radius = wanted > 0 ? std::min(wanted, std::max(size.x, size.y)) : 0;

    // Halving averages four pixels by filtering, which a buffer of pixel art lacks.
    const Scratch smooth = buffer.texture()->smooth() ? nullptr : filtered(buffer, whole);
    Scratch halo = scratch(glm::ceil(0.5F * size));
    renderer_.draw_on({halo.get(), halo->bounds()});
    pass_over(halo->bounds(), smooth ? *smooth : buffer).quads[0].uv = {region.min / whole,
                                                                        region.max / whole};
    renderer_.draw(pass_, &bloom);
    for (int halvings = 1; std::ldexp(radius, -halvings) > 6; ++halvings)
        halo = filtered(*halo, glm::ceil(0.5F * halo->bounds().max));
    const Vektor2D stride = radius / 4.0F / size;
    halo =
        filtered(*halo, halo->bounds().max, {blur_shader, {{"stride", Vektor2D(stride.x, 0)}, {"gain", 1}}});
    halo = filtered(*halo, halo->bounds().max,
                    {blur_shader, {{"stride", Vektor2D(0, stride.y)}, {"gain", strength}}});

    renderer_.draw_on({&buffer, buffer.bounds()});
    pass_over(region, *halo).opaque = false;
    renderer_.draw(pass_);
}

Compositor::Scratch Compositor::filtered(const FrameBuffer& from, Vektor2D size, const ShaderEffect& effect) {
    Scratch to = scratch(size);
    if (effect.shader) graphics_.shaders.bind(effect, pass_effect_);
    renderer_.draw_on({to.get(), to->bounds()});
    renderer_.draw(pass_over(to->bounds(), from),
                   effect.shader && pass_effect_.shader ? &pass_effect_ : nullptr);
    return to;
}

DrawBatch& Compositor::pass_over(const Rect& region, const FrameBuffer& from) {
    pass_.texture = from.texture();
    pass_.opaque = true;
    pass_.place = {.viewport = region};
    pass_.quads = {{.centre = region.centre(),
                    .across = {region.half_size().x, 0},
                    .up = {0, region.half_size().y},
                    .uv = {{0, 0}, {1, 1}},
                    .colour = packed_colour({})}};
    return pass_;
}

Compositor::Scratch Compositor::scratch(Vektor2D size, Sampling sampling) {
    for (PooledBuffer& pooled : pool_) {
        const Texture& texture = *pooled.buffer->texture();
        if (pooled.buffer.use_count() == 1 && texture.size() == size &&
            texture.smooth() == (sampling == Sampling::smooth)) {
            pooled.used = true;
            return pooled.buffer;
        }
    }
    pool_.push_back({std::make_shared<FrameBuffer>(graphics_.gl, size, sampling)});
    return pool_.back().buffer;
}

}  // namespace shmup::detail

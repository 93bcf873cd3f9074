#include "app/render/draw_list.hpp"

#include <algorithm>
#include <tuple>

namespace shmup::detail {
namespace {

/// Orders by target and then by layer. The screen's -1 becomes the largest target.
std::uint64_t layer_key(const Placement& place) {
    return std::uint64_t{static_cast<std::uint32_t>(place.target)} << 32U |
           (static_cast<std::uint32_t>(place.layer) ^ 0x8000'0000U);
}

}  // namespace

PackedColour packed_colour(Colour colour, bool additive) {
    const auto share = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; };
    const float alpha = 255 * share(colour.alpha);
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative
    const auto byte = [&](float value) { return static_cast<std::uint8_t>(share(value) * alpha + 0.5F); };
    return {byte(colour.red), byte(colour.green), byte(colour.blue), byte(additive ? 0 : 1)};
}

void BulletArrays::clear() {
    for (std::vector<float>& values : pose) values.clear();
    quads.clear();
}

void BulletArrays::append(const BulletInstances& bullets, std::size_t first, std::size_t end) {
    const auto copy = [&](const auto& from, auto& to) {
        if (end == first + 1)
            to.push_back(from[first]);
        else
            to.insert(to.end(), from.data() + first, from.data() + end);
    };
    copy(bullets.x, pose[0]);
    copy(bullets.y, pose[1]);
    copy(bullets.direction_x, pose[2]);
    copy(bullets.direction_y, pose[3]);
    copy(bullets.picture, quads);
}

void DrawBatch::clear() {
    job = BatchJob::draw;
    quads.clear();
    vertices.clear();
    bullets.clear();
    user_gl = nullptr;
}

bool DrawBatch::takes(const Placement& other_place, Shader other_shader, const SharedTexture& other_texture,
                      bool other_opaque) const {
    // A shader effect can ask where its pixel lies in the world.
    const bool camera_matters = place.effect >= 0 || place.rotated();
    return job == BatchJob::draw && shader == other_shader && texture == other_texture &&
           opaque == other_opaque && place.viewport == other_place.viewport &&
           place.turn == other_place.turn && place.effect == other_place.effect &&
           (!camera_matters || (place.origin == other_place.origin && place.centre == other_place.centre &&
                                place.scale == other_place.scale));
}

void DrawList::clear() {
    for (std::size_t i = 0; i < used_; ++i) {
        batches_[i].texture.reset();
        batches_[i].clear();
    }
    for (; effects_used_ > 0; --effects_used_) effects_[effects_used_ - 1].textures.clear();
    bullet_quads_.clear();
    used_ = 0;
    layers_.clear();
    targets_.clear();
    screen_effects.clear();
    overlays.clear();
}

DrawList::Layer& DrawList::layer_of(const Placement& place) {
    const std::uint64_t key = layer_key(place);
    const auto layer = std::partition_point(layers_.begin(), layers_.end(),
                                            [&](const Layer& other) { return other.key < key; });
    return layer != layers_.end() && layer->key == key ? *layer : *layers_.insert(layer, {key});
}

DrawBatch& DrawList::start_batch(Layer& layer, const Placement& place) {
    if (used_ == batches_.size()) batches_.emplace_back();
    DrawBatch& fresh = batches_[used_];
    fresh.place = place;
    fresh.number = fresh.rank = used_++;
    if (!place.sort_y) return *(layer.last = &fresh);

    if (std::isnan(*place.sort_y)) fresh.place.sort_y = 0;
    if (layer.last_sorted != nullptr)
        fresh.rank = layer.last_sorted->rank;
    else
        layer.last = nullptr;  // What is drawn from here on covers the sorted things.
    return *(layer.last_sorted = &fresh);
}

DrawBatch& DrawList::batch(const Placement& place, Shader shader, const SharedTexture& texture, bool opaque) {
    Layer& layer = layer_of(place);
    DrawBatch* const last = place.sort_y ? layer.last_sorted : layer.last;
    if (last != nullptr && last->place.sort_y == place.sort_y && last->takes(place, shader, texture, opaque))
        return *last;
    DrawBatch& fresh = start_batch(layer, place);
    fresh.shader = shader;
    fresh.texture = texture;
    fresh.opaque = opaque;
    return fresh;
}

void DrawList::add(const Placement& place, Shader shader, const QuadInstance& quad,
                   const SharedTexture& texture) {
    if (shows(place.clip, Rect::around(quad.centre, quad.reach())))
        batch(place, shader, texture).quads.push_back(quad);
}

DrawBatch& DrawList::add_job(const Placement& place, BatchJob job) {
    DrawBatch& fresh = start_batch(layer_of(place), place);
    fresh.job = job;
    return fresh;
}

int DrawList::add_effect() {
    if (effects_used_ == std::ssize(effects_)) effects_.emplace_back();
    return effects_used_++;
}

BoundEffect* DrawList::effect(int index) {
    return index >= 0 && index < effects_used_ ? &effects_[index] : nullptr;
}

int DrawList::use_target(const Surface& target) {
    auto found = std::find_if(targets_.begin(), targets_.end(),
                              [&](const Surface& other) { return other.buffer == target.buffer; });
    if (found == targets_.end()) found = targets_.insert(found, target);
    return static_cast<int>(found - targets_.begin());
}

const Surface* DrawList::target(int index) const {
    return index >= 0 && index < std::ssize(targets_) ? &targets_[index] : nullptr;
}

std::span<DrawBatch* const> DrawList::ordered() {
    order_.clear();
    for (std::size_t i = 0; i < used_; ++i)
        if (!batches_[i].empty()) order_.push_back(&batches_[i]);
    const auto key = [](const DrawBatch* batch) {
        return std::tuple(layer_key(batch->place), batch->rank, -batch->place.sort_y.value_or(0),
                          batch->number);
    };
    std::sort(order_.begin(), order_.end(),
              [&](const DrawBatch* a, const DrawBatch* b) { return key(a) < key(b); });
    return order_;
}

}  // namespace shmup::detail

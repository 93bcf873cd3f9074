#include "app/render/draw_list.hpp"

#include <algorithm>

namespace shmup::detail {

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

void DrawList::clear() {
    for (std::size_t i = 0; i < used_; ++i) {
        batches_[i].texture.reset();
        batches_[i].quads.clear();
        batches_[i].vertices.clear();
        batches_[i].bullets.clear();
    }
    bullet_quads_.clear();
    used_ = 0;
    layers_.clear();
}

DrawBatch& DrawList::batch(const Placement& place, Shader shader, const SharedTexture& texture, bool opaque) {
    auto layer = std::partition_point(layers_.begin(), layers_.end(),
                                      [&](const Layer& other) { return other.number < place.layer; });
    if (layer == layers_.end() || layer->number != place.layer) {
        layer = layers_.insert(layer, {place.layer, nullptr});
    } else if (DrawBatch& last = *layer->last; last.shader == shader && last.texture == texture &&
                                               last.opaque == opaque && last.clip == place.clip) {
        return last;
    }
    if (used_ == batches_.size()) batches_.emplace_back();
    DrawBatch& fresh = batches_[used_++];
    fresh.shader = shader;
    fresh.texture = texture;
    fresh.opaque = opaque;
    fresh.clip = place.clip;
    fresh.layer = place.layer;
    layer->last = &fresh;
    return fresh;
}

void DrawList::add(const Placement& place, Shader shader, const QuadInstance& quad,
                   const SharedTexture& texture) {
    if (shows(place.clip, Rect::around(quad.centre, quad.reach())))
        batch(place, shader, texture).quads.push_back(quad);
}

std::span<const DrawBatch* const> DrawList::ordered() {
    order_.clear();
    for (const Layer& layer : layers_) {
        for (std::size_t i = 0; i < used_; ++i) {
            const DrawBatch& one = batches_[i];
            if (one.layer == layer.number &&
                !(one.quads.empty() && one.vertices.empty() && one.bullets.size() == 0))
                order_.push_back(&one);
        }
    }
    return order_;
}

}  // namespace shmup::detail

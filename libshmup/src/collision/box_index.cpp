#include <algorithm>
#include <cmath>

#include <shmup/collision/box_index.hpp>

namespace shmup::detail {
namespace {

// Cell sizes are the powers of 4 that a float can hold, from 1/16 up, on each axis.
constexpr std::size_t max_layers = 66 * 66;

float cell_size_for(float size) {
    float cell = 1.0F / 16;
    while (cell < size && cell < 1e37F) cell *= 4;
    return cell;
}

std::int64_t cell_number(double coordinate, float cell_size) {
    return static_cast<std::int64_t>(std::clamp(std::floor(coordinate / cell_size), -2e9, 2e9));
}

std::uint64_t cell_key(std::int64_t column, std::int64_t row) {
    return static_cast<std::uint64_t>(column) << 32U | static_cast<std::uint32_t>(row);
}

std::size_t buckets_for(std::size_t boxes) {
    std::size_t buckets = 1;
    while (buckets < 2 * boxes) buckets *= 2;
    return buckets;
}

}  // namespace

BoxIndex::BoxIndex(std::size_t capacity)
    : entries_(capacity), layers_(std::min(capacity, max_layers)), buckets_(buckets_for(capacity)) {}

void BoxIndex::clear() {
    entries_.clear();
    layers_.clear();
    buckets_.clear();
    bounds_ = {};
}

void BoxIndex::add(const Rect& box) {
    const Vektor2D cell_size{cell_size_for(box.size().x), cell_size_for(box.size().y)};
    Layer* layer = std::find_if(layers_.begin(), layers_.end(),
                                [&](const Layer& other) { return other.cell_size == cell_size; });
    if (layer == layers_.end()) layer = layers_.push_back({.cell_size = cell_size});

    const auto number = static_cast<std::uint32_t>(entries_.size());
    bounds_ = number == 0 ? box : bounds_.joined(box);
    entries_.push_back(
        {.box = box,
         .cell = cell_key(cell_number(box.min.x, cell_size.x), cell_number(box.min.y, cell_size.y)),
         .layer = static_cast<std::uint32_t>(layer - layers_.begin()),
         .next_in_layer = layer->first});
    layer->first = number;
    ++layer->count;

    if (buckets_.size() < 2 * entries_.size()) {
        buckets_.resize(buckets_for(entries_.size()));
        std::fill(buckets_.begin(), buckets_.end(), none);
        for (std::uint32_t older = 0; older < number; ++older) link(older);
    }
    link(number);
}

std::size_t BoxIndex::bucket_of(std::uint64_t cell, std::uint32_t layer) const {
    const std::uint64_t mixed =
        ((cell ^ (cell >> 19U)) + std::uint64_t{layer} * 0x10001U) * 0x9E3779B97F4A7C15U;
    return static_cast<std::size_t>(mixed >> 32U) & (buckets_.size() - 1);
}

void BoxIndex::link(std::uint32_t number) {
    Entry& entry = entries_[number];
    std::uint32_t& bucket = buckets_[bucket_of(entry.cell, entry.layer)];
    entry.next_in_bucket = bucket;
    bucket = number;
}

void BoxIndex::find(const Rect& region, FunctionRef<void(std::uint32_t)> visit) const {
    if (!bounds_.touches(region)) return;
    const Rect within{glm::max(region.min, bounds_.min), glm::min(region.max, bounds_.max)};
    for (std::uint32_t layer = 0; layer < layers_.size(); ++layer) find_in_layer(layer, within, visit);
}

void BoxIndex::find_in_layer(std::uint32_t layer, const Rect& region,
                             FunctionRef<void(std::uint32_t)> visit) const {
    // A box reaches up to one cell beyond the cell of its corner, and slightly more if its size was rounded
    // down.
    const Vektor2D size = layers_[layer].cell_size;
    const std::int64_t left = cell_number(region.min.x - 1.001 * size.x, size.x);
    const std::int64_t bottom = cell_number(region.min.y - 1.001 * size.y, size.y);
    const std::int64_t right = cell_number(region.max.x, size.x);
    const std::int64_t top = cell_number(region.max.y, size.y);

    const double cells = static_cast<double>(right - left + 1) * static_cast<double>(top - bottom + 1);
    // For a region with more cells than the layer has boxes, testing every box is cheaper.
    if (cells >= layers_[layer].count) {
        for (std::uint32_t at = layers_[layer].first; at != none; at = entries_[at].next_in_layer) {
            if (entries_[at].box.touches(region)) visit(at);
        }
        return;
    }
    for (std::int64_t row = bottom; row <= top; ++row) {
        for (std::int64_t column = left; column <= right; ++column) {
            const std::uint64_t cell = cell_key(column, row);
            for (std::uint32_t at = buckets_[bucket_of(cell, layer)]; at != none;
                 at = entries_[at].next_in_bucket) {
                const Entry& entry = entries_[at];
                if (entry.cell == cell && entry.layer == layer && entry.box.touches(region)) visit(at);
            }
        }
    }
}

}  // namespace shmup::detail

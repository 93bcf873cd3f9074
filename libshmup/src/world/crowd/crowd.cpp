#include "world/crowd/crowd.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "world/float_bits.hpp"

namespace shmup::detail {
namespace {

// Each member is taken to be a little off its true place, by up to this share of its radius along each axis.
// That gives a direction to two on one spot, and lets two that meet head on slip past each other.
constexpr float crowd_offset = 0.007F;
// Members are this much larger than their shapes, so that those end clear of each other.
constexpr float crowd_padding = 1.02F;
constexpr float crowd_stiffness = 0.5F;
// A member whose shares add up to more than this has its push scaled down, or a dense crowd would shake.
constexpr float most_crowd_shares = 4;
// Beyond this, squares of distances would overflow.
constexpr float largest_crowd_number = 1e12F;
constexpr std::uint32_t crowd_cells_per_member = 8;

// Radii that differ by up to a factor of 4 may share a class. Those below 2 to the -15 all do.
int size_class_of(float radius) {
    return std::max(static_cast<int>(magnitude_bits(radius) >> 24) - 56, 0);
}

}  // namespace

void Crowd::add(const Member& member, std::uint64_t serial) {
    if (!(std::abs(member.position.x) + std::abs(member.position.y) + member.radius < largest_crowd_number))
        return;
    // Multiples of two irrational shares of 2 to the 32 spread evenly over a square.
    const auto spread = [&](std::uint32_t step) {
        return static_cast<float>(static_cast<std::int32_t>(static_cast<std::uint32_t>(serial) * step)) *
               0x1p-31F;
    };
    // Far from the origin, a smaller offset would be rounded away.
    const float rounding = 4e-7F * (std::abs(member.position.x) + std::abs(member.position.y));
    const float offset = std::max(crowd_offset * member.radius, rounding);
    // Filled in place: copying a struct that has just been written in pieces stalls the processor.
    Member& added = members_.emplace_back();
    added.position.x = member.position.x + offset * spread(0xC13FA9A9U);
    added.position.y = member.position.y + offset * spread(0x91E10DA5U);
    added.radius = crowd_padding * member.radius;
    added.weight = member.weight;
    added.faction_bit = member.faction_bit;
    added.pushed_by = member.pushed_by;
    added.index = member.index;
}

std::uint32_t Crowd::Layer::cell_along(int axis, float place) const {
    const float inside = std::clamp(place, centres.min[axis], centres.max[axis]);
    return static_cast<std::uint32_t>((double{inside} - centres.min[axis]) * scale);
}

void Crowd::plan_layers() {
    std::array<std::uint8_t, 128> layer_of_class{};  // Each is a layer plus 1, or 0.
    layers_.clear();
    layer_of_.resize(members_.size());
    for (std::size_t next = 0; next < members_.size(); ++next) {
        const Member& member = members_[next];
        const Rect place{member.position, member.position};
        std::uint8_t& known = layer_of_class[size_class_of(member.radius)];
        if (known == 0) {
            layers_.push_back({.centres = place});
            known = static_cast<std::uint8_t>(layers_.size());
        }
        Layer& layer = layers_[layer_of_[next] = known - 1];
        ++layer.count;
        layer.centres = layer.centres.joined(place);
        layer.radius = std::max(layer.radius, member.radius);
    }
    std::uint32_t cells = 0;
    for (Layer& layer : layers_) {
        const Vektor2D size = layer.centres.size();
        layer.scale = 1 / std::max({2.0 * layer.radius, 1e-9 * std::max(size.x, size.y), 1e-6});
        layer.columns = std::bit_ceil(layer.cell_along(0, layer.centres.max.x) + 1);
        layer.rows = std::bit_ceil(layer.cell_along(1, layer.centres.max.y) + 1);
        while (std::uint64_t{layer.columns} * layer.rows >
               std::uint64_t{crowd_cells_per_member} * layer.count)
            (layer.columns > layer.rows ? layer.columns : layer.rows) /= 2;
        layer.first_cell = cells;
        cells += layer.columns * layer.rows;
    }
    starts_.reserve(crowd_cells_per_member * members_.capacity() + 2);
    starts_.assign(cells + 2, 0);
}

void Crowd::sort_into_cells() {
    cell_of_.resize(members_.size());
    for (std::size_t next = 0; next < members_.size(); ++next) {
        const Layer& layer = layers_[layer_of_[next]];
        const Vektor2D position = members_[next].position;
        const std::uint32_t column = layer.cell_along(0, position.x) & (layer.columns - 1);
        const std::uint32_t row = layer.cell_along(1, position.y) & (layer.rows - 1);
        cell_of_[next] = layer.first_cell + row * layer.columns + column;
        ++starts_[cell_of_[next] + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

    const std::size_t padded = members_.size() + CrowdColumns::block;
    CrowdColumns& to = columns_;
    for (Scratch<float>* column : {&to.x, &to.y, &to.radius, &to.weight}) column->resize(padded);
    for (Scratch<std::uint32_t>* column : {&to.faction_bit, &to.pushed_by, &to.index}) column->resize(padded);
    for (std::size_t next = 0; next < members_.size(); ++next) {
        const Member& member = members_[next];
        const std::uint32_t place = starts_[cell_of_[next] + 1]++;
        to.x[place] = member.position.x;
        to.y[place] = member.position.y;
        to.radius[place] = member.radius;
        to.weight[place] = member.weight;
        to.faction_bit[place] = member.faction_bit;
        to.pushed_by[place] = member.pushed_by;
        to.index[place] = member.index;
    }
}

// Adds each member of the layer whose centre may be in the region, once.
void Crowd::add_runs(const Layer& layer, const Rect& region) {
    if (!region.touches(layer.centres)) return;
    const std::uint32_t left = layer.cell_along(0, region.min.x), bottom = layer.cell_along(1, region.min.y);
    const std::uint32_t columns = std::min(layer.cell_along(0, region.max.x) - left + 1, layer.columns);
    const std::uint32_t rows = std::min(layer.cell_along(1, region.max.y) - bottom + 1, layer.rows);
    const std::uint32_t first = left & (layer.columns - 1), end = first + columns;
    for (std::uint32_t row = bottom; row < bottom + rows; ++row) {
        const std::uint32_t* cells = &starts_[layer.first_cell + (row & (layer.rows - 1)) * layer.columns];
        runs_.push_back({cells[first], cells[std::min(end, layer.columns)]});
        if (end > layer.columns) runs_.push_back({cells[0], cells[end - layer.columns]});
    }
}

// Pushes the members from `first` on that lie close together, and returns the one after them.
std::uint32_t Crowd::push_block(const Layer& own, std::uint32_t first, std::uint32_t row_end) {
    const CrowdColumns& all = columns_;
    const Vektor2D start(all.x[first], all.y[first]), furthest = own.radius * Vektor2D(64, 4);
    Rect centres{start, start};
    std::uint32_t pushed_by = 0;
    std::uint32_t end = first;
    for (; end < std::min(first + CrowdColumns::block, row_end); ++end) {
        const Vektor2D place(all.x[end], all.y[end]);
        if (std::abs(place.x - start.x) > furthest.x || std::abs(place.y - start.y) > furthest.y) break;
        centres = centres.joined({place, place});
        pushed_by |= all.pushed_by[end];
    }
    if (pushed_by == 0) return end;

    runs_.clear();
    for (const Layer& layer : layers_) add_runs(layer, centres.grown(own.radius + layer.radius));
    CrowdSums sums;
    sum_crowd_pushes(all, first, runs_, sums);
    for (std::uint32_t lane = 0; lane < end - first; ++lane) {
        if (sums.shares[lane] == 0) continue;
        const float scale =
            crowd_stiffness * most_crowd_shares / std::max(sums.shares[lane], most_crowd_shares);
        pushes_.push_back({all.index[first + lane], scale * Vektor2D(sums.x[lane], sums.y[lane])});
    }
    return end;
}

std::span<const Crowd::Push> Crowd::separate() {
    plan_layers();
    sort_into_cells();
    pushes_.clear();
    pushes_.reserve(members_.capacity());
    for (const Layer& layer : layers_) {
        for (std::uint32_t row = 0; row < layer.rows; ++row) {
            const std::uint32_t* cells = &starts_[layer.first_cell + row * layer.columns];
            for (std::uint32_t first = cells[0]; first < cells[layer.columns];)
                first = push_block(layer, first, cells[layer.columns]);
        }
    }
    return pushes_;
}

}  // namespace shmup::detail

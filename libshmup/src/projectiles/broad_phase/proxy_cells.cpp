#include "projectiles/broad_phase/proxy_cells.hpp"

#include <algorithm>

namespace shmup::detail {
namespace {

// With more neighbours than this in the average proxy's cell, a search of the tree is quicker.
constexpr std::uint64_t most_cell_mates = 16;

}  // namespace

// A place beyond the grid counts as in the nearest cell.
inline glm::ivec2 ProxyCells::cell_at(Vektor2D place) const {
    const Vektor2D scaled = (place - origin_) * scale_;
    const auto along = [](float cell, float last) {
        const float first = 0 * last;  // With a constant 0, compilers would clamp by branching.
        const float above = cell > first ? cell : first;
        return static_cast<int>(above < last ? above : last);
    };
    return {along(scaled.x, last_cell_.x), along(scaled.y, last_cell_.y)};
}

// It goes by a sample, without its extremes: a few far-off or large proxies must not make the cells coarse.
void ProxyCells::lay_out(std::span<const Proxy> proxies) {
    constexpr std::size_t samples = 32, outliers = 2;
    Vektor2D size(0, 0);
    for (int axis = 0; axis < 2; ++axis) {
        std::array<float, samples> places{}, reaches{};
        for (std::size_t index = 0; index < samples; ++index) {
            const Rect& bounds = proxies[scattered_index(index, proxies.size())].bounds;
            places[index] = bounds.centre()[axis];
            reaches[index] = bounds.half_size()[axis];
        }
        std::sort(places.begin(), places.end());
        std::sort(reaches.begin(), reaches.end());
        const float span = places[samples - 1 - outliers] - places[outliers];
        origin_[axis] = places[outliers] - 0.25F * span;
        size[axis] = 1.5F * span;
        reach_[axis] = 1.25F * reaches[samples - 1 - outliers];
    }
    const auto count = static_cast<float>(proxies.size());
    scale_ = 1 / std::max({std::sqrt(size.x / count) * std::sqrt(size.y), (size.x + size.y) / count,
                           reach_.x + reach_.y});
    last_cell_ = glm::floor(size * scale_);
    columns_ = static_cast<int>(last_cell_.x) + 1;
}

bool ProxyCells::count_by_cell(std::span<const Proxy> proxies) {
    const auto cells = static_cast<std::uint32_t>(columns_ * (static_cast<int>(last_cell_.y) + 1));
    starts_.reserve(2 * cell_of_.capacity() +
                    8);  // Whatever the layout, so that a steady step allocates nothing.
    starts_.assign(cells + 3, 0);
    // The slack is for the rounding of centres, which a proxy's own margin exceeds.
    const Vektor2D largest = 1.99F * reach_;
    std::uint64_t mates = 0;
    for (std::size_t index = 0; index < proxies.size(); ++index) {
        const Rect& bounds = proxies[index].bounds;
        const glm::ivec2 place = cell_at(bounds.centre());
        const bool usual = bounds.size().x <= largest.x && bounds.size().y <= largest.y;
        const std::uint32_t cell = usual ? place.y * columns_ + place.x : cells;
        cell_of_[index] = cell;
        const std::uint32_t before = starts_[cell + 2]++;
        mates += usual ? 2 * before : 0;
    }
    return mates <= most_cell_mates * proxies.size();
}

void ProxyCells::build(std::span<const Proxy> proxies) {
    lay_out(proxies);
    cell_of_.resize(proxies.size());
    entries_.resize(proxies.size());
    large_.clear();
    if (!count_by_cell(proxies)) {
        starts_.clear();
        return tree_.build(proxies, ProxyTree::Extent::bounds);
    }
    for (std::size_t cell = 1; cell < starts_.size(); ++cell) starts_[cell] += starts_[cell - 1];
    for (std::uint32_t index = 0; index < proxies.size(); ++index) {
        const Proxy& proxy = proxies[index];
        entries_[starts_[cell_of_[index] + 1]++] = {proxy.bounds.centre(), proxy.attackers.bits(), index};
    }
    for (const Entry& entry : std::span<const Entry>(entries_).subspan(starts_[starts_.size() - 3]))
        large_.emplace_back(proxies[entry.index]).source = entry.index;
    if (!large_.empty()) tree_.build(large_, ProxyTree::Extent::bounds);
}

void ProxyCells::find(const Rect& region, Faction attacker, std::vector<std::uint32_t>& found) const {
    if (starts_.empty()) return tree_.find(region, attacker, found);
    const std::size_t before = found.size();
    if (!large_.empty()) {
        tree_.find(region, attacker, found);
        for (std::size_t place = before; place < found.size(); ++place)
            found[place] = large_[found[place]].source;
    }
    const Rect centres{region.min - reach_, region.max + reach_};
    const glm::ivec2 first = cell_at(centres.min), last = cell_at(centres.max);
    for (int row = first.y; row <= last.y; ++row) {
        const std::uint32_t* const starts = &starts_[static_cast<std::size_t>(row) * columns_];
        for (std::uint32_t place = starts[first.x], end = starts[last.x + 1]; place < end; ++place) {
            // Each of these tests is hard to predict, and so they make one branch together.
            const Entry& entry = entries_[place];
            unsigned near = entry.attackers >> attacker.index();
            near &= entry.centre.x >= centres.min.x;
            near &= entry.centre.x <= centres.max.x;
            near &= entry.centre.y >= centres.min.y;
            near &= entry.centre.y <= centres.max.y;
            if (near != 0) found.push_back(entry.index);
        }
    }
    if (found.size() > before + 1)
        std::sort(found.begin() + static_cast<std::ptrdiff_t>(before), found.end());
}

}  // namespace shmup::detail

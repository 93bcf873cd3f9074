#include <algorithm>
#include <limits>

#include "projectiles/broad_phase/proxy_tree.hpp"
#include "projectiles/simd/kernels.hpp"

// The SIMD loops that fill the `ProxyGrid`, build and query the `ProxyIndex`, query the `ProxyTree`, and find
// a homing target.

// Highway compiles this file once for each instruction set: see `shmup_compile_with_highway`.
#include "projectiles/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

// The cells from which a proxy may be met: those whose middles lie in a box with rounded corners. Its unit is
// one cell.
struct Footprint {
    Rect core;
    float radius;  // How far it reaches beyond the core.
    // The value of the cell at column 0 and row 0, if the footprint reached so far. Each column and each row
    // further on subtracts a step from it, since a cell holds the circle relative to itself.
    std::uint32_t cell, column_step, row_step;
};

HWY_INLINE Footprint footprint_of(const ProxyGrid& grid, const Proxy& proxy, std::size_t index, float radius,
                                  float speed) {
    constexpr float rounding = 0.01F;
    const Rect bounds{proxy.bounds.min * grid.scale - grid.first, proxy.bounds.max * grid.scale - grid.first};
    Footprint footprint{bounds.grown(0.5F + rounding - proxy.corner * grid.scale),
                        (proxy.corner + radius + 0.5F * speed) * grid.scale, ProxyGrid::everywhere, 0, 0};
    const float extent = std::max(footprint.core.size().x, footprint.core.size().y) + 2 * footprint.radius;
    const float circle = (proxy.radii[0] + 0.5F * glm::length(proxy.move) + radius) * grid.scale + rounding;
    const Vektor2D centre = ProxyGrid::eighths * bounds.centre() + ProxyGrid::place_of_middle;
    if (extent < 15 && circle < 7.5F && std::abs(centre.x) + std::abs(centre.y) < 1e6F) {
        const glm::ivec2 place(centre + 0.5F);
        const auto eighths =
            static_cast<int>(ProxyGrid::eighths * circle + glm::length(centre - Vektor2D(place))) + 1;
        footprint.column_step = 8U << ProxyGrid::x_shift;
        footprint.row_step = 8U << ProxyGrid::y_shift;
        footprint.cell = (static_cast<std::uint32_t>(place.x) << ProxyGrid::x_shift) +
                         (static_cast<std::uint32_t>(place.y) << ProxyGrid::y_shift) + eighths;
    }
    if (index < ProxyGrid::most_numbers)
        footprint.cell += static_cast<std::uint32_t>(index + 1) << ProxyGrid::number_shift;
    return footprint;
}

HWY_INLINE int clamped_cell(float place, float first, float last) {
    const float above = place > first ? place : first;
    return static_cast<int>(above < last ? above : last);
}

void fill_grid(const ProxyGrid& given, std::span<const Proxy> proxies, std::uint32_t factions, float radius,
               float speed) {
    const hn::CappedTag<float, 8> d;  // Most footprints are no more than 8 cells wide.
    const hn::RebindToUnsigned<decltype(d)> words;
    const ProxyGrid grid = given;
    std::fill_n(grid.cells, grid.columns * grid.rows, 0);
    const Vektor2D last(grid.columns - 1, grid.rows - 1);
    const float first = 0 * last.x;  // With a constant 0, compilers would clamp by branching.
    for (std::size_t index = 0; index < proxies.size(); ++index) {
        if ((proxies[index].attackers.bits() & factions) == 0) continue;
        const Footprint footprint = footprint_of(grid, proxies[index], index, radius, speed);
        const Rect reach = footprint.core.grown(footprint.radius);
        const int first_row = clamped_cell(reach.min.y + 0.999F, first, last.y);
        const int last_row = clamped_cell(reach.max.y, first, last.y);
        const int last_column = clamped_cell(reach.max.x, first, last.x);
        for (int column = clamped_cell(reach.min.x + 0.999F, first, last.x); column <= last_column;
             column += static_cast<int>(hn::Lanes(d))) {
            const auto x = hn::Iota(d, 0) + hn::Set(d, static_cast<float>(column));
            const auto dx =
                hn::Max(hn::Max(hn::Set(d, footprint.core.min.x) - x, x - hn::Set(d, footprint.core.max.x)),
                        hn::Zero(d));
            const auto room =
                hn::IfThenElse(x <= hn::Set(d, last.x),
                               hn::Set(d, footprint.radius * footprint.radius) - dx * dx, hn::Set(d, -1));
            auto own = hn::Set(words, footprint.cell - column * footprint.column_step -
                                          first_row * footprint.row_step) -
                       hn::Iota(words, 0) * hn::Set(words, footprint.column_step);
            auto y = hn::Set(d, static_cast<float>(first_row));
            for (int row = first_row; row <= last_row;
                 ++row, y += hn::Set(d, 1), own -= hn::Set(words, footprint.row_step)) {
                const auto dy = hn::Max(
                    hn::Max(hn::Set(d, footprint.core.min.y) - y, y - hn::Set(d, footprint.core.max.y)),
                    hn::Zero(d));
                std::uint32_t* const cells = grid.cells + row * grid.columns + column;
                const auto before = hn::LoadU(words, cells);
                const auto after =
                    hn::IfThenElse(before == hn::Zero(words), own, hn::Set(words, ProxyGrid::everywhere));
                hn::StoreU(hn::IfThenElse(hn::RebindMask(words, dy * dy > room), before, after), words,
                           cells);
            }
        }
    }
}

using SetLanes = hn::CappedTag<std::uint64_t, ProxyIndex::set_size / 64>;

void fill_page(ProxyIndex::Slice* page, std::uint32_t count, const IndexLayout& layout,
               std::span<const Proxy> proxies) {
    const hn::CappedTag<float, 4> four;
    const std::array<float, 4> biases{layout.bias.x, layout.bias.y, layout.bias.x, layout.bias.y};
    const std::array<float, 4> scales{layout.scale.x, layout.scale.y, layout.scale.x, layout.scale.y};
    std::array<std::array<std::int32_t, 4>, ProxyIndex::set_size> slices;
    for (std::size_t index = 0; index < proxies.size(); ++index) {
        std::array<float, 4> sides{};
        hwy::CopyBytes<sizeof sides>(&proxies[index].bounds, sides.data());
        for (std::size_t side = 0; side < 4; side += hn::Lanes(four)) {
            const auto place = hn::MulAdd(hn::LoadU(four, &sides[side]), hn::LoadU(four, &scales[side]),
                                          hn::LoadU(four, &biases[side]));
            const auto within =
                hn::Min(hn::Max(place, hn::Set(four, rounding_bias)), hn::Set(four, layout.last));
            const hn::RebindToSigned<decltype(four)> whole;
            hn::StoreU(hn::BitCast(whole, within) & hn::Set(whole, 255), whole, &slices[index][side]);
        }
    }
    std::fill_n(page, count, ProxyIndex::Slice{});
    for (std::size_t index = 0; index < proxies.size(); ++index) {
        const std::uint64_t bit = std::uint64_t{1} << (index % 64);
        for (std::size_t side = 0; side < 4; ++side)
            page[slices[index][side]].sets[side ^ 2][index / 64] |= bit;
    }
    const SetLanes d;
    for (std::size_t lane = 0; lane < ProxyIndex::set_size / 64; lane += hn::Lanes(d)) {
        std::array<hn::Vec<SetLanes>, 4> so_far{hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d)};
        for (std::uint32_t slice = 0; slice < count; ++slice) {
            for (std::size_t side = 0; side < 4; ++side) {
                std::uint64_t* const set =
                    page[side < 2 ? count - 1 - slice : slice].sets[side].data() + lane;
                so_far[side] |= hn::Load(d, set);
                hn::Store(so_far[side], d, set);
            }
        }
    }
}

// The first loop stores nothing, because loads may have to wait for a store whose place depends on earlier
// answers.
std::uint32_t look_up(const ProxyIndex::Slice* page, const std::uint32_t* slices,
                      const std::uint32_t* offsets, std::uint32_t count, ProxyIndex::Match* matches) {
    const SetLanes d;
    const auto common_part = [&](std::uint32_t query, std::size_t lane) HWY_ATTR {
        const auto* const own = reinterpret_cast<const std::uint8_t*>(slices + query);
        const auto set = [&](std::size_t side)
                             HWY_ATTR { return hn::Load(d, page[own[side]].sets[side].data() + lane); };
        return set(0) & set(1) & set(2) & set(3);
    };
    std::uint64_t unmatched = ~std::uint64_t{0};
    for (std::uint32_t query = count; query-- > 0;) {
        auto any = common_part(query, 0);
        for (std::size_t lane = hn::Lanes(d); lane < ProxyIndex::set_size / 64; lane += hn::Lanes(d))
            any |= common_part(query, lane);
        // Only a full set of bits carries into the next one.
        unmatched = 2 * unmatched + ((bits_of(d, any == hn::Zero(d)) + 1) >> hn::Lanes(d));
    }
    ProxyIndex::Match* next = matches;
    for (std::uint64_t left = ~unmatched; left != 0; left &= left - 1, ++next) {
        const auto query = static_cast<std::uint32_t>(std::countr_zero(left));
        std::uint32_t words = 0;
        for (std::size_t lane = 0; lane < ProxyIndex::set_size / 64; lane += hn::Lanes(d)) {
            const auto common = common_part(query, lane);
            hn::Store(common, d, next->proxies.data() + lane);
            words |= bits_of(d, common != hn::Zero(d)) << lane;
        }
        next->words = words;
        next->offset = offsets[query];
    }
    return static_cast<std::uint32_t>(next - matches);
}

void find_in_tree(const ProxyTree::Node* nodes, const std::uint32_t* level_starts, std::uint32_t top_level,
                  const Rect& region, std::uint32_t attacker, std::vector<std::uint32_t>& found) {
    const hn::CappedTag<float, ProxyTree::fan_out> d;
    const hn::RebindToUnsigned<decltype(d)> bits;
    const auto left = hn::Set(d, region.min.x), bottom = hn::Set(d, region.min.y);
    const auto right = hn::Set(d, region.max.x), top = hn::Set(d, region.max.y);
    const auto own = hn::Set(bits, attacker);
    struct Visit {
        std::uint32_t level, place;
    };
    std::array<Visit, ProxyTree::fan_out * std::tuple_size_v<ProxyTree::LevelStarts>> stack;
    stack[0] = {top_level, 0};
    for (std::size_t waiting = 1; waiting > 0;) {
        const auto [level, place] = stack[--waiting];
        const ProxyTree::Node& node = nodes[level_starts[level] + place];
        std::uint32_t touching = 0;
        for (std::size_t lane = 0; lane < ProxyTree::fan_out; lane += hn::Lanes(d)) {
            const auto across =
                hn::And(hn::Load(d, &node.left[lane]) <= right, hn::Load(d, &node.right[lane]) >= left);
            const auto up =
                hn::And(hn::Load(d, &node.bottom[lane]) <= top, hn::Load(d, &node.top[lane]) >= bottom);
            const auto attacked = hn::RebindMask(d, hn::TestBit(hn::Load(bits, &node.attackers[lane]), own));
            touching |= bits_of(d, hn::And(hn::And(across, up), attacked)) << lane;
        }
        for (; touching != 0; touching &= touching - 1) {
            const auto child = static_cast<std::uint32_t>(std::countr_zero(touching));
            if (level == 0) {
                found.push_back(node.first[child]);
            } else {
                stack[waiting++] = {level - 1, place * std::uint32_t{ProxyTree::fan_out} + child};
            }
        }
    }
}

std::uint32_t nearest_homing_target(const HomingColumns& targets, Vektor2D position, Faction faction) {
    const UintTag d;
    const UintVec own = uints(FactionSet(faction).bits());
    FloatVec least = floats(std::numeric_limits<float>::infinity());
    UintVec nearest = uints(targets.count);
    for (std::uint32_t index = 0; index < targets.count; index += lanes) {
        const FloatVec dx = hn::LoadU(FloatTag(), targets.x + index) - floats(position.x);
        const FloatVec dy = hn::LoadU(FloatTag(), targets.y + index) - floats(position.y);
        const LaneMask attacked =
            hn::RebindMask(FloatTag(), hn::TestBit(hn::LoadU(d, targets.attackers + index), own));
        // This decides a result, so it must not use a fused multiply-add.
        const FloatVec squared =
            hn::IfThenElse(attacked, dx * dx + dy * dy, floats(std::numeric_limits<float>::infinity()));
        nearest = hn::IfThenElse(hn::RebindMask(d, squared < least), hn::Iota(d, 0) + uints(index), nearest);
        least = hn::Min(least, squared);
    }
    const auto best = hn::RebindMask(d, least == hn::MinOfLanes(FloatTag(), least));
    return hn::GetLane(hn::MinOfLanes(d, hn::IfThenElse(best, nearest, uints(targets.count))));
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(fill_grid);
HWY_EXPORT(fill_page);
HWY_EXPORT(look_up);
HWY_EXPORT(find_in_tree);
HWY_EXPORT(nearest_homing_target);

void fill_grid(const ProxyGrid& grid, std::span<const Proxy> proxies, std::uint32_t factions, float radius,
               float speed) {
    HWY_DYNAMIC_DISPATCH(fill_grid)(grid, proxies, factions, radius, speed);
}

void ProxyIndex::build(std::span<const Proxy> proxies, const Rect& focus) {
    slices_a_page_ = proxies.size() <= 16 ? 16 : proxies.size() <= 64 ? 64 : 128;
    pages_ = static_cast<std::uint32_t>((proxies.size() + set_size - 1) / set_size);
    one_word_ = !proxies.empty() && proxies.size() <= 64;
    const auto count = static_cast<float>(slices_a_page_);
    // A slice is no thinner than floats can resolve at these coordinates.
    const Vektor2D scale =
        count /
        glm::max(
            focus.size(),
            1e-4F * magnitude_of({glm::min(focus.min, focus.max), glm::max(focus.min, focus.max)}) + 1e-10F);
    layout_ = {scale, rounding_bias - focus.min * scale, rounding_bias, rounding_bias + count - 1};
    if (slices_.size() < pages_ * slices_a_page_) slices_.resize(pages_ * slices_a_page_);
    for (std::uint32_t page = 0; page < pages_; ++page) {
        const std::span<const Proxy> rest = proxies.subspan(page * set_size);
        HWY_DYNAMIC_DISPATCH(fill_page)
        (&slices_[page * slices_a_page_], slices_a_page_, layout_,
         rest.first(std::min<std::size_t>(rest.size(), set_size)));
    }
}

std::uint32_t ProxyIndex::look_up(std::uint32_t page, const std::uint32_t* slices,
                                  const std::uint32_t* offsets, std::uint32_t count, Match* matches) const {
    return HWY_DYNAMIC_DISPATCH(look_up)(&slices_[page * slices_a_page_], slices, offsets, count, matches);
}

void ProxyTree::find(const Rect& region, Faction attacker, std::vector<std::uint32_t>& found) const {
    const std::ptrdiff_t before = std::ssize(found);
    const auto search = HWY_DYNAMIC_DISPATCH(find_in_tree);
    search(nodes_.data(), level_starts_.data(), levels_ - 1, region, FactionSet(attacker).bits(), found);
    if (std::ssize(found) > before + 1) std::sort(found.begin() + before, found.end());
}

std::uint32_t nearest_homing_target(const HomingColumns& targets, Vektor2D position, Faction faction) {
    return HWY_DYNAMIC_DISPATCH(nearest_homing_target)(targets, position, faction);
}

}  // namespace shmup::detail
#endif

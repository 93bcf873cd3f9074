#include <algorithm>
#include <limits>

#include "projectiles/kernels.hpp"

// Three ways of finding victims: the map, the index, and the search for the nearest.

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "projectiles/simd/search.cpp"
#include <hwy/foreach_target.h>

#include "projectiles/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

// A victim on the map, in cells: where the middles of those cells lie that it may be met from.
struct Blot {
    Rect core;
    float radius;  // About the core.
    // The cell at column 0 and row 0, were the blot to reach so far, and what each column and row takes from
    // it.
    std::uint32_t cell, column_step, row_step;
};

HWY_INLINE Blot blot_of(const VictimMap& map, const Victim& victim, std::size_t index, float radius,
                        float speed) {
    constexpr float rounding = 0.01F;
    const Rect bounds{victim.bounds.min * map.scale - map.first, victim.bounds.max * map.scale - map.first};
    Blot blot{bounds.grown(0.5F + rounding - victim.corner * map.scale),
              (victim.corner + radius + 0.5F * speed) * map.scale, VictimMap::everywhere, 0, 0};
    const float extent = std::max(blot.core.size().x, blot.core.size().y) + 2 * blot.radius;
    const float circle = (victim.radii[0] + 0.5F * glm::length(victim.move) + radius) * map.scale + rounding;
    const Vektor2D centre = VictimMap::eighths * bounds.centre() + VictimMap::place_of_middle;
    if (extent < 15 && circle < 7.5F && std::abs(centre.x) + std::abs(centre.y) < 1e6F) {
        const glm::ivec2 place(centre + 0.5F);
        const auto eighths =
            static_cast<int>(VictimMap::eighths * circle + glm::length(centre - Vektor2D(place))) + 1;
        blot.column_step = 8U << VictimMap::x_shift;
        blot.row_step = 8U << VictimMap::y_shift;
        blot.cell = (static_cast<std::uint32_t>(place.x) << VictimMap::x_shift) +
                    (static_cast<std::uint32_t>(place.y) << VictimMap::y_shift) + eighths;
    }
    if (index < VictimMap::most_numbers)
        blot.cell += static_cast<std::uint32_t>(index + 1) << VictimMap::number_shift;
    return blot;
}

HWY_INLINE int clamped_cell(float place, float first, float last) {
    const float above = place > first ? place : first;
    return static_cast<int>(above < last ? above : last);
}

void draw_map(const VictimMap& given, std::span<const Victim> victims, std::uint32_t factions, float radius,
              float speed) {
    const hn::CappedTag<float, 8> d;  // Most victims are no wider.
    const hn::RebindToUnsigned<decltype(d)> words;
    const VictimMap map = given;
    std::fill_n(map.cells, map.columns * map.rows, 0);
    const Vektor2D last(map.columns - 1, map.rows - 1);
    const float first = 0 * last.x;  // Were it a constant, compilers would clamp by branching.
    for (std::size_t index = 0; index < victims.size(); ++index) {
        if ((victims[index].attackers.bits() & factions) == 0) continue;
        const Blot blot = blot_of(map, victims[index], index, radius, speed);
        const Rect reach = blot.core.grown(blot.radius);
        const int first_row = clamped_cell(reach.min.y + 0.999F, first, last.y);
        const int last_row = clamped_cell(reach.max.y, first, last.y);
        const int last_column = clamped_cell(reach.max.x, first, last.x);
        for (int column = clamped_cell(reach.min.x + 0.999F, first, last.x); column <= last_column;
             column += static_cast<int>(hn::Lanes(d))) {
            const auto x = hn::Iota(d, 0) + hn::Set(d, static_cast<float>(column));
            const auto dx = hn::Max(hn::Max(hn::Set(d, blot.core.min.x) - x, x - hn::Set(d, blot.core.max.x)),
                                    hn::Zero(d));
            const auto room = hn::IfThenElse(x <= hn::Set(d, last.x),
                                             hn::Set(d, blot.radius * blot.radius) - dx * dx, hn::Set(d, -1));
            auto own = hn::Set(words, blot.cell - column * blot.column_step - first_row * blot.row_step) -
                       hn::Iota(words, 0) * hn::Set(words, blot.column_step);
            auto y = hn::Set(d, static_cast<float>(first_row));
            for (int row = first_row; row <= last_row;
                 ++row, y += hn::Set(d, 1), own -= hn::Set(words, blot.row_step)) {
                const auto dy = hn::Max(
                    hn::Max(hn::Set(d, blot.core.min.y) - y, y - hn::Set(d, blot.core.max.y)), hn::Zero(d));
                std::uint32_t* const cells = map.cells + row * map.columns + column;
                const auto before = hn::LoadU(words, cells);
                const auto after =
                    hn::IfThenElse(before == hn::Zero(words), own, hn::Set(words, VictimMap::everywhere));
                hn::StoreU(hn::IfThenElse(hn::RebindMask(words, dy * dy > room), before, after), words,
                           cells);
            }
        }
    }
}

using SetLanes = hn::CappedTag<std::uint64_t, VictimIndex::set_size / 64>;

void fill_page(VictimIndex::Slice* page, std::uint32_t count, const IndexLayout& layout,
               std::span<const Victim> victims) {
    const hn::CappedTag<float, 4> four;
    const std::array<float, 4> biases{layout.bias.x, layout.bias.y, layout.bias.x, layout.bias.y};
    const std::array<float, 4> scales{layout.scale.x, layout.scale.y, layout.scale.x, layout.scale.y};
    std::array<std::array<std::int32_t, 4>, VictimIndex::set_size> slices;
    for (std::size_t index = 0; index < victims.size(); ++index) {
        std::array<float, 4> sides{};
        hwy::CopyBytes<sizeof sides>(&victims[index].bounds, sides.data());
        for (std::size_t side = 0; side < 4; side += hn::Lanes(four)) {
            const auto place = hn::MulAdd(hn::LoadU(four, &sides[side]), hn::LoadU(four, &scales[side]),
                                          hn::LoadU(four, &biases[side]));
            const auto within = hn::Min(hn::Max(place, hn::Set(four, rounder)), hn::Set(four, layout.last));
            const hn::RebindToSigned<decltype(four)> whole;
            hn::StoreU(hn::BitCast(whole, within) & hn::Set(whole, 255), whole, &slices[index][side]);
        }
    }
    std::fill_n(page, count, VictimIndex::Slice{});
    for (std::size_t index = 0; index < victims.size(); ++index) {
        const std::uint64_t bit = std::uint64_t{1} << (index % 64);
        for (std::size_t side = 0; side < 4; ++side)
            page[slices[index][side]].sets[side ^ 2][index / 64] |= bit;
    }
    const SetLanes d;
    for (std::size_t lane = 0; lane < VictimIndex::set_size / 64; lane += hn::Lanes(d)) {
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

std::uint32_t look_up(const VictimIndex::Slice* page, const std::uint32_t* slices,
                      const std::uint32_t* offsets, std::uint32_t count, VictimIndex::Find* finds) {
    const SetLanes d;
    VictimIndex::Find* next = finds;
    for (std::uint32_t query = 0; query < count; ++query) {
        const auto* const own = reinterpret_cast<const std::uint8_t*>(slices + query);
        std::uint32_t words = 0;
        for (std::size_t lane = 0; lane < VictimIndex::set_size / 64; lane += hn::Lanes(d)) {
            const auto set = [&](std::size_t side)
                                 HWY_ATTR { return hn::Load(d, page[own[side]].sets[side].data() + lane); };
            const auto common = set(0) & set(1) & set(2) & set(3);
            hn::Store(common, d, next->victims.data() + lane);
            words |= bits_of(d, common != hn::Zero(d)) << lane;
        }
        next->words = words;
        next->offset = offsets[query];
        next += words != 0 ? 1 : 0;
    }
    return static_cast<std::uint32_t>(next - finds);
}

std::uint32_t nearest_prey(const PreyColumns& prey, Vektor2D position, Faction faction) {
    const Words d;
    const Word own = word(FactionSet(faction).bits());
    Real least = real(std::numeric_limits<float>::infinity());
    Word nearest = word(prey.count);
    for (std::uint32_t index = 0; index < prey.count; index += lanes) {
        const Real dx = hn::LoadU(Reals(), prey.x + index) - real(position.x);
        const Real dy = hn::LoadU(Reals(), prey.y + index) - real(position.y);
        const Choice attacked =
            hn::RebindMask(Reals(), hn::TestBit(hn::LoadU(d, prey.attackers + index), own));
        // Never fused: this decides a result.
        const Real squared =
            hn::IfThenElse(attacked, dx * dx + dy * dy, real(std::numeric_limits<float>::infinity()));
        nearest = hn::IfThenElse(hn::RebindMask(d, squared < least), hn::Iota(d, 0) + word(index), nearest);
        least = hn::Min(least, squared);
    }
    const auto best = hn::RebindMask(d, least == hn::MinOfLanes(Reals(), least));
    return hn::GetLane(hn::MinOfLanes(d, hn::IfThenElse(best, nearest, word(prey.count))));
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(draw_map);
HWY_EXPORT(fill_page);
HWY_EXPORT(look_up);
HWY_EXPORT(nearest_prey);

void draw_map(const VictimMap& map, std::span<const Victim> victims, std::uint32_t factions, float radius,
              float speed) {
    HWY_DYNAMIC_DISPATCH(draw_map)(map, victims, factions, radius, speed);
}

void VictimIndex::build(std::span<const Victim> victims, const Rect& focus) {
    slices_a_page_ = victims.size() <= 16 ? 16 : victims.size() <= 64 ? 64 : 128;
    pages_ = static_cast<std::uint32_t>((victims.size() + set_size - 1) / set_size);
    one_word_ = !victims.empty() && victims.size() <= 64;
    const auto count = static_cast<float>(slices_a_page_);
    // No finer than floats can tell apart out there.
    const Vektor2D scale =
        count /
        glm::max(
            focus.size(),
            1e-4F * magnitude_of({glm::min(focus.min, focus.max), glm::max(focus.min, focus.max)}) + 1e-10F);
    layout_ = {scale, rounder - focus.min * scale, rounder, rounder + count - 1};
    if (slices_.size() < pages_ * slices_a_page_) slices_.resize(pages_ * slices_a_page_);
    for (std::uint32_t page = 0; page < pages_; ++page) {
        const std::span<const Victim> rest = victims.subspan(page * set_size);
        HWY_DYNAMIC_DISPATCH(fill_page)
        (&slices_[page * slices_a_page_], slices_a_page_, layout_,
         rest.first(std::min<std::size_t>(rest.size(), set_size)));
    }
}

std::uint32_t VictimIndex::look_up(std::uint32_t page, const std::uint32_t* slices,
                                   const std::uint32_t* offsets, std::uint32_t count, Find* finds) const {
    return HWY_DYNAMIC_DISPATCH(look_up)(&slices_[page * slices_a_page_], slices, offsets, count, finds);
}

std::uint32_t nearest_prey(const PreyColumns& prey, Vektor2D position, Faction faction) {
    return HWY_DYNAMIC_DISPATCH(nearest_prey)(prey, position, faction);
}

}  // namespace shmup::detail
#endif

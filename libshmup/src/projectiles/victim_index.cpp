#include "projectiles/victim_index.hpp"

namespace shmup::detail {

void VictimIndex::build(std::span<const Victim> victims, const Rect& focus) {
    words_ = (victims.size() + 63) / 64;
    slices_ = victims.size() <= 16 ? 16 : victims.size() <= 1024 ? 64 : 256;
    origin_ = focus.min;
    scale_ = static_cast<float>(slices_) / glm::max(focus.size(), 1e-10F);
    sets_.assign(tables * slices_ * words_, 0);
    std::uint64_t* const sets = sets_.data();
    for (std::size_t index = 0; index < victims.size(); ++index) {
        const Rect bounds = victims[index].bounds();
        const glm::ivec2 low = slice_of(bounds.min);
        const glm::ivec2 high = slice_of(bounds.max);
        const std::uint64_t bit = std::uint64_t{1} << (index % 64);
        std::uint64_t* const word = sets + index / 64;
        word[offset(start_x, low.x)] |= bit;
        word[offset(end_x, high.x)] |= bit;
        word[offset(start_y, low.y)] |= bit;
        word[offset(end_y, high.y)] |= bit;
    }
    const std::size_t stride = words_;
    const std::size_t table = slices_ * stride;
    for (std::size_t word = 0; word < stride; ++word) {
        std::array<std::uint64_t, tables> so_far{};
        for (std::size_t up = word, down = table - stride + word; up < table; up += stride, down -= stride) {
            sets[start_x * table + up] = so_far[start_x] |= sets[start_x * table + up];
            sets[start_y * table + up] = so_far[start_y] |= sets[start_y * table + up];
            sets[end_x * table + down] = so_far[end_x] |= sets[end_x * table + down];
            sets[end_y * table + down] = so_far[end_y] |= sets[end_y * table + down];
        }
    }
}

}  // namespace shmup::detail

#include "projectiles/victim_index.hpp"

namespace shmup::detail {

void VictimIndex::build(std::span<const Victim> victims, const Rect& focus) {
    const std::size_t slices = victims.size() <= 16 ? 8 : victims.size() <= 1024 ? 64 : 256;
    const Vektor2D scale = static_cast<float>(slices) / glm::max(focus.size(), 1e-10F);
    words_ = (victims.size() + 63) / 64;
    highest_ = static_cast<float>(slices - 1);
    origins_ = {focus.min.x, focus.min.y, focus.max.x, focus.max.y};
    scales_ = {scale.x, scale.y, -scale.x, -scale.y};
    const std::size_t stride = tables * words_;
    sets_.assign(slices * stride, 0);

    std::uint64_t* const sets = sets_.data();
    const VictimIndex& layout = *this;
    for (std::size_t index = 0; index < victims.size(); ++index) {
        const Rect& bounds = victims[index].bounds;
        for (const std::size_t set : layout.offsets(bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y)) {
            sets[set + index / 64] |= std::uint64_t{1} << (index % 64);
        }
    }
    for (std::size_t word = stride; word < slices * stride; ++word) sets[word] |= sets[word - stride];
}

}  // namespace shmup::detail

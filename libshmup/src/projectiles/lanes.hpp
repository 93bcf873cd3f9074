// What the vector loops share. Highway includes it once for each instruction set, hence the odd guard.
#if defined(SHMUP_PROJECTILES_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef SHMUP_PROJECTILES_LANES
#undef SHMUP_PROJECTILES_LANES
#else
#define SHMUP_PROJECTILES_LANES
#endif

#include <array>
#include <type_traits>

#include <hwy/highway.h>

#include "projectiles/columns.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Reals = hn::CappedTag<float, 16>;
using Words = hn::RebindToUnsigned<Reals>;
using Integers = hn::RebindToSigned<Reals>;
using Real = hn::Vec<Reals>;
using Word = hn::Vec<Words>;
using Choice = hn::Mask<Reals>;

inline constexpr Row lanes = hn::MaxLanes(Reals());

HWY_INLINE Real real(float value) {
    return hn::Set(Reals(), value);
}

HWY_INLINE Word word(std::uint32_t value) {
    return hn::Set(Words(), value);
}

template <class Vector>
HWY_INLINE Word as_word(Vector vector) {
    return hn::BitCast(Words(), vector);
}

/// The lanes whose top bit is set.
HWY_INLINE Choice signs_of(Word words) {
    return hn::RebindMask(Reals(), hn::BitCast(Integers(), words) < hn::Zero(Integers()));
}

/// Sets the top bit where the badge's faction is one of those.
HWY_INLINE Word sign_if_among(Word badges, std::uint32_t factions) {
    return word(factions) << hn::AndNot(badges, word(badge::faction_bits));
}

template <class Lanes>
HWY_INLINE std::uint32_t bits_of(Lanes d, hn::Mask<Lanes> choice) {
    // As wide as what is stored, so that nothing has to be merged.
    using Bits = std::conditional_t<(hn::MaxLanes(Lanes()) > 8), std::uint16_t, std::uint8_t>;
    std::array<Bits, 8> bits{};
    hn::StoreMaskBits(d, choice, reinterpret_cast<std::uint8_t*>(bits.data()));
    return bits[0];
}

/// For each mask of eight lanes, the indices of those that it chooses.
inline constexpr auto chosen_lanes = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (std::size_t mask = 0; mask < table.size(); ++mask) {
        std::size_t count = 0;
        for (std::uint8_t lane = 0; lane < 8; ++lane) {
            if ((mask >> lane & 1) != 0) table[mask][count++] = lane;
        }
    }
    return table;
}();

/// Stores the chosen lanes side by side, and may write a whole vector.
template <class T>
HWY_INLINE void store_chosen(Word words, Choice chosen, T* to) {
#if HWY_TARGET == HWY_AVX2
    // Under g++, Highway's own copies its table to the stack on each use.
    const auto order =
        hn::LoadU(hn::Rebind<std::uint8_t, Words>(), chosen_lanes[bits_of(Reals(), chosen)].data());
    const Word packed =
        hn::TableLookupLanes(words, hn::IndicesFromVec(Words(), hn::PromoteTo(Words(), order)));
#else
    const Word packed = hn::Compress(words, hn::RebindMask(Words(), chosen));
#endif
    // Not by copying its bytes, which g++ does in pieces, through the stack.
    const hn::Repartition<T, Words> own;
    hn::StoreU(hn::BitCast(own, packed), own, to);
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// The vector types and helpers that the SIMD loops share. Highway includes this file once for each
// instruction set, so its include guard toggles.
#if defined(SHMUP_PROJECTILES_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef SHMUP_PROJECTILES_LANES
#undef SHMUP_PROJECTILES_LANES
#else
#define SHMUP_PROJECTILES_LANES
#endif

#include <array>
#include <type_traits>

#include <hwy/highway.h>

#include "projectiles/storage/columns.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// In Highway, a tag selects a vector's type and width. A vector here holds up to 16 lanes of 32 bits.
using FloatTag = hn::CappedTag<float, 16>;
using UintTag = hn::RebindToUnsigned<FloatTag>;
using IntTag = hn::RebindToSigned<FloatTag>;
using FloatVec = hn::Vec<FloatTag>;
using UintVec = hn::Vec<UintTag>;
using LaneMask = hn::Mask<FloatTag>;

inline constexpr Row lanes = hn::MaxLanes(FloatTag());

HWY_INLINE FloatVec floats(float value) {
    return hn::Set(FloatTag(), value);
}

HWY_INLINE UintVec uints(std::uint32_t value) {
    return hn::Set(UintTag(), value);
}

template <class Vector>
HWY_INLINE UintVec as_uints(Vector vector) {
    return hn::BitCast(UintTag(), vector);
}

/// The lanes whose top bit is set.
HWY_INLINE LaneMask signs_of(UintVec values) {
    return hn::RebindMask(FloatTag(), hn::BitCast(IntTag(), values) < hn::Zero(IntTag()));
}

/// Sets the top bit of each lane whose flags name one of those factions.
HWY_INLINE UintVec sign_if_among(UintVec flags, std::uint32_t factions) {
    return uints(factions) << hn::AndNot(flags, uints(flag::faction_bits));
}

/// Turns a mask into an integer with a bit for each lane.
template <class Lanes>
HWY_INLINE std::uint32_t bits_of(Lanes d, hn::Mask<Lanes> mask) {
    // The integer is exactly as wide as the store, so that loading it does not have to merge two stores.
    using Bits = std::conditional_t<(hn::MaxLanes(Lanes()) > 8), std::uint16_t, std::uint8_t>;
    std::array<Bits, 8> bits{};
    hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(bits.data()));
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
HWY_INLINE void store_chosen(UintVec values, LaneMask chosen, T* to) {
#if HWY_TARGET == HWY_AVX2
    // Under g++, Highway's `Compress` copies its table to the stack on each use.
    const auto order =
        hn::LoadU(hn::Rebind<std::uint8_t, UintTag>(), chosen_lanes[bits_of(FloatTag(), chosen)].data());
    const UintVec packed =
        hn::TableLookupLanes(values, hn::IndicesFromVec(UintTag(), hn::PromoteTo(UintTag(), order)));
#else
    const UintVec packed = hn::Compress(values, hn::RebindMask(UintTag(), chosen));
#endif
    // It is cast and stored whole, because g++ would copy its bytes in pieces, through the stack.
    const hn::Repartition<T, UintTag> own;
    hn::StoreU(hn::BitCast(own, packed), own, to);
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#pragma once

#include <cstdint>
#include <map>

#include <shmup/base/archive.hpp>

// What the writer and the reader of archives share. docs/formats/saved_game.md has the layout.

namespace shmup::detail {

/// Files hold these numbers. The packed lists follow `packed`, in the order of `PackedType`.
enum class ValueType : std::uint8_t {
    none,
    no,
    yes,
    natural,
    negative,
    real32,
    real64,
    text,
    object,
    list,
    packed
};

inline constexpr std::size_t value_type_count = static_cast<std::size_t>(ValueType::packed) + 10;

constexpr ValueType value_type_of(PackedType type) {
    return static_cast<ValueType>(static_cast<int>(ValueType::packed) + static_cast<int>(type));
}

constexpr PackedType packed_type_in(ValueType type) {
    return static_cast<PackedType>(static_cast<int>(type) - static_cast<int>(ValueType::packed));
}

constexpr std::size_t size_of(PackedType type) {
    if (type >= PackedType::f32) return type == PackedType::f32 ? 4 : 8;
    return std::size_t{1} << (static_cast<int>(type) % 4);
}

/// As `==`, which for a few letters spends most of its time calling `memcmp`.
inline bool same_name(std::string_view one, std::string_view other) {
    if (one.size() != other.size()) return false;
    for (std::size_t index = 0; index < one.size(); ++index) {
        if (one[index] != other[index]) return false;
    }
    return true;
}

using ArchiveContexts = std::map<const void*, std::shared_ptr<void>>;

}  // namespace shmup::detail

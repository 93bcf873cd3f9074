#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

// Every value of a script is a double. A text, a list or a pattern is a number made from the hash of its
// contents, in a range of its own that is far from any that a script is likely to compute. So equal contents
// have equal values whatever holds them, `==` needs no types, and a variable's number is all that a state
// hash needs. A list never changes: assigning to an item makes another list.

namespace shmup::detail {

/// Each kind of value lies from its first to twice that.
inline constexpr double first_text_value = 0x1p52;
inline constexpr double first_list_value = 0x1p100;
inline constexpr double first_pattern_value = 0x1p101;

/// A list's weight is the number of its items, together with the weights of those that are lists. The limit
/// bounds every walk through a list.
inline constexpr std::size_t max_list_weight = 1024;

inline bool in_range_of(double first, double value) {
    return value >= first && value < 2 * first;
}

inline double value_from_hash(double first, std::uint64_t hash) {
    return first + static_cast<double>(hash % (std::uint64_t{1} << 52)) * (first * 0x1p-52);
}

inline std::uint64_t bits_of_value(double value) {
    value += 0.0;  // Turns -0 into 0.
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

inline double list_value(std::span<const double> items) {
    std::uint64_t hash = items.size();
    for (const double item : items) {
        hash ^= bits_of_value(item);
        for (int round = 0; round < 3; ++round) hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U + 1;
        hash ^= hash >> 32;
    }
    return value_from_hash(first_list_value, hash);
}

}  // namespace shmup::detail

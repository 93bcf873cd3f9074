#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <string>

#include <gtest/gtest.h>

#include <shmup/base/field_access.hpp>

namespace shmup::test {

/// For each byte of a `T`, 0 if it is padding. Only GCC can tell, so with another compiler every byte is 0.
template <class T>
std::array<unsigned char, sizeof(T)> member_bytes() {
    std::array<unsigned char, sizeof(T)> bytes{};
#if __has_builtin(__builtin_clear_padding)
    union Storage {
        Storage() {}
        ~Storage() {}
        T value;
    } storage;
    std::memset(static_cast<void*>(&storage), 0xFF, sizeof storage);
    __builtin_clear_padding(&storage);
    std::memcpy(bytes.data(), static_cast<const void*>(&storage), sizeof storage);
#endif
    return bytes;
}

/// Whether every member of the state is either in its `fields(StateFields&)` or named there by `not_listed`:
/// `EXPECT_TRUE(lists_every_member(Weapon()));` Pass a value for which each conditional field is listed.
template <class T>
testing::AssertionResult lists_every_member(const T& example) {
    T state = example;
    auto unlisted = member_bytes<T>();
    const auto start = reinterpret_cast<std::uintptr_t>(&state);
    for (const auto& [address, size] : detail::FieldAccess::members_of(state)) {
        const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(address) - start;
        if (offset < sizeof(T)) std::fill_n(unlisted.begin() + offset, std::min(size, sizeof(T) - offset), 0);
    }
    const auto first = std::find_if(unlisted.begin(), unlisted.end(), [](auto byte) { return byte != 0; });
    if (first == unlisted.end()) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the member at byte " << first - unlisted.begin() << " of "
                                       << sizeof(T) << " is not in the list of fields";
}

}  // namespace shmup::test

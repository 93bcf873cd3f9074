#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#include <shmup/script/script_events.hpp>

#include "base/internal.hpp"

// Lets one listing of a script give named fields, for finding a difference, and packed words, for the hash.

namespace shmup::detail {

/// Takes fields as `StateFields` does, and hashes their bare values in blocks.
class PackedWords {
public:
    template <class T>
    PackedWords& operator()(std::string_view /*name*/, const T& value) {
        add(value);
        return *this;
    }

    std::uint64_t digest() {
        hash_ = digest_bytes(words_.data(), std::exchange(count_, 0) * sizeof words_[0], hash_);
        return hash_;
    }

private:
    template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
    void add(T whole) {
        words_[count_++] = static_cast<std::uint64_t>(whole);
        if (count_ == words_.size()) digest();
    }
    void add(double number) {
        number += 0.0;  // Turns -0 into 0.
        std::uint64_t word = 0;
        std::memcpy(&word, &number, sizeof word);
        add(word);
    }
    void add(ScriptId id) { add(id.bits()); }
    void add(Vektor2D vector) {
        add(static_cast<double>(vector.x));
        add(static_cast<double>(vector.y));
    }
    void add(const std::optional<double>& number) {
        constexpr std::uint64_t absent = ~std::uint64_t{0};  // These bits are a NaN, which state never holds.
        number ? add(*number) : add(absent);
    }

    std::array<std::uint64_t, 512> words_{};
    std::size_t count_ = 0;
    std::uint64_t hash_ = 0;
};

template <class... T>
void not_listed(PackedWords& /*field*/, const T&... /*members*/) {}

template <class List>
void list_group(PackedWords& field, std::string_view /*name*/, List list) {
    list(field);
}

template <class List>
void list_element(PackedWords& field, std::size_t /*index*/, List list) {
    list(field);
}

template <class List>
void list_element(StateFields& field, std::size_t index, List list) {
    struct Element {
        List& list;
        void fields(StateFields& inner) { list(inner); }
    } element{list};
    field.element(index, element);
}

/// Lists a value that is worked out from the storage.
void list_derived(auto& field, std::string_view name, auto value) {
    field(name, value);
}

}  // namespace shmup::detail

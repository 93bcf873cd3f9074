#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace shmup {

class Fields;
namespace detail {
struct FieldWords;
}

/// Specialise this for a type that cannot be given a `fields` member.
template <class T>
struct FieldsOf {
    static void list(const T& value, Fields& field) { value.fields(field); }
};

/// One number or text of a state, such as `world.actors[3].position.x` and `12.5`.
struct FieldValue {
    std::string path{};
    std::string value{};
    bool operator==(const FieldValue&) const = default;
};

/// What a state type lists its fields to, once, for both its hash and its comparison:
///
///     void fields(Fields& field) const { field("world", world)("score", score); }
///
/// A field is a number, enum, text, optional, variant, pair or sized range, or a type that lists its own.
/// Integers count by value, whatever their width, and -0 counts as 0. An empty name adds no path step.
class Fields {
public:
    template <class T>
    Fields& operator()(std::string_view name, const T& value) {
        const std::size_t parent = listing_ ? enter(name) : 0;
        add(value);
        if (listing_) path_.resize(parent);
        return *this;
    }

    /// Lists the `index`th element of a collection that is not stored as a range of its elements.
    template <class T>
    Fields& element(std::size_t index, const T& value) {
        const std::size_t parent = listing_ ? enter(index) : 0;
        add(value);
        if (listing_) path_.resize(parent);
        return *this;
    }

private:
    template <class T>
    friend std::uint64_t hash_of(const T& state);
    template <class T>
    friend std::vector<FieldValue> list_fields(const T& state);
    friend struct detail::FieldWords;

    enum class Number { whole, natural, real };

    explicit Fields(bool listing) : listing_(listing) {}

    template <class T>
    void add(const T& value) {
        if constexpr (std::is_enum_v<T>) {
            add(static_cast<std::underlying_type_t<T>>(value));
        } else if constexpr (std::is_same_v<T, char>) {
            add(static_cast<unsigned char>(value));  // Its sign differs between processors.
        } else if constexpr (std::is_integral_v<T>) {
            add_word(static_cast<std::uint64_t>(value),
                     std::is_signed_v<T> ? Number::whole : Number::natural);
        } else if constexpr (std::is_floating_point_v<T>) {
            const double real = static_cast<double>(value) + 0.0;
            std::uint64_t word = 0;
            std::memcpy(&word, &real, sizeof word);
            add_word(word, Number::real);
        } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
            add_text(value);
        } else if constexpr (listed_as_range<T>) {
            static_assert(!unordered<T>,
                          "a hash table's order differs between platforms: use std::map or std::set");
            (*this)("size", std::size(value));
            std::size_t index = 0;
            for (const auto& item : value) element(index++, item);
        } else {
            FieldsOf<T>::list(value, *this);
        }
    }

    template <class T>
    void add(const std::optional<T>& value) {
        (*this)("present", value.has_value());
        if (value) add(*value);
    }

    template <class... T>
    void add(const std::variant<T...>& value) {
        (*this)("alternative", value.index());
        std::visit([this](const auto& held) { this->add(held); }, value);
    }

    template <class First, class Second>
    void add(const std::pair<First, Second>& value) {
        (*this)("first", value.first)("second", value.second);
    }

    template <class T>
    static constexpr bool unordered = requires {
        typename T::hasher;
    };
    template <class T>
    static constexpr bool lists_itself = requires(const T& value, Fields& field) {
        value.fields(field);
    };
    template <class T>
    static constexpr bool listed_as_range = !lists_itself<T> && requires(const T& value) {
        std::begin(value);
        std::size(value);
    };

    void add_word(std::uint64_t word, Number number) {
        if (listing_) return list_word(word, number);
        words_[word_count_++] = word;
        if (word_count_ == words_.size()) digest();
    }

    void add_text(std::string_view text);
    void list_word(std::uint64_t word, Number number);
    std::size_t enter(std::string_view name);
    std::size_t enter(std::size_t index);
    std::uint64_t digest();

    bool listing_;
    std::array<std::uint64_t, 256> words_{};
    std::size_t word_count_ = 0;
    std::size_t words_digested_ = 0;
    /// When hashing, this receives every word. When listing, its words are shown in place of the state's.
    std::vector<std::uint64_t>* kept_words_ = nullptr;
    std::uint64_t hash_ = 0;
    std::string path_;
    std::vector<FieldValue> values_;
};

/// The same on every platform for states that mean the same. Allocates nothing.
template <class T>
std::uint64_t hash_of(const T& state) {
    Fields field(false);
    field.add(state);
    return field.digest();
}

/// Every number and text of a state, in the order listed. Slow: for finding out why hashes differ.
template <class T>
std::vector<FieldValue> list_fields(const T& state) {
    Fields field(true);
    field.add(state);
    return std::move(field.values_);
}

struct Difference {
    std::string path{};
    std::string left{};   ///< The first state's value.
    std::string right{};  ///< The second state's value.
};

std::optional<Difference> first_difference(const std::vector<FieldValue>& left,
                                           const std::vector<FieldValue>& right);

/// The first field in which two states differ, if any does.
template <class T>
std::optional<Difference> first_difference(const T& left, const T& right) {
    return first_difference(list_fields(left), list_fields(right));
}

}  // namespace shmup

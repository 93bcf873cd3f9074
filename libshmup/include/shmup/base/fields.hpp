#pragma once

#include <array>
#include <concepts>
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

#include <shmup/base/archive.hpp>
#include <shmup/base/snapshot.hpp>

// A state type lists its fields once, and its hash, its comparison and its saved form follow from that list.
//
// `StateFields` takes the members themselves, so that they can be written as well as read. `Fields` takes any
// values, and can only read. Both feed one stream of 64-bit words, a word for each number or text, which is
// either hashed in blocks or turned into paths and printed values.

// A copy of the code that saves and loads, at every field of every list, would only slow the compiler down.
#if defined(__GNUC__)
#define SHMUP_DETAIL_NOINLINE __attribute__((noinline))
#else
#define SHMUP_DETAIL_NOINLINE
#endif

namespace shmup {

class Fields;
class StateFields;

namespace detail {
/// Reads a value through its `StateFields` list, which changes nothing.
template <class T>
void list_state(const T& value, Fields& field);
}  // namespace detail

/// Specialise this for a type that cannot be given a `fields` member. Either `list` will do.
template <class T>
struct FieldsOf {
    // This has no constraint, so that it can be specialised by itself.
    static void list(const T& value, Fields& field) {
        if constexpr (requires { value.fields(field); }) {
            value.fields(field);
        } else {
            detail::list_state(value, field);
        }
    }
    // This is a template, so that hashing never tries a generic `fields` with a `StateFields`.
    template <std::same_as<StateFields> Members>
    static void list(T& value, Members& field) requires requires {
        value.fields(field);
    }
    { value.fields(field); }
};

/// One number or text of a state, such as `world.actors[3].position.x` and `12.5`.
struct FieldValue {
    std::string path{};
    std::string value{};
    bool operator==(const FieldValue&) const = default;
};

namespace detail {

struct FieldAccess;

template <class T>
concept ListsToFields = requires(const T& value, Fields& field) {
    FieldsOf<T>::list(value, field);
};
template <class T>
concept ListsToStateFields = requires(T& value, StateFields& field) {
    FieldsOf<T>::list(value, field);
};
template <class T>
concept HasFieldsMember = requires(const T& value, Fields& field) {
    value.fields(field);
}
|| requires(T& value, StateFields& field) {
    value.fields(field);
};
template <class T>
concept ListedAsRange = !HasFieldsMember<T> && requires(const T& value) {
    std::begin(value);
    std::size(value);
};
template <class T>
concept HashTable = requires {
    typename T::hasher;
};

/// Whether the whole of a value can be written through its list.
template <class T>
constexpr bool is_writable(const T* /*type*/);
template <class T>
constexpr bool is_writable(const std::optional<T>* /*type*/);
template <class... T>
constexpr bool is_writable(const std::variant<T...>* /*type*/);
template <class First, class Second>
constexpr bool is_writable(const std::pair<First, Second>* /*type*/);
template <class T>
inline constexpr bool writable = is_writable(static_cast<const std::remove_cvref_t<T>*>(nullptr));

template <class T>
constexpr bool is_writable(const T* /*type*/) {
    if constexpr (std::is_convertible_v<const T&, std::string_view>) {
        return std::is_array_v<T> || ListsToStateFields<T> ||
               (std::is_assignable_v<T&, const std::string&> && !std::is_same_v<T, std::string_view>);
    } else if constexpr (ListedAsRange<T>) {
        return writable<decltype(*std::begin(std::declval<const T&>()))>;
    } else {
        return std::is_arithmetic_v<T> || std::is_enum_v<T> || BitProxy<T> || ListsToStateFields<T>;
    }
}
template <class T>
constexpr bool is_writable(const std::optional<T>* /*type*/) {
    return writable<T>;
}
template <class... T>
constexpr bool is_writable(const std::variant<T...>* /*type*/) {
    return (writable<T> && ...);
}
template <class First, class Second>
constexpr bool is_writable(const std::pair<First, Second>* /*type*/) {
    return writable<First> && writable<Second>;
}

}  // namespace detail

/// What a `const` member function lists values to, for their hash and comparison only:
///
///     void fields(Fields& field) const { field("world", world)("alive", lives > 0); }
///
/// A field is a number, enum, text, optional, variant, pair or sized range, or a type that lists its own.
/// Integers count by value, whatever their width, and -0 counts as 0. An empty name adds no path step.
class Fields {
public:
    template <class T>
    Fields& operator()(std::string_view name, const T& value) {
        const std::size_t parent = listing() ? enter(name) : 0;
        add(value);
        if (listing()) leave(parent);
        return *this;
    }

    /// Lists the `index`th element of a collection that is not stored as a range of its elements.
    template <class T>
    Fields& element(std::size_t index, const T& value) {
        const std::size_t parent = listing() ? enter(index) : 0;
        add(value);
        if (listing()) leave(parent);
        return *this;
    }

private:
    template <class T>
    friend std::uint64_t hash_of(const T& state);
    template <class T>
    friend std::vector<FieldValue> list_fields(const T& state);
    friend class StateFields;
    friend struct detail::FieldAccess;

    enum class Output {
        hash,             ///< Fields at their defaults are left out, and tables come as one digest.
        words,            ///< A word for each entry that `values` would have.
        uncounted_words,  ///< The same, leaving out the types that count the bytes of their own snapshots.
        values
    };
    enum class Number { whole, natural, real };

    explicit Fields(Output output) : output_(output) {}

    bool listing() const { return output_ == Output::values; }

    template <class T>
    void add(const T& value) {
        if constexpr (detail::counts_its_snapshots<T>) {
            if (output_ == Output::uncounted_words) return;
        }
        if constexpr (std::is_enum_v<T>) {
            add(static_cast<std::underlying_type_t<T>>(value));
        } else if constexpr (detail::BitProxy<T>) {
            add(static_cast<bool>(value));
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
        } else if constexpr (detail::ListedAsRange<T>) {
            static_assert(!detail::HashTable<T>,
                          "a hash table's order differs between platforms: use std::map or std::set");
            (*this)("size", std::size(value));
            std::size_t index = 0;
            for (const auto& item : value) element(index++, item);
        } else if constexpr (detail::ListsToFields<T>) {
            FieldsOf<T>::list(value, *this);
        } else {
            detail::list_state(value, *this);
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

    void add_word(std::uint64_t word, Number number) {
        if (listing()) return list_word(word, number);
        words_[word_count_++] = word;
        if (word_count_ == words_.size()) digest();
    }

    void add_text(std::string_view text);
    void list_word(std::uint64_t word, Number number);
    std::size_t enter(std::string_view name);
    std::size_t enter(std::size_t index);
    void leave(std::size_t parent);
    std::uint64_t digest();

    Output output_;
    std::array<std::uint64_t, 256> words_{};
    std::size_t word_count_ = 0;
    std::size_t words_digested_ = 0;
    /// With `Output::words`, this receives every word. With `Output::values`, its words are shown in place of
    /// the state's.
    std::vector<std::uint64_t>* kept_words_ = nullptr;
    std::uint64_t hash_ = 0;
    std::string path_;
    std::vector<FieldValue> values_;
};

/// The same on every platform for states that mean the same. Allocates nothing.
template <class T>
std::uint64_t hash_of(const T& state) {
    Fields field(Fields::Output::hash);
    field.add(state);
    return field.digest();
}

/// Every number and text of a state, in the order listed. Slow: for finding out why hashes differ.
template <class T>
std::vector<FieldValue> list_fields(const T& state) {
    Fields field(Fields::Output::values);
    field.add(state);
    return std::move(field.values_);
}

/// What a state type lists its members to, once, by name:
///
///     void fields(StateFields& field) { field("world", world)("score", score)("combo", combo, 1); }
///
/// The function must only list, since it is called on constant objects too. A member gives the same hash as
/// it would in `Fields`. If it is a class of your own, it needs a list of this kind too.
class StateFields {
public:
    template <class T>
    StateFields& operator()(std::string_view name, T& member) {
        require_writable<T>();
        if (archive_ != nullptr) [[unlikely]] {
            transfer_or_reset(name, member);
        } else if (!note_member(member)) {
            reader_(name, member);
        }
        return *this;
    }

    /// With a default. While the member equals it, it adds nothing to the hash, so adding a field in this
    /// way leaves earlier replays valid. A saved game that lacks the field gives it this value.
    template <class T>
    StateFields& operator()(std::string_view name, T& member, const std::type_identity_t<T>& default_value) {
        if constexpr (std::is_copy_assignable_v<T>) {
            if (archive_ != nullptr) [[unlikely]] {
                if (!transfer(name, member)) detail::assign_default(member, default_value);
                return *this;
            }
        }
        if (reader_.output_ == Fields::Output::hash) {
            if (same(member, default_value)) return *this;
            reader_.add_text(name);  // Otherwise two such fields that swapped values could hash alike.
        }
        return (*this)(name, member);
    }

    /// Lists the `index`th element of a collection that is not stored as a range of its elements.
    template <class T>
    StateFields& element(std::size_t index, T& member) {
        require_writable<T>();
        if (archive_ != nullptr) return (*this)("", member);
        if (!note_member(member)) reader_.element(index, member);
        return *this;
    }

    /// Whether a saved game is being loaded into these fields, and nothing has been wrong with it so far.
    /// Only then may the function change anything, such as a cache that follows from the members.
    bool loading() const { return archive_ != nullptr && archive_->loading(); }
    /// Refuses a saved game whose values the rules could not run on: `field.check(stage < 5, "no such
    /// stage")`. Call it after listing them. Returns `loading()`.
    bool check(bool valid, std::string_view cause) {
        if (!valid && loading()) archive_->fail(cause);
        return loading();
    }

private:
    template <class T>
    friend void detail::list_state(const T& value, Fields& field);
    friend struct detail::FieldAccess;

    using Extent = std::pair<const void*, std::size_t>;

    explicit StateFields(Fields& reader) : reader_(reader) {}

    /// Returns false if a saved game that is being loaded lacks the field.
    template <class T>
    SHMUP_DETAIL_NOINLINE bool transfer(std::string_view name, T& member) {
        if (!archive_->find(name)) return !archive_->loading();
        if constexpr (detail::writable<T> && !std::is_const_v<T>) detail::transfer(*this, *archive_, member);
        return true;
    }

    template <class T>
    SHMUP_DETAIL_NOINLINE void transfer_or_reset(std::string_view name, T& member) {
        if (!transfer(name, member)) detail::reset_to_default(*archive_, member);
    }

    template <class T>
    static bool same(const T& left, const T& right) {
        // A container claims to have == even when its elements lack it, so containers go by their hashes.
        if constexpr (!detail::ListedAsRange<T> && requires { left == right; }) {
            return left == right;
        } else {
            return hash_of(left) == hash_of(right);
        }
    }

    template <class T>
    static constexpr void require_writable() {
        static_assert(!std::is_const_v<T>, "list the member itself, from a `fields` that is not const");
        static_assert(detail::writable<T>,
                      "this member's type needs `void fields(StateFields& field)`, which is not const");
    }

    /// Returns whether the members' addresses are wanted, in place of their values.
    template <class T>
    bool note_member(T& member) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a member may be a pointer.
        if (members_ != nullptr) note_extent({&member, sizeof member});
        return members_ != nullptr;
    }
    void note_extent(Extent extent);

    Fields& reader_;
    std::vector<Extent>* members_ = nullptr;
    detail::Archive* archive_ = nullptr;
};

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

template <class T>
void detail::list_state(const T& value, Fields& field) {
    static_assert(ListsToStateFields<T>,
                  "this type lists no fields: give it `void fields(StateFields& field)`");
    StateFields members(field);
    FieldsOf<T>::list(const_cast<T&>(value), members);
}

}  // namespace shmup

#undef SHMUP_DETAIL_NOINLINE

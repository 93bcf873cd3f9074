#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

// How a list of fields is saved and loaded. None of this is public.
//
// One function, `transfer`, walks a member in either direction, and hands each number to an `Archive`, which
// writes it or overwrites it. docs/formats/saved_game.md has the bytes.

namespace shmup {
class StateFields;
template <class T>
struct FieldsOf;
}  // namespace shmup

namespace shmup::detail {

/// The element types of packed lists. Files hold these numbers.
enum class PackedType : std::uint8_t { u8, u16, u32, u64, i8, i16, i32, i64, f32, f64 };

class Archive {
public:
    enum class Mode : std::uint8_t {
        save,
        collect,  ///< Before a load: the game and its assets offer what the save may name by a hash.
        load
    };
    enum class Group : std::uint8_t { object, list };

    /// The object whose fields are being listed, for the defaults of those that a save lacks.
    struct Owner {
        using Move = void (*)(void* to, void* from);
        void* address = nullptr;
        std::size_t size = 0;
        void (*reset)(void* member, std::size_t offset, Move move) = nullptr;
    };

    explicit Archive(Mode mode) : mode_(mode) {}
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    virtual ~Archive() = default;

    bool saving() const { return mode_ == Mode::save; }
    bool collecting() const { return mode_ == Mode::collect; }
    /// False too once the load has failed. From then on no field is found.
    bool loading() const { return mode_ == Mode::load && !failed_; }

    /// Chooses the field that the next call transfers. False if the save lacks it. A list's items have empty
    /// names, and fields of one name are found in their order.
    virtual bool find(std::string_view name) = 0;
    virtual void truth(bool& value) = 0;
    virtual void natural(std::uint64_t& value, std::uint64_t most) = 0;
    virtual void whole(std::int64_t& value, std::int64_t least, std::int64_t most) = 0;
    virtual void real(float& value) = 0;
    virtual void real(double& value) = 0;
    virtual void text(std::string& value) = 0;
    /// For an optional. If it returns true, the next call transfers the value.
    virtual bool present(bool has_value) = 0;
    /// If it returns true, the fields or items follow, and then `close`.
    virtual bool open(Group group) = 0;
    virtual void close() = 0;
    /// In place of `open`. A loader returns false, and the list must then be opened as any other.
    virtual bool write_packed(PackedType /*type*/, const void* /*items*/, std::size_t /*count*/) {
        return false;
    }
    /// Loading only: how many items the open list has. It fails, and gives 0, if they need too much room.
    virtual std::size_t count_items(std::size_t /*room*/, std::size_t /*item_size*/) { return 0; }
    /// Loading only: copies all the open list's items, if they are packed as that type.
    virtual bool read_packed(PackedType /*type*/, void* /*items*/) { return false; }
    /// Ends a load, with an error that names the open fields. Only the first counts.
    virtual void fail(std::string_view /*cause*/) {}

    /// A value that many fields hold is written once, and they hold its number.
    struct Shared {
        std::uint64_t number = 0;
        const void* type = nullptr;
        std::shared_ptr<void> value{};
    };
    /// Saving, `key` is the value's hash; loading, its number. If the entry has no `type` yet, the next field
    /// is the value, and `close_shared` must follow.
    virtual Shared* open_shared(std::uint64_t /*key*/) { return nullptr; }
    virtual void close_shared() {}
    /// A place for each key, which lasts from collecting to the end of the load.
    virtual std::shared_ptr<void>& context(const void* key) = 0;

    Owner owner{};
    const void* made =
        nullptr;  ///< The last object that the load has had to make, for a list or an optional.

protected:
    void note_failure() { failed_ = true; }

private:
    Mode mode_;
    bool failed_ = false;
};

template <class T>
void transfer(StateFields& field, Archive& archive, T& value);

template <class T>
constexpr PackedType packed_type_of() {
    if constexpr (std::is_floating_point_v<T>) return sizeof(T) == 4 ? PackedType::f32 : PackedType::f64;
    const int width = sizeof(T) == 1 ? 0 : sizeof(T) == 2 ? 1 : sizeof(T) == 4 ? 2 : 3;
    return static_cast<PackedType>(width + (std::is_signed_v<T> && !std::is_same_v<T, char> ? 4 : 0));
}

template <class T>
void transfer_number(Archive& archive, T& value) {
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_same_v<T, bool>) {
        archive.truth(value);
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
        archive.real(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        auto real = static_cast<double>(value);
        archive.real(real);
        if (archive.loading()) value = real;
    } else if constexpr (std::is_signed_v<T> && !std::is_same_v<T, char>) {
        std::int64_t whole = value;  // NOLINT(bugprone-signed-char-misuse): it is a number.
        archive.whole(whole, (Limits::min)(), (Limits::max)());
        if (archive.loading()) value = static_cast<T>(whole);
    } else {
        using Unsigned = std::make_unsigned_t<T>;
        std::uint64_t natural = static_cast<Unsigned>(value);
        archive.natural(natural, (std::numeric_limits<Unsigned>::max)());
        if (archive.loading()) value = static_cast<T>(natural);
    }
}

/// Transfers the next item of the open list. Nothing is written to one that is only saved.
template <class T>
void transfer_item(StateFields& field, Archive& archive, const T& item) {
    if (archive.find("")) transfer(field, archive, const_cast<T&>(item));
}

/// Loads into a default `T`, and passes that to `use`.
template <class T, class Use>
void load_new(StateFields& field, Archive& archive, Use use) {
    if constexpr (std::is_default_constructible_v<T> && std::is_move_constructible_v<T>) {
        T made = T();
        archive.made = std::addressof(made);
        transfer(field, archive, made);
        archive.made = nullptr;
        if (archive.loading()) use(std::move(made));
    } else {
        archive.fail("its type needs a default constructor to be loaded");
    }
}

template <class Item>
struct Insertable {
    using Type = Item;
};
template <class Key, class Value>
struct Insertable<std::pair<const Key, Value>> {
    using Type = std::pair<Key, Value>;
};

/// What libc++ gives for an element of a constant `std::vector<bool>`.
template <class T>
concept BitProxy = std::is_class_v<T> && std::is_same_v<T, std::vector<bool>::const_reference>;

template <class Range, class Item = std::remove_cvref_t<decltype(*std::begin(std::declval<const Range&>()))>>
using ItemOf = std::conditional_t<BitProxy<Item>, bool, Item>;

template <class Range>
concept PackedRange = std::is_arithmetic_v<ItemOf<Range>> && !std::is_same_v<ItemOf<Range>, bool> &&
                      sizeof(ItemOf<Range>) <= 8 && requires(const Range& range) {
    std::data(range);
};

template <class Range>
concept GrowingRange = requires(Range& range) {
    range.clear();
}
&&(
    requires(Range& range, typename Insertable<ItemOf<Range>>::Type item) {
        range.push_back(std::move(item));
    } ||
    requires(Range & range, typename Insertable<ItemOf<Range>>::Type item) {
        range.insert(range.end(), std::move(item));
    });

template <class Range>
concept BoundedRange = requires(Range& range) {
    range.full();
    range.capacity();
    range.clear();
    range.push_back(*range.begin());
};

/// Assigns a default, but not its capacity.
template <class T, class Value>
void assign_default(T& member, Value&& value) {
    if constexpr (BoundedRange<T>) {
        member.clear();
        for (const auto& item : value) member.push_back(item);
    } else {
        member = std::forward<Value>(value);
    }
}

/// Loads a container that can grow. A bounded one keeps its capacity.
template <class Range>
void load_growing(StateFields& field, Archive& archive, Range& range) {
    using Item = typename Insertable<ItemOf<Range>>::Type;
    std::size_t room = (std::numeric_limits<std::size_t>::max)();
    if constexpr (BoundedRange<Range>) room = range.capacity();
    const std::size_t count = archive.count_items(room, sizeof(Item));
    range.clear();
    if constexpr (PackedRange<Range> && requires { range.resize(count); }) {
        range.resize(count);
        if (count == 0 || archive.read_packed(packed_type_of<Item>(), std::data(range))) return;
        range.clear();
    }
    for (std::size_t index = 0; index < count && archive.find(""); ++index) {
        load_new<Item>(field, archive, [&](auto&& item) {
            if constexpr (requires { range.push_back(std::declval<Item>()); }) {
                range.push_back(std::forward<decltype(item)>(item));
            } else {
                range.insert(range.end(), std::forward<decltype(item)>(item));
            }
        });
    }
}

/// Loads an array. Items that the save lacks take their default, and any more that it has are passed over.
template <class Range>
void load_fixed(StateFields& field, Archive& archive, Range& range) {
    using Item = ItemOf<Range>;
    if constexpr (std::is_same_v<decltype(*std::begin(range)), Item&>) {
        for (Item& item : range) {
            if (archive.find("")) {
                transfer(field, archive, item);
            } else if constexpr (std::is_default_constructible_v<Item> && std::is_move_assignable_v<Item>) {
                item = Item();
            }
        }
    } else {
        archive.fail("its items cannot be written to");
    }
}

template <class Range>
void transfer_range(StateFields& field, Archive& archive, Range& range) {
    if constexpr (PackedRange<Range>) {
        if (archive.write_packed(packed_type_of<ItemOf<Range>>(), std::data(range), std::size(range))) return;
    }
    if (!archive.open(Archive::Group::list)) return;
    if (!archive.loading()) {
        for (const auto& item : std::as_const(range)) transfer_item<ItemOf<Range>>(field, archive, item);
    } else if constexpr (GrowingRange<Range>) {
        load_growing(field, archive, range);
    } else {
        load_fixed(field, archive, range);
    }
    archive.close();
}

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
void transfer_parts(StateFields& field, Archive& archive, std::optional<T>& value) {
    if (!archive.present(value.has_value())) {
        if (archive.loading()) value.reset();
        return;
    }
    // An optional within this one goes in a list, or its being empty could not be told from this one's.
    constexpr bool nested = is_optional<T>;
    if (nested && !archive.open(Archive::Group::list)) return;
    if (!nested || archive.find("")) {
        if (value) {
            transfer(field, archive, *value);
        } else {
            load_new<T>(field, archive,
                        [&](auto&& made) { value.emplace(std::forward<decltype(made)>(made)); });
        }
    }
    if (nested) archive.close();
}

template <class First, class Second>
void transfer_parts(StateFields& field, Archive& archive, std::pair<First, Second>& value) {
    if (!archive.open(Archive::Group::list)) return;
    transfer_item<std::remove_const_t<First>>(field, archive, value.first);
    transfer_item<std::remove_const_t<Second>>(field, archive, value.second);
    archive.close();
}

template <std::size_t Index = 0, class Variant>
void transfer_alternative(StateFields& field, Archive& archive, Variant& value, std::uint64_t wanted) {
    if constexpr (Index < std::variant_size_v<Variant>) {
        if (wanted != Index) return transfer_alternative<Index + 1>(field, archive, value, wanted);
        if (auto* held = std::get_if<Index>(&value)) return transfer(field, archive, *held);
        load_new<std::variant_alternative_t<Index, Variant>>(field, archive, [&](auto&& made) {
            value.template emplace<Index>(std::forward<decltype(made)>(made));
        });
    }
}

template <class... T>
void transfer_parts(StateFields& field, Archive& archive, std::variant<T...>& value) {
    if (!archive.open(Archive::Group::list)) return;
    std::uint64_t alternative = value.index();
    if (archive.find("")) archive.natural(alternative, sizeof...(T) - 1);
    if (archive.find("")) transfer_alternative(field, archive, value, alternative);
    archive.close();
}

template <class T>
void transfer_object(StateFields& field, Archive& archive, T& value) {
    if (!archive.open(Archive::Group::object)) return;
    const Archive::Owner outer = std::exchange(archive.owner, {std::addressof(value), sizeof value});
    if constexpr (std::is_default_constructible_v<T>) {
        archive.owner.reset = [](void* member, std::size_t offset, Archive::Owner::Move move) {
            const auto fresh = std::make_unique<T>();
            move(member, reinterpret_cast<char*>(fresh.get()) + offset);
        };
    }
    FieldsOf<T>::list(value, field);
    archive.owner = outer;
    archive.close();
}

template <class T>
void transfer(StateFields& field, Archive& archive, T& value) {
    if constexpr (std::is_enum_v<T>) {
        auto number = static_cast<std::underlying_type_t<T>>(value);
        transfer_number(archive, number);
        if (archive.loading()) value = static_cast<T>(number);
    } else if constexpr (std::is_arithmetic_v<T>) {
        transfer_number(archive, value);
    } else if constexpr (std::is_same_v<T, std::string>) {
        archive.text(value);
    } else if constexpr (requires { FieldsOf<T>::list(value, field); }) {
        transfer_object(field, archive, value);
    } else if constexpr (requires { transfer_parts(field, archive, value); }) {
        transfer_parts(field, archive, value);
    } else if constexpr (std::is_class_v<T> && std::is_convertible_v<const T&, std::string_view>) {
        std::string text{std::string_view(value)};
        archive.text(text);
        if (archive.loading()) value = text;
    } else {
        transfer_range(field, archive, value);
    }
}

/// Gives a member that the save lacks the value that it has in a default object of its owner's type.
template <class T>
void reset_to_default(const Archive& archive, T& member) {
    const Archive::Owner& owner = archive.owner;
    const auto offset = reinterpret_cast<std::uintptr_t>(std::addressof(member)) -
                        reinterpret_cast<std::uintptr_t>(owner.address);
    if (!owner.reset || offset >= owner.size) return;
    if constexpr (std::is_trivially_copyable_v<T>) {
        owner.reset(std::addressof(member), offset,
                    [](void* to, void* from) { std::memcpy(to, from, sizeof(T)); });
    } else if constexpr (std::is_move_assignable_v<T>) {
        owner.reset(std::addressof(member), offset, [](void* to, void* from) {
            assign_default(*static_cast<T*>(to), std::move(*static_cast<T*>(from)));
        });
    }
}

}  // namespace shmup::detail

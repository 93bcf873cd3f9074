#pragma once

#include <shmup/base/field_access.hpp>

// For the library's types whose saved form differs from the members that they keep. Their `fields` starts
// with
//
//     if (Archive* archive = archive_of(field)) return list_saved(field, *archive);
//
// which lists plain records, and rebuilds the members from them if `field.loading()`. What a load has failed
// to fill is thrown away, so it need only be safe to destroy.

namespace shmup::detail {

/// Null when the fields are wanted for a hash or a comparison.
inline Archive* archive_of(const StateFields& field) {
    return FieldAccess::archive(field);
}

template <class T>
inline char type_key = 0;

/// The one `T` of this save or load. What is put there while collecting is still there while loading.
template <class T>
T& context_of(Archive& archive) {
    std::shared_ptr<void>& place = archive.context(&type_key<T>);
    if (!place) place = std::make_shared<T>();
    return *static_cast<T*>(place.get());
}

/// Lists a member as `field(name, member)` does, but a save leaves it out while it is at its default.
template <class T>
void list_unless_default(StateFields& field, std::string_view name, T& member) {
    Archive* archive = archive_of(field);
    if (!archive) return static_cast<void>(field(name, member));
    static const T usual{};
    if (!archive->saving() || !(member == usual)) field(name, member, usual);
}

/// Saves `count` items, or loads at most `room`. `each(index)` lists one, as `field("", item)`.
template <class Each>
void list_items(Archive& archive, std::string_view name, std::size_t count, std::size_t room, Each each) {
    if (!archive.find(name) || !archive.open(Archive::Group::list)) return;
    const bool loading = archive.loading();
    if (loading) count = archive.count_items(room, 0);
    for (std::size_t index = 0; index < count && archive.loading() == loading; ++index) each(index);
    archive.close();
}

/// Saves a value that many objects hold only once. `describe()` gives its record, and on loading
/// `resolve(record)` gives the value, once. `hash` tells values apart. Records cannot hold shared values.
template <class T, class Describe, class Resolve>
void list_shared(StateFields& field, std::string_view name, T& value, std::uint64_t hash, Describe describe,
                 Resolve resolve) {
    Archive& archive = *archive_of(field);
    const bool saving = archive.saving();
    std::uint64_t key = hash;
    if (!saving) {
        if (!archive.loading() || !field.check(archive.find(name), "a field is missing")) return;
        archive.natural(key, std::numeric_limits<std::uint64_t>::max());
    }
    Archive::Shared* shared = saving || archive.loading() ? archive.open_shared(key) : nullptr;
    if (!shared) return;
    if (!shared->type) {
        shared->type = &type_key<T>;
        auto record = saving ? describe() : decltype(describe())();
        field("", record);
        archive.close_shared();
        if (archive.loading()) shared->value = std::make_shared<T>(resolve(record));
    }
    if (saving) return static_cast<void>(field(name, shared->number));
    if (field.check(shared->type == &type_key<T>, "a shared value is of the wrong kind"))
        value = *static_cast<const T*>(shared->value.get());
}

}  // namespace shmup::detail

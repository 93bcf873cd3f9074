#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include <shmup/base/fields.hpp>
#include <shmup/base/function_ref.hpp>
#include <shmup/base/result.hpp>

// The library's own uses of a list of fields. None of this is public.

namespace shmup::detail {

struct FieldAccess {
    /// Counts a state's numbers, a word for each entry of `list_fields`, and appends them to `words` if
    /// given.
    template <class T>
    static std::size_t read_words(const T& state, std::vector<std::uint64_t>* words = nullptr) {
        Fields field(Fields::Output::words);
        field.kept_words_ = words;
        field.add(state);
        field.digest();
        return field.words_digested_;
    }

    /// Counts the numbers of a state whose memory a `SnapshotScope` does not see.
    template <class T>
    static std::size_t uncounted_words(const T& state) {
        Fields field(Fields::Output::uncounted_words);
        field.add(state);
        return field.words_digested_ + field.word_count_;
    }

    /// The fields of `state`, showing the numbers that `read_words` took from another.
    template <class T>
    static std::vector<FieldValue> list_with_words(const T& state, std::vector<std::uint64_t> words) {
        Fields field(Fields::Output::values);
        field.kept_words_ = &words;
        field.add(state);
        return std::move(field.values_);
    }

    /// The address and size of each member that the state's own list names, for finding one that is left out.
    template <class T>
    static std::vector<StateFields::Extent> members_of(T& state) {
        std::vector<StateFields::Extent> members;
        Fields unused(Fields::Output::words);
        StateFields field(unused);
        field.members_ = &members;
        FieldsOf<T>::list(state, field);
        return members;
    }

    static void list_to(Archive& archive, FunctionRef<void(StateFields&)> list) {
        Fields unused(Fields::Output::words);
        StateFields field(unused);
        field.archive_ = &archive;
        list(field);
    }
    static Archive* archive(const StateFields& field) { return field.archive_; }

    static bool hashing(const StateFields& field) { return field.reader_.output_ == Fields::Output::hash; }

    template <class T>
    static void note_member(StateFields& field, const T& member) {
        field.note_member(const_cast<T&>(member));
    }
};

/// The bytes of the fields that `list` gives.
std::string write_archive(FunctionRef<void(StateFields&)> list);
/// Overwrites the fields that `list` gives. First `list_assets`, if any, gives those that hold what the bytes
/// may name by a hash.
Result<void> read_archive(std::string_view bytes, FunctionRef<void(StateFields&)> list_assets,
                          FunctionRef<void(StateFields&)> list);

/// Says that these members are left out on purpose: they are caches, working memory or capacities, or are
/// listed in another form.
template <class... T>
void not_listed(StateFields& field, const T&... members) {
    (FieldAccess::note_member(field, members), ...);
}

/// Lists a group of fields under one name. `list` is called with a `StateFields&`.
template <class List>
void list_group(StateFields& field, std::string_view name, List list) {
    struct Group {
        List& list;
        void fields(StateFields& inner) { list(inner); }
    } group{list};
    field(name, group);
}

/// Lists a large table in one of two forms that must mean the same. A hash takes only `digest()`, a quick
/// hash of packed records. Everything else gets the named fields that `list(StateFields&)` gives.
template <class Digest, class List>
void list_table(StateFields& field, std::string_view name, Digest digest, List list) {
    if (!FieldAccess::hashing(field)) return list_group(field, name, list);
    std::uint64_t packed = digest();
    field(name, packed);
}

}  // namespace shmup::detail

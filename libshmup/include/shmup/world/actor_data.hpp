#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <shmup/base/growing_vector.hpp>
#include <shmup/world/world.hpp>

namespace shmup {

/// A game's own value for some of a world's actors. Keep it beside the world, and list it in the game's
/// `fields`. It allocates only when it grows past every earlier size, in a copy too.
template <class T>
class ActorData {
public:
    /// The actor's value, which starts as `T()`. Adding or erasing a value moves the others.
    T& operator[](ActorId id) {
        auto place = place_in(entries_, id);
        if (place == entries_.end() || place->first != id) place = entries_.emplace(place, id, T());
        return place->second;
    }

    /// Null if the actor has no value.
    T* find(ActorId id) { return const_cast<T*>(std::as_const(*this).find(id)); }
    const T* find(ActorId id) const {
        const auto place = place_in(entries_, id);
        return place != entries_.end() && place->first == id ? &place->second : nullptr;
    }

    /// Returns false if the actor had no value.
    bool erase(ActorId id) {
        if (!find(id)) return false;
        entries_.erase(place_in(entries_, id));
        return true;
    }

    /// Erases the values of actors that are not in the world. Call it once a tick, after reading the step's
    /// deaths, which may still need them.
    void forget_gone(const World& world) {
        std::erase_if(entries_, [&](const auto& entry) { return world.find(entry.first) == nullptr; });
    }

    std::size_t size() const { return entries_.size(); }
    bool empty() const { return entries_.empty(); }
    /// Pairs of an id and its value, the oldest actor first. Do not change the ids.
    auto begin() { return entries_.begin(); }
    auto end() { return entries_.end(); }
    auto begin() const { return entries_.begin(); }
    auto end() const { return entries_.end(); }

    void fields(StateFields& field) requires detail::writable<T> { field("", entries_); }
    void fields(Fields& field) const { field("", entries_); }

private:
    using Entry = std::pair<ActorId, T>;

    template <class Entries>
    static auto place_in(Entries& entries, ActorId id) {
        return std::partition_point(entries.begin(), entries.end(),
                                    [id](const Entry& entry) { return entry.first < id; });
    }

    detail::GrowingVector<Entry> entries_;  ///< Sorted by id.
};

}  // namespace shmup

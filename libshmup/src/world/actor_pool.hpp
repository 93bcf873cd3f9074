#pragma once

#include <cstdint>
#include <span>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/world/actor.hpp>

// The storage of a world's actors, oldest first.
//
// An actor is large, so closing the hole that one leaves would move megabytes on every tick of a horde. Holes
// therefore stay until there is one for every eight actors. An actor has a *slot*, which is its place in
// memory, and an *index*, which is its rank by age and does not count holes. Only indices show in results, so
// two pools with the same actors behave alike wherever their holes are.

namespace shmup::detail {

struct ActorAccess {
    static ActorRecord& record(Actor& actor) { return actor.record; }
    static const ActorRecord& record(const Actor& actor) { return actor.record; }
    static ActorExtras& extras(Actor& actor) { return actor.extras_; }
    static const ActorExtras& extras(const Actor& actor) { return actor.extras_; }
};

inline ActorRecord& record_of(Actor& actor) {
    return ActorAccess::record(actor);
}
inline const ActorRecord& record_of(const Actor& actor) {
    return ActorAccess::record(actor);
}
inline ActorExtras& extras_of(Actor& actor) {
    return ActorAccess::extras(actor);
}
inline const ActorExtras& extras_of(const Actor& actor) {
    return ActorAccess::extras(actor);
}

class ActorPool {
public:
    explicit ActorPool(std::size_t capacity);

    /// A removed actor counts, and keeps its index, until `free_removed`.
    std::uint32_t size() const { return static_cast<std::uint32_t>(ids_.size()); }
    std::size_t capacity() const { return ids_.capacity(); }
    bool full() const { return ids_.full(); }

    Actor& operator[](std::size_t index) { return storage_[slots_[index]]; }
    const Actor& operator[](std::size_t index) const { return storage_[slots_[index]]; }
    std::uint32_t index_of(const Actor& actor) const { return indices_[slot_of(actor)]; }
    std::uint32_t slot_of(const Actor& actor) const {
        return static_cast<std::uint32_t>(&actor - storage_.data());
    }

    /// By slot. A hole is an actor that is marked as removed.
    std::span<Actor> storage() { return {storage_.data(), storage_.size()}; }
    std::span<const Actor> storage() const { return {storage_.data(), storage_.size()}; }
    /// These two are by index, and rise.
    std::span<const std::uint32_t> slots() const { return {slots_.data(), slots_.size()}; }
    std::span<const std::uint64_t> ids() const { return {ids_.data(), ids_.size()}; }

    /// The index of the actor with that id, or `size()`.
    std::uint32_t search(ActorId id) const;

    /// Adds a default actor, and moves no other. There must be room, and the id must be the highest so far.
    Actor& add(ActorId id);
    void clear();
    void mark_removed(Actor& actor);
    /// The indices of the actors that have been marked since `free_removed`.
    std::span<const std::uint32_t> removed() const { return {removed_.data(), removed_.size()}; }
    /// Turns the removed actors into holes, which changes the others' indices. Returns whether it has also
    /// closed the holes, which changes their slots and addresses.
    bool free_removed();

private:
    void close_holes();

    BoundedVector<Actor> storage_;
    BoundedVector<std::uint32_t> indices_;  ///< By slot. That of a hole means nothing.
    BoundedVector<std::uint32_t> slots_;
    BoundedVector<std::uint64_t> ids_;
    BoundedVector<std::uint32_t> removed_;
};

}  // namespace shmup::detail

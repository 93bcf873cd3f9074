#pragma once

#include <cstddef>
#include <vector>

// An ordinary copy of a world reserves its full capacities and working memory, so that it can be stepped
// without allocating. The saves of `Rewind` and `Playback` are never stepped, only assigned from, and have a
// memory budget to keep. Such a copy is a snapshot: each container takes room only for its contents, and
// reports the bytes that it holds.
//
// The containers lie deep inside a game's own type, whose copy constructor cannot pass an argument down to
// them. So they ask whether a `SnapshotScope` is open on their thread. None of this is public.

namespace shmup::detail {

/// While one exists, the copies that this thread makes are snapshots.
class SnapshotScope {
public:
    SnapshotScope();
    SnapshotScope(const SnapshotScope&) = delete;
    SnapshotScope& operator=(const SnapshotScope&) = delete;
    ~SnapshotScope();

    /// The heap memory that the containers which were copied in this scope hold.
    std::size_t bytes() const { return bytes_; }

private:
    friend void count_in_snapshot(std::size_t block_size);

    SnapshotScope* outer_;
    std::size_t bytes_ = 0;
};

bool making_snapshot();

/// Reports a block of heap memory that the copy holds. Outside a `SnapshotScope` it does nothing.
void count_in_snapshot(std::size_t block_size);

/// The most that a block takes from the heap, with the allocator's header and its rounding up.
std::size_t heap_size_of_block(std::size_t block_size);

/// The room that a snapshot's container should have for `needed` elements, given the room that it has. It
/// keeps that unless it is too little or far too much, so that saving over an old snapshot seldom allocates.
std::size_t snapshot_room(std::size_t room, std::size_t needed);

template <class T>
void copy_into_snapshot(std::vector<T>& to, const std::vector<T>& from) {
    if (const std::size_t room = snapshot_room(to.capacity(), from.size()); room != to.capacity()) {
        to = std::vector<T>();
        to.reserve(room);
    }
    to = from;
    count_in_snapshot(to.capacity() * sizeof(T));
}

/// True for a type whose snapshots report all of their heap memory. The size of any other type is estimated
/// from its fields.
template <class T>
inline constexpr bool counts_its_snapshots = false;

}  // namespace shmup::detail

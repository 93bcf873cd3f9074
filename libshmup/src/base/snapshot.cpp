#include <algorithm>
#include <utility>

#include <shmup/base/snapshot.hpp>

namespace shmup::detail {
namespace {

thread_local SnapshotScope* open_snapshot = nullptr;

}  // namespace

SnapshotScope::SnapshotScope() : outer_(std::exchange(open_snapshot, this)) {}

// A game may itself hold snapshots, such as a `Rewind` of its own, and those are part of its size.
SnapshotScope::~SnapshotScope() {
    open_snapshot = outer_;
    if (outer_ != nullptr) outer_->bytes_ += bytes_;
}

bool making_snapshot() {
    return open_snapshot != nullptr;
}

void count_in_snapshot(std::size_t block_size) {
    if (open_snapshot != nullptr) open_snapshot->bytes_ += heap_size_of_block(block_size);
}

std::size_t heap_size_of_block(std::size_t block_size) {
    // Allocators round small blocks up to a few words, and large ones up to whole pages.
    constexpr std::size_t header = 32, page = 4096;
    return block_size == 0 ? 0 : block_size + header + std::min(block_size / 32, page);
}

std::size_t snapshot_room(std::size_t room, std::size_t needed) {
    constexpr std::size_t harmless_spare = 16;
    if (room == 0) return needed;
    const bool suits = room >= needed && room <= 4 * needed + harmless_spare;
    return suits ? room : needed + needed / 4;
}

}  // namespace shmup::detail

#pragma once

#include <cstddef>
#include <cstdint>

namespace shmup::detail {

/// XXH3 of the bytes. Pass the last result as `seed` to hash a long table in blocks. For packed records,
/// which must have no padding and no negative zero, and must be cut into the same blocks whatever their
/// storage.
std::uint64_t digest_bytes(const void* bytes, std::size_t size, std::uint64_t seed = 0);

}  // namespace shmup::detail

#include "base/digest.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace shmup::detail {

std::uint64_t digest_bytes(const void* bytes, std::size_t size, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

}  // namespace shmup::detail

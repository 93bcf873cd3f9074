#pragma once

// Forces inlining. It is for the few functions of the innermost loops that a compiler finds too large.
#if defined(__GNUC__)
#define SHMUP_INLINE __attribute__((always_inline)) inline
#else
#define SHMUP_INLINE inline
#endif

namespace shmup::detail {

/// Starts to fetch memory that will soon be wanted.
SHMUP_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

}  // namespace shmup::detail

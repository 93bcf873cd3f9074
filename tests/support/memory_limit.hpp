#pragma once

namespace shmup::test {

/// False under a sanitizer, which reserves terabytes of address space, so that a test cannot limit it.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool can_limit_memory = false;
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
inline constexpr bool can_limit_memory = false;
#else
inline constexpr bool can_limit_memory = true;
#endif
#else
inline constexpr bool can_limit_memory = true;
#endif

}  // namespace shmup::test

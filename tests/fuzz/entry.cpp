#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "fuzz/targets/targets.hpp"

// libFuzzer's entry. The variable SHMUP_FUZZ_TARGET names the target.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const shmup::fuzz::Target target = shmup::fuzz::find_target(std::getenv("SHMUP_FUZZ_TARGET"));
    target({reinterpret_cast<const char*>(bytes), size});
    return 0;
}

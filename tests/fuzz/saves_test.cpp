#include <gtest/gtest.h>

#include <shmup/math/random.hpp>

#include "fuzz/targets/targets.hpp"

namespace shmup::test {
namespace {

TEST(TamperedSaves, AreRefusedOrStepSafely) {
    Random random(19);
    int accepted = 0;
    constexpr int tries = 400;
    for (int count = 0; count < tries; ++count) {
        std::string input = count % 4 == 0 ? "flip" : "edit";
        for (int size = 1 + 6 * random.integer(1, 3); size > 0; --size)
            input += static_cast<char>(random.bits());
        accepted += fuzz::try_save(input) ? 1 : 0;
    }
    EXPECT_GT(accepted, tries / 10);
    EXPECT_LT(accepted, tries * 9 / 10);
}

}  // namespace
}  // namespace shmup::test

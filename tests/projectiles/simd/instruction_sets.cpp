#include "projectiles/simd/instruction_sets.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <shmup/projectiles/projectiles.hpp>

namespace shmup::test {

void on_each_instruction_set(FunctionRef<void()> work) {
    std::string last;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_NE(instruction_set(), last) << "the dispatch did not change";
        last = instruction_set();
        SCOPED_TRACE(last);
        work();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace shmup::test

#include <gtest/gtest.h>

#include "formats/actors/tables.hpp"

namespace shmup::test {
namespace {

TEST(OptionalMoveKeys, EachReachesItsField) {
    Catalogue catalogue =
        catalogue_of(table_of("[actors.a]\ntuning = { climb_speed = 1, wall_slide_speed = 2, wall_jump_speed "
                              "= 3, wall_jump_push = 5, "
                              "wall_jump_ticks = 6, air_jumps = 7, step_height = 8, platform_momentum = 9, "
                              "slips_into_gaps = true }"));
    const PlatformTuning expected{.climb_speed = 1,
                                  .wall_slide_speed = 2,
                                  .wall_jump_speed = 3,
                                  .wall_jump_push = 5,
                                  .wall_jump_ticks = 6,
                                  .air_jumps = 7,
                                  .step_height = 8,
                                  .platform_momentum = 9,
                                  .slips_into_gaps = true};
    EXPECT_EQ(catalogue.actors["a"].actor.tuning, expected);
}

}  // namespace
}  // namespace shmup::test

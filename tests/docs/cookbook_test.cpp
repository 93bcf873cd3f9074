#include "cookbook.hpp"

#include <gtest/gtest.h>

#include <shmup/formats/image.hpp>

#include "support/near.hpp"

namespace shmup::test {
namespace {

TEST(Cookbook, EveryRecipeHasItsPictureAndRunsWithNoFault) {
    const Result<Cookbook> book = load_cookbook();
    ASSERT_TRUE(succeeded(book));
    EXPECT_GE(book->recipes.size(), 12U);
    for (const Recipe& recipe : book->recipes) {
        SCOPED_TRACE(recipe.picture);
        EXPECT_TRUE(succeeded(load_image(recipe.picture)));
        World world = book->scene_of(recipe);
        while (world.tick() < recipe.tick) world.step();
        EXPECT_GE(world.projectiles().bullet_count() + world.projectiles().laser_count(), 8U);
        while (world.tick() < 900) world.step();
        EXPECT_FALSE(world.last_fault()) << to_string(error_of(*world.last_fault()));
    }
}

}  // namespace
}  // namespace shmup::test

#include <algorithm>

#include <shmup/world/world.hpp>

#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

class Sorting : public Drawing {
protected:
    void SetUp() override {
        ASSERT_TRUE(succeeded(app.add_atlas({.image = image_of({"rgw"}),
                                             .pixels_per_unit = 0.05F,
                                             .smooth = false,
                                             .sprites = {{"red", {0, 0, 1, 1}},
                                                         {"tree", {1, 0, 1, 1}, 1, 1, true, {0.5F, 0}},
                                                         {"blank", {2, 0, 1, 1}}}})));
    }
};

TEST_F(Sorting, MatchesDrawingInSortedOrderAndStillBatches) {
    Random random(9);
    std::vector<std::pair<Vektor2D, Colour>> things(300);
    for (auto& [position, colour] : things) {
        position.x = random.real(-90.0F, 90.0F);
        position.y = std::round(random.real(-70.0F, 70.0F));
        colour = {random.real(0.0F, 1.0F), position.x / 180 + 0.5F, 1, 0.8F};
    }
    for (const auto& [position, colour] : things)
        canvas.sorted_by_y().sprite("blank", position, {.tint = colour});
    const Screenshot sorted = finish_frame();
    EXPECT_EQ(stats.draw_calls, 1);
    EXPECT_EQ(stats.quads, 300);
    std::stable_sort(things.begin(), things.end(),
                     [](const auto& a, const auto& b) { return a.first.y > b.first.y; });
    for (const auto& [position, colour] : things) canvas.sprite("blank", position, {.tint = colour});
    EXPECT_EQ(pixels_that_differ(finish_frame(), sorted, 0), 0);
}

TEST_F(Sorting, ActorsStandOnTheirFeetAmongOtherThingsAndBetweenUnsortedOnes) {
    World world;
    world.spawn({.shape = Box{{10, 10}}, .position = {-40, 5}, .look = "red"});
    world.spawn({.shape = Box{{10, 10}}, .position = {40, 15}, .look = "red"});
    const Canvas sorted = canvas.sorted_by_y();
    canvas.backdrop("blank");
    for (const float x : {-40.0F, 40.0F}) sorted.sprite("tree", {x, 0});
    canvas.sprite("blank", {-25, 10}, {.tint = rgb(yellow)});
    sorted.draw_actors(world);
    sorted.circle({55, 10}, 12, {.colour = rgb(blue)});
    canvas.sorted_by_y(100).line({-60, 8}, {0, 8}, {rgb(magenta), 4});
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.at({-42, 8}), red) << "its feet are below the tree's base";
    EXPECT_EQ(shot.at({35, 10}), green);
    EXPECT_EQ(shot.at({35, 22}), red);
    EXPECT_EQ(shot.at({47, 10}), blue);
    EXPECT_EQ(shot.at({-33, 10}), yellow);
    EXPECT_EQ(shot.at({-55, 8}), magenta);
}

}  // namespace
}  // namespace shmup::test

#include <shmup/collision/terrain.hpp>

#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

class TerrainLooks : public Drawing {
protected:
    Screenshot picture_of(const PieceSpec& piece) {
        canvas.draw(Terrain({.boxes = {piece}}), {.fill = rgb(blue),
                                                  .edge = rgb(black),
                                                  .ladder = rgb(red),
                                                  .ice = rgb(white),
                                                  .conveyor = rgb(yellow)});
        return finish_frame();
    }

    const Rect bounds{{0, 0}, {40, 40}};
};

TEST_F(TerrainLooks, ACeilingSlopeFillsOnlyWhatIsAboveItsUnderside) {
    const Screenshot shot = picture_of({.bounds = bounds, .slope = {.bottom_right = 1}});
    EXPECT_NEAR(shot.count(blue), 800, 30);
    EXPECT_TRUE(near(shot.centre_of(blue).value(), Vektor2D(40, 80) / 3.0F, 0.5F));
}

TEST_F(TerrainLooks, ALadderHasRailsAndRungsThatCanBeSeenThrough) {
    const Screenshot shot = picture_of({.bounds = bounds, .solidity = Solidity::ladder});
    for (const Vektor2D place : {Vektor2D(8, 20), Vektor2D(32, 20), Vektor2D(20, 10), Vektor2D(20, 30)})
        EXPECT_EQ(shot.at(place), red) << place;
    EXPECT_EQ(shot.at({20, 20}), black);
}

TEST_F(TerrainLooks, ACanvasThatSortsByYDrawsTheSameWalls) {
    const Terrain walls({.grid = grid_from_rows({"/#", "##"}, 30)});
    canvas.draw(walls);
    const Screenshot plain = finish_frame();
    canvas.sorted_by_y().draw(walls);
    EXPECT_EQ(pixels_that_differ(finish_frame(), plain, 0), 0);
}

TEST_F(TerrainLooks, IceAndConveyorsAreMarked) {
    EXPECT_EQ(picture_of({.bounds = bounds}).count(blue), 1600);
    EXPECT_EQ(picture_of({.bounds = bounds, .grip = 0.1F}).at({20, 39}), white);
    EXPECT_TRUE(
        same_colour(picture_of({.bounds = bounds, .surface_speed = 1}).at({21.5F, 34.5F}), yellow, 40));
    EXPECT_TRUE(
        same_colour(picture_of({.bounds = bounds, .surface_speed = -1}).at({21.5F, 34.5F}), blue, 40));
}

}  // namespace
}  // namespace shmup::test

#include <gmock/gmock.h>

#include <shmup/formats/image.hpp>

#include "playing.hpp"
#include "support/near.hpp"

namespace sidescroller {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string map_with(const std::string& layers) {
    return R"(<map orientation="orthogonal" width="12" height="6" tilewidth="16" tileheight="16">)" + layers +
           "</map>";
}

std::string refusal_of(const Result<Stages>& stages) {
    return stages ? "" : to_string(stages.error());
}

TEST(Levels, APlainMapFromTiledGetsWallsAStartAndAGoal) {
    const Stages stages = load_stages(assets, TEST_FOLDER "/plain.tmx").value();
    const Stage& stage = stages->front();
    EXPECT_THAT(stage.notes, ElementsAre(HasSubstr("\"Tile Layer 1\" is taken as walls"),
                                         HasSubstr("\"Coin\" are left out"), HasSubstr("no `start`"),
                                         HasSubstr("no `goal`")));
    EXPECT_TRUE(test::near(foot_of(stage.hero.bounds()), {32, 128}));
    EXPECT_GT(stage.goal.min.x, 18 * 64);
    EXPECT_TRUE(bot_wins(Game(stages, 1)));
}

TEST(Levels, RectanglesOnACollisionLayerAreWallsAndMarksHaveManyNames) {
    const Stages stages =
        stages_from(
            map_with(R"(<objectgroup name="Collisions"><object y="80" width="192" height="16"/></objectgroup>
        <objectgroup><object name="PlayerSpawn" x="160" y="70"/><object type="Exit" x="20" y="80"/></objectgroup>)"),
            "a.tmx")
            .value();
    EXPECT_THAT(stages->front().notes, ElementsAre(HasSubstr("\"Collisions\"")));
    EXPECT_TRUE(test::near(foot_of(stages->front().hero.bounds()), {640, 104}));
    EXPECT_TRUE(bot_wins(Game(stages, 1)));
}

TEST(Levels, AStartInAWallMovesToTheNearestFloor) {
    const Stages stages =
        stages_from(map_with(R"(<objectgroup><object type="solid" y="48" width="192" height="48"/>
        <object type="start" x="100" y="90"/></objectgroup>)"),
                    "a.tmx")
            .value();
    EXPECT_TRUE(test::near(foot_of(stages->front().hero.bounds()), {400, 192}));
    EXPECT_THAT(stages->front().notes, testing::Contains(HasSubstr("in a wall")));
}

TEST(Levels, AGuessedGoalIsWithinReach) {
    const Stages stages = stages_from("############\n#......#...#\n#P./\\..#...#\n############\n").value();
    EXPECT_LT(stages->front().goal.centre().x, 7 * 64);
    EXPECT_TRUE(bot_wins(Game(stages, 1)));
}

TEST(Levels, TheBotFindsAWayThatFirstLeadsAwayFromTheGoal) {
    EXPECT_TRUE(bot_wins(Game(stages_from("............\n"
                                          "..........G.\n"
                                          "---#########\n"
                                          "............\n"
                                          "--..........\n"
                                          "..........P.\n"
                                          "#####..#####\n")
                                  .value(),
                              1)));
}

TEST(Levels, APicturePlays) {
    Image picture{10, 4, std::vector<Pixel>(40, {255, 255, 255, 255})};
    std::fill_n(picture.pixels.begin() + 30, 10, Pixel{0, 0, 0, 255});
    picture.pixels[28] = {0, 255, 0, 255};
    picture.pixels[25] = {0, 0, 0, 255};
    picture.pixels[21] = {0, 0, 255, 255};
    const test::ScratchFolder folder;
    ASSERT_TRUE(save_png(folder.path() / "a.png", picture));
    const Stages stages = load_stages(assets, (folder.path() / "a.png").string()).value();
    EXPECT_THAT(stages->front().notes, ElementsAre());
    EXPECT_TRUE(bot_wins(Game(stages, 1)));
}

TEST(Levels, WhatCannotBePlayedSaysWhy) {
    EXPECT_THAT(refusal_of(stages_from("P..G\n....\n")),
                HasSubstr("level.txt: there is nothing to stand on"));
    EXPECT_THAT(refusal_of(stages_from(map_with(""), "a.tmx")), HasSubstr("the property `solid`"));
    EXPECT_THAT(refusal_of(stages_from("###\n#.#\n###\n")), HasSubstr("nowhere to go"));
    EXPECT_THAT(refusal_of(stages_from("P.?G\n####\n")), HasSubstr("level.txt:1:3"));
    EXPECT_THAT(
        refusal_of(stages_from(map_with(R"(<objectgroup><object id="7" type="platform" width="9" height="9">
        <properties><property name="moves" value="A10X5"/></properties></object></objectgroup>)"),
                               "a.tmx")),
        HasSubstr("the moves of object 7, at column 4"));
}

}  // namespace
}  // namespace sidescroller

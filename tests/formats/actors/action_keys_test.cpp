#include <shmup/formats/level_sensor.hpp>
#include <shmup/world/world.hpp>

#include "tables.hpp"

namespace shmup::test {
namespace {

using testing::HasSubstr;

TEST(ActorKeys, GiveCrowdsSensorsAndClips) {
    Catalogue catalogue = catalogue_of(table_of(R"(
        [actors.a]
        pushed_by = ["invaders", "3"]
        blocked_by = []
        senses = ["4"]
        weight = 2.5
        knockback = [1, 2]
        knockback_decay = 0.5
        contact_interval = 30
        clip = "die"
        clips.die = { frames = [4, 5], ticks = [6, 60], play = "once" }
        [actors.b]
        like = "a")"));
    ActorSpec meant{.type = "a",
                    .look = "a",
                    .pushed_by = {Faction(1), Faction(3)},
                    .senses = Faction(4),
                    .knockback = {1, 2},
                    .clip = "die",
                    .weight = 2.5F,
                    .knockback_decay = 0.5F,
                    .blocked_by = {},
                    .contact_interval = 30,
                    .clips = {{"die", {{4, 6}, {5, 60}}, SpriteClip::Play::once}}};
    EXPECT_EQ(first_difference(catalogue.actors["a"].actor, meant).value_or(Difference()).path, "");
    meant.type = "b";
    EXPECT_EQ(hash_of(catalogue.actors["b"].actor), hash_of(meant));
}

TEST(ActorErrors, OfCrowdsSensorsAndClipsNameTheCause) {
    EXPECT_THAT(error_of(table_of("actors.a.weight = 0")), HasSubstr("'weight' must be above 0"));
    EXPECT_THAT(error_of(table_of("actors.a.knockback_decay = 2")), HasSubstr("'knockback_decay' must"));
    EXPECT_THAT(error_of(table_of("actors.a.senses = ['ghosts']")), HasSubstr("unknown faction 'ghosts'"));
    EXPECT_THAT(error_of(table_of("actors.a = { clip = 'rum', clips.run.frames = [0] }")),
                HasSubstr("'clip' names none"));
}

TEST(LevelSensors, HaveTheOutlinesOfTheirObjects) {
    using Outline = LevelObject::Outline;
    const auto senses_at = [](const LevelObject& object, Vektor2D place) {
        World world;
        world.spawn(sensor_from(object, Faction(0)).value());
        world.spawn({.shape = Circle{0.5F}, .position = place});
        const std::span<const SensorEvent> events = world.step().sensors;
        return events.size() == 1 && events[0].sensor.type == "exit" && events[0].sensor.tag == 7;
    };
    LevelObject door{.type = "exit", .position = {100, 0}, .size = {20, 60}, .id = 7};
    EXPECT_TRUE(senses_at(door, {109, 29}) && !senses_at(door, {111, 0}));
    door.outline = Outline::ellipse;
    EXPECT_TRUE(senses_at(door, {100, 29}) && !senses_at(door, {109, 29}));
    door.angle = 90;
    EXPECT_TRUE(senses_at(door, {129, 0}) && !senses_at(door, {100, 29}));
    door.outline = Outline::polyline;
    door.points = {{0, 0}, {50, 50}};
    EXPECT_TRUE(senses_at(door, {20, 20}) && !senses_at(door, {20, 25}));
    door.outline = Outline::polygon;
    EXPECT_THAT(to_string(sensor_from(door, Faction(0)).error()),
                HasSubstr("object 7, 'exit', cannot be a sensor"));
}

}  // namespace
}  // namespace shmup::test

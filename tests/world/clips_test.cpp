#include <gmock/gmock.h>

#include "fixtures.hpp"

namespace shmup::test {
namespace {

using testing::ElementsAre;

const SpriteClips knight_clips{{"walk", {{0, 1}, {1, 1}, {2, 1}}, SpriteClip::Play::ping_pong},
                               {"swing", {{5, 3}, {6, 1}}, SpriteClip::Play::once},
                               {"idle", {{8, 2}, {9, 2}}}};

std::vector<int> frames_shown(World& world, ActorId id, int ticks) {
    std::vector<int> frames;
    for (; ticks > 0; --ticks) {
        frames.push_back(world.find(id)->frame());
        world.step();
    }
    return frames;
}

TEST(Clips, PlayOnceLoopedOrPingPongWithATimeForEachFrame) {
    World world;
    const ActorId id = world.spawn({.animation = {.first = 20}, .clip = "walk", .clips = knight_clips});
    EXPECT_THAT(frames_shown(world, id, 7), ElementsAre(0, 1, 2, 1, 0, 1, 2));
    world.find(id)->clip = "swing";
    EXPECT_THAT(frames_shown(world, id, 6), ElementsAre(5, 5, 5, 6, 6, 6));
    world.find(id)->clip = "idle";
    EXPECT_THAT(frames_shown(world, id, 6), ElementsAre(8, 8, 9, 9, 8, 8));
    world.find(id)->clip = {};
    EXPECT_THAT(frames_shown(world, id, 1), ElementsAre(20));
    world.find(id)->clip = "idle";
    EXPECT_THAT(frames_shown(world, id, 3), ElementsAre(8, 8, 9));
}

TEST(Clips, ReportEachEndAndCanBeStartedAgain) {
    World world;
    const ActorId id = world.spawn({.clip = "swing", .clips = knight_clips});
    EXPECT_EQ(collect(world, 3, &WorldEvents::clip_ends).size(), 0U);
    const std::vector<SpriteClipEnd> ends = collect(world, 1, &WorldEvents::clip_ends);
    ASSERT_EQ(ends.size(), 1U);
    EXPECT_TRUE(ends[0].actor.id == id && ends[0].clip == "swing");
    EXPECT_EQ(collect(world, 20, &WorldEvents::clip_ends).size(), 0U);
    EXPECT_TRUE(world.play_clip(id, "swing"));
    EXPECT_EQ(collect(world, 4, &WorldEvents::clip_ends).size(), 1U);
    EXPECT_FALSE(world.play_clip(id, "fly"));
    EXPECT_TRUE(world.play_clip(id, "idle"));
    EXPECT_EQ(collect(world, 12, &WorldEvents::clip_ends).size(), 3U);
}

TEST(Clips, StandStillWhileFrozen) {
    World world;
    const ActorId id = world.spawn({.clip = "walk", .clips = knight_clips});
    world.step();
    world.set_frozen(heroes, true);
    EXPECT_THAT(frames_shown(world, id, 3), ElementsAre(1, 1, 1));
    world.set_frozen(heroes, false);
    EXPECT_THAT(frames_shown(world, id, 2), ElementsAre(1, 2));
}

TEST(Clips, AreHashedByWhatTheyHold) {
    const auto hash_with = [](int ticks) { return hash_of(ActorSpec{.clips = {{"run", {{0, ticks}}}}}); };
    EXPECT_EQ(hash_with(2), hash_with(2));
    EXPECT_NE(hash_with(2), hash_with(3));
    EXPECT_EQ(SpriteClip().frame_at(5), 0);
}

}  // namespace
}  // namespace shmup::test

#include <shmup/formats/atlas.hpp>

#include "formats/helpers.hpp"

namespace shmup::test {

namespace {

Result<Atlas> atlas_of(const std::string& text) {
    const ScratchFolder folder;
    std::filesystem::copy(fixture("image/samples/palette.png"), folder.path() / "art.png");
    return load_atlas(folder.write("atlas.toml", text));
}

TEST(Atlas, ReadsSpritesAndTheirDefaults) {
    const auto atlas = atlas_of(R"(image = "art.png"
        mask = "art.png"
        smooth = false
        [sprites.whole]
        [sprites.grunt]
        rect = [1, 0, 1, 2]
        frames = 4
        ticks_per_frame = 5
        facing = 90
        blend = "additive")");
    ASSERT_TRUE(succeeded(atlas));
    EXPECT_FALSE(atlas->smooth);
    EXPECT_EQ(atlas->image.at(3, 0).alpha, 0);
    EXPECT_EQ(atlas->find("whole")->rect, (PixelRect{0, 0, 5, 3}));
    EXPECT_EQ(atlas->find("other"), nullptr);
    AtlasSprite grunt = *atlas->find("grunt");
    EXPECT_TRUE(grunt.additive && grunt.facing == 90);
    EXPECT_EQ(grunt.frame_rect(grunt.frame_at(19)), (PixelRect{4, 0, 1, 2}));
    EXPECT_EQ(grunt.frame_at(20), 0);
    grunt.loop = false;
    EXPECT_EQ(grunt.frame_at(20), 3);
}

TEST(Atlas, ReadsClipsAndBorders) {
    const auto atlas = atlas_of(R"(image = "art.png"
        sprites.panel.borders = [1, 0, 3, 2]
        sprites.box.borders = 1
        [sprites.hero]
        frames = 5
        ticks_per_frame = 7
        clips.run = {frames = [4, 2]}
        clips.die = {frames = [0, 1], ticks = [2, 9], play = "once"}
        clips.bob = {frames = [3], ticks = 3, play = "ping_pong"})");
    ASSERT_TRUE(succeeded(atlas));
    EXPECT_EQ(atlas->find("panel")->borders, (AtlasSprite::Borders{1, 0, 3, 2}));
    EXPECT_EQ(atlas->find("box")->borders, (AtlasSprite::Borders{1, 1, 1, 1}));
    EXPECT_EQ(atlas->find("hero")->borders, std::nullopt);
    EXPECT_EQ(atlas->find("hero")->clips, (SpriteClips{{"run", {{4, 7}, {2, 7}}},
                                                       {"die", {{0, 2}, {1, 9}}, SpriteClip::Play::once},
                                                       {"bob", {{3, 3}}, SpriteClip::Play::ping_pong}}));
}

TEST(Atlas, PackedFramesKeepTheirOwnDurations) {
    AtlasSprite sprite{.frames = 3, .packed_frames = {{.ticks = 3}, {.ticks = 1}, {.ticks = 2}}};
    std::vector<int> shown(10);
    for (int age = 0; age < 10; ++age) shown[age] = sprite.frame_at(age);
    EXPECT_EQ(shown, (std::vector{0, 0, 0, 1, 2, 2, 0, 0, 0, 1}));
    std::vector<std::int64_t> starts;
    for (int frame = -1; frame < 5; ++frame) starts.push_back(sprite.age_at(frame));
    EXPECT_EQ(starts, (std::vector<std::int64_t>{-2, 0, 3, 4, 6, 9}));
    sprite.loop = false;
    EXPECT_EQ(sprite.frame_at(6), 2);
    EXPECT_EQ(sprite.frame(7).ticks, 2);
}

TEST(Atlas, FaultsNameTheirLine) {
    const std::string start = "image = 'art.png'\n[sprites.a]\n";
    EXPECT_THAT(error_of(atlas_of(start + "rect = [0, 0, 3, 3]\nframes = 2")),
                HasSubstr(":3:8: the frames of 'a' leave"));
    EXPECT_THAT(error_of(atlas_of(start + "borders = 2")), HasSubstr(":3:11: the borders are wider"));
    EXPECT_THAT(error_of(atlas_of(start + "borders = [1, 1]")), HasSubstr(":3:11: 'borders' must be"));
    EXPECT_THAT(error_of(atlas_of(start + "clips.b.frames = [1]")),
                HasSubstr(":3:18: each of 'frames' must"));
    EXPECT_THAT(error_of(atlas_of(start + "clips.b = {frames = [0], ticks = [1, 2]}")),
                HasSubstr("'ticks' must"));
    EXPECT_THAT(error_of(atlas_of(start + "clips.b = {frames = [0], ticks = [0]}")), HasSubstr("at least 1"));
    EXPECT_THAT(error_of(atlas_of(start + "frame = 2")), HasSubstr(":3:1: unknown key 'frame'"));
    EXPECT_THAT(error_of(atlas_of("imgae = 'art.png'")), HasSubstr("did you mean 'image'"));
    EXPECT_THAT(error_of(atlas_of("image = 'gone.png'")),
                testing::ContainsRegex("atlas.toml:1:9: .*gone.png: cannot read"));
}

}  // namespace
}  // namespace shmup::test

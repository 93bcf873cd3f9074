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

TEST(Atlas, FaultsNameTheirLine) {
    const std::string start = "image = 'art.png'\n[sprites.a]\n";
    EXPECT_THAT(error_of(atlas_of(start + "rect = [0, 0, 3, 3]\nframes = 2")),
                HasSubstr(":3:8: the frames of 'a' leave"));
    EXPECT_THAT(error_of(atlas_of(start + "frame = 2")), HasSubstr(":3:1: unknown key 'frame'"));
    EXPECT_THAT(error_of(atlas_of("imgae = 'art.png'")), HasSubstr("did you mean 'image'"));
    EXPECT_THAT(error_of(atlas_of("image = 'gone.png'")),
                testing::ContainsRegex("atlas.toml:1:9: .*gone.png: cannot read"));
}

}  // namespace
}  // namespace shmup::test

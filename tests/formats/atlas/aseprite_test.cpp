#include <shmup/world/world.hpp>

#include "formats/atlas/sheets.hpp"

namespace shmup::test {
namespace {

Result<Atlas> aseprite_of(const std::string& frames, const std::string& meta,
                          const Rows& picture = {"abcdefgh"}) {
    return sheet_of(
        std::string("{")
            .append(frames)
            .append(R"(, "meta": {"app": "https://www.aseprite.org/", "image": "art.png", "scale": "1",)")
            .append("\n")
            .append(meta)
            .append("}}"),
        picture);
}

const Rows three_frames{"a 0.aseprite", "a 1.aseprite", "a 2.aseprite"};

TEST(Aseprite, DurationsBecomeTicksAndTagsBecomeClips) {
    const Result<Atlas> atlas = aseprite_of(
        pixel_frames(three_frames, {R"("duration": 1000)", R"("duration": 50)", R"("duration": 50)"}),
        R"("frameTags": [{"name": "run", "from": 0, "to": 2, "direction": "forward"},
                         {"name": "back", "from": 1, "to": 2, "direction": "reverse"}])");
    ASSERT_EQ(sprite_names(atlas), (Rows{"hero", "hero/run", "hero/back"}));
    EXPECT_FALSE(atlas->smooth);
    const AtlasSprite& hero = *atlas->find("hero");
    EXPECT_EQ(hero.clips, (SpriteClips{{"run", {{0, 60}, {1, 3}, {2, 3}}}, {"back", {{2, 3}, {1, 3}}}}));
    EXPECT_EQ((std::vector{hero.frame_at(59), hero.frame_at(60), hero.frame_at(65), hero.frame_at(66)}),
              (std::vector{0, 1, 2, 0}));
}

TEST(Aseprite, ATagPlaysAlikeAsAClipAndAsASprite) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("pingpong")", "abcbabcb"},
        {R"("pingpong_reverse")", "cbabcbab"},
        {R"("forward", "repeat": "1")", "abcccccc"},
        {R"("reverse", "repeat": "2")", "cbacbaaa"},
        {R"("pingpong", "repeat": "1")", "abcccccc"},
        {R"("pingpong", "repeat": 2)", "abcbaaaa"},
        {R"("pingpong_reverse", "repeat": "3")", "cbabcbaa"}};
    for (const auto& [direction, expected] : cases) {
        const Result<Atlas> atlas =
            aseprite_of(pixel_frames(three_frames),
                        std::string(R"("frameTags": [{"name": "t", "from": 0, "to": 2, "direction": )")
                            .append(direction)
                            .append("}]"));
        ASSERT_TRUE(succeeded(atlas));
        std::string as_clip, as_sprite;
        for (int age = 0; age < 8 * 6; age += 6) {
            as_clip += letters_of(*atlas, "hero", atlas->find("hero")->clips.find("t")->frame_at(age))[0];
            as_sprite += letters_of(*atlas, "hero/t", atlas->find("hero/t")->frame_at(age))[0];
        }
        EXPECT_EQ(as_clip, expected) << direction;
        EXPECT_EQ(as_sprite, expected) << direction;
    }
}

TEST(Aseprite, AnActorPlaysASheetsClips) {
    const Rows one_tick(3, R"("duration": 17)");
    const Atlas sheet =
        aseprite_of(pixel_frames(three_frames, one_tick),
                    R"("frameTags": [{"name": "bob", "from": 0, "to": 2, "direction": "pingpong"}])")
            .value();
    World world({.playfield = {.half_size = {99, 99}}});
    const ActorId hero = world.spawn({.look = "hero", .clip = "bob", .clips = sheet.find("hero")->clips});
    std::vector<int> shown(5);
    for (int& frame : shown) {
        frame = world.find(hero)->frame();
        world.step();
    }
    EXPECT_EQ(shown, (std::vector{0, 1, 2, 1, 0}));
}

TEST(Aseprite, FramesKeepTheFilesOrderWhereTheirNamesGiveNone) {
    const std::string tag = R"("frameTags": [{"name": "t", "from": 1, "to": 2}])";
    for (const Rows& names :
         {Rows{"hit3", "hit1", "hit2"}, Rows{"", "", ""}, Rows{"run 0.ase", "run 1.ase", "die 0.ase"},
          Rows{"a_0.png", "a_1.png", "a_2.png"}}) {
        EXPECT_EQ(frames_of(aseprite_of(pixel_frames(names), tag).value(), "hero/t"), "bc") << names[0];
    }
    const Result<Atlas> untagged =
        aseprite_of(pixel_frames({"0", "1"}, {R"("duration": 1)"}), R"("frameTags": [])");
    ASSERT_EQ(sprite_names(untagged), Rows{"hero"});
    EXPECT_EQ(untagged->sprites[0].clips, (SpriteClips{{"hero", {{0, 1}, {1, 6}}}}));
}

TEST(Aseprite, AHashWhoseKeysWereSortedKeepsItsOrder) {
    const std::string tag = R"("frameTags": [{"name": "t", "from": 0, "to": 2}])";
    EXPECT_EQ(frames_of(aseprite_of(pixel_frames({"0", "10", "2"}), tag).value(), "hero/t"), "acb");
    EXPECT_EQ(frames_of(aseprite_of(pixel_frames({"a 10.ase", "a 8.ase", "a 9.ase"}), tag).value(), "hero"),
              "........bca");
}

TEST(Aseprite, LayersFilesAndTagsThatWereSplitAreToldApartByName) {
    const std::string run = R"("frameTags": [{"name": "run", "from": 1, "to": 1}])";
    const Result<Atlas> layers =
        aseprite_of(pixel_frames({"a (arm) 0.ase", "a (arm) 1.ase", "a (leg) 0.ase", "a (leg) 1.ase"}), run);
    ASSERT_EQ(sprite_names(layers), (Rows{"a (arm)", "a (arm)/run", "a (leg)", "a (leg)/run"}));
    EXPECT_EQ(frames_of(*layers, "a (leg)/run"), "d");

    const std::string files = pixel_frames({"bat 0.ase", "bat 1.ase", "coin.ase"});
    EXPECT_EQ(frames_of(aseprite_of(files, R"("slices": [])").value(), "bat"), "ab");
    EXPECT_THAT(error_of(aseprite_of(files, run)),
                HasSubstr("hero.json:5:14: the sheet holds several drawings"));

    const Result<Atlas> split = aseprite_of(
        pixel_frames(
            {"bat #run 0.ase", "bat #run 1.ase", "imp #die 0.ase", "imp #run 0.ase", "imp #run 1.ase"}),
        R"("frameTags": [{"name": "run", "from": 7, "to": 8}, {"name": "left out", "from": 0, "to": 6},
                         {"name": "die", "from": 0, "to": 0}, {"name": "run", "from": 1, "to": 2, "direction": "reverse"}])");
    ASSERT_EQ(sprite_names(split), (Rows{"bat", "bat/run", "imp", "imp/die", "imp/run"}));
    EXPECT_EQ(frames_of(*split, "bat/run") + frames_of(*split, "imp/run"), "abed");
}

TEST(Aseprite, TheTagsOfSeveralFilesEachCountFromTheirOwnFile) {
    const std::string tags =
        R"("frameTags": [{"name": "fly", "from": 0, "to": 0}, {"name": "bite", "from": 1, "to": 1},
                                              {"name": "spin", "from": 0, "to": 1}])";
    const Atlas named =
        aseprite_of(pixel_frames({"bat 0.ase", "bat 1.ase", "bat 2.ase", "coin 0.ase", "coin 1.ase"}), tags)
            .value();
    EXPECT_EQ(frames_of(named, "bat/bite") + frames_of(named, "coin/spin"), "bde");
    const Atlas unnamed = aseprite_of(pixel_frames({"f0", "b0", "s0", "s1"}), tags).value();
    EXPECT_EQ(frames_of(unnamed, "hero/bite") + frames_of(unnamed, "hero/spin"), "bcd");
    EXPECT_THAT(error_of(aseprite_of(pixel_frames({"f0", "b0", "0", "s0", "s1"}), tags)),
                HasSubstr("several drawings"));
}

TEST(Aseprite, EmptyFramesThatWereLeftOutKeepTheirPlace) {
    const auto tag_of = [](const Rows& names, const char* look, const std::string& range,
                           const char* version = "1.3.7") {
        const auto atlas = aseprite_of(pixel_frames(names), std::string(R"("version": ")")
                                                                .append(version)
                                                                .append(R"(", "frameTags": [{"name": "t", )")
                                                                .append(range)
                                                                .append("}]"));
        return atlas ? frames_of(*atlas, look) : error_of(atlas);
    };
    const Rows gap{"a 0.ase", "a 2.ase", "a 3.ase"};
    EXPECT_EQ(tag_of(gap, "hero/t", R"("from": 1, "to": 4)"), ".bc.");
    EXPECT_EQ(tag_of(gap, "hero/t", R"("from": 1, "to": 2)"), ".b");
    EXPECT_EQ(tag_of(gap, "hero/t", R"("from": 1, "to": 2)", "1.2.25"), "bc");
    EXPECT_EQ(tag_of({"a 1.ase", "a 2.ase"}, "hero/t", R"("from": 0, "to": 1)"), "ab");
    EXPECT_EQ(tag_of({"a 1.ase", "a 2.ase"}, "hero/t", R"("from": 0, "to": 2)"), ".ab");
    EXPECT_EQ(tag_of({"a (x) 0.ase", "a (x) 1.ase", "a (y) 0.ase"}, "a (y)/t", R"("from": 0, "to": 1)"),
              "c.");
}

TEST(Aseprite, SlicesAreSpritesAndGivePivotsAndBorders) {
    // Both frames are 5 by 4, trimmed to "abc" over "def". The second is rotated.
    const std::string trim =
        R"("spriteSourceSize": {"x": 1, "y": 1, "w": 3, "h": 2}, "sourceSize": {"w": 5, "h": 4}})";
    const Result<Atlas> atlas =
        aseprite_of(R"("frames": [{"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, )" + trim +
                        R"(, {"frame": {"x": 3, "y": 0, "w": 3, "h": 2}, "rotated": true, )" + trim + "]",
                    R"("slices": [
            {"name": "corner", "keys": [{"frame": 0, "bounds": {"x": 2, "y": 2, "w": 3, "h": 2}, "pivot": {"x": 3, "y": 0}}]},
            {"name": "Pivot", "keys": [{"frame": 1, "bounds": {"x": 1, "y": 1, "w": 1, "h": 1}, "pivot": {"x": 0, "y": 3}}]},
            {"name": "panel", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 5, "h": 4},
                                        "center": {"x": 1, "y": 2, "w": 1, "h": 2}}]}])",
                    {"abcda", "defeb", "xxxfc"});
    ASSERT_EQ(sprite_names(atlas), (Rows{"hero", "hero/corner", "hero/Pivot", "hero/panel"}));
    for (const int frame : {0, 1}) EXPECT_EQ(letters_of(*atlas, "hero/corner", frame), (Rows{"ef.", "..."}));
    EXPECT_EQ(frames_of(*atlas, "hero/Pivot"), ".a");
    EXPECT_EQ(atlas->find("hero/corner")->frame(0).origin, Vektor2D(1, 1));
    EXPECT_EQ(atlas->find("hero")->frame(0).origin, Vektor2D(1, 0.5F));
    EXPECT_EQ(atlas->find("hero")->frame(1).origin, Vektor2D(0.2F, 0));
    EXPECT_EQ(atlas->find("hero/panel")->borders, (AtlasSprite::Borders{1, 2, 3, 0}));
    EXPECT_EQ(atlas->find("hero")->borders, atlas->find("hero/panel")->borders);
}

TEST(Aseprite, InnerPaddingIsNoPartOfTheArt) {
    const Result<Atlas> atlas =
        aseprite_of(R"("frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 3}, "trimmed": false,
        "spriteSourceSize": {"x": 0, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 2, "h": 1}}])",
                    R"("slices": [])", {"....", ".ab.", "...."});
    EXPECT_EQ(letters_of(atlas.value(), "hero"), Rows{"ab"});
}

TEST(Aseprite, FaultsNameTheirPlace) {
    const auto fault = [](const std::string& tags) {
        return error_of(aseprite_of(pixel_frames(three_frames),
                                    std::string(R"("frameTags": [)").append(tags).append("]")));
    };
    EXPECT_THAT(fault(R"({"name": "t", "from": 0, "to": 3})"),
                HasSubstr("hero.json:5:46: the tag 't' ends past"));
    EXPECT_THAT(fault(R"({"name": "t", "from": 2, "to": 1})"),
                HasSubstr(":5:46: 'to' must be a whole number from 2"));
    EXPECT_THAT(fault(R"({"name": "t", "from": 0, "to": 1, "direction": "up"})"),
                HasSubstr("'direction' must be"));
    const std::string long_tag = R"({"name": "t", "from": 0, "to": 2, "repeat": "65535"})";
    EXPECT_THAT(fault(long_tag + "," + long_tag + "," + long_tag), HasSubstr("the limit of 500,000 frames"));
    EXPECT_THAT(error_of(sheet_of(std::string("\x10\0\0\0\xE0\xA5", 6))), HasSubstr("export a sprite sheet"));
}

}  // namespace
}  // namespace shmup::test

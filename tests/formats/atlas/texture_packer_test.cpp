#include "formats/atlas/sheets.hpp"

namespace shmup::test {
namespace {

Result<Atlas> packed_sheet(const std::string& members, const Rows& picture = {"abcdefgh"}) {
    return sheet_of(std::string("{").append(members).append(R"(, "meta": {"image": "art.png"}})"), picture);
}

TEST(TexturePacker, ATrimmedOrRotatedFrameIsThePlainOneAsHashArrayOrPages) {
    const Rows picture{"abcda.....", "defeb..abc", "xxxfc..def"};
    const std::string trim = R"("trimmed": true, "pivot": {"x": 0.2, "y": 1},
        "spriteSourceSize": {"x": 2, "y": 1, "w": 3, "h": 2}, "sourceSize": {"w": 5, "h": 3}})";
    const std::string plain = R"("frame": {"x": 5, "y": 0, "w": 5, "h": 3}, "anchor": {"x": 0.2, "y": 1}})";
    const std::string trimmed = R"("frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "rotated": false, )" + trim;
    const std::string rotated = R"("frame": {"x": 3, "y": 0, "w": 3, "h": 2}, "rotated": true, )" + trim;
    const std::string hash =
        R"("frames": {"p.png": {)" + plain + R"(, "t.PNG": {)" + trimmed + R"(, "r": {)" + rotated + "}";
    const std::string first = R"("frames": [{"filename": "p.png", )" + plain;
    const std::string others =
        R"({"filename": "t.png", )" + trimmed + R"(, {"filename": "r.png", )" + rotated + "]";
    const std::string array = first + ", " + others;
    const std::string pages = R"("textures": [{"image": "art.png", )" + first +
                              R"(]}, {"image": "art.png", "frames": [)" + others + "}]";
    for (const std::string& members : {hash, array, pages}) {
        const Result<Atlas> atlas = packed_sheet(members, picture);
        ASSERT_EQ(sprite_names(atlas), (Rows{"p", "t", "r"}));
        for (const char* look : {"p", "t", "r"}) {
            EXPECT_EQ(letters_of(*atlas, look), (Rows{".....", "..abc", "..def"})) << look;
            EXPECT_EQ(atlas->find(look)->frame(0).origin, Vektor2D(0.2F, 0)) << look;
        }
    }
}

TEST(TexturePacker, EachPageHasItsOwnPicture) {
    const std::string json = std::string(R"({"textures": [{"image": "1.png", "scale": 0.5, )")
                                 .append(pixel_frames({"a"}))
                                 .append(R"(}, {"image": "2.png", )")
                                 .append(pixel_frames({"b", "c"}))
                                 .append("}]}");
    const FilePath folder =
        memory_folder({{"1.png", png_of_letters({"x"})}, {"2.png", png_of_letters({"yz"})}});
    const Atlas atlas = parse_atlas(json, folder / "a.json").value();
    EXPECT_EQ(frames_of(atlas, "a") + frames_of(atlas, "b") + frames_of(atlas, "c"), "xyz");
    EXPECT_EQ(atlas.pixels_per_unit, 0.5F);
    EXPECT_TRUE(atlas.smooth);
}

TEST(TexturePacker, PixelsOutsideTheSourceStayWhereTheyWereFromThePivot) {
    const Atlas atlas = packed_sheet(R"("frames": {"a": {"frame": {"x": 0, "y": 0, "w": 4, "h": 1},
        "spriteSourceSize": {"x": -2, "y": 0}, "sourceSize": {"w": 2, "h": 1}}})")
                            .value();
    EXPECT_EQ(letters_of(atlas, "a"), Rows{"abcd"});
    EXPECT_EQ(atlas.sprites[0].frame(0).origin, Vektor2D(0.75F, 0.5F));
}

TEST(TexturePacker, NumberedFramesAreAnimationsAndAFoldersAreItsClips) {
    const Result<Atlas> atlas =
        packed_sheet(pixel_frames({"imp/run_10.png", "imp/run_2.png", "imp/idle.png", "imp/die/1.png",
                                   "imp/die/2.png", "ui/ok.png", "gun3.png"}));
    ASSERT_EQ(sprite_names(atlas), (Rows{"imp/run_10", "imp/run_2", "imp/idle", "imp/die/1", "imp/die/2",
                                         "ui/ok", "gun3", "imp/die", "imp/run", "imp"}));
    EXPECT_EQ(frames_of(*atlas, "imp/run"), "ba");
    EXPECT_EQ(frames_of(*atlas, "imp"), "decba");
    EXPECT_EQ(atlas->find("imp")->clips,
              (SpriteClips{{"die", {{0, 6}, {1, 6}}}, {"idle", {{2, 6}}}, {"run", {{3, 6}, {4, 6}}}}));
    EXPECT_EQ(sprite_names(packed_sheet(pixel_frames({"1", "2"}))), (Rows{"1", "2", "hero"}));
    EXPECT_EQ(sprite_names(packed_sheet(pixel_frames({"a.png", "a.jpg", "a1", "a2"}))),
              (Rows{"a", "a.jpg", "a1", "a2"}));
}

TEST(TexturePacker, ListedAnimationsTakeThePlaceOfNumbers) {
    const std::string frames = pixel_frames({"a1.png", "a2.png"});
    const Result<Atlas> atlas =
        packed_sheet(frames + R"(, "animations": {"blink": ["a2.png", "a1.png", "a2.png"]})");
    ASSERT_EQ(sprite_names(atlas), (Rows{"a1", "a2", "blink"}));
    EXPECT_EQ(frames_of(*atlas, "blink"), "bab");
    EXPECT_THAT(error_of(packed_sheet(frames + R"(, "animations": {"b": ["a3"]})")),
                HasSubstr("has no frame 'a3'"));
}

TEST(TexturePacker, NineSliceBordersAreReadInEitherForm) {
    const std::string start =
        R"("frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 9, "h": 8}, )";
    for (const char* borders : {R"("scale9Borders": {"x": 1, "y": 2, "w": 5, "h": 2}}})",
                                R"("borders": {"left": 1, "top": 2, "right": 3, "bottom": 4}}})"}) {
        EXPECT_EQ(packed_sheet(start + borders).value().sprites[0].borders,
                  (AtlasSprite::Borders{1, 2, 3, 4}));
    }
    EXPECT_THAT(error_of(packed_sheet(start + R"("scale9Borders": {"x": 5, "y": 0, "w": 5, "h": 1}}})")),
                HasSubstr("centre leaves its frame"));
}

TEST(TexturePacker, ThePictureIsFoundWhereArtistsLeaveIt) {
    const FilePath folder =
        memory_folder({{"in/art.png", png_of_letters({"x"})}, {"in/hero.png", png_of_letters({"y"})}});
    const auto found = [&](const char* meta) {
        const auto atlas =
            parse_atlas(std::string("{").append(pixel_frames({"a"})).append(meta), folder / "in/hero.json");
        return atlas ? frames_of(*atlas, "a") : error_of(atlas);
    };
    EXPECT_EQ(found(R"(, "meta": {"image": "C:\\Users\\me\\art.png"}})"), "x");
    EXPECT_EQ(found(R"(, "meta": {"image": "../export/art.png"}})"), "x");
    EXPECT_EQ(found("}"), "y");
    EXPECT_EQ(found(R"(, "meta": {"image": "old.png", "size": {"w": 1, "h": 1}}})"), "y");
    EXPECT_THAT(found(R"(, "meta": {"image": "old.png", "size": {"w": 2, "h": 1}}})"),
                testing::ContainsRegex("hero.json:2:[0-9]+: memory/in/old.png: cannot read"));
}

TEST(TexturePacker, FaultsNameTheirPlace) {
    EXPECT_THAT(error_of(packed_sheet(pixel_frames({"a", "b"}), {"x"})),
                HasSubstr("hero.json:3:16: the frame leaves the image, which is 1 by 1"));
    EXPECT_THAT(error_of(packed_sheet(pixel_frames({"a", "a"}))),
                HasSubstr(":3:6: two sprites are named 'a'"));
    EXPECT_THAT(error_of(packed_sheet(pixel_frames({"a"}, {R"("sourceSize": {"w": 60000, "h": 1})"}))),
                HasSubstr("the limit is"));
    EXPECT_THAT(error_of(packed_sheet(R"("frames": [])")), HasSubstr(":1:12: the sheet has no frames"));
    EXPECT_THAT(error_of(packed_sheet(R"("frames": [[0, 0, 8, 8]])")),
                HasSubstr("each item of 'frames' must be an object"));
    EXPECT_THAT(error_of(packed_sheet(R"("layers": [])")), HasSubstr("not a sprite sheet"));
    EXPECT_THAT(error_of(sheet_of(R"({"frames": {"a)")), HasSubstr("truncated"));
    EXPECT_EQ(error_of(sheet_of("")), "hero.json: the file is empty");
}

}  // namespace
}  // namespace shmup::test

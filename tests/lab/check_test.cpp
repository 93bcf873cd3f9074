// Runs `shmup-lab check` as a program.

#include <gmock/gmock.h>

#include "support/command.hpp"
#include "support/scratch_folder.hpp"

namespace lab {
namespace {

using namespace shmup;

struct LabCheck : testing::Test {
    test::ScratchFolder folder;
    std::filesystem::path demos = std::filesystem::path(SOURCE_FOLDER) / "demos";

    /// Checks a file from within the folder. Returns the error, which is empty if the file passes.
    std::string error_of(const std::string& arguments) const {
        const test::Finished run = test::run_command("cd " + test::shell_word(folder.path()) + " && " +
                                                     test::shell_word(LAB_PROGRAM) + " check " + arguments);
        EXPECT_EQ(run.status, run.err.empty() ? 0 : 1) << arguments;
        EXPECT_EQ(run.out, "");
        return run.err;
    }
    std::string error_of(const std::string& name, std::string_view bytes,
                         const std::string& flags = {}) const {
        folder.write(name, bytes);
        return error_of(name + " " + flags);
    }
};

using testing::HasSubstr;
using testing::StartsWith;

TEST_F(LabCheck, TheGamesFilesOfEveryKindPassWithNoFlags) {
    for (const char* file :
         {"shooter/assets/actors.toml", "shooter/assets/stage.pattern", "shooter/assets/bloom.xml",
          "shooter/assets/planet.toml", "sidescroller/assets/actors.toml", "sidescroller/assets/classic.tmx",
          "tanks/assets/arenas/classic.bmp"}) {
        EXPECT_EQ(error_of(test::shell_word(demos / file)), "");
    }
}

TEST_F(LabCheck, APicturesOrASoundsBytesAreDecodedWhateverItsName) {
    using namespace std::string_literals;
    const std::string wav =
        "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x80\x3E\0\0\2\0\x10\0data\4\0\0\0\1\0\2\0"s;
    const std::string bmp = test::contents_of(demos / "tanks/assets/arenas/classic.bmp");
    for (const auto& [name, bytes] : {std::pair("a.WAV", wav), {"a", wav}, {"b.bmp", bmp}, {"b", bmp}}) {
        EXPECT_EQ(error_of(name, bytes), "");
        EXPECT_THAT(error_of(name, bytes.substr(0, 30)), StartsWith(name + ": "s));
    }
}

TEST_F(LabCheck, AnErrorInANamedFileIsFound) {
    folder.write("boss.pattern", "import \"kit.pattern\"\nring ways");
    folder.write("kit.pattern", "\nlet ways = )");
    EXPECT_THAT(error_of("boss.pattern"), StartsWith("kit.pattern:2:12: "));
    EXPECT_THAT(error_of("a.toml", "[actors.a]\npattern = 'boss.pattern'"), StartsWith("kit.pattern:2:12: "));
    EXPECT_THAT(error_of("a.toml", "image = 'sheet.png'"), HasSubstr("sheet.png"));
    EXPECT_THAT(error_of("map.xml", R"(<?xml version="1.0"?><!-- <bulletml> -->
        <map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <imagelayer name="sky"><image source="sky.png" width="8" height="8"/></imagelayer></map>)"),
                HasSubstr("sky.png"));
}

TEST_F(LabCheck, AFileThatIsOnlyForImportingPassesButAnEmptyOneDoesNot) {
    EXPECT_EQ(error_of("kit.pattern", "let ways = 3\ncommand flash # End"), "");
    EXPECT_THAT(error_of("kit.pattern", "function twice(n) { return sum(n, n) }"),
                StartsWith("kit.pattern:1:28: "));
    EXPECT_THAT(error_of("kit.pattern", "# Nothing yet\n"), HasSubstr("no statement"));
}

TEST_F(LabCheck, NamesThatOnlyTheGameKnowsAreCheckedWhenFlagsGiveThem) {
    const char* table =
        "[shots.rice]\n[actors.a]\nfaction = 'red'\nprey = ['blue', '3']\n"
        "[[actors.a.parts]]\nprey = ['green']";
    EXPECT_EQ(error_of("a.toml", table), "");
    EXPECT_EQ(error_of("a.toml --factions red,green,blue"), "");
    EXPECT_THAT(error_of("a.toml --factions red,blue"), StartsWith("a.toml:6:8: unknown faction 'green'"));

    EXPECT_EQ(error_of("a.pattern", "fire rice; spawn a\nfire ryce"), "");
    EXPECT_THAT(error_of("a.pattern --actors a.toml"), StartsWith("a.pattern:2:6: "));
    EXPECT_THAT(error_of("b.pattern", "shake(lives, 2); flash"), StartsWith("b.pattern:1:"));
    EXPECT_EQ(error_of("b.pattern --commands shake=2,flash --values lives"), "");
    EXPECT_THAT(error_of("b.pattern --commands shake=two"), HasSubstr("--commands takes"));

    EXPECT_THAT(error_of("a.txt", "#PE#\n[legend]\nP = player"), StartsWith("a.txt:1:3: "));
    EXPECT_EQ(error_of("a.txt --legend E=enemy"), "");
}

TEST_F(LabCheck, AFileOfOneKindIsNotTakenForAnother) {
    EXPECT_EQ(error_of("a.txt", "####\n#P.#\n####\n"), "");
    EXPECT_EQ(error_of("a.txt", "fire speed 2"), "");
    EXPECT_THAT(error_of("a.txt", "fire speed )"), HasSubstr("give --as"));
    EXPECT_THAT(error_of("a.txt --as pattern"), StartsWith("a.txt:1:12: "));
    EXPECT_THAT(error_of("a.txt --as poem"), HasSubstr("--as takes"));
    EXPECT_THAT(error_of("a.txt", R"({"name": "###.###"})"), HasSubstr("neither a Tiled map nor"));
    EXPECT_THAT(error_of("a.toml", "version = 1\n[actor.a]"), testing::ContainsRegex("^a.toml:2:.*neither"));
}

TEST_F(LabCheck, JsonIsToldByItsKeysAndItsPicturesAreRead) {
    const std::string tiles = R"("tilewidth": 1, "tileheight": 1, "image": "a.bmp")";
    const std::string map =
        R"({"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [{"type": "imagelayer", "image": "a.bmp"}]})";
    const std::string project =
        R"({"jsonVersion": "1.5.3", "levels": [{"identifier": "A", "pxWid": 8, "pxHei": 8, "layerInstances": []},
        {"identifier": "B", "pxWid": 8, "pxHei": 8, "layerInstances": [], "bgRelPath": "a.bmp",
         "__bgPos": {"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 1, 1]}}]})";
    const std::string sheet = R"({"frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}}],
                                  "meta": {"image": "a.bmp", "layers": []}})";
    const std::string object =
        R"({"type": "template", "object": {"gid": 1}, "tileset": {"firstgid": 1, )" + tiles + "}}";
    const std::string xml = "<tileset><tile id='700'><image source='a.bmp'/></tile></tileset>";
    for (const std::string& text : {map, project, sheet, object, "{" + tiles + "}", xml}) {
        std::filesystem::remove(folder.path() / "a.bmp");
        EXPECT_THAT(error_of("a.json", text), HasSubstr("a.bmp")) << text;
        std::filesystem::copy(demos / "tanks/assets/arenas/classic.bmp", folder.path() / "a.bmp");
        EXPECT_EQ(error_of("a", text), "") << text;
        EXPECT_THAT(error_of("a.json", text.substr(0, text.size() - 3)),
                    testing::ContainsRegex("^a.json:[0-9]+:[0-9]+: "));
    }
}

TEST_F(LabCheck, AMissingFileAndAFolderAreNamedAsSuch) {
    for (const std::string name : {"a", "a.pattern", "a.toml", "a.tmx", "a.png", "a.wav"}) {
        EXPECT_THAT(error_of(name), testing::AllOf(StartsWith(name + ": "), HasSubstr("No such file")));
        std::filesystem::create_directory(folder.path() / name);
        EXPECT_THAT(error_of(name), testing::ContainsRegex("directory|folder"));
    }
}

}  // namespace
}  // namespace lab

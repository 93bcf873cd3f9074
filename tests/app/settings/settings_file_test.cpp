#include <gmock/gmock.h>

#include "settings_rig.hpp"

namespace shmup::test {
namespace {

TEST_F(Settings, TheManualsFileLoadsAsItSays) {
    const std::string page = contents_of(SOURCE_FOLDER "/docs/formats/settings.md");
    const std::size_t example = page.find("```toml\n") + 8;
    folder.write("settings.toml", page.substr(example, page.find("```", example) - example));
    ASSERT_TRUE(succeeded(start({.extras = {{.label = "Screen shake", .choices = {"On", "Off"}}}})));
    EXPECT_FLOAT_EQ(audio.music_volume(), 0.3F);
    EXPECT_TRUE(app.low_latency());
    EXPECT_EQ(settings->choice("Screen shake"), 1);
    EXPECT_EQ(bound(Action::fire), "j mouse_left pad_west");
    EXPECT_EQ(bound(custom_action(0)), "left_control");
    EXPECT_EQ(app.bindings(1).pad, std::nullopt);
}

TEST_F(Settings, AHandWrittenFileLoadsAndWhatTheGameDoesNotUseIsKept) {
    const std::string typed =
        "\xEF\xBB\xBFversion = 1\r\nsound_volume = 35 # quiet\r\nmonitor = 9\r\ngame.Gore = 'off'\r\n"
        "player_1 = { fire = 'Left_Shift', jump = [], focus = ['k', 'k'] }\r\n[player_7]\r\naim_up = "
        "['i']\r\n[end]";
    folder.write("settings.toml", typed);
    ASSERT_TRUE(succeeded(start()));
    EXPECT_EQ(bound(Action::fire), "left_shift");
    EXPECT_EQ(bound(Action::jump), "");
    EXPECT_EQ(bound(Action::focus), "k");
    tap("Down Down Up");
    ASSERT_TRUE(succeeded(settings->save()));
    EXPECT_EQ(saved(), typed);
    tap("Right");
    for (const char* kept :
         {"sound_volume = 40", "monitor = 9", "Gore = \"off\"", "jump = []", "[player_7]\naim_up = [\"i\"]"})
        EXPECT_THAT(saved(), testing::HasSubstr(kept));

    folder.write("settings.toml", "version = 1\n[end]");
    ASSERT_TRUE(succeeded(settings->load()));
    EXPECT_EQ(audio.sound_volume(), 1);
    EXPECT_EQ(bound(Action::jump), "pad_south x");
}

TEST_F(Settings, ABadFileNamesItsFaultChangesNothingAndIsKept) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"music_volume = 101\n[end]", "settings.toml:3:16: 'music_volume'"},
        {"rotation = 45\n[end]", "0, 90, 180 or 270"},
        {"ful_screen = true\n[end]", "did you mean 'full_screen'?"},
        {"[player_1]\nfier = ['z']\n[end]", "did you mean 'fire'?"},
        {"[player_1]\nfire = ['ctrl']\n[end]", "settings.toml:4:8: 'ctrl' is no button"},
        {"[player_0]\n[end]", "unknown key 'player_0'"},
        {"[player_1]\nfire = ['k']", "cut short"}};
    for (const auto& [lines, cause] : faults) {
        const std::string file = std::string("version = 1\nsound_volume = 10\n").append(lines);
        folder.write("settings.toml", file);
        const Result<void> loaded = start();
        ASSERT_FALSE(loaded) << lines;
        EXPECT_THAT(to_string(loaded.error()), testing::HasSubstr(cause));
        EXPECT_EQ(audio.sound_volume(), 1);
        EXPECT_EQ(contents_of(folder.path() / "settings.toml.damaged"), file);
        std::filesystem::remove(folder.path() / "settings.toml.damaged");
    }
}

TEST_F(Settings, AChoiceThatIsGoneCostsNoOtherSetting) {
    folder.write("settings.toml", "version = 1\nsound_volume = 10\n[game]\nShake = 'wild'\n[end]");
    const Result<void> loaded =
        start({.extras = {{.label = "Shake", .choices = {"off", "on"}, .choice = 1}}});
    EXPECT_EQ(loaded.error().cause, "'Shake' cannot be 'wild'. Its choices are: 'off' 'on'");
    EXPECT_EQ(settings->choice("Shake"), 1);
    EXPECT_FLOAT_EQ(audio.sound_volume(), 0.1F);
}

TEST_F(Settings, WhereItCannotSaveTheMenuStillWorks) {
    folder.write("settings.toml", "version = 2\n[end]");
    EXPECT_FALSE(start());
    tap("Down Left");
    EXPECT_FLOAT_EQ(audio.sound_volume(), 0.9F);
    EXPECT_THAT(settings->save().error().cause, testing::HasSubstr("newer version"));
    EXPECT_EQ(saved(), "version = 2\n[end]");
}

}  // namespace
}  // namespace shmup::test

#include <gmock/gmock.h>

#include <shmup/formats/program_folder.hpp>

#include "app/input/joystick_rig.hpp"

namespace shmup::test {
namespace {

using testing::HasSubstr;

class Mappings : public Joysticks {
protected:
    /// Returns the error as text. GLFW itself must find nothing wrong with what it is given.
    std::string load(std::string_view bytes) {
        glfwGetError(nullptr);
        const Result<void> loaded = app.load_gamepad_mappings(folder.write("db.txt", bytes));
        EXPECT_EQ(glfwGetError(nullptr), GLFW_NO_ERROR);
        return loaded ? "" : to_string(loaded.error());
    }

    ScratchFolder folder;
    const std::string guid = "03000000aaaa0000bbbb000010010000";
    const std::string first = guid + ",Stick,a:b1,dpup:h0.1,lefty:a1~,lefttrigger:+a2,platform:Linux,";
    const std::string second = guid + ",Stick,a:b2,platform:Mac OS X,";
    const std::string both = first + "\n" + second + "\n";
};

TEST_F(Mappings, AFileAsItIsReallySavedGivesWhatACleanOneDoes) {
    std::string wide = "\xFF\xFE";
    for (const char letter : both) wide.append({letter, '\0'});
    const std::string bom = "\xEF\xBB\xBF";
    for (const std::string& text :
         {both, bom + first + "\r\n" + second, first + "\r" + bom + second + "\r", wide,
          "# Linux\n\n \t" + first + "  \nxinput,XInput Controller,a:b0,\n" + second + "\n\n",
          first + "\n" + guid + ", Stick, crc:1a2b, guide:, a : b2, misc1:b15, platform: Mac OS X"}) {
        given_mappings.clear();
        EXPECT_EQ(load(text), "");
        EXPECT_EQ(given_mappings, both) << text;
    }
}

TEST_F(Mappings, HalfAxesDoNotCostAControllerItsMapping) {
    EXPECT_EQ(load(guid + ",Pad,dpup:b9,+leftx:h0.2,-lefty:b3,+rightx:b4,a:b0,"), "");
    EXPECT_EQ(given_mappings, guid + ",Pad,dpup:b3,dpright:h0.2,dpup:b9,a:b0,\n");
}

TEST_F(Mappings, TheFirstBadLineIsNamedAndTheOthersApply) {
    std::string many_fields = guid + ",Pad,";
    for (int count = 0; count < 1000; ++count) many_fields += "a:b0,";
    for (const auto& [line, cause] : {std::pair<std::string, const char*>{"<!DOCTYPE html>", "GUID"},
                                      {guid, "no buttons"},
                                      {guid + ",Pad,a:h0", "'h0' is no button"},
                                      {guid + ",Pad,a=b0", "'a=b0' is no field"},
                                      {many_fields, "too many"}}) {
        const std::string error =
            load(std::string(first).append("\r\n").append(line).append("\r\nworse\r\n").append(second));
        EXPECT_THAT(error, testing::AllOf(HasSubstr("db.txt:2:1: "), HasSubstr(cause)));
        EXPECT_EQ(given_mappings, both);
    }
    EXPECT_FALSE(app.load_gamepad_mappings(folder.path() / "missing.txt"));
}

TEST(Gamepad, TheMappingsBesideTheProgramAreLoadedInSpiteOfABadLine) {
    const std::string line = "03000000aaaa0000bbbb000010010000,Stick,a:b1,\n";
    const FilePath file = program_folder().value() / "gamecontrollerdb.txt";
    ASSERT_TRUE(write_file(file, "bad\n" + line));
    own_app({.size = {64, 64}});
    std::filesystem::remove(file.text());
    EXPECT_EQ(given_mappings, line);
}

}  // namespace
}  // namespace shmup::test

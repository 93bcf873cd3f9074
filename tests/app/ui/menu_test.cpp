#include <gtest/gtest.h>

#include <shmup/app/menu.hpp>

namespace shmup::test {
namespace {

Menu sample_menu() {
    return Menu({{.label = "Continue", .enabled = false},
                 {.label = "Play"},
                 {.label = "Level", .id = "level", .choices = {"easy", "fair", "hard"}},
                 {.label = "Exit"}});
}

TEST(Menu, MovesRoundAndSkipsWhatIsDisabled) {
    Menu menu = sample_menu();
    EXPECT_EQ(menu.selected(), 1);
    EXPECT_TRUE(menu.step({.up = true}).moved);
    EXPECT_EQ(menu.selected(), 3);
    menu.step({.down = true});
    EXPECT_EQ(menu.selected(), 1);
    EXPECT_FALSE(menu.step({.up = true, .down = true}).moved);
    EXPECT_FALSE(menu.select(0));
    EXPECT_FALSE(menu.select(4));
}

TEST(Menu, ReportsWhatWasChosenByItsLabelOrId) {
    Menu menu = sample_menu();
    EXPECT_FALSE(menu.step({}).chosen);
    EXPECT_EQ(menu.step({.accept = true}).chosen, Name("Play"));
    const MenuEvents both = menu.step({.accept = true, .back = true});
    EXPECT_TRUE(both.back);
    EXPECT_FALSE(both.chosen);
}

TEST(Menu, SettingsCycleBothWays) {
    Menu menu = sample_menu();
    EXPECT_FALSE(menu.step({.right = true}).changed);
    menu.select(2);
    EXPECT_EQ(menu.step({.left = true}).changed, Name("level"));
    EXPECT_EQ(menu.find("level")->choice, 2);
    EXPECT_FALSE(menu.step({.accept = true}).chosen);
    menu.step({.right = true});
    EXPECT_EQ(menu.find("level")->choice, 1);
    EXPECT_EQ(menu.find("Level"), nullptr);
}

TEST(Menu, NewItemsKeepTheSelectionWhereTheyCan) {
    Menu menu = sample_menu();
    menu.select(3);
    menu.set_items(sample_menu().items());
    EXPECT_EQ(menu.selected(), 3);
    menu.set_items({{.label = "One"}, {.label = "Two", .choices = {"a", "b"}, .choice = 9}});
    EXPECT_EQ(menu.selected(), 1);
    EXPECT_EQ(menu.find("Two")->choice, 1);
}

TEST(Menu, WithNothingToSelectItCanStillBeLeft) {
    for (Menu menu : {Menu(), Menu(std::vector<MenuItem>{}), Menu({{.label = "No", .enabled = false}})}) {
        EXPECT_FALSE(menu.step({.down = true, .accept = true}).chosen);
        EXPECT_FALSE(menu.selected());
        EXPECT_TRUE(menu.step({.back = true}).back);
    }
}

TEST(Menu, ASettingThatDoesNotWrapStopsAtItsEnds) {
    Menu menu({{.label = "Volume", .choices = {"0", "1"}, .wraps = false}});
    EXPECT_FALSE(menu.step({.left = true}).changed);
    EXPECT_TRUE(menu.step({.right = true}).changed);
    EXPECT_FALSE(menu.step({.accept = true}).changed);
    EXPECT_EQ(menu.items()[0].choice, 1);
}

}  // namespace
}  // namespace shmup::test

#include <gtest/gtest.h>

#include <shmup/app/text_entry.hpp>
#include <shmup/math/random.hpp>

namespace shmup::test {
namespace {

TEST(TextEntry, KeepsTextExactlyAsTyped) {
    const std::string name = " Zoë e\xCC\x81 Ж戦🚀\"\\ ";
    TextEntry entry;
    EXPECT_TRUE(entry.step({.typed = name}).changed);
    EXPECT_EQ(entry.text(), name);
    EXPECT_FALSE(entry.step({}).changed);
    EXPECT_TRUE(entry.step({.accept = true}).accepted);
    EXPECT_TRUE(entry.step({.back = true}).back);
}

TEST(TextEntry, CountsCharactersAndNotBytes) {
    TextEntry entry({.max_characters = 3});
    entry.set_text("戦車戦車");
    EXPECT_EQ(entry.text(), "戦車戦");
    EXPECT_FALSE(entry.step({.typed = "a"}).changed);
}

TEST(TextEntry, LeavesOutControlCharactersAndBadBytes) {
    TextEntry entry;
    entry.set_text("x\n\t\x7F\xC2\x85y\xFF\xC0\xAF\xED\xA0\x80\xF4\x90\x80\x80z\xE6\x88");
    EXPECT_EQ(entry.text(), "xyz");
}

TEST(TextEntry, AGamepadCanSpell) {
    TextEntry entry;
    entry.step({.next_letter = true});
    entry.step({.next_letter = true});
    entry.step({.add_letter = true});
    EXPECT_EQ(entry.text(), "BA");
    entry.step({.previous_letter = true});
    EXPECT_EQ(entry.text(), "B.");
    entry.step({.typed = "é", .next_letter = true});
    EXPECT_EQ(entry.text(), "B.A");
}

void carry(std::vector<std::string>& from, std::vector<std::string>& to, int most) {
    for (; most > 0 && !from.empty(); --most, from.pop_back()) to.push_back(from.back());
}

TEST(TextEntry, EditsLikeAListOfCharacters) {
    const std::array<std::string, 4> letters{"a", "ß", "戦", "🚀"};
    Random random(3);
    TextEntry entry({.max_characters = 6});
    std::vector<std::string> before;
    std::vector<std::string> after;  // The characters after the caret, in reverse order.
    for (int tick = 0; tick < 3000; ++tick) {
        const int key = random.integer(0, 9);
        const std::string typed = key >= 6 ? letters[key - 6] : "";
        entry.step({typed, key == 0, key == 1, key == 2, key == 3, key == 4, key == 5});
        if (key == 0 && !before.empty()) before.pop_back();
        if (key == 1 && !after.empty()) after.pop_back();
        if (key == 2 || key == 4) carry(before, after, key == 2 ? 1 : 6);
        if (key == 3 || key == 5) carry(after, before, key == 3 ? 1 : 6);
        if (key >= 6 && before.size() + after.size() < 6) before.push_back(typed);

        std::string expected;
        for (const std::string& letter : before) expected += letter;
        ASSERT_EQ(entry.caret(), expected.size());
        for (const std::string& letter : after) expected.insert(entry.caret(), letter);
        ASSERT_EQ(entry.text(), expected);
    }
}

}  // namespace
}  // namespace shmup::test

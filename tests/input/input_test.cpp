#include <cmath>

#include <gtest/gtest.h>

#include <shmup/input/input.hpp>

namespace shmup {
namespace {

TEST(Input, ClampsAndQuantisesItsSticks) {
    EXPECT_EQ(Input().set_stick({5, -1}).stick(), Vektor2D(1, -1));
    EXPECT_EQ(Input().set_aim({NAN, 0.5F}).aim(), Vektor2D(0, 64.0F / 127));
}

TEST(Input, APressLastsOneTick) {
    const Input first = Input().press(Action::jump).hold(custom_action(23));
    EXPECT_TRUE(first.pressed(Action::jump));
    EXPECT_FALSE(first.pressed(custom_action(23)));
    EXPECT_FALSE(first.held(Action::fire));
    EXPECT_EQ(first.continued(), Input().hold(Action::jump).hold(custom_action(23)));
    EXPECT_EQ(Input().press(Action::jump, false), Input());
}

TEST(Input, SurvivesPacking) {
    const Input input =
        Input().set_stick({-1, 0.25F}).set_aim({1, -0.5F}).press(Action::focus).hold(Action::fire);
    EXPECT_EQ(input.packed().axes, 0xC07F2081U);
    EXPECT_EQ(Input::unpacked(input.packed()), input);
    EXPECT_EQ(Input::unpacked({.axes = 0x80}).stick().x, -1);
}

}  // namespace
}  // namespace shmup

#include <gmock/gmock.h>

#include "support/virtual_display.hpp"

namespace shmup::test {
namespace {

TEST(OnlineExample, EachWindowShowsTheShipThatTheOtherSteers) {
    const VirtualDisplay host_display, guest_display;
    WindowedProgram host(host_display, shell_word(ONLINE_GAME) + " host 127.0.0.1:0 sesame");
    ASSERT_TRUE(host.wait_for_window()) << host.err();
    const std::string title = host_display.run("xdotool getwindowname " + host_display.window().value());
    ASSERT_THAT(title, testing::StartsWith("Online game at 127.0.0.1:"));
    const std::string address = title.substr(title.find("127"), title.find('\n') - title.find("127"));
    host_display.hold("Left");
    WindowedProgram guest(guest_display, shell_word(ONLINE_GAME) + " join " + address + " sesame");
    ASSERT_TRUE(guest.wait_for_window()) << guest.err();

    const auto shows_ship = [](const WindowedProgram& game, float x) {
        constexpr std::uint32_t ship_colour = 0x3FD8FF;
        return eventually([&] {
            return game.screenshot().count(ship_colour, Rect::around({x, -292}, {12, 12})) > 10;
        });
    };
    guest_display.hold("Right");
    EXPECT_TRUE(shows_ship(guest, -260));
    EXPECT_TRUE(shows_ship(host, 260));
}

}  // namespace
}  // namespace shmup::test

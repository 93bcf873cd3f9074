#include <algorithm>
#include <sstream>

#include <gmock/gmock.h>

#include "support/virtual_display.hpp"

namespace shmup::test {
namespace {

class PeerProcess : public Background {
public:
    explicit PeerProcess(const std::string& arguments)
        : Background(shell_word(PEER_PROGRAM) + " " + arguments) {}

    /// Waits for it to print its line of this number, from 0.
    std::string line(int number) const {
        eventually([&] { return std::ranges::count(out(), '\n') > number; });
        std::istringstream lines(out());
        std::string text;
        for (; number >= 0; --number) {
            if (!std::getline(lines, text)) return "no line: " + err();
        }
        return text;
    }
};

TEST(Processes, APlayerRestartsASpectatorJoinsLateAndAllEndAlike) {
    PeerProcess host("host 127.0.0.1:0 sesame");
    const std::string address = host.line(0);
    ASSERT_THAT(address, testing::StartsWith("127.0.0.1:"));

    PeerProcess guessing("return " + address + " barley");
    PeerProcess hanging("hang " + address + " sesame");
    EXPECT_THAT(guessing.line(1), testing::HasSubstr("wrong password"));
    ASSERT_EQ(hanging.line(1), "hung");

    PeerProcess spectator("watch " + address + " sesame");
    ASSERT_EQ(spectator.line(1), "watching");
    PeerProcess returning("return " + address + " sesame " + hanging.line(0));
    const std::string ending = host.line(1);
    EXPECT_THAT(ending, testing::MatchesRegex("[1-9][0-9]+ [1-9][0-9]+"));
    EXPECT_EQ(returning.line(1), ending);
    EXPECT_EQ(spectator.line(2), ending);
    for (PeerProcess* peer : {&host, &returning, &spectator})
        EXPECT_EQ(peer->finish().status, 0) << peer->err();
}

}  // namespace
}  // namespace shmup::test

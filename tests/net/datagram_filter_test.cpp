#include "net/udp/datagram_filter.hpp"

#include <vector>

#include <gtest/gtest.h>

namespace shmup::detail::net {
namespace {

using Datagram = std::vector<std::uint8_t>;

// A header with no time, then `count` of one command, all zeros but for its number.
Datagram datagram_of(std::uint8_t command, std::size_t size, std::size_t count = 1) {
    Datagram datagram(2 + size * count);
    for (std::size_t index = 0; index < count; ++index) datagram[2 + size * index] = command;
    return datagram;
}

TEST(DatagramFilter, RefusesAllThatENetWouldKeepForLater) {
    constexpr std::uint8_t reliable = 6, sequenced = 7, fragment = 8, unreliable_fragment = 12;
    for (const std::uint8_t command : {reliable, sequenced, fragment, unreliable_fragment}) {
        for (std::size_t size = 1; size < 64; ++size)
            EXPECT_FALSE(is_allowed_datagram(datagram_of(command, size)));
    }
}

TEST(DatagramFilter, LooksAtEveryCommand) {
    constexpr std::uint8_t ping = 5;
    EXPECT_TRUE(is_allowed_datagram(datagram_of(ping, 4, 32)));
    EXPECT_FALSE(is_allowed_datagram(datagram_of(ping, 4, 33)));
    Datagram hidden = datagram_of(ping, 4, 3);
    hidden.insert(hidden.end(), {6, 0, 0, 9, 0, 0});
    EXPECT_FALSE(is_allowed_datagram(hidden));
}

TEST(DatagramFilter, APacketMustHaveTheLengthThatItClaims) {
    Datagram datagram = datagram_of(9, 8 + 258);
    datagram[8] = 1;
    datagram[9] = 2;
    EXPECT_TRUE(is_allowed_datagram(datagram));
    while (!datagram.empty()) {
        datagram.pop_back();
        EXPECT_FALSE(is_allowed_datagram(Datagram(datagram))) << datagram.size();
    }
}

}  // namespace
}  // namespace shmup::detail::net

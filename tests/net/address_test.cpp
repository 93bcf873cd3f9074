// These only parse. Nothing here is looked up, bound or sent to.

#include "net/udp/address.hpp"

#include <gmock/gmock.h>

namespace shmup::detail::net {
namespace {

using testing::HasSubstr;

std::string parsed(std::string_view text, bool hosting) {
    const Result<UdpAddress> address = parse_address(text, hosting);
    return address ? text_of(*address) : address.error().cause;
}

TEST(Address, IsReadAsUsersTypeAndPasteIt) {
    for (const bool hosting : {false, true}) {
        EXPECT_EQ(parsed("127.0.0.1:7777", hosting), "127.0.0.1:7777");
        EXPECT_EQ(parsed(" 127.0.0.1:65535\r\n", hosting), "127.0.0.1:65535");
        EXPECT_EQ(parsed("localhost:1", hosting), "127.0.0.1:1");
    }
    EXPECT_EQ(parse_address("my-pc.invalid:7", false)->name, "my-pc.invalid");
}

TEST(Address, AFaultIsNamed) {
    for (const bool hosting : {false, true}) {
        for (const char* text : {"", " ", "7777", ":7777", "127.0.0.1", "[::1]:7777"})
            EXPECT_THAT(parsed(text, hosting), HasSubstr("write ADDR:PORT")) << text;
        for (const char* port : {"", "65536", "-1", "+1", "7x", "99999999999", "7 7"})
            EXPECT_THAT(parsed(std::string("127.0.0.1:") + port, hosting), HasSubstr("the port must"))
                << port;
        for (const std::string machine : {"127.1", "127.0.0.256", "127.0.0.1.1", "0177.0.0.1", "0x7f",
                                          "127..0.1", "a b", "a..b", "a.", "é"})
            EXPECT_THAT(parsed(machine + ":7", hosting), HasSubstr("four numbers")) << machine;
        EXPECT_THAT(parsed("255.255.255.255:7", hosting), HasSubstr("not one machine"));
        EXPECT_THAT(parsed(std::string(100'000, '1'), hosting), HasSubstr("over 300"));
    }
}

TEST(Address, AHostAndAClientDiffer) {
    EXPECT_EQ(parsed("127.0.0.1:0", true), "127.0.0.1:0");
    EXPECT_THAT(parsed("127.0.0.1:0", false), HasSubstr("the port must"));
    EXPECT_EQ(parsed("0.0.0.0:7", true), "0.0.0.0:7");
    EXPECT_THAT(parsed("0.0.0.0:7", false), HasSubstr("not one machine"));
    EXPECT_THAT(parsed("my-pc.invalid:7", true), HasSubstr("a host needs four numbers"));
}

}  // namespace
}  // namespace shmup::detail::net

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <shmup/base/result.hpp>

namespace shmup::detail::net {

using Ipv4 = std::array<std::uint8_t, 4>;

struct UdpAddress {
    Ipv4 ip{};
    std::uint16_t port = 0;
    /// If it is not empty, `ip` has yet to be looked up.
    std::string name{};
};

/// Reads `ADDR:PORT`, and looks nothing up. A host's must be numbers or `localhost`, and its port may be 0.
Result<UdpAddress> parse_address(std::string_view text, bool hosting);

std::string text_of(const UdpAddress& address);

}  // namespace shmup::detail::net

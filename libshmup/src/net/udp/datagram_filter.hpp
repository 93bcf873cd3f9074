#pragma once

#include <cstdint>
#include <span>

namespace shmup::detail::net {

/// Whether ENet may see a datagram. It may hold only the commands that keep a connection, and unsequenced
/// packets. With no fragments and no ordered packets, a sender cannot make ENet keep anything for later.
bool is_allowed_datagram(std::span<const std::uint8_t> datagram);

}  // namespace shmup::detail::net

#include "net/udp/datagram_filter.hpp"

#include <enet/enet.h>

namespace shmup::detail::net {
namespace {

// The size of the command that `rest` starts with, and of its data; 0 if it is not allowed.
std::size_t allowed_command_size(std::span<const std::uint8_t> rest) {
    switch (rest[0] & ENET_PROTOCOL_COMMAND_MASK) {
        case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE: return sizeof(ENetProtocolAcknowledge);
        case ENET_PROTOCOL_COMMAND_CONNECT: return sizeof(ENetProtocolConnect);
        case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT: return sizeof(ENetProtocolVerifyConnect);
        case ENET_PROTOCOL_COMMAND_DISCONNECT: return sizeof(ENetProtocolDisconnect);
        case ENET_PROTOCOL_COMMAND_PING: return sizeof(ENetProtocolPing);
        case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT: return sizeof(ENetProtocolBandwidthLimit);
        case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE: return sizeof(ENetProtocolThrottleConfigure);
        case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED: {
            constexpr std::size_t size = sizeof(ENetProtocolSendUnsequenced);
            return rest.size() < size ? 0 : size + (std::size_t{rest[size - 2]} << 8) + rest[size - 1];
        }
        default: return 0;
    }
}

}  // namespace

bool is_allowed_datagram(std::span<const std::uint8_t> datagram) {
    if (datagram.size() <= sizeof(ENetProtocolHeader) || datagram.size() > ENET_HOST_DEFAULT_MTU)
        return false;
    const int flags = datagram[0] << 8;
    if ((flags & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) return false;
    const bool timed = (flags & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    auto rest = datagram.subspan(timed ? sizeof(ENetProtocolHeader) : sizeof(ENetProtocolHeader::peerID));
    for (int commands = 0; commands < ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS && !rest.empty(); ++commands) {
        const std::size_t size = allowed_command_size(rest);
        if (size == 0 || size > rest.size()) return false;
        rest = rest.subspan(size);
    }
    return rest.empty();
}

}  // namespace shmup::detail::net

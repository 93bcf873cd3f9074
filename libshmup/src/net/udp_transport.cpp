#include <chrono>
#include <cmath>

#include <shmup/net/udp_transport.hpp>

#include "net/endpoint.hpp"
#include "net/simulated_link.hpp"

namespace shmup {

using detail::net::ByteView;
using detail::net::Credentials;
using detail::net::Endpoint;

static_assert(OnlineTransport::max_packet_bytes <= Endpoint::max_packet);

struct UdpTransport::Parts {
    using Clock = std::chrono::steady_clock;

    struct Arrival {
        Peer from;
        std::size_t start, size;  ///< In `inbox`.
    };

    Parts(std::unique_ptr<Endpoint> opened, const UdpOptions& options, bool is_host)
        : endpoint(std::move(opened)),
          hosting(is_host),
          link(options.simulated_lag_ms / 1000.0, options.simulated_loss,
               static_cast<std::uint64_t>(start.time_since_epoch().count())) {}
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;
    // A session's goodbyes may still be held back.
    ~Parts() { link.release(HUGE_VAL, transmit); }

    std::unique_ptr<Endpoint> endpoint;
    bool hosting;
    Clock::time_point start = Clock::now();
    detail::net::SimulatedLink link;
    Endpoint::Deliver transmit = [this](Peer to, ByteView packet) { endpoint->send(to, packet); };

    // The socket is read once for each run of calls to `receive`, so that a flood cannot prolong the run.
    bool in_run = false;
    std::string inbox;
    std::vector<Arrival> arrivals;
    std::size_t taken = 0;
};

UdpTransport::UdpTransport(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
UdpTransport::UdpTransport(UdpTransport&&) noexcept = default;
UdpTransport& UdpTransport::operator=(UdpTransport&&) noexcept = default;
UdpTransport::~UdpTransport() = default;

Result<UdpTransport> UdpTransport::listen(std::string_view address, const UdpOptions& options) {
    return open(address, options, true);
}

Result<UdpTransport> UdpTransport::connect(std::string_view address, const UdpOptions& options) {
    return open(address, options, false);
}

Result<UdpTransport> UdpTransport::open(std::string_view address, const UdpOptions& options, bool hosting) {
    if (options.simulated_lag_ms < 0 || options.simulated_lag_ms > 10'000)
        return failure({.cause = "simulated_lag_ms must be from 0 to 10000 milliseconds"});
    if (!(options.simulated_loss >= 0 && options.simulated_loss <= 1))
        return failure({.cause = "simulated_loss must be from 0 to 1"});
    const auto parsed = detail::net::parse_address(address, hosting);
    if (!parsed) return failure(parsed.error());
    auto own =
        (hosting ? Credentials::for_host : Credentials::for_client)(options.password, options.identity);
    if (!own) return failure(own.error());
    auto endpoint = (hosting ? detail::net::open_host : detail::net::open_client)(*parsed, *own);
    if (!endpoint) return failure(endpoint.error());
    return UdpTransport(std::make_unique<Parts>(std::move(*endpoint), options, hosting));
}

std::string UdpTransport::address() const {
    return text_of(parts_->endpoint->address());
}

std::string UdpTransport::identity() const {
    return parts_->endpoint->credentials().identity();
}

int UdpTransport::connections() const {
    return parts_->endpoint->connections();
}

bool UdpTransport::hosting() const {
    return parts_->hosting;
}

double UdpTransport::seconds() {
    return std::chrono::duration<double>(Parts::Clock::now() - parts_->start).count();
}

std::optional<OnlineTransport::Packet> UdpTransport::receive() {
    Parts& parts = *parts_;
    if (!parts.in_run) {
        parts.inbox.clear();
        parts.arrivals.clear();
        parts.taken = 0;
        parts.endpoint->receive(seconds(), [&parts](Peer from, ByteView packet) {
            if (packet.size() > max_packet_bytes) return;
            parts.arrivals.push_back({from, parts.inbox.size(), packet.size()});
            parts.inbox.append(reinterpret_cast<const char*>(packet.data()), packet.size());
        });
    }
    parts.in_run = parts.taken < parts.arrivals.size();
    if (!parts.in_run) return std::nullopt;
    const Parts::Arrival& next = parts.arrivals[parts.taken++];
    return Packet{next.from, std::string_view(parts.inbox).substr(next.start, next.size)};
}

void UdpTransport::send(Peer to, std::string_view bytes) {
    if (bytes.size() > max_packet_bytes) return;
    const ByteView packet(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    parts_->link.send(seconds(), to, packet, parts_->transmit);
}

void UdpTransport::flush() {
    parts_->link.release(seconds(), parts_->transmit);
    parts_->endpoint->flush();
}

std::optional<Error> UdpTransport::error() const {
    const auto refusal = parts_->endpoint->refusal();
    if (!refusal) return std::nullopt;
    return Error{.cause = std::string("cannot join ").append(address()).append(": ") + cause_of(*refusal)};
}

}  // namespace shmup

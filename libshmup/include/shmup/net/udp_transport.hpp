#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <shmup/online/transport.hpp>

namespace shmup {

struct UdpOptions {
    /// The same on the host and on every client. If it is empty, anyone who can reach the host can join.
    std::string password{};
    /// What `UdpTransport::identity` gave in an earlier run, to take that run's seats back. If it is empty, a
    /// fresh one is made. Two programs that run at once need different ones.
    std::string identity{};
    /// For testing: the milliseconds, up to 10,000, by which each packet that this peer sends is held back.
    int simulated_lag_ms = 0;
    /// For testing: the share of the packets that this peer sends that are thrown away, 0 to 1.
    float simulated_loss = 0;
};

/// Carries an `OnlineSession`'s packets over UDP, encrypted and authenticated.
///
///     auto transport = (hosting ? UdpTransport::listen(address) : UdpTransport::connect(address)).value();
///     OnlineSession<Game> online(transport);
///
/// It has no thread, and works only inside `receive` and `flush`, which each step of a session calls.
class UdpTransport final : public OnlineTransport {
public:
    /// Hosts on `ADDR:PORT`, and on no other address. `ADDR` is four numbers or `localhost`. With port 0 the
    /// system chooses one.
    static Result<UdpTransport> listen(std::string_view address, const UdpOptions& options = {});
    /// Starts to connect to `ADDR:PORT`, keeps trying, and connects again after an outage. A refusal comes
    /// later, from `error`. `ADDR` may be a host name, and this call then waits while it is looked up.
    static Result<UdpTransport> connect(std::string_view address, const UdpOptions& options = {});

    UdpTransport(UdpTransport&&) noexcept;
    UdpTransport& operator=(UdpTransport&&) noexcept;
    ~UdpTransport() override;

    /// The host's `ADDR:PORT` in numbers, with the port that the system chose.
    std::string address() const;
    /// The secret by which a host knows this peer: 64 hexadecimal digits. See `UdpOptions::identity`.
    std::string identity() const;
    /// On the host, how many clients have passed the handshake and are connected. On a client, 1 or 0.
    int connections() const;

    bool hosting() const override;
    double seconds() override;
    std::optional<Packet> receive() override;
    void send(Peer to, std::string_view bytes) override;
    void flush() override;
    std::optional<Error> error() const override;

private:
    struct Parts;
    explicit UdpTransport(std::unique_ptr<Parts> parts);
    static Result<UdpTransport> open(std::string_view address, const UdpOptions& options, bool hosting);

    std::unique_ptr<Parts> parts_;
};

}  // namespace shmup

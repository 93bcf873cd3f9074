// A client connects again whenever its host falls silent or drops it, until the host says goodbye.
// It stays with the first host that admitted it. From then on a refusal, which anyone could forge, only
// makes it try again.

#include <cmath>

#include "net/endpoint.hpp"

namespace shmup::detail::net {
namespace {

constexpr double host_patience = 3;
constexpr double pause_between_attempts = 0.5;
constexpr double pause_between_requests = 0.15;

class ClientEndpoint final : public Endpoint {
public:
    using Endpoint::Endpoint;
    ~ClientEndpoint() override {
        if (!handshake_ || !handshake_->admitted()) return;
        handshake_->seal_goodbye(message_);
        socket().send(0, message_);
    }

    void receive(double now, const Deliver& deliver) override {
        now_ = now;
        socket().receive([&](const EnetSocket::Event& event) {
            if (event.kind == EnetSocket::Event::Kind::message) {
                take_message(event.message, deliver);
            } else if (event.kind == EnetSocket::Event::Kind::connected) {
                handshake_.emplace(own(), known_host_);
                next_attempt_ = now_ + host_patience;
                next_send_ = now_;
            } else {
                end_attempt();
            }
        });
        if (handshake_ && handshake_->heard_goodbye()) {
            handshake_.reset();
            socket().reset(0);
            next_attempt_ = HUGE_VAL;
        }
        if (refusal_) return;
        if (now_ >= next_attempt_) {
            handshake_.reset();
            socket().connect();
            next_attempt_ = now_ + host_patience;
        }
        if (!handshake_ || now_ < next_send_) return;
        if (handshake_->admitted()) return send(0, {});
        handshake_->request(message_);
        socket().send(0, message_);
        next_send_ = now_ + pause_between_requests;
    }

    void send(Peer peer, ByteView packet) override {
        if (peer != 0 || connections() == 0) return;
        handshake_->seal(packet, message_);
        socket().send(0, message_);
        next_send_ = now_ + keep_alive;
    }

    int connections() const override { return handshake_ && handshake_->admitted() ? 1 : 0; }
    std::optional<HandshakeRefusal> refusal() const override { return refusal_; }

private:
    void take_message(ByteView message, const Deliver& deliver) {
        if (!handshake_) return;
        const bool was_challenged = handshake_->challenged();
        const bool opened = handshake_->receive(own(), message, payload_);
        if (handshake_->refusal()) {
            if (!known_host_) refusal_ = handshake_->refusal();
            return end_attempt();
        }
        if (handshake_->challenged() && !was_challenged) {
            next_send_ = now_;
            next_attempt_ = now_ + host_patience;
        }
        if (!opened || !rate_.allows(now_, packets_per_second)) return;
        known_host_ = handshake_->host();
        next_attempt_ = now_ + host_patience;
        if (!payload_.empty()) deliver(0, payload_);
    }

    void end_attempt() {
        handshake_.reset();
        socket().disconnect(0);
        next_attempt_ = now_ + pause_between_attempts;
    }

    std::optional<ClientHandshake> handshake_;
    std::optional<PublicKey> known_host_;
    std::optional<HandshakeRefusal> refusal_;
    RateLimit rate_;
    double now_ = 0, next_attempt_ = 0, next_send_ = 0;
    Bytes payload_, message_;
};

}  // namespace

Result<std::unique_ptr<Endpoint>> open_client(const UdpAddress& address, const Credentials& own) {
    Result<EnetSocket> socket = EnetSocket::aimed_at(address);
    if (!socket) return failure(socket.error());
    return std::unique_ptr<Endpoint>(std::make_unique<ClientEndpoint>(std::move(*socket), own));
}

}  // namespace shmup::detail::net

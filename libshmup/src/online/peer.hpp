#pragma once

#include <memory>
#include <optional>
#include <string>

#include <shmup/online/engine.hpp>

#include "online/link_meter.hpp"
#include "online/match.hpp"
#include "online/welcome.hpp"

namespace shmup::online {

using PeerNumber = OnlineTransport::Peer;

inline constexpr int max_input_delay = 30;

/// What the host and a guest have in common: the order of a step, the local players, and the sending of
/// inputs.
class Peer : public detail::OnlineEngine {
public:
    Peer(OnlineTransport& transport, const OnlineOptions& options, detail::OnlineGames& games);

    bool step(std::span<const Input> local_inputs) final;
    void leave() final;
    void set_input_delay(std::optional<int> ticks) final;
    const OnlineStatus& status() const final { return status_; }
    const Replay* replay() const final { return match_ ? &match_->replay() : nullptr; }

protected:
    // The stages of a step, in order.
    virtual void prepare() {}
    virtual void take(PeerNumber from, const Message& message) = 0;
    /// Returns whether the game reached a new tick.
    virtual bool play() = 0;
    virtual void send_all() = 0;
    /// Called once, as the session ends in any way.
    virtual void part() = 0;

    void end(OnlineStatus::Phase phase, std::optional<Error> error = {});
    void stop(std::string cause) { end(OnlineStatus::Phase::stopped, Error{.cause = std::move(cause)}); }

    /// Gives the local seats their inputs, as far as the delay reaches.
    void give_local_inputs();
    void correct() { status_.rollback_depth += match_->correct(); }

    /// Whether this step is one of the 30 a second that send updates.
    bool update_due() const { return steps_ % 2 == 0; }
    /// Whether this step is the last of every `count` that send updates.
    bool every_updates(int count) const { return steps_ % (std::int64_t{2} * count) == 0; }
    void send(PeerNumber to, const Message& message);
    void send_goodbyes(PeerNumber to, Admission admission);
    /// Fills in the update's timing and ticks, and sends it with each seat's inputs from `from` up to
    /// `until`.
    void send_update(PeerNumber to, Admission admission, LinkMeter& meter, Update update, SeatTicks from,
                     const SeatTicks& until);

    // NOLINTBEGIN(readability-identifier-naming): these are named as the private members beside them are.
    OnlineOptions options_;
    detail::OnlineGames& games_;
    OnlineStatus status_;
    std::optional<Match> match_;
    SeatSet local_seats_ = 0;
    double now_ = 0;  ///< Seconds since the first step.
    double step_seconds_ = 0;
    // NOLINTEND(readability-identifier-naming)

private:
    void read_clock();
    void note_local_inputs(std::span<const Input> inputs);
    void receive_all();
    void follow_ping();

    OnlineTransport& transport_;
    std::optional<double> origin_;
    std::int64_t steps_ = 0;
    std::array<Input, max_seats> local_inputs_{};  ///< With the presses that no tick has taken yet.
    std::string packet_;
};

std::unique_ptr<Peer> make_host(OnlineTransport& transport, const OnlineOptions& options,
                                detail::OnlineGames& games);
std::unique_ptr<Peer> make_guest(OnlineTransport& transport, const OnlineOptions& options,
                                 detail::OnlineGames& games);

}  // namespace shmup::online

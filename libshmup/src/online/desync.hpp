#pragma once

#include "online/match.hpp"
#include "online/transfer.hpp"

namespace shmup::online {

/// One side of the exchange of states that follows a desync.
class DesyncExchange {
public:
    /// `ours` is empty if this peer no longer has that tick.
    DesyncExchange(std::int64_t tick, std::optional<SavedGame> ours, double now);

    void note(const Message& message, double now);
    /// Call it once a tick.
    void send(double now, FunctionRef<void(const Message&)> send_message, Admission admission);

    std::int64_t tick() const { return tick_; }
    double began() const { return began_; }
    bool received() const { return download_.done(); }
    bool delivered() const { return upload_.done(); }
    /// Compares the states, if both are here.
    OnlineStatus::Desync report(const detail::OnlineGames& games) const;

private:
    DesyncExchange(std::int64_t tick, const std::string& bytes, double now);

    std::int64_t tick_;
    double began_;
    std::optional<SavedGame> ours_;
    Download download_;
    Upload upload_;
};

/// The sentence with which a guest stops.
std::string describe(const OnlineStatus::Desync& desync);

}  // namespace shmup::online

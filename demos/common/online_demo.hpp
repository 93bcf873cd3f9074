#pragma once

#include <shmup/online/session.hpp>

#include "demo.hpp"
#include "network.hpp"

namespace demo {

/// A `Demo` whose matches may also be played online, with one player on each machine.
template <class Game>
class OnlineDemo : public Demo<Game> {
    using Base = Demo<Game>;
    using Session = shmup::OnlineSession<Game>;

public:
    using Base::flags;

    /// `chosen` must outlive it.
    OnlineDemo(Flags given, typename Base::Bot bot, Network& chosen)
        : Base(std::move(given), std::move(bot)), network(chosen) {
        this->online = network.take_flags(flags);
    }

    /// Whether the flags ask for an online match, or one is under way.
    bool is_online() const { return this->online; }

    /// Hosts a match of that many players, or joins or watches one, as `network` says. The seed and the
    /// game's options are the host's until `disconnect`.
    shmup::Result<void> connect(int players, typename Base::Maker make) {
        shmup::Result<Game> game = make();
        if (!game) return shmup::failure(game.error());
        auto transport = network.open();
        if (!transport) return shmup::failure(transport.error());
        this->end_recording();
        this->match_.reset();
        this->game_.emplace(std::move(*game));
        this->online = true;
        transport_ = std::move(*transport);
        make_ = std::move(make);
        own_ = replay_header(flags, players, Assets::of_the_rules);
        const auto over = [this](const Game& confirmed, std::int64_t tick) {
            return confirmed.status().decided() ||
                   tick >= flags.ticks.value_or(flags.headless ? Program::ticks_per_hour : INT64_MAX);
        };
        const auto load = [this](Game& into, const shmup::SavedGame& saved) {
            return take_hosts(into, saved);
        };
        session_.emplace(*transport_,
                         shmup::OnlineOptions{.header = own_,
                                              .local_players = network.role == Network::Role::watch ? 0 : 1},
                         typename Session::Hooks{over, load});
        return {};
    }

    /// Call it on every tick of a connection, in a menu too, but then with `listening` off. Returns whether
    /// the game has reached a new tick.
    bool step_online(bool listening = true, typename Session::Stepper stepper = {}) {
        if (status().ended() && this->online_over_) return false;
        shmup::Input input;
        if (seat() && this->unattended()) input = this->bot_(*this->game_, *seat());
        if (seat() && !this->unattended() && listening) input = this->app->input();
        const std::span<const shmup::Input> inputs(&input, network.role == Network::Role::watch ? 0 : 1);
        const bool advanced = session_->step(*this->game_, inputs, stepper);
        // The host's `--ticks` ends the match for all. Another peer's takes only that peer out of it.
        if (flags.ticks && status().confirmed_tick > *flags.ticks) session_->leave();
        this->online_tick_ = status().tick;
        this->online_over_ = status().ended();
        if (status().error) report_trouble();
        if (status().ended() && flags.ticks) this->stopped = true;
        if (!flags.record.empty() && joined() && std::chrono::steady_clock::now() > this->next_save) {
            shmup::Replay confirmed = *session_->replay();
            confirmed.truncate(status().confirmed_tick);
            this->save_recording(confirmed);
        }
        if (this->app) this->app->set_speed(status().pace);
        return advanced;
    }

    /// Leaves the match, with the game on its last confirmed tick.
    void disconnect() {
        if (!session_) return;
        session_->leave();
        if (joined()) keep_match(*session_->replay());
        if (!joined()) this->game_.reset();
        if (status().desync) keep_desync(*status().desync);
        session_.reset();
        transport_.reset();
        or_exit(restore_setup(flags, own_));
        ++flags.seed;
        this->online = this->online_over_ = false;
        if (this->app) this->app->set_speed(1);
    }

    /// These three need a connection.
    const shmup::OnlineStatus& status() const { return session_->status(); }
    /// Whether the game is the host's yet.
    bool joined() const { return session_->replay() != nullptr; }
    /// This machine's player.
    std::optional<int> seat() const {
        for (int player = 0; player < std::ssize(status().players); ++player) {
            if (status().players[player].local) return player;
        }
        return std::nullopt;
    }

    /// Plays the match to its end, in real time. Returns the exit status.
    int run_online_headless() {
        while (!this->should_stop(0) && !this->online_over_) {
            step_online();
            this->sleep_until_next_tick(status().pace);
        }
        return this->finish();
    }

    Network& network;

private:
    void end_match() override {
        disconnect();
        Base::end_match();
    }

    /// The host names no file on this machine, other than an asset: its own level is this peer's own.
    shmup::Result<void> take_hosts(Game& into, const shmup::SavedGame& saved) {
        shmup::ReplayHeader header = saved.header();
        for (const Option& option : flags.options) {
            if (!option.file || header.setup[option.name].empty()) continue;
            std::string& file = header.setup[option.name];
            if (!file.starts_with(assets_prefix) || !own_.assets.contains(file.substr(assets_prefix.size())))
                file = own_.setup[option.name];
        }
        shmup::Result<Game> game = restore_setup(flags, header).and_then(make_);
        if (!game) return shmup::failure(game.error());
        return this->restore(*game, saved).map([&] { into = std::move(*game); });
    }

    void keep_match(shmup::Replay replay) {
        replay.truncate(flags.ticks.value_or(replay.ticks()));
        // A match that was broken off may have stopped on a prediction, so it is played again.
        if (replay.hash(replay.ticks()) != shmup::hash_of(*this->game_)) {
            shmup::Result<Game> game = make_();
            if (!game) return this->fail(game.error(), false);
            for (std::int64_t tick = 0; tick < replay.ticks(); ++tick) game->step(replay.inputs(tick));
            *this->game_ = std::move(*game);
        }
        replay.finish(*this->game_);
        this->online_tick_ = replay.ticks();
        this->header_ = replay_header(flags, replay.header().players, Assets::of_the_rules);
        if (flags.record.empty()) return;
        this->save_recording(replay);
        this->earlier_recording = std::move(replay);
    }

    void report_trouble() {
        const shmup::Error error{to_string(*status().error), "shmup-" + flags.game};
        if (this->skips_menus()) return this->fail(error, false);
        report(error);
    }

    void keep_desync(const shmup::OnlineStatus::Desync& desync) {
        if (!this->save_folder) return;
        const shmup::SaveFolder& folder = *this->save_folder;
        if (desync.ours) report_failure(folder.write("desync_ours.save", to_bytes(*desync.ours)));
        if (desync.theirs) report_failure(folder.write("desync_theirs.save", to_bytes(*desync.theirs)));
        if (joined()) report_failure(folder.write("desync.replay", to_bytes(*session_->replay())));
        report({"the states and the replay of a desync are kept here", folder.path().text()});
    }

    std::unique_ptr<shmup::OnlineTransport> transport_;
    typename Base::Maker make_;
    shmup::ReplayHeader own_;  ///< This machine's set-up, from before it connected.
    std::optional<Session> session_;
};

}  // namespace demo

// The screens of online play: the menu that hosts, joins or watches, and the match.

#include "screens.hpp"

namespace tanks {
namespace {

using Role = demo::Network::Role;
using Phase = OnlineStatus::Phase;

class EditText : public Screen {
public:
    EditText(std::string title, std::string& text) : title_(std::move(title)), text_(text) {
        entry_.set_text(text);
    }

private:
    void input(Shared& shared, Screens& screens) override {
        const TextEvents events = entry_.step(text_input(shared.app()));
        if (events.accepted) text_ = entry_.text();
        if (events.accepted || events.back) screens.pop();
    }

    void draw(Shared& shared) override {
        entry_.draw(draw_page(shared, title_, "Type it, then press Enter.", -60), {0, 60},
                    {.size = {600, 62}});
    }

    std::string title_;
    std::string& text_;
    TextEntry entry_{{.max_characters = 128}};
};

class OnlineMenu : public MenuScreen {
public:
    OnlineMenu() : MenuScreen("Play online") {}

    void enter(Shared& shared) override {
        const demo::Network& network = shared.demo.network;
        menu.set_items(
            {{"Host a " + shared.setup.mode + " for " + std::to_string(shared.setup.tank_count), "Host"},
             {"Join"},
             {"Watch"},
             {.label = "Address", .detail = network.address},
             {.label = "Password", .detail = network.password.empty() ? "none" : "set"}});
        note =
            "The host's set-up counts, and the match starts when every tank has its driver.\n"
            "127.0.0.1 reaches only this computer: to play with others, all give the host's own address.\n" +
            keys_of(shared, 0, "Your tank");
    }

    void input(Shared& shared, Screens& screens) override {
        demo::Network& network = shared.demo.network;
        const MenuEvents events = shared.demo.step_menu(menu);
        if (events.back) screens.pop();
        if (events.chosen == "Address")
            screens.push<EditText>("The host's address and port", network.address);
        if (events.chosen == "Password") screens.push<EditText>("The match's password", network.password);
        if (!events.chosen || *menu.selected() > static_cast<int>(Role::watch)) return;
        network.role = static_cast<Role>(*menu.selected());
        tell(play_online(shared, screens));
    }
};

/// The others play on, so it has no pause: its menu lies over the running match.
class OnlineMatch : public Screen {
    void input(Shared& shared, Screens& screens) override {
        const App& app = shared.app();
        shared.demo.toggle_overlay(shared.setup.overlay);
        bool leaves = false;
        if (!shared.demo.joined() || shared.demo.status().ended()) {
            leaves = menu_input(app).back || (menu_input(app).accept && ticks_ended_ > ticks_to_read_result);
        } else if (menu_) {
            const MenuEvents events = shared.demo.step_menu(*menu_);
            leaves = events.chosen == "Leave the match";
            if (events.chosen || events.back) menu_.reset();
        } else if (app.pressed(Key::escape) || app.pressed(PadButton::start)) {
            menu_ = Menu({{"Resume"}, {"Leave the match"}});
        }
        if (!leaves) return;
        shared.demo.disconnect();
        screens.pop();
    }

    void update(Shared& shared, Screens& /*screens*/) override {
        Audio& audio = *shared.demo.audio;
        const OnlineStatus& status = shared.demo.status();
        const auto stepper = [&](Game& game, std::span<const Input> inputs, std::int64_t /*tick*/) {
            game.step(inputs);
            view_.react(game, audio);
        };
        const Game& game = shared.demo.game();
        if (shared.demo.step_online(!menu_, stepper)) {
            view_.step(game, audio, status.confirmed_tick);
        } else {
            shared.app().hold_still();
        }
        if (status.ended() && ticks_ended_++ == 0 && status.phase == Phase::finished && game.over()) {
            const std::optional<int> seat = shared.demo.seat();
            audio.play(!seat || game.won_by(*seat) ? "victory" : "defeat");
        }
    }

    void draw(Shared& shared) override {
        App& app = shared.app();
        const Game& game = shared.demo.game();
        const OnlineStatus& status = shared.demo.status();
        const std::vector<Driver> drivers = drivers_of(shared);
        const std::string& address = shared.demo.network.address;
        const std::string way_out =
            shared.saved && ticks_ended_ > ticks_to_read_result ? "Press Enter for the menu" : " ";
        if (shared.demo.joined()) {
            view_.draw(app, game, drivers, shared.setup.overlay);
            app.canvas().text(link_of(shared), {500, -370},
                              {.size = 15, .colour = grey, .align = Align::right, .outline = 3});
        }
        if (status.error) {
            announce(app, shared.demo.joined() ? "The match is broken off" : "No match",
                     to_string(*status.error) + "\n" + way_out);
        } else if (status.ended()) {
            if (game.status().decided()) announce(app, verdict_of(game, drivers), way_out);
        } else if (menu_) {
            menu_->draw(draw_page(shared, "The match goes on", keys_of(shared, 0, "Your tank"), 20, true),
                        {0, 130}, {.width = 560, .row_height = 50});
        } else if (status.phase == Phase::joining) {
            announce(app, "Connecting", "to " + address + "\nEscape goes back");
        } else if (status.phase == Phase::waiting) {
            int missing = 0;
            for (const OnlineStatus::Player& player : status.players) missing += player.present ? 0 : 1;
            announce(app, "Waiting for " + std::to_string(missing) + " more",
                     "at " + address + "\n" + goal_of(shared) + "\nEscape opens the menu");
        } else if (status.silence_seconds > 1) {
            announce(app, "The connection is lost", "Waiting for it to come back");
        }
    }

    static std::vector<Driver> drivers_of(const Shared& shared) {
        std::vector<OnlineStatus::Player> players = shared.demo.status().players;
        players.resize(shared.demo.game().match->tank_count);
        std::vector<Driver> drivers;
        for (const OnlineStatus::Player& player : players) {
            const int tank = static_cast<int>(drivers.size());
            const bool person = player.local && !shared.demo.unattended();
            drivers.push_back({Records().name_of(tank), person, player.local && !person,
                               player.present ? "ping " + std::to_string(player.ping) + " ms" : "away"});
        }
        return drivers;
    }

    static std::string link_of(const Shared& shared) {
        const OnlineStatus& status = shared.demo.status();
        return "ping " + std::to_string(status.ping) + " ms    loss " +
               std::to_string(static_cast<int>(100 * status.loss)) + "%    input delay " +
               std::to_string(status.input_delay) + "    watching " + std::to_string(status.spectators);
    }

    View view_;
    std::optional<Menu> menu_;
    int ticks_ended_ = 0;
};

}  // namespace

Result<void> connect(Shared& shared) {
    const demo::Network& network = shared.demo.network;
    const bool any_port = network.address.ends_with(":0");
    return shared.demo.connect(shared.setup.tank_count, [&] { return new_game(shared); }).map([&] {
        if (any_port) demo::report({"hosting on " + network.address, "shmup-tanks"});
    });
}

void show_online_menu(Screens& screens) {
    screens.push<OnlineMenu>();
}

Result<void> play_online(Shared& shared, Screens& screens) {
    return connect(shared).map([&] { screens.push<OnlineMatch>(); });
}

}  // namespace tanks

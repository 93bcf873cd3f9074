#include "screens.hpp"

namespace {

using namespace tanks;

Bindings bindings_of(const TankEntry& entry, int tank) {
    Bindings bindings{
        .stick = {{PadButton::left}, {PadButton::right}, {PadButton::down}, {PadButton::up}},
        .actions = {{Action::fire, {PadButton::south, PadButton::left_trigger, PadButton::right_trigger}}},
        .pad = tank};
    const std::array uses{&bindings.stick.up,          &bindings.stick.down, &bindings.stick.left,
                          &bindings.stick.right,       &bindings.aim.left,   &bindings.aim.right,
                          &bindings.actions[0].buttons};
    for (std::size_t use = 0; use < entry.keys.size(); ++use)
        uses[use]->push_back(*find_button(entry.keys[use]));
    return bindings;
}

}  // namespace

int main(int argc, char** argv) {
    Setup setup;
    int people = 1;
    std::vector<demo::Option> options{
        {.name = "players",
         .value = &setup.tank_count,
         .help = "How many tanks play",
         .low = 1,
         .high = max_tanks},
        {.name = "people",
         .value = &people,
         .help = "How many of them people drive; bots drive the rest",
         .high = max_tanks,
         .recorded = false},
        {.name = "mode",
         .value = &setup.mode,
         .help = "Against each other, or together",
         .choices = {"duel", "siege"}},
        {.name = "arena", .value = &setup.arena, .help = "Which of the game's arenas", .low = 1},
        {.name = "level",
         .value = &setup.level,
         .help = "Your own arena: a BMP, PNG, text grid or Tiled map",
         .file = true},
        {.name = "overlay",
         .value = &setup.overlay,
         .help = "Show hitboxes, sight lines, last-seen points and paths",
         .recorded = false}};
    demo::Network network;
    network.add_options(options);
    Pathfinder paths;
    demo::OnlineDemo<Game> demo(
        demo::read_flags("tanks", "Ricochet: a tank duel, and a siege.", argc, argv, options),
        [&](const Game& game, int tank) { return bot_input(game, tank, paths); }, network);
    std::fill_n(setup.people.begin(), people, true);
    const auto is_key = [](const std::string& key) { return find_button(key).has_value(); };
    const Data data = demo::or_exit(load_data(demo.flags.assets / "tanks.toml", is_key));
    Shared shared{demo, data, setup};

    // A bad level or set-up is reported before a window opens.
    const Game game = demo::or_exit(in_file("shmup-tanks", new_game(shared)));
    if (people > setup.tank_count && !demo.flags.replay && !demo.flags.loaded)
        demo::exit_with({"--people is more than --players", "shmup-tanks"});
    for (const Error& warning : game.match->arena.warnings) demo::report(warning);
    if (!demo.open({.title = "Ricochet", .size = {1024, 768}}, {"sprites", "splash"})) {
        if (demo.is_online()) demo::or_exit(connect(shared));
        if (demo.is_online()) return demo.run_online_headless();
        start_match(shared, game);
        return demo.run_headless();
    }

    demo.audio->start_music("music");
    for (int tank = 0; tank < std::ssize(data.tanks); ++tank)
        demo.app->bindings(tank) = bindings_of(data.tanks[tank], tank);
    demo.load_settings({.players = static_cast<int>(data.tanks.size()),
                        .actions = {{Action::fire, "Fire"}},
                        .stick = {"Turn left", "Turn right", "Reverse", "Forward"},
                        .aim = {"Turret left", "Turret right"}});
    Screens screens;
    if (!demo.skips_menus()) start_up(shared, screens);
    if (demo.is_online()) demo::or_exit(play_online(shared, screens));
    if (!demo.is_online() && demo.starts_in_match()) demo::or_exit(play(shared, screens));
    return demo.run(screens, shared);
}

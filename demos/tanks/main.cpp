#include <algorithm>
#include <cstdio>

#include "screens.hpp"

namespace {

using namespace shmup;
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
    demo::Demo demo("tanks", "Ricochet: a tank duel, and a siege.", argc, argv,
                    {{.name = "players",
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
                      .recorded = false}});
    std::fill_n(setup.people.begin(), people, true);
    const Data data = demo::or_exit(load_data(
        demo.assets() / "tanks.toml", [](const std::string& key) { return find_button(key).has_value(); }));
    // A bad level or set-up is reported before a window opens.
    const auto match = demo::or_exit(in_file("shmup-tanks", load_match(data, setup, demo.seed())));
    if (people > setup.tank_count && !demo.replaying())
        demo::exit_with({"--people is more than --players", "shmup-tanks"});
    for (const std::string& type : match->arena.unknown_types) {
        std::fprintf(stderr, "%s: objects of the class \"%s\" are left out: this game has none\n",
                     setup.level.c_str(), type.c_str());
    }

    App* app = demo.open({.title = "Ricochet", .size = {1024, 768}});
    if (app == nullptr) {
        const std::unique_ptr<Session> session = demo::or_exit(start_session(demo, data, setup));
        return demo.run_headless();
    }

    Shared shared{demo, *app, data, setup};
    demo::or_exit(app->load_atlas(demo.assets() / "sprites.toml"));
    demo::or_exit(app->load_atlas(demo.assets() / "splash.toml"));
    demo::or_exit(shared.audio.load_folder(demo.assets()));
    shared.audio.start_music("music");
    for (int tank = 0; tank < std::ssize(data.tanks); ++tank)
        app->bindings(tank) = bindings_of(data.tanks[tank], tank);

    Screens screens;
    if (demo.skips_menus()) demo::or_exit(start_match(shared, screens));
    if (screens.empty()) start_up(screens);
    while (!screens.empty() && demo.next_frame()) {
        while (demo.next_tick()) screens.step(shared);
        screens.draw(shared);
    }
    return demo.finish();
}

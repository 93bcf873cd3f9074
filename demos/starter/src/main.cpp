#include <shmup/shmup.hpp>

#include "screens.hpp"
using namespace shmup;

// A failed `value()` or `require_success` ends the program with the file, the line and the cause.
int main() {
    auto app = App::open({.title = "Rockfall", .size = {720, 720}}).value();
    Audio audio;

    // shmup_ship_game puts them here in the build folder, the shipped folder and the browser alike.
    const FilePath assets = program_folder().value() / "assets";
    require_success(app.load_atlas(assets / "sprites.toml"));
    require_success(audio.load_folder(assets / "sounds"));

    const Result<SaveFolder> saves = SaveFolder::open("rockfall");
    SettingsMenu settings(app, audio, saves,
                          {.actions = {{Action::fire, "Fire"}},
                           .sound = "menu",
                           .extras = {{.label = "Screen shake", .choices = {"On", "Off"}}},
                           .translations = {{"Music", ""}}});  // There is none, so that row is left out.
    settings.load();                                           // The menu shows any error.

    Shared shared{app, audio, settings, load_content(assets).value(), {saves, "scores.toml", 1}};
    Screens screens = first_screens(shared);
    while (!screens.empty() && app.next_frame()) {
        while (app.next_tick()) screens.step(shared);
        screens.draw(shared);
    }
    settings.save();
    return 0;
}

#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <shmup/app/bindings.hpp>
#include <shmup/app/menu.hpp>
#include <shmup/app/save_folder.hpp>
#include <shmup/app/scenes.hpp>

namespace shmup {

class Audio;

/// What a `SettingsMenu` offers, and how it looks.
struct SettingsOptions {
    struct ActionLabel {
        Action action = Action::fire;
        std::string label{};
    };

    int players = 1;  ///< How many players' controls can be rebound.
    /// The actions that can be rebound. Others keep their buttons.
    std::vector<ActionLabel> actions{{Action::fire, "Fire"},
                                     {Action::jump, "Jump"},
                                     {Action::special, "Special"},
                                     {Action::focus, "Focus"}};
    /// The labels of left, right, down and up. A direction with an empty one cannot be rebound.
    std::array<std::string, 4> stick{"Left", "Right", "Down", "Up"};
    std::array<std::string, 4> aim{};
    /// Buttons that the game reads for itself, as for pausing, and that the menu gives to nothing.
    std::vector<Button> reserved{Key::escape, PadButton::start};
    Name sound{};                   ///< It is played for each move and change, and so shows the sound volume.
    MenuStyle style{.width = 560};  ///< It shrinks to fit a small screen, and shows as many rows as fit.
    /// The game's own settings: items with choices, which are saved by their labels. See
    /// `SettingsMenu::choice`.
    std::vector<MenuItem> extras{};
    /// Translations of any text that the menu shows. A row whose label becomes empty is left out.
    std::map<std::string, std::string> translations{};
};

/// A ready menu of volumes, screen modes and each player's keys and gamepad, which it keeps in settings.toml:
///
///     SettingsMenu settings(app, audio, SaveFolder::open("my-game"));
///     settings.load();
///     scenes.push<SettingsScene<>>(settings);  // when the player asks for it
///
/// Make it once the game has set its own bindings and volumes: those are the defaults, and those volumes are
/// 100%. Only what the player changes is saved.
class SettingsMenu {
public:
    /// The app and the audio must stay where they are for as long as this is used.
    SettingsMenu(App& app, Audio& audio, Result<SaveFolder> folder, SettingsOptions options = {});
    SettingsMenu(SettingsMenu&& other) noexcept;
    SettingsMenu& operator=(SettingsMenu&& other) noexcept;
    ~SettingsMenu();

    /// Reads the file, if there is one, and applies it. Nothing is saved before this is called. An error is
    /// as `TomlSaveFile::load` gives it, and the menu shows it too. What `overrule` then does to the screen,
    /// as for the flags of a command line, is not saved.
    Result<void> load(FunctionRef<void()> overrule = {});
    /// The menu saves each change itself. Call this as the game ends, to keep a switch to full screen that
    /// was made with F11. It writes nothing if nothing has changed.
    Result<void> save();

    /// Runs the menu for one tick. False when the player has left it.
    bool step();
    /// Draws it in the middle of the screen, with no background.
    void draw(int layer = 0);

    /// The chosen index in the item of `SettingsOptions::extras` that has this id, or 0 if none has.
    int choice(Name id) const;

private:
    struct Pages;
    std::unique_ptr<Pages> pages_;
};

/// The scene that runs a `SettingsMenu`, and pops itself when the player leaves.
template <class Context = App>
class SettingsScene : public Scene<Context> {
public:
    explicit SettingsScene(SettingsMenu& menu) : menu_(menu) {}

    void input(Context& /*context*/, SceneStack<Context>& scenes) override {
        if (!menu_.step()) scenes.pop();
    }
    void draw(Context& /*context*/) override { menu_.draw(); }

private:
    SettingsMenu& menu_;
};

}  // namespace shmup

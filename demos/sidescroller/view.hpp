#pragma once

#include <optional>
#include <string>
#include <vector>

#include <shmup/app.hpp>

#include "game.hpp"

namespace sidescroller {

inline constexpr Colour mint = rgb(0x6CF5C2), gold = rgb(0xFFD45E), ink = rgb(0x070A1C);

/// All that is seen and heard. It reads the game and never changes it.
class View {
public:
    explicit View(Audio& audio) : audio_(audio) {}

    /// Call it after each step, for its sounds and effects.
    void react(const Game& game);
    /// Call it after a rewind or a seek.
    void drop_effects();
    void draw(App& app, const Game& game, bool overlay);

private:
    static constexpr int label_ticks = 180, flash_ticks = 24;

    void react_to_condition(const ActorCondition& event);
    void draw_overlay(const Canvas& canvas, const Game& game) const;

    /// A platform event that the overlay still shows.
    struct ConditionLabel {
        ActorCondition event;
        int age = 0;
    };

    Audio& audio_;
    Particles particles_;
    std::vector<ConditionLabel> labels_;
    int red_flash_ = 0;  ///< Ticks left.
    std::optional<Vektor2D> checkpoint_;
    const Stage* stage_with_pictures_ = nullptr;
    bool has_pictures_ = false;
};

/// Returns its canvas, for the menu.
Canvas draw_title(App& app, int tick);
/// Draws a headline and a line under it, over a dimmed screen. Returns its canvas.
Canvas draw_banner(App& app, const std::string& headline, const std::string& line);

}  // namespace sidescroller

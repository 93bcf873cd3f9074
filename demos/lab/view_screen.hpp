#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <shmup/app/app.hpp>

#include "view_session.hpp"

namespace lab {

inline constexpr shmup::Vektor2D screen_size{820, 720};

struct ScreenOptions {
    std::int64_t length = 0;  ///< The length of the timeline, in ticks.
    bool hitboxes = false;
    /// Draws bullets with their own looks. Otherwise they are discs, with a colour for each look.
    bool own_looks = false;
    bool shots = true;     ///< Whether bullets, lasers and hitboxes are drawn at all.
    std::string notice{};  ///< A line at the top of the playfield.
};

/// Draws the scene alone, on a canvas whose camera frames its playfield.
void draw_playfield(const shmup::Canvas& field, const ViewSession& session, const ScreenOptions& options);

/// Draws everything but the timeline's bar: the playfield, the figures beside it, and any error over it.
void draw_screen(shmup::App& app, const ViewSession& session, const ScreenOptions& options);

/// The mouse's place in the playfield, if it is there.
std::optional<shmup::Vektor2D> pointer_in_field(const shmup::App& app);

}  // namespace lab

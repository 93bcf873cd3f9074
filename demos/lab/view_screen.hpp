#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <shmup/app/app.hpp>

#include "theatre.hpp"

namespace lab {

inline constexpr shmup::Vektor2D screen_size{820, 720};

struct ScreenOptions {
    std::int64_t length = 0;  ///< Of the timeline.
    bool hitboxes = false;
    /// If not, bullets are discs, with a colour for each look.
    bool own_looks = false;
    std::string notice{};  ///< A line at the top of the playfield.
};

/// All but the timeline's bar: the playfield, the figures beside it, and any error over it.
void draw_screen(shmup::App& app, const Theatre& theatre, const ScreenOptions& options);

/// The mouse's place in the playfield, if it is there.
std::optional<shmup::Vektor2D> pointer_in_field(const shmup::App& app);

}  // namespace lab

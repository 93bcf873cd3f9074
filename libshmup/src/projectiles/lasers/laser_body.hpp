#pragma once

// A laser is a row in the bullet store, like any bullet, with a body kept beside it. The row is the source of
// a straight laser, or the head of a curved one. So lasers steer, bounce, freeze and expire by the same code
// as bullets, and their own code has only to test the capsules between the body's nodes: one for a straight
// laser, and one for each tick of a curved laser's trail.

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include <shmup/projectiles/bullet.hpp>

#include "base/internal.hpp"

namespace shmup::detail {

struct LaserBody {
    BulletId id{};
    Laser laser{};
    /// A straight laser's source and tip, and then the same two a tick before. For a curved laser, the places
    /// that its head has been, the newest first.
    std::array<Vektor2D, max_trail_ticks + 2> nodes{};
    int ticks_stopped = -1;  ///< Since a wall stopped a curved laser's head; -1 while that flies.

    /// Whether the next three fields hold an attached laser's place on its owner.
    bool anchored = false;
    bool owner_mirrored = false;
    Vektor2D offset{0, 0};  ///< Of the source, in the owner's frame.
    float owner_angle = 0;  ///< As the last step left it, wrapped.
    /// Its owner's position and angle when a script fired it. It lasts only until it is anchored.
    std::optional<std::pair<Vektor2D, float>> fired_from{};

    /// Leaves out the nodes, since how many of those count depends on the laser's age.
    void fields(StateFields& field) {
        field("settings", laser)("ticks_stopped", ticks_stopped)("anchored", anchored);
        if (anchored) field("offset", offset)("owner_angle", owner_angle)("owner_mirrored", owner_mirrored);
        field("fired_from", fired_from, std::nullopt);
        not_listed(field, id, nodes);
    }

    bool straight() const { return laser.type == LaserType::straight; }
    bool attached() const { return straight() && laser.attached; }
    float radius() const { return 0.5F * std::abs(laser.width); }
    int trail_ticks() const { return std::clamp(laser.trail_ticks, 1, max_trail_ticks); }
    /// Its middle line, when it has that age.
    std::span<const Vektor2D> points(int age) const {
        return {nodes.data(), static_cast<std::size_t>(straight() ? 2 : 1 + std::min(age, trail_ticks()))};
    }
    /// How many of its nodes are state. Those beyond a trail are too, since `set_laser` can lengthen it.
    std::size_t nodes_that_count(int age) const {
        return straight() ? 2 : 1 + std::min(age, max_trail_ticks);
    }
    /// Puts it there with no trail, or at its full length, and no longer anchored.
    void place(Vektor2D position, Vektor2D heading) {
        nodes.fill(position);
        if (straight()) nodes[1] = nodes[3] = position + std::abs(laser.length) * heading;
        anchored = false;
    }
};

/// The shape that walls stop: a bullet's own, a straight laser's source, or a curved laser's head.
inline Shape shape_for_walls(const BulletKind& kind, const Laser& laser) {
    if (laser.type == LaserType::none) return kind.shape;
    return laser.type == LaserType::straight ? Shape(Point{}) : Shape(Circle{0.5F * std::abs(laser.width)});
}

}  // namespace shmup::detail

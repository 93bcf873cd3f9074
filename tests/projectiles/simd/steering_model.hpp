#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include <shmup/math/angles.hpp>
#include <shmup/projectiles/projectiles.hpp>

namespace shmup::test {

/// A bullet that steers in the slow and obvious way: it counts its own delay and duration down, and measures
/// its distance to every target.
struct ModelBullet {
    BulletId id{};
    Faction faction{};
    std::uint64_t owner = 0;
    Tag tag = 0;
    Vektor2D position{0, 0}, velocity{0, 0};
    Vektor2D resting_heading{1, 0};
    Motion motion{};
    bool steers = false;
    bool is_new = true;

    void set_motion(const Motion& given) {
        motion = given;
        steers = given != Motion{};
    }

    Vektor2D heading() const { return velocity == Vektor2D(0, 0) ? resting_heading : unit(velocity); }

    void step(std::span<const Target> targets, const FactionTable& factions, FactionSet frozen) {
        if (std::exchange(is_new, false) || frozen.contains(faction)) return;
        if (motion.delay > 0) {
            --motion.delay;
        } else if (steers && motion.duration > 0) {
            if (motion.duration != unlimited) --motion.duration;
            steer(motion.homing > 0 ? way_to_nearest(targets, factions) : Vektor2D(0, 0));
        }
        position += velocity;
    }

private:
    static Vektor2D turned(Vektor2D heading, Vektor2D cosine_sine) {
        return cosine_sine.x * heading + cosine_sine.y * turned_left(heading);
    }

    Vektor2D way_to_nearest(std::span<const Target> targets, const FactionTable& factions) const {
        std::optional<Vektor2D> best;
        for (const Target& target : targets) {
            if (target.key == owner || factions.response(faction, target.faction) == Response::ignore)
                continue;
            const Vektor2D way = between(position, target.position);
            if (!best || length_squared(way) < length_squared(*best)) best = way;
        }
        const float distance = best ? glm::length(*best) : 0;
        return distance > 0 && distance <= motion.homing_range ? *best / distance : Vektor2D(0, 0);
    }

    void steer(Vektor2D way) {
        float speed = glm::length(velocity);
        Vektor2D course =
            turned(speed > 1e-15F ? velocity / speed : unit(heading()), from_angle(motion.turn));
        if (way != Vektor2D(0, 0)) {
            const Vektor2D most = from_angle(std::min(motion.homing, 180.0F));
            const bool reaches = most.x == -1 || glm::dot(course, way) >= most.x;
            course =
                reaches ? way : turned(course, {most.x, cross_product(course, way) < 0 ? -most.y : most.y});
        }
        const float fastest = std::clamp(motion.max_speed, 0.0F, 1e15F);
        speed = std::min(std::max({speed + motion.acceleration, motion.min_speed, 0.0F}), fastest);
        velocity = speed * course;
        if (motion.gravity != Vektor2D(0, 0)) {
            velocity += motion.gravity;
            if (length_squared(velocity) > fastest * fastest) velocity = fastest * unit(velocity);
        }
        resting_heading = course;
    }
};

}  // namespace shmup::test

#include "bot.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include <shmup/math/angles.hpp>

namespace shooter {
namespace {

constexpr float horizon = 26;     // How many ticks it looks ahead.
constexpr float safe_gap = 16;    // A gap wider than this is no danger.
constexpr float ship_radius = 4;  // A little more than the ship's hitbox.
constexpr float cruising_y = -230;
constexpr float focus_change_cost = 0.002F;  // The cost of pressing or releasing focus.

/// A circle, relative to the ship, that is taken to keep its velocity.
struct Threat {
    Vektor2D offset, velocity;
    float radius;
    int delay;  ///< Ticks until it can hurt.
};

/// A candidate move: the ship flies one way for some ticks, and then stays still.
struct Plan {
    Vektor2D stick{0, 0};
    bool focus = true;
    Vektor2D move{0, 0};
    float ticks = 1;
};

std::vector<Threat> threats_near(const World& world, Vektor2D ship) {
    std::vector<Threat> threats;
    const auto note = [&](Vektor2D position, Vektor2D velocity, float radius, int delay = 0) {
        const float reach = radius + safe_gap + horizon * (glm::length(velocity) + full_speed / 2);
        if (glm::distance(position, ship) < reach)
            threats.push_back({position - ship, velocity, radius, delay});
    };
    world.projectiles().read_bullets([&](std::span<const BulletView> bullets) {
        for (const BulletView& bullet : bullets) {
            if (bullet.faction != invaders) continue;
            note(bullet.position, bullet.velocity, bounding_radius(bullet.kind->shape));
        }
    });
    // A laser counts as a row of circles.
    world.projectiles().for_each_laser([&](const LaserView& laser) {
        for (std::size_t i = 1; i < laser.points.size(); ++i) {
            const int circles =
                1 + static_cast<int>(glm::distance(laser.points[i - 1], laser.points[i]) / 14);
            for (int circle = 0; circle < circles; ++circle) {
                const float share = static_cast<float>(circle) / static_cast<float>(circles);
                const Vektor2D now = glm::mix(laser.points[i - 1], laser.points[i], share);
                const Vektor2D before =
                    glm::mix(laser.previous_points[i - 1], laser.previous_points[i], share);
                note(now, now - before, laser.laser.width / 2 + 3, laser.laser.warning_ticks - laser.age);
            }
        }
    });
    for (const Actor& enemy : world.actors()) {
        if (enemy.faction != invaders || !enemy.hittable) continue;
        note(enemy.position, enemy.position - enemy.previous_position(), bounding_radius(enemy.shape) + 6);
    }
    return threats;
}

struct Risk {
    float cost = 0;
    bool doomed = false;  ///< Whether the ship would be hit within a few ticks.
};

Risk risk_of(const Plan& plan, const std::vector<Threat>& threats) {
    Risk risk;
    for (const Threat& threat : threats) {
        const auto add_leg = [&](Vektor2D offset, Vektor2D velocity, float start, float ticks) {
            const float nearest = std::clamp(projection_scale(-offset, velocity), 1.0F, ticks);
            const float gap = glm::length(offset + nearest * velocity) - threat.radius - ship_radius;
            const float closeness = std::max(1 - gap / safe_gap, 0.0F);
            risk.cost +=
                (closeness * closeness * closeness + (gap < 0 ? 6.0F : 0.0F)) / (3 + start + nearest);
            risk.doomed = risk.doomed || (gap < -0.5F && start + nearest < 3 && threat.delay < 2);
        };
        // A laser that only warns may be crossed, but is no place to stop.
        if (threat.delay < 16)
            add_leg(threat.offset, threat.velocity - plan.move / plan.ticks, 0, plan.ticks);
        add_leg(threat.offset + threat.velocity * plan.ticks - plan.move, threat.velocity, plan.ticks,
                horizon - plan.ticks);
    }
    return risk;
}

/// Where the bot would like to be: at an item, or under the enemy that is easiest to reach.
Vektor2D goal_of(const World& world, Vektor2D ship) {
    Vektor2D goal{0, cruising_y};
    float least_effort = std::numeric_limits<float>::max();
    const auto consider = [&](Vektor2D place, float effort) {
        effort += std::abs(place.x - ship.x);
        if (effort >= least_effort) return;
        least_effort = effort;
        goal = place;
    };
    for (const Actor& enemy : world.actors()) {
        if (enemy.faction != invaders || enemy.position.y < ship.y + 60 || enemy.mount.orbit != 0) continue;
        if (!world.playfield().rect().contains(enemy.position)) continue;
        const float lead = 12 * (enemy.position.x - enemy.previous_position().x);
        consider({enemy.position.x + lead, cruising_y}, enemy.mount.parent || enemy.tag != 0 ? -150 : 0);
    }
    world.projectiles().read_bullets([&](std::span<const BulletView> bullets) {
        for (const BulletView& item : bullets) {
            if (item.faction != items || item.position.y > -60 || item.kind->look == "mote") continue;
            consider(item.position, item.kind->look == "gem" ? 200 : -600);
        }
    });
    return goal;
}

}  // namespace

Input bot_input(const Game& game) {
    const Actor* ship = game.world.find(game.ship);
    if (!ship) return {};
    const std::vector<Threat> threats = threats_near(game.world, ship->position);
    const Vektor2D goal = goal_of(game.world, ship->position);
    const Rect room = game.world.playfield().rect().grown(-bounding_radius(ship->shape));

    Plan best;
    Risk least{.cost = std::numeric_limits<float>::max()};
    const auto consider = [&](Vektor2D stick, bool focus, float ticks) {
        const Vektor2D velocity = stick * (focus ? focus_speed : full_speed);
        const Vektor2D end = glm::clamp(ship->position + ticks * velocity, room.min, room.max);
        const Plan plan{stick, focus, end - ship->position, ticks};
        Risk risk = risk_of(plan, threats);
        risk.cost += 0.0005F * glm::distance(end, goal) + 0.00008F * ticks * glm::length(velocity);
        if (focus != game.focused) risk.cost += focus_change_cost;
        if (risk.cost >= least.cost) return;
        least = risk;
        best = plan;
    };
    consider({0, 0}, game.focused || game.fight.boss, 1);
    for (int heading = 0; heading < 360; heading += 45) {
        const Vektor2D stick = from_angle(static_cast<float>(heading));
        for (const float ticks : {3.0F, 9.0F}) consider(stick, true, ticks);
        for (const float ticks : {7.0F, 16.0F}) consider(stick, false, ticks);
    }

    const bool panic = least.doomed && ship->invulnerable_ticks < 3;
    return Input()
        .set_stick(best.stick)
        .hold(Action::fire)
        .hold(Action::focus, best.focus)
        .press(Action::special, panic);
}

}  // namespace shooter

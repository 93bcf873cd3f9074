#include <algorithm>
#include <cmath>

#include <shmup/math/angles.hpp>

#include "game.hpp"

namespace tanks {
namespace {

constexpr int ticks_per_tactic = 80;
constexpr int ticks_to_react = 20;  // The longest delay. Bots that all fired at once would tie for ever.
constexpr float fighting_range = 420;
constexpr float missile_room = 5;

/// The axis, positive to the right, that makes that turn soonest.
float steering(float turn, float rate) {
    return std::clamp(-wrapped_angle(turn) / rate, -1.0F, 1.0F);
}

/// Drives along a direction with whichever end of the hull is nearer to it, once it nearly faces that way.
Vektor2D stick_for(const Game& game, const Actor& hull, Vektor2D way) {
    const float ahead = wrapped_angle(angle_of(way) - hull.angle);
    const bool reversing = std::abs(ahead) > 100;
    const float turn = reversing ? wrapped_angle(ahead + 180) : ahead;
    const float throttle = std::clamp(1.5F - std::abs(turn) / 25, 0.0F, 1.0F);
    return {steering(turn, game.match->data.driving.hull_turn), reversing ? -throttle : throttle};
}

bool clear_shot(const Game& game, Vektor2D from, Vektor2D to) {
    return !game.world.terrain().sweep({Circle{missile_room}, from}, between(from, to));
}

}  // namespace

const Actor* nearest_foe(const Game& game, const Actor& hull) {
    const Actor* foe = nullptr;
    float least = 0;
    for (const Actor& other : game.world.actors()) {
        if (other.mount.parent ||
            game.world.factions().response(hull.faction, other.faction) != Response::damage)
            continue;
        float distance = glm::distance(hull.position, other.position);
        // Hidden enemies all count as equally far. Otherwise, as the bot drove along a winding way, the
        // nearest of those that stand still would keep changing.
        if (!clear_shot(game, hull.position, other.position)) distance = other.mind ? 1e9F : distance + 300;
        if (foe != nullptr && distance >= least) continue;
        foe = &other;
        least = distance;
    }
    return foe;
}

Input bot_input(const Game& game, int tank, Pathfinder& paths) {
    if (tank >= game.match->tank_count) return {};
    const Actor* hull = game.world.find(game.tanks[tank].hull);
    const Actor* turret = game.world.find_part(game.tanks[tank].hull);
    const Actor* foe = turret != nullptr ? nearest_foe(game, *hull) : nullptr;
    if (foe == nullptr) return {};

    // A bot keeps no state: its random choices follow from the seed and the time.
    const std::int64_t period = (game.world.tick() + 17 * tank) / ticks_per_tactic;
    Random random(
        hash_of(std::array{game.match->seed, static_cast<std::uint64_t>(period * max_tanks + tank)}));
    const float lead = random.real(0.2F, 1.1F);
    const float dodge = random.chance(0.5) ? 1 : -1;
    const bool gives_way = random.chance(0.15);
    const bool waits = Random(game.match->seed + tank + period / 4 * max_tanks).chance(0.25);
    const float aim_error = random.real(-4, 4);
    const bool quick = (game.world.tick() + random.integer(0, ticks_to_react)) % ticks_to_react == 0;

    const Terrain& terrain = game.world.terrain();
    const Vektor2D here = hull->position;
    const Vektor2D line = between(here, foe->position);
    const Vektor2D foe_move = between(foe->previous_position(), foe->position);
    float aim = leading_angle(here, turret->weapon.shot.speed, foe->position, lead * foe_move);
    bool on_target = clear_shot(game, here, foe->position);

    Vektor2D way = dodge * turned_left(line);
    if (!on_target || glm::length(line) > fighting_range) {
        const Journey journey{here, foe->position, bounding_radius(hull->shape)};
        std::optional<Waypoint> next = paths.next_waypoint(terrain, journey);
        if (!next) {
            // The bot is walled in, so it shoots its way through.
            next = paths.next_waypoint(game.match->arena.cleared, journey);
            const auto wall = next ? terrain.sweep({hull->shape, here}, next->position - here) : std::nullopt;
            if (wall && !on_target) aim = angle_of(between(here, wall->piece.bounds.centre()));
            on_target = on_target || wall;
        }
        const bool stuck = hull->position == hull->previous_position() && game.tanks[tank].speed != 0;
        if (next) way = between(here, next->position);
        if (gives_way && (stuck || game.world.find_at({Circle{cell_size}, here},
                                                      FactionSet::all().without(hull->faction)))) {
            way = dodge * turned_left(way) - way;
        }
    }

    Input input;
    // Two bots that always drove could chase each other round a pillar for ever.
    if (on_target || !waits) input.set_stick(stick_for(game, *hull, way));
    const Driving& driving = game.match->data.driving;
    const float off_target = wrapped_angle(aim + aim_error - turret->angle);
    input.set_aim({steering(off_target + input.stick().x * driving.hull_turn, driving.turret_turn), 0});
    const float leeway = angle_of({glm::length(line), bounding_radius(foe->shape)});
    return input.hold(Action::fire, quick && on_target && std::abs(off_target) < leeway);
}

}  // namespace tanks

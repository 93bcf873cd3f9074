// Adds the optional features to things that are otherwise complete. Each draws from a stream of its own.
#include "things.hpp"

namespace shmup::test {

void add_physics(const Dice& main, BulletKind& kind) {
    std::optional<Dice> dice = main.aside(Feature::grenades);
    if (!dice || dice->chance(0.5)) return;
    kind.physics = {.restitution = dice->pick({0.0F, 0.3F, 0.5F, 0.9F, 1.0F}),
                    .friction = dice->pick({0.0F, 0.25F, 1.0F, 5.0F}),
                    .lands_on_one_way = dice->chance(0.8)};
}

void make_grenade(const Dice& main, Shot& shot, float pace) {
    std::optional<Dice> dice = main.aside(Feature::grenades);
    if (!dice || !shot.kind.physics || shot.laser.type != LaserType::none || dice->chance(0.25)) return;
    shot.motion = {.gravity = {0, -pace * dice->pick({0.3F, 1.0F})}};
    if (dice->chance(0.2)) shot.motion = {.acceleration = -0.3F * pace};
    if (dice->chance(0.5)) shot.kind.pierces = unlimited;
    shot.kind.lifetime += 40;
}

void vary_tile(const Dice& main, Tile& tile) {
    std::optional<Dice> dice = main.aside(Feature::special_tiles);
    if (!dice) return;
    if (dice->chance(0.2)) tile.grip = dice->pick({0.0F, 0.1F, 2.0F});
    if (dice->chance(0.2)) tile.surface_speed = dice->number(-4, 4);
    if (dice->chance(0.25)) {
        tile.solidity = Solidity::ladder;
        tile.slope = {};
    } else if (tile.solidity == Solidity::solid && dice->chance(0.3)) {
        tile.slope = dice->pick<Slope>(
            {{1, 1, 0, 1}, {1, 1, 1, 0}, {1, 1, 0.25F, 0.5F}, {0.5F, 1, 0, 0.5F}, {0.5F, 1, 0.5F, 0}});
    }
}

}  // namespace shmup::test

// Adds the optional features to things that are otherwise complete. Each draws from a stream of its own.
#include "things.hpp"

namespace shmup::test {
namespace {

FactionSet random_faction_set(Dice& dice) {
    const Faction faction = dice.faction();
    return dice.pick({FactionSet::all(), FactionSet(faction), FactionSet::all().without(faction)});
}

SpriteClip random_clip(Dice& dice, Name name) {
    SpriteClip clip{
        .name = name,
        .play = dice.pick({SpriteClip::Play::loop, SpriteClip::Play::once, SpriteClip::Play::ping_pong})};
    for (int frames = dice.integer(1, 4); frames > 0; --frames)
        clip.frames.push_back({dice.integer(1, 99), dice.integer(1, 4)});
    return clip;
}

}  // namespace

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

void add_moves(const Dice& main, PlatformTuning& tuning, float pace) {
    std::optional<Dice> dice = main.aside(Feature::platform_moves);
    if (!dice) return;
    tuning.climb_speed *= pace;
    if (dice->chance(0.5)) tuning.wall_slide_speed = pace * dice->pick({0.0F, 2.0F});
    tuning.wall_jump_speed = pace * dice->maybe(0.5, 4, 10);
    tuning.air_jumps = dice->pick({0, 0, 1, 2});
    tuning.step_height = dice->maybe(0.4, 2, 24);
    tuning.platform_momentum = dice->pick({0.0F, 0.5F, 1.0F});
    tuning.slips_into_gaps = dice->chance(0.3);
}

void add_options(const Dice& main, ActorSpec& spec) {
    if (auto dice = main.aside(Feature::crowds)) {
        if (dice->chance(0.6)) spec.pushed_by = random_faction_set(*dice);
        if (dice->chance(0.5)) spec.blocked_by = FactionSet::all().without(random_faction_set(*dice));
        spec.weight = dice->pick({1.0F, 1.0F, 0.5F, 20.0F});
    }
    if (auto dice = main.aside(Feature::knockback)) spec.knockback_decay = dice->pick({0.15F, 0.5F, 1.0F});
    if (auto dice = main.aside(Feature::sensors); dice && dice->chance(0.4))
        spec.senses = random_faction_set(*dice);
    if (auto dice = main.aside(Feature::contact_intervals)) spec.contact_interval = dice->pick({0, 1, 2, 5});
    if (auto dice = main.aside(Feature::clips); dice && dice->chance(0.7)) {
        spec.clips = {random_clip(*dice, "a"), random_clip(*dice, "b"), random_clip(*dice, "c")};
        spec.clip = "a";
    }
}

}  // namespace shmup::test

#include "things.hpp"

#include <cmath>

#include <shmup/math.hpp>

namespace shmup::test {
namespace {

Laser random_laser(Dice& dice) {
    const bool straight = dice.chance(0.6);
    return {.type = straight ? LaserType::straight : LaserType::curved,
            .length = dice.number(40, 400),
            .width = dice.pick({1.0F, 4.0F, 8.0F, straight ? 40.0F : 12.0F}),
            .warning_ticks = dice.pick({0, 0, 3}),
            .trail_ticks = dice.integer(1, 10),
            .hit_interval = dice.pick({1, 1, 4}),
            .attached = straight && dice.chance(0.4),
            .stops_at_target = straight && dice.chance(0.2)};
}

BulletEdges random_edges(Dice& dice) {
    const auto side = [&] {
        return dice.pick({AtEdge::leaves, AtEdge::lives_on, AtEdge::bounces, AtEdge::wraps});
    };
    const BulletEdges mixed{side(), side(), side(), side(), dice.pick({0, 1, 3, unlimited, unlimited})};
    return dice.chance(0.5) ? mixed : BulletEdges::all(mixed.left, mixed.times);
}

MindSpec random_mind(Dice& dice, float pace) {
    MindSpec mind{.behaviour = dice.pick(
                      {Behaviour::turret, Behaviour::direct, Behaviour::last_seen, Behaviour::hunter}),
                  .speed = pace * dice.number(1, 4),
                  .sight = {.cone = dice.pick({360.0F, 120.0F})},
                  .lag = dice.integer(0, 20),
                  .relentless = dice.chance(0.4)};
    if (dice.chance(0.3)) mind.sight.range = dice.number(50, 250);
    if (dice.chance(0.3)) mind.lead_speed = dice.number(2, 10);
    if (dice.chance(0.5)) mind.standoff = dice.maybe(0.5, 20, 120);
    if (dice.chance(0.3)) mind.search_ticks = dice.integer(1, 6);
    return mind;
}

PlatformTuning random_tuning(Dice& dice, float pace) {
    PlatformTuning tuning = dice.chance(0.25) ? classic_tuning : modern_tuning;
    tuning.foot_inset = dice.maybe(0.2, 0, 2);
    tuning.walk_speed *= pace;
    tuning.fall_speed *= pace;
    tuning.gravity *= pace * pace;
    add_moves(dice, tuning, pace);
    return tuning;
}

// What roots and parts have in common.
ActorSpec random_spec(Dice& dice, const Scenario& scenario, bool upright) {
    // "Shapes that turn still follow its angle, so give it a box or a circle."
    ActorSpec spec{.shape = random_shape(dice, 20, !upright),
                   .faction = dice.faction(),
                   .angle = upright ? dice.pick({0.0F, 180.0F, 90.0F}) : dice.angle(),
                   .spin = dice.maybe(upright ? 0.05 : 0.3, -25, 25),
                   .power = dice.pick({1.0F, 5.0F, 20.0F, 100.0F, 1000.0F}),
                   .contact_damage = dice.maybe(0.6, 0, 3),
                   .score = dice.integer(0, 100),
                   .invulnerable_ticks = dice.pick({0, 0, 0, 10}),
                   .recovery_ticks = dice.pick({0, 0, 0, 1, 6}),
                   .hittable = dice.chance(0.95),
                   .lifetime = dice.chance(0.15) ? dice.integer(1, 80) : unlimited,
                   .aimed = dice.chance(0.3),
                   .stride = {.step = scenario.pace * Vektor2D{dice.number(1, 6), dice.number(1, 6)}},
                   .vanishes = dice.chance(0.8)};
    if (dice.chance(0.3)) spec.hurt_shape = random_shape(dice, 20, !upright);
    if (dice.chance(0.25)) spec.graze_shape = random_shape(dice, 36, !upright);
    if (dice.chance(0.7)) spec.weapon = random_weapon(dice, scenario.pace);
    if (dice.chance(0.3)) spec.script = dice.pick(scenario.actor_scripts);
    if (dice.chance(0.2)) spec.mind = random_mind(dice, scenario.pace);
    add_options(dice, spec);
    return spec;
}

void add_parts(Dice& dice, const Scenario& scenario, ActorType& type, int depth) {
    while (depth < 3 && type.parts.size() < 2 && dice.chance(0.28)) {
        ActorType part{random_spec(dice, scenario, false)};
        part.actor.mount = random_mount(dice);
        add_parts(dice, scenario, part, depth + 1);
        type.parts.push_back(std::move(part));
    }
}

}  // namespace

std::optional<Dice> Dice::aside(Feature feature) const {
    const auto bit = static_cast<unsigned>(feature);
    if ((features_ >> bit & 1U) == 0) return std::nullopt;
    return Dice(Dice(*this).bits() + bit, features_);
}

float Dice::number(float low, float high) {
    const float value = real(low, high);
    return chance(0.5) ? std::clamp(std::round(value), low, high) : value;
}

float Dice::angle() {
    return chance(0.5) ? 45.0F * static_cast<float>(integer(-8, 8)) : real(-360, 360);
}

Vektor2D Dice::vector(float longest) {
    const float length = number(0, longest);
    return from_angle(angle(), length);
}

Vektor2D Dice::place_in(const Rect& region) {
    const Vektor2D place = point_in(region);
    return chance(0.3) ? 8.0F * glm::round(place / 8.0F) : place;
}

Shape random_shape(Dice& dice, float largest, bool may_turn) {
    const float length = dice.number(largest / 4, largest);
    const float width = dice.number(largest / 8, length);
    switch (dice.integer(0, may_turn ? 8 : 4)) {
        case 0: return Point{};
        case 1:
        case 2: return Circle{width};
        case 3: return Box{{length, width}};
        case 4: return Box{{width, length}};
        case 5:
        case 6: return RotatedBox{{1.5F * length, width / 2}};
        default: return Capsule{1.5F * length, dice.chance(0.1) ? 0 : width / 2};
    }
}

Motion random_motion(Dice& dice) {
    return {.acceleration = dice.maybe(0.3, -0.5F, 0.5F),
            .min_speed = dice.maybe(0.2, 0, 3),
            .max_speed = dice.pick({12.0F, 80.0F}),
            .turn = dice.maybe(0.5, -12, 12),
            .gravity = dice.chance(0.2) ? dice.vector(0.5F) : Vektor2D(0, 0),
            .homing = dice.chance(0.4) ? dice.pick({3.0F, 10.0F, 60.0F}) : 0,
            .homing_range = dice.pick({100.0F, 1000.0F}),
            .delay = dice.pick({0, 0, 5}),
            .duration = dice.pick({10, unlimited, unlimited}),
            .homing_slows = dice.chance(0.4)};
}

BulletOrbit random_orbit(Dice& dice) {
    return {.turn = dice.maybe(0.9, -20, 20),
            .radial_speed = dice.maybe(0.9, 0, 10),
            .radius = dice.pick({0.0F, 30.0F, 90.0F, std::numeric_limits<float>::infinity()}),
            .duration = dice.pick({1, 12, unlimited, unlimited}),
            .attached = dice.chance(0.5)};
}

BulletKind random_kind(Dice& dice) {
    BulletKind kind{.shape = random_shape(dice, 6),
                    .damage = dice.number(0, 3),
                    .bounces = dice.pick({0, 0, 1, 3, unlimited}),
                    .pierces = dice.pick({0, 0, 0, 2, unlimited}),
                    .lifetime = dice.integer(1, 70),
                    .power = dice.maybe(0.25, 1, 4),
                    .ignores_terrain = dice.chance(0.1),
                    .edges = dice.chance(0.35) ? std::optional(random_edges(dice)) : std::nullopt};
    add_physics(dice, kind);
    return kind;
}

Shot random_shot(Dice& dice, float pace) {
    Shot shot{.speed = pace * dice.maybe(0.95, 1, dice.chance(0.2) ? 40 : 10),
              .angle = dice.maybe(0.2, -30, 30),
              .kind = random_kind(dice)};
    if (dice.chance(0.4)) shot.motion = random_motion(dice);
    if (dice.chance(0.3)) shot.tint = dice.integer(0, 2);
    if (dice.chance(0.2)) shot.scale = dice.number(0, 3);
    if (dice.chance(0.15)) shot.spawn_delay = dice.integer(1, 8);
    if (dice.chance(0.15)) shot.orbit = random_orbit(dice);
    if (dice.chance(0.2)) {
        shot.laser = random_laser(dice);
        shot.kind.lifetime = dice.integer(2, 25);
    }
    if (shot.laser.type == LaserType::straight && dice.chance(0.8)) {
        shot.speed = 0;
        shot.motion = {.turn = dice.maybe(0.6, -15, 15)};
    }
    make_grenade(dice, shot, pace);
    return shot;
}

Weapon random_weapon(Dice& dice, float pace) {
    Weapon weapon{
        .cooldown = dice.integer(4, 25), .muzzle = dice.vector(36), .shot = random_shot(dice, pace)};
    if (weapon.shot.laser.type == LaserType::none) weapon.count = dice.pick({1, 1, 2, 4});
    weapon.spread = dice.pick({10.0F, 90.0F});
    return weapon;
}

Mount random_mount(Dice& dice) {
    return {.offset = dice.vector(60),
            .angle = dice.angle(),
            .orbit = dice.maybe(0.4, -30, 30),
            .turns_with_parent = dice.chance(0.75),
            .bearer = dice.pick({Bearer::part, Bearer::parent, Bearer::both})};
}

ActorType random_actor(Dice& dice, const Scenario& scenario) {
    const Movement movement =
        dice.pick({Movement::free, Movement::sliding, Movement::sliding, Movement::platforming});
    const bool side_view = dice.chance(0.1);
    ActorType type{random_spec(dice, scenario, side_view || movement == Movement::platforming)};
    ActorSpec& spec = type.actor;
    if (dice.chance(0.8)) spec.velocity = scenario.pace * dice.vector(dice.chance(0.2) ? 40 : 8);
    spec.side_view = side_view;
    spec.movement = movement;
    spec.edge = dice.pick({Edge::leaves, Edge::leaves, Edge::lives_on, Edge::confined, Edge::confined});
    spec.scrolls = dice.chance(0.3);
    spec.tuning = random_tuning(dice, scenario.pace);
    if (dice.chance(0.15)) type.more_weapons.push_back(random_weapon(dice, scenario.pace));
    add_parts(dice, scenario, type, 0);
    return type;
}

}  // namespace shmup::test

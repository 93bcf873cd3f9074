// Steers seeded bullets beside a `ModelBullet` for each, and compares them to the bit after every step.

#include <bit>

#include <shmup/math/random.hpp>

#include "projectiles/fixture.hpp"
#include "projectiles/simd/instruction_sets.hpp"
#include "projectiles/simd/steering_model.hpp"

namespace shmup::test {
namespace {

class ModelledFlight {
public:
    explicit ModelledFlight(std::uint64_t seed, int capacity = 3000)
        : random(seed), shots({.max_bullets = capacity}) {
        shots.factions()
            .set(heroes, heroes, Response::damage)
            .set(items, FactionSet::all(), Response::ignore);
    }

    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[random.integer(0, static_cast<int>(choices.size()) - 1)];
    }

    Motion any_motion() {
        Motion motion;
        if (random.chance(0.5)) motion.acceleration = one_of({-1.0F, random.real(-0.3F, 0.3F)});
        if (random.chance(0.2)) motion.min_speed = random.real(-1, 3);
        if (random.chance(0.4)) motion.max_speed = one_of({-1.0F, 0.0F, 1e-20F, 2.0F, 3.0F, 5.0F, 8.0F});
        if (random.chance(0.5)) motion.turn = one_of({180.0F, 700.0F, random.real(-9, 9)});
        if (random.chance(0.3))
            motion.gravity = one_of({Vektor2D(0, -1), random.point_in({{-1, -1}, {1, 1}})});
        if (random.chance(0.3)) motion.homing = one_of({-1.0F, 3.0F, 40.0F, 180.0F, 500.0F});
        if (random.chance(0.3)) motion.homing_range = random.real(-10, 100);
        if (random.chance(0.3)) motion.delay = one_of({-2, 1, 3, 7, unlimited});
        if (random.chance(0.3)) motion.duration = one_of({-2, 0, 1, 4, 9, unlimited - 1});
        return motion;
    }

    // Nothing hits them, so that every bullet flies on.
    void add_target(Faction faction, Vektor2D position) {
        targets.push_back({.key = targets.size() + 1,
                           .faction = faction,
                           .shape = Point(),
                           .position = position,
                           .invulnerable_ticks = unlimited});
    }

    void spawn(const Shot& shot, const Shooter& shooter) {
        const BulletId id = shots.spawn(shot, shooter);
        if (!id) return;
        models.push_back({id, shooter.faction, shooter.owner, shot.tag, shooter.position,
                          from_angle(shooter.angle, shot.speed), from_angle(shooter.angle)});
        models.back().set_motion(shot.motion);
    }

    // Its bullets take turns at one to three motions, or each has a motion and a tag of its own.
    void fire_volley() {
        const std::array motions{any_motion(), random.chance(0.5) ? Motion() : any_motion(), any_motion()};
        const int period = random.integer(0, 3);
        Shot shot{.speed = one_of({0.0F, 1e-25F, 1.0F, 1.0F, 4.0F, 4.0F}),
                  .kind = {.lifetime = one_of({99, unlimited})}};
        Shooter shooter{one_of({heroes, heroes, invaders, items}), random.point_in({{-99, -99}, {99, 99}})};
        shooter.owner = random.integer(0, 3);
        for (int index = random.integer(1, 40); index > 0; --index) {
            shot.motion = period == 0 ? any_motion() : motions[index % period];
            shot.tag = period == 0 ? random.bits() : 0;
            shooter.angle = one_of({90.0F, random.real(0, 360)});
            spawn(shot, shooter);
        }
    }

    void edit(ModelBullet& model) {
        switch (random.integer(0, 3)) {
            case 0:
                model.set_motion(random.chance(0.8) ? any_motion() : Motion());
                shots.set_motion(model.id, model.motion);
                break;
            case 1: shots.set_kind(model.id, {.lifetime = one_of({80, 500, unlimited})}); break;
            case 2: shots.set_owner(model.id, model.owner = random.integer(0, 3)); break;
            default: shots.set_tag(model.id, model.tag = random.integer(0, 1)); break;
        }
    }

    void remove_some(double share) {
        std::erase_if(
            models, [&](const ModelBullet& model) { return random.chance(share) && shots.remove(model.id); });
    }

    void step_and_compare() {
        for (ModelBullet& model : models) model.step(targets, shots.factions(), shots.frozen());
        shots.step({targets});
        const auto bits = [](Vektor2D vector) { return std::bit_cast<std::uint64_t>(vector); };
        for (const ModelBullet& model : models) {
            const Bullet bullet = shots.find(model.id).value();
            ASSERT_EQ(bits(bullet.velocity), bits(model.velocity)) << model.id.bits();
            ASSERT_EQ(bits(bullet.position), bits(model.position));
            ASSERT_EQ(bits(bullet.heading), bits(model.heading()));
            ASSERT_TRUE(bullet.motion == model.motion && bullet.owner == model.owner &&
                        bullet.tag == model.tag);
        }
    }

    Random random;
    Projectiles shots;
    std::vector<Target> targets;
    std::vector<ModelBullet> models;
};

void fly_mixed_motions(std::uint64_t seed) {
    SCOPED_TRACE(seed);
    ModelledFlight flight(seed, seed % 2 == 0 ? 300 : 3000);
    Random& random = flight.random;
    for (int count = flight.one_of({1, 3, 20}); count > 0; --count)
        flight.add_target(Faction(count % 2), random.point_in({{-150, -150}, {150, 150}}));
    for (int tick = 0; tick < 40; ++tick) {
        // Removing most of them shrinks the shared tables, and removing all stops the column of motions.
        flight.remove_some(tick == 20 ? 0.9 : tick == 30 ? 1 : 0.02);
        for (int count = 0; count < 2 && tick != 30; ++count) flight.fire_volley();
        for (ModelBullet& model : flight.models) {
            if (random.chance(0.03)) flight.edit(model);
        }
        flight.shots.set_frozen(heroes, random.chance(0.15));
        if (random.chance(0.1)) flight.shots = Projectiles(flight.shots);
        ASSERT_NO_FATAL_FAILURE(flight.step_and_compare()) << tick;
    }
}

TEST(SteeringLanes, EveryMixOfMotionsAgreesWithTheModel) {
    on_each_instruction_set([] {
        for (std::uint64_t seed = 0; seed < 4; ++seed) fly_mixed_motions(seed);
    });
}

struct HomingCrowd {
    const char* name;
    int bullets, targets;
    float target_spread;  ///< The bullets' is 500.
    bool with_outliers = false;
};

void home_among(const HomingCrowd& crowd) {
    SCOPED_TRACE(crowd.name);
    ModelledFlight flight(7);
    Random& random = flight.random;
    // On a lattice, many targets are equally near.
    const auto within = [&](float spread) {
        return glm::round(random.point_in(Rect::around({0, 0}, Vektor2D(spread / 5)))) * 5.0F;
    };
    for (int index = 0; index < crowd.targets; ++index)
        flight.add_target(index % 8 == 0 ? heroes : invaders, within(crowd.target_spread));
    for (int index = 0; index < crowd.bullets; ++index) {
        Shooter shooter{flight.one_of({heroes, heroes, heroes, heroes, invaders, items}), within(500),
                        random.real(0, 360)};
        // Each outlier crowds all the rest into one cell, which is then divided again.
        if (crowd.with_outliers && index < 4)
            shooter = {heroes, {1e4F * static_cast<float>(1 << 7 * index), 0}};
        if (index % 10 == 9) {
            const Target& owner = flight.targets[random.integer(0, crowd.targets - 1)];
            shooter.owner = owner.key;
            shooter.position = owner.position;
        }
        flight.spawn(
            {.speed = 2, .kind = {.shape = Point()}, .motion = {.homing = flight.one_of({20.0F, 180.0F})}},
            shooter);
    }
    for (int tick = 0; tick < 2; ++tick) ASSERT_NO_FATAL_FAILURE(flight.step_and_compare());
}

TEST(SteeringLanes, HomingFindsWhatMeasuringEveryTargetFinds) {
    on_each_instruction_set([] {
        home_among({"few targets", 300, 5, 500});
        home_among({"few bullets", 5, 300, 500});
        home_among({"cells", 2000, 200, 500});
        home_among({"cells within cells", 800, 300, 500, true});
        home_among({"targets too close together to rule out", 200, 2500, 100});
    });
}

}  // namespace
}  // namespace shmup::test

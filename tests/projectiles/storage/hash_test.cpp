#include <functional>

#include "projectiles/fixture.hpp"
#include "projectiles/storage/bullet_record.hpp"
#include "support/listed_members.hpp"

namespace shmup::test {
namespace {

constexpr BulletId shootable(1), resting(2), straight_one(3), curved_one(4);

Projectiles one_of_each(const ProjectileOptions& options = {}) {
    Projectiles shots(options);
    shots.spawn({.speed = 1, .kind = {.power = 2}}, {});
    shots.spawn({}, {});
    shots.spawn({.laser = {.type = LaserType::straight}}, {});
    shots.spawn({.speed = 2, .laser = {.type = LaserType::curved}}, {});
    return shots;
}

TEST(ProjectileHash, EveryChangeShowsInBothTheHashAndTheFields) {
    const std::vector<std::function<void(Projectiles&)>> changes{
        [](Projectiles&) {},
        [](Projectiles& shots) {
            shots.set_velocity(shootable, {0, 1});
        },
        [](Projectiles& shots) {
            shots.set_velocities(std::array{VelocityChange{shootable, {2, 0}}});
        },
        [](Projectiles& shots) { shots.set_heading(resting, 5); },
        [](Projectiles& shots) { shots.set_heading(straight_one, 5); },
        [](Projectiles& shots) {
            shots.teleport(shootable, {0, 1});
        },
        [](Projectiles& shots) { shots.teleport(curved_one, *shots.position(curved_one) + Vektor2D(1, 0)); },
        [](Projectiles& shots) { shots.set_faction(shootable, items); },
        [](Projectiles& shots) { shots.set_kind(resting, {.damage = 2}); },
        [](Projectiles& shots) { shots.set_kind(resting, {.lifetime = 3601}); },
        [](Projectiles& shots) { shots.set_motion(shootable, {.turn = 1}); },
        [](Projectiles& shots) { shots.set_motion(shootable, {.turn = 2}); },
        [](Projectiles& shots) { shots.set_motion(shootable, {.turn = 1, .delay = 3}); },
        [](Projectiles& shots) { shots.set_motion(shootable, {.turn = 1, .duration = 3}); },
        [](Projectiles& shots) { shots.set_laser(straight_one, {.type = LaserType::straight, .width = 9}); },
        [](Projectiles& shots) { shots.set_power(shootable, 1); },
        [](Projectiles& shots) { shots.set_owner(shootable, 1); },
        [](Projectiles& shots) { shots.set_tag(shootable, 1); },
        [](Projectiles& shots) { shots.set_tag(resting, 1); },
        [](Projectiles& shots) { shots.set_tint(resting, 0); },
        [](Projectiles& shots) { shots.set_scale(resting, 2); },
        [](Projectiles& shots) { shots.set_kind(resting, {.edges = BulletEdges()}); },
        [](Projectiles& shots) { shots.set_kind(resting, {.physics = BulletPhysics()}); },
        [](Projectiles& shots) { shots.set_kind(resting, {.physics = BulletPhysics{.friction = 1}}); },
        [](Projectiles& shots) { shots.set_motion(shootable, {.turn = 1, .homing_slows = true}); },
        [](Projectiles& shots) { shots.set_orbit(resting, BulletOrbit()); },
        [](Projectiles& shots) { shots.set_orbit(resting, BulletOrbit{.turn = 1}); },
        [](Projectiles& shots) { shots.set_orbit(shootable, BulletOrbit{.turn = 1}); },
        [](Projectiles& shots) { shots.spawn({}, {}); },
        [](Projectiles& shots) { shots.spawn({.spawn_delay = 1}, {}); },
        [](Projectiles& shots) { shots.spawn({.spawn_delay = 2}, {}); },
        [](Projectiles& shots) { shots.remove(resting); },
        [](Projectiles& shots) { shots.remove(shots.spawn({}, {})); },
        [](Projectiles& shots) { shots.reflect({.id = shootable}, heroes); },
        [](Projectiles& shots) { shots.clear(); },
        [](Projectiles& shots) { shots.add_kind({}); },
        [](Projectiles& shots) { shots.set_frozen(items, true); },
        [](Projectiles& shots) { shots.factions().set(items, heroes, Response::report); },
        [](Projectiles& shots) { shots.step(); },
    };
    for (const int steps : {0, 3}) {
        std::vector<Projectiles> earlier;
        for (const auto& change : changes) {
            SCOPED_TRACE(earlier.size());
            Projectiles shots = one_of_each({.max_bullets = 4, .max_lasers = 2});
            for (int step = 0; step < steps; ++step) shots.step();
            change(shots);
            for (const Projectiles& other : earlier) {
                EXPECT_NE(hash_of(shots), hash_of(other));
                EXPECT_TRUE(first_difference(shots, other));
            }
            earlier.push_back(shots);
        }
    }
}

// Each pair of runs leaves the bullet in one place, with one velocity.
TEST(ProjectileHash, CoversWhatOnlyAStepChanges) {
    const auto after = [](std::vector<Target> targets, std::optional<Rect> bounds, const Terrain& terrain) {
        Projectiles shots;
        const BulletId id = shots.spawn({.speed = 10, .kind = {.bounces = 2, .pierces = 2}}, {});
        for (int step = 0; step < 2; ++step) shots.step({targets, bounds, &terrain});
        shots.step({.bounds = bounds});
        EXPECT_TRUE(shots.teleport(id, {0, 0}) && shots.set_velocity(id, {1, 0}));
        return shots;
    };
    const Projectiles plain = after({}, {}, {});
    const std::vector<std::pair<std::string, Projectiles>> cases{
        {"grazed", after({{.faction = invaders, .graze_shape = Circle{9}, .position = {5, 9}}}, {}, {})},
        {"pierced", after({{.faction = invaders, .position = {5, 0}}}, {}, {})},
        {"entered", after({}, Rect{{500, 500}, {600, 600}}, {})},
        {"bounces", after({}, {}, Terrain({.boxes = {{{{8, -9}, {20, 9}}}}}))}};
    for (const auto& [name, shots] : cases) {
        EXPECT_NE(hash_of(shots), hash_of(plain)) << name;
        EXPECT_EQ(first_difference(shots, plain).value().path, "bullets[0]." + name);
    }
}

TEST(ProjectileHash, CoversMeetingsWithTheEdge) {
    const auto after = [](float speed) {
        Projectiles shots;
        const BulletId id =
            shots.spawn({.speed = speed, .kind = {.edges = BulletEdges::all(AtEdge::wraps)}}, {});
        for (int step = 0; step < 2; ++step) shots.step({.bounds = Rect{{-9, -9}, {9, 9}}});
        EXPECT_TRUE(shots.teleport(id, {0, 0}) && shots.set_velocity(id, {1, 0}));
        return shots;
    };
    EXPECT_NE(hash_of(after(1)), hash_of(after(10)));
    EXPECT_EQ(first_difference(after(1), after(10)).value().path, "bullets[0].edge_hits");
}

TEST(ProjectileHash, CoversTheNodesThatALongerTrailWouldShow) {
    const auto started_at = [](float x) {
        Projectiles shots;
        const BulletId id =
            shots.spawn({.laser = {.type = LaserType::curved, .trail_ticks = 1}}, {.position = {x, 0}});
        shots.step();
        for (const float speed : {10 - x, 1.0F, 1.0F}) {
            shots.set_velocity(id, {speed, 0});
            shots.step();
        }
        return hash_of(shots);
    };
    EXPECT_NE(started_at(0), started_at(1));
}

TEST(ProjectileHash, IgnoresCapacitiesGapsSlotsAndTheSignOfZero) {
    Projectiles snug = one_of_each({.max_bullets = 3, .max_lasers = 3, .max_kinds = 4});
    Projectiles roomy = one_of_each();
    // One pool is compacted again and again, and the other is left with gaps.
    for (int count = 0; count < 50; ++count) {
        snug.remove(snug.spawn({.laser = {.type = LaserType::curved}}, {}));
        roomy.spawn({.kind = {.pierces = count}, .tag = 3}, {items});
    }
    roomy.cancel({.factions = items});
    snug.set_velocity(shootable, {-0.0F, 1});
    roomy.set_velocity(shootable, {0, 1});
    EXPECT_EQ(hash_of(snug), hash_of(roomy));
    EXPECT_EQ(snug.add_kind({.pierces = 40}), roomy.add_kind({.pierces = 40}));
    EXPECT_EQ(hash_of(snug), hash_of(roomy));
    EXPECT_FALSE(first_difference(snug, roomy));
}

TEST(ProjectileHash, IsTheSameWithAnEmptyRecordInASideTable) {
    Projectiles plain;
    for (int count = 0; count < 700; ++count) plain.spawn({.speed = 1}, {.position = {count, 0}});
    Projectiles edited = plain;
    edited.teleport(BulletId(1), {0, 0});
    EXPECT_EQ(hash_of(edited), hash_of(plain));
    edited.teleport(BulletId(300), {0, 0});
    EXPECT_NE(hash_of(edited), hash_of(plain));
}

TEST(ProjectileHash, OfAMotionIsTheSameWhateverElseHasBeenEdited) {
    const Motion curl{.turn = 1};
    Projectiles untouched, edited;
    untouched.spawn({.speed = 1, .motion = curl}, {});
    const BulletId id = edited.spawn({.speed = 1, .motion = curl}, {});
    edited.set_kind(id, {.power = 3});
    const std::uint64_t with_power = hash_of(edited);
    edited.set_motion(id, curl);
    EXPECT_EQ(hash_of(edited), with_power);
    edited.set_power(id, 2);
    EXPECT_NE(hash_of(edited), with_power);
    edited.set_kind(id, {});
    EXPECT_EQ(hash_of(edited), hash_of(untouched));
}

TEST(ProjectileHash, OfAMotionCountsWhatRemainsOfItsDelayAndDuration) {
    for (const int duration : {4, unlimited}) {
        for (int moves = 0; moves < 9; ++moves) {
            Projectiles counted;
            const BulletId id =
                counted.spawn({.speed = 1, .motion = {.turn = 1, .delay = 3, .duration = duration}}, {});
            for (int step = 0; step <= moves; ++step) counted.step();
            const int steered = duration == unlimited ? 0 : std::clamp(moves - 3, 0, duration);
            Projectiles given = counted;
            given.set_motion(id,
                             {.turn = 1, .delay = std::max(3 - moves, 0), .duration = duration - steered});
            EXPECT_EQ(hash_of(given), hash_of(counted)) << moves;
            EXPECT_FALSE(first_difference(given, counted)) << moves;
        }
    }
}

TEST(ProjectileHash, NoMemberIsLeftOutOfItsList) {
    EXPECT_TRUE(lists_every_member(BulletKind()));
    EXPECT_TRUE(lists_every_member(Motion()));
    EXPECT_TRUE(lists_every_member(Laser()));
    EXPECT_TRUE(lists_every_member(BulletEdges()));
    EXPECT_TRUE(lists_every_member(BulletOrbit()));
    EXPECT_TRUE(lists_every_member(detail::SpawnDelay()));
    EXPECT_TRUE(lists_every_member(detail::Orbiter{.place = detail::Orbiter::Place::measured}));
    EXPECT_TRUE(lists_every_member(detail::SlowedHoming()));
    EXPECT_TRUE(lists_every_member(Shot()));
    EXPECT_TRUE(lists_every_member(Weapon()));
    EXPECT_TRUE(lists_every_member(Faction()));
    EXPECT_TRUE(lists_every_member(FactionSet()));
    EXPECT_TRUE(lists_every_member(FactionTable()));
    EXPECT_TRUE(lists_every_member(detail::ProjectileState({})));
    EXPECT_TRUE(lists_every_member(detail::KindTable(1)));
    EXPECT_TRUE(lists_every_member(detail::BulletRecord{.laser = detail::LaserBody()}));
    EXPECT_TRUE(lists_every_member(detail::LaserBody{.anchored = true}));
    EXPECT_TRUE(lists_every_member(detail::LastingOverlap()));
    EXPECT_TRUE(lists_every_member(detail::ScriptTurn()));
    EXPECT_TRUE(lists_every_member(detail::VanishedBullet()));
}

}  // namespace
}  // namespace shmup::test

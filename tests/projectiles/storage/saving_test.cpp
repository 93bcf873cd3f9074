#include <cstring>

#include <gmock/gmock.h>

#include <shmup/math/random.hpp>
#include <shmup/timeline/saved_game.hpp>

#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

using testing::HasSubstr;

Shot any_shot_to_save(Random& random) {
    const std::array<Shot, 12> shots{{
        {.speed = 3, .kind = {.bounces = 3, .pierces = 2}},
        {.kind = {.shape = Capsule{9, 2}, .power = 4}, .motion = {.turn = 3}},
        {.speed = 5,
         .kind = {.edges = BulletEdges::all(AtEdge::wraps, 2)},
         .tag = ~Tag{0},
         .tint = 0,
         .scale = 2},
        {.speed = 2, .motion = {.delay = 3}},
        {.speed = 4, .motion = {.acceleration = -0.5F, .delay = 4, .duration = 12}, .spawn_delay = 6},
        {.speed = 9, .kind = {.pierces = unlimited}, .motion = {.homing = 4, .homing_slows = true}},
        {.orbit = BulletOrbit{.turn = 5, .radial_speed = 2, .duration = 20, .attached = true}},
        {.speed = 1, .spawn_delay = 2, .orbit = BulletOrbit{.turn = -9, .radial_speed = 1}},
        {.speed = 6, .kind = {.physics = BulletPhysics{}}, .motion = {.gravity = {0, -1}}},
        {.motion = {.turn = 1}, .laser = {.type = LaserType::straight, .hit_interval = 5, .attached = true}},
        {.speed = 7, .motion = {.turn = 2}, .laser = {.type = LaserType::curved, .trail_ticks = 6}},
        {.speed = 12, .angle = 90},
    }};
    Shot shot = shots[random.integer(0, shots.size() - 1)];
    shot.kind.lifetime = 10 * random.integer(1, 6);
    return shot;
}

/// Projectiles of every sort in a room that is open at the top. The same tick does the same to any of them.
class SavedRoom {
public:
    static void change(Projectiles& shots, int tick) {
        Random random(tick);
        for (int count = random.integer(0, 3); count > 0; --count) {
            const Shot shot = any_shot_to_save(random);
            const Vektor2D place = random.point_in({{-90, -40}, {90, 130}});
            shots.spawn(shot, {Faction(random.integer(0, 2)), place, random.real(0, 360), 7});
        }
        if (tick % 40 == 0) shots.add_kind({.damage = static_cast<float>(tick)});
        shots.spawn(BulletSpec{.kind = KindId(1 + tick / 40), .position = {0, 50}, .velocity = {9, 1}});
        shots.set_frozen(items, tick % 30 > 20);
        const std::span<const BulletInfo> all = shots.query({});
        const BulletId id = all.empty() ? BulletId() : all[random.bits() % all.size()].id;
        if (tick % 5 == 0) shots.set_kind(id, {.lifetime = 4});
        if (tick % 5 == 1) shots.set_laser(id, {.type = LaserType::curved, .trail_ticks = 30});
        if (tick % 5 == 2) shots.set_orbit(id, std::nullopt);
        if (tick % 5 == 3) shots.remove(id);
    }

    /// Returns how many events there were.
    std::size_t step(Projectiles& shots) const {
        std::array<Target, 2> targets{{{.key = 7, .shape = Circle{8}, .power = 1e9F},
                                       {.key = 8,
                                        .faction = invaders,
                                        .shape = Box{{20, 20}},
                                        .graze_shape = Circle{50},
                                        .position = {40, 20},
                                        .power = 1e9F}}};
        const ProjectileEvents& events = shots.step({targets, Rect{{-120, -100}, {120, 120}}, &terrain_});
        return events.hits.size() + events.grazes.size() + events.walls.size() + events.bullet_ends.size();
    }

    Projectiles played_until(int ticks, const ProjectileOptions& options = {.max_bullets = 200,
                                                                            .max_kinds = 200}) const {
        Projectiles shots(options);
        for (int tick = 0; tick < ticks; ++tick) {
            step(shots);
            change(shots, tick);
        }
        return shots;
    }

private:
    Terrain terrain_{TerrainSpec{.boxes = {{{{-110, -60}, {110, -50}}}, {{{-110, -50}, {-100, 60}}}}}};
};

std::string error_in_loading(const SavedGame& saved, Projectiles shots = {}) {
    const Result<void> result = saved.restore(shots);
    return result ? "" : to_string(result.error());
}

TEST(SavedProjectiles, HaveTheSameHashAndFutureOverOtherContents) {
    const SavedRoom room;
    Projectiles shots = room.played_until(0);
    const Projectiles other = room.played_until(95, {.max_bullets = 300, .max_kinds = 300, .entry_ticks = 1});
    Projectiles loaded = shots;
    for (int tick = 0; tick < 400; ++tick) {
        const auto reload = [&] {
            loaded = other;
            ASSERT_TRUE(succeeded(SavedGame(shots).restore(loaded)));
        };
        if (tick % 14 == 0) reload();
        SavedRoom::change(shots, tick);
        SavedRoom::change(loaded, tick);
        if (tick % 14 == 7) reload();
        ASSERT_EQ(hash_of(loaded), hash_of(shots))
            << tick << first_difference(loaded, shots).value_or(Difference()).path;
        ASSERT_EQ(room.step(loaded), room.step(shots));
        ASSERT_TRUE(SavedGame(loaded) == SavedGame(shots)) << tick;
    }
    EXPECT_GT(shots.bullet_count(), 20);
}

TEST(SavedProjectiles, KeepTheIdsOfKindsAndOfTheGone) {
    Projectiles shots, loaded;
    loaded.add_kind({.damage = 5});
    const BulletId gone = shots.spawn({.kind = {.damage = 9}}, {});
    const KindId unused = shots.add_kind({.damage = 2}), used = shots.add_kind({.damage = 9});
    shots.remove(gone);
    ASSERT_TRUE(succeeded(SavedGame(shots).restore(loaded)));
    const BulletId first = loaded.spawn(BulletSpec{.kind = unused}),
                   second = loaded.spawn(BulletSpec{.kind = used});
    EXPECT_GT(first, gone);
    EXPECT_EQ(loaded.find(first)->kind.damage, 2);
    EXPECT_EQ(loaded.find(second)->kind.damage, 9);
}

TEST(SavedProjectiles, NameTheCapacityThatIsTooSmall) {
    Projectiles shots;
    for (const float damage : {1.0F, 2.0F, 3.0F}) shots.spawn({.kind = {.damage = damage}}, {});
    for (int count = 0; count < 2; ++count) shots.spawn({.laser = {LaserType::curved}}, {});
    const SavedGame saved(shots);
    EXPECT_EQ(error_in_loading(saved, Projectiles({.max_bullets = 3, .max_lasers = 2, .max_kinds = 3})), "");
    EXPECT_THAT(error_in_loading(saved, Projectiles({.max_bullets = 2})),
                HasSubstr("the save has 3 bullets, and max_bullets is 2"));
    EXPECT_THAT(error_in_loading(saved, Projectiles({.max_lasers = 1})),
                HasSubstr("the save has 2 lasers, and max_lasers is 1"));
    EXPECT_THAT(error_in_loading(saved, Projectiles({.max_kinds = 2})),
                HasSubstr("the save has 3 kinds, and max_kinds is 2"));
}

TEST(SavedProjectiles, TakeFewBytesEach) {
    Projectiles shots;
    Random random(1);
    for (std::uint32_t index = 0; index < 10'000; ++index) {
        const Shot shot{.speed = 1, .kind = {.power = 2}, .motion = {.turn = 1, .delay = 300}, .tint = index};
        shots.spawn(shot, {invaders, random.point_in({{0, 0}, {99, 99}}), 0, index / 20});
        if (index % 100 == 0) shots.step();
    }
    EXPECT_LT(to_bytes(SavedGame(shots)).size(), 450'000);
}

// What a file could hold, with two bullets. Columns that it lacks are zeros.
struct ForgedProjectiles {
    struct Bullets {
        std::vector<int> id_step{1, 2}, kind{}, motion{}, faction{}, age{};
        std::vector<float> x{0, 5}, velocity_x{1, 1}, power{};
        void fields(StateFields& field) {
            field("id_step", id_step)("kind", kind)("motion", motion)("faction", faction)("age", age);
            field("x", x)("velocity_x", velocity_x)("power", power);
        }
    } bullets{};
    struct Record {
        BulletId id{};
        int left = 1;
        Laser settings{LaserType::straight};
        std::vector<float> x{0, 1};
        void fields(StateFields& field) {
            field("id", id)("left", left)("whole", left)("settings", settings)("x", x)("y", x);
        }
    };
    std::uint64_t last_id = 3, added_kinds = 0;
    std::vector<BulletKind> kinds{{}};
    std::vector<Record> lasers{}, spawn_delays{};

    void fields(StateFields& field) {
        field("last_id", last_id)("added_kinds", added_kinds)("kinds", kinds)("bullets", bullets);
        field("lasers", lasers)("spawn_delays", spawn_delays);
    }
};

TEST(SavedProjectiles, AreReadByName) {
    Projectiles shots;
    ASSERT_TRUE(succeeded(SavedGame(ForgedProjectiles{.lasers = {{BulletId(1)}}}).restore(shots)));
    shots.step();
    EXPECT_EQ(shots.position(BulletId(3)), Vektor2D(6, 0));
    EXPECT_EQ(shots.laser_count(), 1);
}

TEST(SavedProjectiles, ThatNoStepCouldRunOnAreRefused) {
    const BulletId first(1), absent(2);
    const std::vector<std::pair<ForgedProjectiles, const char*>> cases{
        {{.bullets = {.id_step = {1, 0}}}, "ids are out of order"},
        {{.last_id = 2}, "ids are out of order"},
        {{.last_id = std::uint64_t{1} << 42}, "out of range"},
        {{.bullets = {.x = {1}}}, "differ in length"},
        {{.bullets = {.kind = {0, 1}}}, "that the save lacks"},
        {{.bullets = {.motion = {0, 1}}}, "that the save lacks"},
        {{.kinds = {}}, "that the save lacks"},
        {{.bullets = {.faction = {0, 32}}}, "out of range"},
        {{.bullets = {.age = {0, -1}}}, "bullets.age[1]: it must be a whole number"},
        {{.bullets = {.x = {0, NAN}}}, "position, velocity or age is invalid"},
        {{.bullets = {.velocity_x = {0, 1}}}, "heading is invalid"},
        {{.bullets = {.power = {-1, 0}}}, "power is invalid"},
        {{.added_kinds = 2, .kinds = {{}, {}}}, "added twice"},
        {{.kinds = {{.damage = NAN}}}, "a kind of projectile is invalid"},
        {{.kinds = {{.edges = BulletEdges{static_cast<AtEdge>(4)}}}}, "no such action at an edge"},
        {{.lasers = {{absent}}}, "a laser names no projectile"},
        {{.lasers = {{.id = first, .x = {0}}}}, "a laser is invalid"},
        {{.lasers = {{.id = first, .settings = {}}}}, "a laser is invalid"},
        {{.lasers = {{.id = first, .settings = {static_cast<LaserType>(3)}}}}, "no such type of laser"},
        {{.spawn_delays = {{absent}}}, "a spawn delay is invalid, or names no projectile"},
        {{.spawn_delays = {{first, 0}}}, "a spawn delay is invalid"},
    };
    for (const auto& [forged, cause] : cases)
        EXPECT_THAT(error_in_loading(SavedGame(forged)), HasSubstr(cause));
}

// A file's checksum would refuse these, so this damages the fields behind it.
TEST(SavedProjectiles, ThatAreDamagedAreRefusedOrCanBeStepped) {
    const SavedRoom room;
    Projectiles shots = room.played_until(53);
    const std::string bytes = detail::write_archive([&](StateFields& field) { field("", shots); });
    const std::array<float, 8> odd{NAN, INFINITY, -1e17F, 9e16F, 1e15F, 1e-42F, 0, -1};
    Random random(2);
    int accepted = 0;
    for (int round = 0; round < 2000; ++round) {
        std::string damaged = bytes;
        const std::size_t place = random.bits() % (bytes.size() - 4);
        if (round % 2 == 0) {
            damaged[place] = static_cast<char>(random.chance(0.5) ? random.bits() : bytes[place] ^ 1);
        } else {
            std::memcpy(&damaged[place], &odd[random.bits() % odd.size()], 4);
        }
        if (!detail::read_archive(damaged, {}, [&](StateFields& field) { field("", shots); })) continue;
        ++accepted;
        for (int tick = 0; tick < 3; ++tick) room.step(shots);
        EXPECT_EQ(shots.query({}).size(), shots.bullet_count() + shots.laser_count());
    }
    EXPECT_GT(accepted, 100);
}

}  // namespace
}  // namespace shmup::test

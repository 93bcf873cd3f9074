#include <limits>

#include <shmup/math/random.hpp>

#include "projectiles/fixture.hpp"
#include "projectiles/simd/instruction_sets.hpp"

namespace shmup::test {
namespace {

// Makes every kind of call at random. Some of its numbers are zero, tiny, huge, infinite or NaN, and many of
// its ids are stale. Random values are drawn inside braces, which every compiler evaluates in order.
class ExtremePlay {
public:
    explicit ExtremePlay(std::uint64_t seed) : random_(seed) {
        if (seed % 2 == 0)
            terrain_ = Terrain({.boxes = {{{{-90, -90}, {-60, 90}}}, {{{60, -90}, {60, 90}}}}});
    }

    void step() {
        for (int turn = 0; turn < 150; ++turn) spawn();
        for (int turn = 0; turn < 30; ++turn) change();
        std::array<Target, 12> targets;
        for (std::size_t index = 0; index < targets.size(); ++index) {
            targets[index] = {index + 1, 0,           faction(),      shape(),  shape(), point(100),
                              point(9),  number(360), 50 + number(9), count(1), count(1)};
        }
        std::array<std::array<TimedPose, 3>, 4> paths;
        for (std::size_t index = 0; index < paths.size(); ++index) {
            Target& target = targets[index];
            paths[index] = {{{0, target.position, number(360)},
                             {number(1), point(100), number(360)},
                             {1, target.position + target.move, target.angle}}};
            target.path = paths[index];
        }
        const Rect bounds =
            random_.chance(0.9) ? Rect{{-200, -200}, {200, 200}} : Rect{point(200), point(200)};
        const ProjectileEvents& events = shots_.step({targets, bounds, &terrain_});
        alive_ -= events.bullet_ends.size();
        hits += events.hits.size();
        for (const Hit& hit : events.hits)
            ASSERT_TRUE(hit.time >= 0 && hit.time <= 1 && is_finite(hit.point) && is_finite(hit.normal));
        check_state();
    }

    void fields(Fields& field) const { field("shots", shots_); }

    std::size_t hits = 0;

private:
    float number(float usual) {
        constexpr float infinity = std::numeric_limits<float>::infinity();
        constexpr std::array extremes{0.0F,   0.0F,     1e-42F,
                                      1e-20F, 1e7F,     9e14F,
                                      3e38F,  infinity, std::numeric_limits<float>::quiet_NaN()};
        if (!random_.chance(0.04)) return random_.real(-usual, usual);
        const float size = extremes[random_.integer(0, extremes.size() - 1)];
        return random_.chance(0.5) ? size : -size;
    }
    int count(int usual) {
        constexpr std::array extremes{-1, unlimited, std::numeric_limits<int>::min()};
        return random_.chance(0.05) ? extremes[random_.integer(0, 2)] : random_.integer(0, usual);
    }
    Vektor2D point(float usual) { return {number(usual), number(usual)}; }
    Faction faction() { return Faction(random_.integer(0, 2)); }
    Shape shape() {
        const std::array<Shape, 5> shapes{Point{}, Circle{number(9)}, Box{point(9)}, RotatedBox{point(9)},
                                          Capsule{number(9), number(4)}};
        return shapes[random_.integer(0, 4)];
    }
    BulletKind kind() {
        return {shape(), number(2), {}, count(2), count(2), count(30), random_.chance(0.01) ? number(3) : 0};
    }
    Motion motion() {
        return {number(1), number(2),   number(20), number(9), point(1),
                number(9), number(200), count(3),   count(9)};
    }
    Laser laser() {
        const LaserType type = random_.chance(0.5) ? LaserType::straight : LaserType::curved;
        return {type,     number(300), number(9),           count(3),
                count(9), count(3),    random_.chance(0.3), random_.chance(0.3)};
    }

    void spawn() {
        Weapon weapon{.muzzle = point(9),
                      .shot = {number(9), number(360), kind()},
                      .count = count(2),
                      .spread = number(30)};
        if (random_.chance(0.2)) weapon.shot.motion = motion();
        if (random_.chance(0.05)) weapon.shot.laser = laser();
        const Shooter shooter{faction(), point(110), number(360),
                              static_cast<std::uint64_t>(random_.integer(0, 9))};
        const std::span<const BulletId> fired = shots_.fire(weapon, shooter, &terrain_);
        alive_ += fired.size();
        if (!fired.empty()) last_id_ = static_cast<int>(fired.back().bits());
    }

    void change() {
        const BulletId id(random_.integer(std::max(last_id_ - 900, 0), last_id_ + 9));
        switch (random_.integer(0, 9)) {
            case 0: shots_.set_velocity(id, point(9)); break;
            case 1: shots_.set_heading(id, number(360)); break;
            case 2: shots_.teleport(id, point(200)); break;
            case 3: shots_.set_kind(id, kind()); break;
            case 4: shots_.set_motion(id, motion()); break;
            case 5: shots_.set_laser(id, laser()); break;
            case 6: shots_.set_frozen(items, random_.chance(0.2)); break;
            case 7: alive_ -= shots_.remove(id) ? 1 : 0; break;
            case 8:
                alive_ -= shots_.cancel({faction(), Collider{shape(), point(200), number(360)}}).size();
                break;
            default: shots_.reflect({faction(), Collider{shape(), point(200), number(360)}}, heroes);
        }
    }

    void check_state() {
        std::size_t seen = 0;
        shots_.read_bullets([&](std::span<const BulletView> views) {
            seen += views.size();
            for (const BulletView& view : views) {
                ASSERT_TRUE(is_finite(view.position) && is_finite(view.previous) &&
                            is_finite(view.direction));
                ASSERT_EQ(shots_.position(view.id), view.position);
            }
        });
        shots_.for_each_laser([&](const LaserView& view) {
            ++seen;
            for (const Vektor2D node : view.points) ASSERT_TRUE(is_finite(node));
        });
        ASSERT_EQ(seen, alive_);
        ASSERT_EQ(shots_.bullet_count() + shots_.laser_count(), alive_);
    }

    Random random_;
    Projectiles shots_{{.max_bullets = 1000, .max_lasers = 12}};
    Terrain terrain_;
    std::size_t alive_ = 0;
    int last_id_ = 0;
};

TEST(ExtremeNumbers, NeverHangLoseAProjectileOrDependOnTheInstructionSet) {
    for (std::uint64_t seed = 0; seed < 2; ++seed) {
        SCOPED_TRACE(seed);
        std::optional<std::uint64_t> expected;
        on_each_instruction_set([&] {
            ExtremePlay play(seed);
            for (int tick = 0; tick < 20 && !testing::Test::HasFailure(); ++tick) play.step();
            EXPECT_GT(play.hits, 50);
            EXPECT_EQ(hash_of(play), expected.value_or(hash_of(play)));
            expected = hash_of(play);
        });
    }
}

}  // namespace
}  // namespace shmup::test

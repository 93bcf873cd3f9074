#include <shmup/math/random.hpp>

#include "projectiles/fixture.hpp"
#include "projectiles/narrow_phase/substeps.hpp"

namespace shmup::test {
namespace {

class TurningBeams : public ProjectileFixture {
protected:
    /// Adds a small target at each of these angles, and returns the angles of those that one step hits.
    std::vector<int> angles_hit(const std::vector<int>& angles, float distance = 300) {
        const std::size_t first = targets.size();
        for (const int angle : angles)
            add_target({.shape = Circle{1}, .position = from_angle(static_cast<float>(angle), distance)});
        std::vector<int> found;
        for (const Hit& hit : step().hits) {
            if (hit.target.index >= first) found.push_back(angles[hit.target.index - first]);
        }
        targets.resize(first);
        return found;
    }

    static constexpr Laser beam{.type = LaserType::straight, .length = 400, .width = 2};
    static constexpr Laser attached{.type = LaserType::straight, .length = 400, .width = 2, .attached = true};
};

using Angles = std::vector<int>;

TEST_F(TurningBeams, SweepTheirFanInOrderAndTheRightWayRound) {
    launch({.motion = {.turn = -270}, .laser = beam});
    EXPECT_EQ(angles_hit({45, 100, 200, 350}), (Angles{350, 200, 100}));
    EXPECT_NEAR(hits[1].time, 160.0 / 270, 0.002);
}

TEST_F(TurningBeams, SweepAsTheyHome) {
    add_target({.position = {0, 100}, .invulnerable_ticks = 9});
    launch({.motion = {.homing = 40}, .laser = beam});
    EXPECT_EQ(angles_hit({-10, 20, 50}), Angles{20});
}

TEST_F(TurningBeams, DoNotSweepAJump) {
    const BulletId id = launch({.motion = {.turn = 10}, .laser = beam});
    shots.set_heading(id, 90);
    EXPECT_EQ(angles_hit({5, 45, 95}), Angles{95});
}

TEST_F(TurningBeams, DoNotSweepWhatTheyPassedDuringTheirWarning) {
    launch({.motion = {.turn = 20}, .laser = {.type = LaserType::straight, .warning_ticks = 2}});
    step();
    EXPECT_EQ(angles_hit({30}), Angles{});
    EXPECT_EQ(angles_hit({30, 45}), Angles{45});
}

TEST_F(TurningBeams, DoNotTurnWhileFrozenOrAfterTheirMotionHasEnded) {
    launch({.motion = {.turn = 20, .duration = 2}, .laser = beam});
    step();
    shots.set_frozen(heroes, true);
    EXPECT_EQ(angles_hit({10, 30}), Angles{});
    shots.set_frozen(heroes, false);
    step();
    EXPECT_EQ(angles_hit({30, 50}), Angles{});
}

TEST_F(TurningBeams, FollowTheirOwnersPathOrElseItsShortestTurn) {
    add_target({.key = 9, .hittable = false}, heroes);
    launch({.laser = attached}, {.owner = 9});
    targets[0].angle = 300;
    EXPECT_EQ(angles_hit({90, 330}), Angles{330});
    const std::array<TimedPose, 2> the_long_way{{{0, {0, 0}, 300}, {1, {0, 0}, 20}}};
    targets[0].angle = 20;
    targets[0].path = the_long_way;
    EXPECT_EQ(angles_hit({90, 330}), Angles{90});
}

TEST_F(TurningBeams, HitWhatTheySeeAsTheyPeepOutOfAShadowAndGoBack) {
    build_walls({{{100, -50}, {110, 5}}});
    add_target({.key = 9, .hittable = false}, heroes);
    launch({.laser = attached}, {.owner = 9});
    const std::array<TimedPose, 3> out_and_back{{{0, {0, 0}}, {0.1F, {0, 10}}, {1, {0, 0}}}};
    targets[0].path = out_and_back;
    add_target({.shape = Circle{20}, .position = {300, 0}});
    ASSERT_EQ(step().hits.size(), 1);
    EXPECT_NEAR(hits[0].time, 0.05, 0.001);
}

TEST_F(TurningBeams, DoNotSweepAMirrorFlip) {
    add_target({.key = 9, .hittable = false}, heroes);
    launch({.angle = 30, .laser = attached}, {.owner = 9});
    targets[0].angle = 180;
    targets[0].mirrored = true;
    EXPECT_EQ(angles_hit({-90, 0, 90, 150}), Angles{150});
}

TEST_F(TurningBeams, HitBeforeAPillarAndThroughASlitButNotInAShadow) {
    // The slit is at 0 degrees, and is a tenth of a degree wide.
    build_walls({{{100, -80}, {110, -0.1F}}, {{100, 0.1F}, {110, 80}}});
    for (const auto& [distance, expected] : {std::pair(90.0F, Angles{-20, 0, 20}), {300.0F, Angles{0}}}) {
        launch({.angle = -31, .motion = {.turn = 57}, .laser = beam});
        EXPECT_EQ(angles_hit({-20, 0, 20}, distance), expected);
        shots.clear();
    }
}

TEST_F(TurningBeams, ThatStopAtATargetSpareWhatIsInItsShadow) {
    add_target({.shape = Circle{15}, .position = from_angle(30, 100), .power = 9});
    launch({.motion = {.turn = 60},
            .laser = {.type = LaserType::straight, .width = 2, .stops_at_target = true}});
    EXPECT_EQ(angles_hit({10, 27, 33, 50}), (Angles{10, 50}));
    EXPECT_EQ(targets[0].power, 8);
}

TEST_F(TurningBeams, TurnAsExactlyAfterManyTicksAsAtFirst) {
    const BulletId id = launch({.kind = {.lifetime = unlimited}, .motion = {.turn = 173.3F}, .laser = beam});
    for (int tick = 0; tick < 100'000; ++tick) shots.step();
    const Vektor2D before = bullet(id).heading;
    step();
    EXPECT_NEAR(angle_between(before, bullet(id).heading), 173.3, 1e-4);
}

// One tick of a beam that turns and is carried by an owner, among pillars, some of which move.
class RandomBeamScene {
public:
    explicit RandomBeamScene(std::uint64_t seed)
        : random_(seed), owner_path_(random_path(random_, {0, 0}, 8, 20)) {
        if (random_.chance(0.3))
            owner_path_ = {{0, {0, 0}, 0}, {1, random_.point_in({{-30, -30}, {30, 30}}), 0}};
        shot_.motion.turn = random_.chance(0.3) ? 0 : random_.real(-90, 90);
        shot_.laser.width = random_.real(0, 12);
        angle_ = random_.real(-20, 20);
        for (int count = 0; count < 6; ++count) {
            const Vektor2D centre = random_.point_in({{70, -120}, {200, 120}});
            pillars_.push_back(Rect::around(centre, random_.point_in({{1, 1}, {14, 14}})));
            pillar_moves_.push_back(seed % 3 == 0 ? random_.point_in({{-12, -12}, {12, 12}})
                                                  : Vektor2D(0, 0));
        }
        for (std::vector<TimedPose>& path : paths_)
            path = random_path(random_, random_.point_in({{60, -150}, {280, 150}}), 15, 90);
        for (const std::vector<TimedPose>& path : paths_)
            targets.push_back(target_along(path, random_shape(random_, 12)));
    }

    std::vector<Hit> step() {
        Projectiles shots({.max_bullets = 0, .max_lasers = 1});
        const TimedPose start = owner_path_.front();
        std::vector<Target> all = targets;
        all.push_back({.key = 99, .position = start.position, .angle = start.angle, .hittable = false});
        shots.spawn(shot_, {heroes, start.position + rotated(muzzle_, start.angle), angle_, 99});
        shots.step({all});
        all.back() = target_along(owner_path_, Point{});
        all.back().key = 99;
        all.back().hittable = false;
        Terrain terrain = terrain_at(0);
        for (std::size_t index = 0; index < pillars_.size(); ++index)
            terrain.set_velocity(terrain.spawned()[index].id, pillar_moves_[index]);
        terrain.step();
        const std::span<const Hit> hits = shots.step({all, {}, &terrain}).hits;
        return {hits.begin(), hits.end()};
    }

    Terrain terrain_at(float time) const {
        Terrain terrain(TerrainSpec(), {.max_spawned = 6});
        for (std::size_t index = 0; index < pillars_.size(); ++index)
            terrain.spawn({Rect::around(pillars_[index].centre() + time * pillar_moves_[index],
                                        pillars_[index].half_size())});
        return terrain;
    }

    /// The ends of its middle line.
    std::array<Vektor2D, 2> beam_at(float time, const Terrain& terrain) const {
        const Collider owner = collider_along(Point{}, owner_path_, time);
        const Vektor2D source = owner.position + rotated(muzzle_, owner.angle);
        const float angle = angle_ + owner.angle - owner_path_.front().angle + time * shot_.motion.turn;
        const Vektor2D far = source + from_angle(angle, shot_.laser.length);
        const auto wall = terrain.ray(source, far);
        return {source, wall ? wall->position : far};
    }
    float radius() const { return 0.5F * shot_.laser.width; }

    std::vector<Target> targets;

private:
    Random random_;
    std::vector<TimedPose> owner_path_;
    std::array<std::vector<TimedPose>, 12> paths_;
    Shot shot_{.laser = {.type = LaserType::straight, .length = 250, .attached = true}};
    Vektor2D muzzle_{12, 3};
    float angle_ = 0;
    std::vector<Rect> pillars_;
    std::vector<Vektor2D> pillar_moves_;
};

// Whether the beam is well into the collider, at a point that no wall hides.
bool plainly_hits(const std::array<Vektor2D, 2>& beam, float radius, const Collider& other,
                  const Terrain& terrain) {
    constexpr float margin = 0.1F;
    if (separation(capsule_between(beam[0], beam[1], radius), other).distance > -margin) return false;
    const Vektor2D short_of_tip = beam[1] + margin * unit(beam[0] - beam[1]);
    const Collider beside = capsule_between(beam[0], short_of_tip, radius);
    return separation(capsule_between(beam[0], short_of_tip, 0), other).distance < -margin ||
           !terrain.overlaps({Circle{bounding_radius(other.shape) + 2 * radius}, other.position}) ||
           !terrain.overlaps(beside);
}

TEST(RandomBeams, HitWhatSmallStepsHitAndNothingElse) {
    constexpr int substeps = 150;
    std::size_t hit_count = 0, shadowed = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        SCOPED_TRACE(seed);
        RandomBeamScene scene(seed);
        std::vector<float> hit_times(scene.targets.size(), 2);
        for (const Hit& hit : scene.step()) {
            ++hit_count;
            hit_times[hit.target.index] = hit.time;
            const Target& target = scene.targets[hit.target.index];
            float gap = 1e9F;
            // At the edge of a shadow the beam's length jumps, so it also looks at the moments round the hit.
            for (int moment = 0; moment < 400 && gap >= 0.05F; ++moment) {
                const float shift = 5e-6F * static_cast<float>(moment % 2 == 0 ? moment : -moment);
                const float time = std::clamp(hit.time + shift, 0.0F, 1.0F);
                const auto [source, tip] = scene.beam_at(time, scene.terrain_at(time));
                const Collider beam = capsule_between(source, tip, scene.radius());
                gap =
                    std::min(gap, separation(beam, collider_along(target.shape, target.path, time)).distance);
            }
            EXPECT_LT(gap, 0.05) << "target " << hit.target.index << " at " << hit.time;
        }
        for (int substep = 0; substep <= substeps; ++substep) {
            const float time = static_cast<float>(substep) / substeps;
            const Terrain terrain = scene.terrain_at(time);
            const std::array<Vektor2D, 2> beam = scene.beam_at(time, terrain);
            for (std::size_t index = 0; index < scene.targets.size(); ++index) {
                if (hit_times[index] <= time + 0.005F) continue;
                const Collider other =
                    collider_along(scene.targets[index].shape, scene.targets[index].path, time);
                ASSERT_FALSE(plainly_hits(beam, scene.radius(), other, terrain))
                    << "target " << index << " at " << time;
                shadowed +=
                    overlaps(capsule_between(beam[1], beam[0] + 250.0F * unit(beam[1] - beam[0]), 0), other)
                        ? 1
                        : 0;
            }
        }
    }
    EXPECT_GT(hit_count, 100);
    EXPECT_GT(shadowed, 100);
}

}  // namespace
}  // namespace shmup::test

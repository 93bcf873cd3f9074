#pragma once

#include <vector>

#include <gtest/gtest.h>

#include <shmup/math/angles.hpp>
#include <shmup/projectiles/projectiles.hpp>

#include "support/near.hpp"

namespace shmup::test {

inline constexpr Faction heroes{0}, invaders{1}, items{2};

/// Projectiles, with targets, bounds and terrain for them. `step` moves the targets and collects the events.
class ProjectileFixture : public testing::Test {
protected:
    Target& add_target(Target target, Faction faction = invaders) {
        if (target.key == 0) target.key = 100 + targets.size();
        target.faction = faction;
        return targets.emplace_back(target);
    }

    /// Spawns a hero's bullet, and steps once, so that the next step moves it.
    BulletId launch(Vektor2D position, Vektor2D velocity, const BulletKind& kind = {.shape = Point{}}) {
        const BulletId id = shots.spawn({shots.add_kind(kind), heroes, position, velocity});
        step_unrecorded();
        return id;
    }
    BulletId launch(const Shot& shot, const Shooter& shooter = {}) {
        const BulletId id = shots.spawn(shot, shooter);
        step_unrecorded();
        return id;
    }
    void step_unrecorded() { shots.step({targets, bounds, &terrain}); }

    const ProjectileEvents& step(HitRule rule = {}) {
        const ProjectileEvents& events = shots.step({targets, bounds, &terrain, rule});
        for (Target& target : targets) target.position += target.move;
        hits.insert(hits.end(), events.hits.begin(), events.hits.end());
        grazes.insert(grazes.end(), events.grazes.begin(), events.grazes.end());
        walls.insert(walls.end(), events.walls.begin(), events.walls.end());
        ends.insert(ends.end(), events.bullet_ends.begin(), events.bullet_ends.end());
        return events;
    }
    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) step();
    }

    void build_walls(const std::vector<Rect>& boxes) {
        TerrainSpec spec;
        for (const Rect& box : boxes) spec.boxes.push_back({.bounds = box, .tag = spec.boxes.size() + 1});
        terrain = Terrain(spec);
    }

    Bullet bullet(BulletId id) const { return shots.find(id).value(); }
    std::vector<BulletView> views() const {
        std::vector<BulletView> all;
        shots.read_bullets(
            [&](std::span<const BulletView> some) { all.insert(all.end(), some.begin(), some.end()); });
        return all;
    }

    Projectiles shots;
    std::vector<Target> targets;
    std::optional<Rect> bounds;
    Terrain terrain;
    std::vector<Hit> hits;
    std::vector<Graze> grazes;
    std::vector<WallHit> walls;
    std::vector<BulletEnd> ends;
};

}  // namespace shmup::test

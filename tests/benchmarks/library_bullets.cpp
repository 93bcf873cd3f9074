#include <shmup/math/random.hpp>

#include "benchmarks/bullet_benchmarks.hpp"
#include "benchmarks/workload_game.hpp"

namespace bench {
namespace {

using namespace shmup;

Terrain scattered_walls() {
    TerrainGrid grid{.columns = 32, .rows = 18, .cell_size = {60, 60}, .outside_is_wall = true};
    Random random(1);
    for (int cell = 0; cell < grid.columns * grid.rows; ++cell) {
        if (random.chance(0.05)) grid.set(cell % grid.columns, cell / grid.columns);
    }
    return Terrain({grid});
}

class LibraryProjectiles final : public Benchmark {
public:
    LibraryProjectiles(baseline::Workload workload, Variant variant)
        : variant_(variant), quota_(workload), shots_({.max_bullets = quota_.capacity()}) {
        const bool boss = variant == Variant::boss;
        add_targets(boss ? 1 : workload.enemies, sides[1], boss ? 120 : baseline::enemy_radius);
        add_targets(workload.players, sides[0], baseline::player_radius);
        if (variant == Variant::walls) terrain_ = scattered_walls();
        for (int index = 0; index < 256; ++index) kinds_.push_back(shots_.add_kind(kind_for(index)));
    }

    void prepare() override {
        const std::array<std::size_t, 2> missing = quota_.after(shots_.events().bullet_ends);
        for (std::size_t side = 0; side < sides.size(); ++side) {
            for (std::size_t count = 0; count < missing[side]; ++count) spawn(sides[side]);
        }
    }

    std::size_t tick() override {
        baseline::move_targets(movers_);
        for (std::size_t index = 0; index < targets_.size(); ++index) {
            const baseline::Mover& mover = movers_[index];
            targets_[index].move = {mover.vx, mover.vy};
            targets_[index].position = {mover.x - mover.vx, mover.y - mover.vy};
        }
        const ProjectileEvents& events = shots_.step({targets_, screen, &terrain_});
        return events.hits.size() + events.grazes.size() + events.walls.size();
    }

private:
    void add_targets(std::size_t count, Faction faction, float radius) {
        for (; count > 0; --count) {
            movers_.push_back(spawner_.target());
            targets_.push_back(
                {.key = movers_.size(), .faction = faction, .shape = Circle{radius}, .power = 1e30F});
            if (variant_ == Variant::boxes) targets_.back().shape = Box{{radius, radius}};
            if (variant_ == Variant::graze)
                targets_.back().graze_shape = Circle{faction == sides[0] ? 32 : radius + 8};
        }
    }

    BulletKind kind_for(int index) const {
        BulletKind kind{.shape = Circle{baseline::bullet_radius}};
        if (variant_ == Variant::mixed)
            kind.shape = Circle{1 + 47 * std::pow(static_cast<float>(index) / 255, 8.0F)};
        if (variant_ == Variant::walls) kind.bounces = unlimited;
        if (variant_ == Variant::expiring) kind.lifetime = 30 + index;
        return kind;
    }

    void spawn(Faction faction) {
        const baseline::Mover at = spawner_.bullet();
        BulletSpec bullet{kinds_[random_.integer(0, 255)], faction, {at.x, at.y}, {at.vx, at.vy}};
        if (variant_ == Variant::mixed) bullet.velocity *= 0.5F + 9.5F * std::pow(random_.real(0, 1), 8.0F);
        if (variant_ == Variant::owned) bullet.owner = bullet.tag = 1000;
        if (variant_ == Variant::boss && faction == sides[0]) {
            bullet.position =
                Vektor2D(movers_[0].x, movers_[0].y) - random_.real(125, 400) * unit(bullet.velocity);
        }
        const BulletId id = shots_.spawn(bullet);
        if (variant_ == Variant::curving) shots_.set_motion(id, {.acceleration = 0.01F, .turn = 0.5F});
        if (variant_ == Variant::homing) shots_.set_motion(id, {.homing = 1});
    }

    Variant variant_;
    BulletQuota quota_;
    Projectiles shots_;
    Terrain terrain_;
    std::vector<KindId> kinds_;
    baseline::Spawner spawner_;
    Random random_{2};
    std::vector<baseline::Mover> movers_;
    std::vector<Target> targets_;
};

class LibraryWorld final : public Benchmark {
public:
    explicit LibraryWorld(baseline::Workload workload) : game_(workload) {}
    void prepare() override { game_.refill(); }
    std::size_t tick() override { return game_.advance(); }

private:
    WorkloadGame game_;
};

}  // namespace

std::unique_ptr<Benchmark> make_world(baseline::Workload workload) {
    return std::make_unique<LibraryWorld>(workload);
}

std::unique_ptr<Benchmark> make_projectiles(baseline::Workload workload, Variant variant) {
    return std::make_unique<LibraryProjectiles>(workload, variant);
}

}  // namespace bench

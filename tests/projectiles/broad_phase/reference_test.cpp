#include "projectiles/broad_phase/reference.hpp"

#include <shmup/math/random.hpp>

#include "projectiles/fixture.hpp"
#include "projectiles/simd/instruction_sets.hpp"
#include "projectiles/target_columns.hpp"

namespace shmup::test {
namespace {

// Each scene makes the broad phase choose a different way of finding candidates.
struct Scene {
    const char* name = "";
    int bullets = 0, targets = 0;
    float scale = 1;
    Vektor2D centre{0, 0};
    int walls = 0;
    bool round = false;    // Whether all shapes are circles.
    bool columns = false;  // Whether the targets are given as `TargetColumns`.
    int tiles = 0;         // Cells along each side of a grid that the walls are added to.
};

struct Tick {
    std::vector<RecordedEvent> recorded;
    std::vector<std::array<Vektor2D, 2>> bullets;
    std::vector<float> powers;
    void fields(Fields& field) const { field("recorded", recorded)("bullets", bullets)("powers", powers); }
};

class SceneRun {
public:
    explicit SceneRun(const Scene& scene)
        : scene_(scene), bounds_(Rect::around(scene.centre, scene.scale * Vektor2D(500, 400))) {
        shots_.factions().set(items, invaders, Response::ignore).set(items, heroes, Response::report);
        for (int index = 0; index < scene.targets; ++index) add_target(index);
        if (scene.walls == 0) return;
        const float largest = std::min(40.0F, 4000.0F / static_cast<float>(scene.walls));
        TerrainSpec spec{{scene.tiles, scene.tiles, {32, 32}, bounds_.min}};
        for (int cell = 0; cell < scene.tiles * scene.tiles; cell += random_.integer(1, 12))
            spec.grid.set(cell % scene.tiles, cell / scene.tiles);
        for (int count = 0; count < scene.walls; ++count) {
            const Vektor2D centre = random_.point_in(bounds_);
            spec.boxes.push_back(
                {Rect::around(centre, random_.point_in({{0.5F, 0.5F}, {largest, largest}}))});
        }
        terrain_ = Terrain(spec);
    }

    Tick step(int tick, bool by_reference) {
        for (int count = tick == 0 ? scene_.bullets : scene_.bullets / 10; count > 0; --count) add_bullet();
        shots_.set_frozen(invaders, tick == 5);
        const Surroundings surroundings{targets_, bounds_, scene_.walls > 0 ? &terrain_ : nullptr};
        Tick result = by_reference ? step_reference(surroundings) : step_real(surroundings);
        for (Target& target : targets_) {
            target.position += target.move;
            result.powers.push_back(target.power);
        }
        return result;
    }

private:
    Shape any_shape(float most, int choices) {
        const Vektor2D size = scene_.scale * random_.point_in({{0, 0}, {most, most}});
        const std::array<Shape, 6> shapes{Circle{size.x}, Circle{size.y},   Point{},
                                          Box{size},      RotatedBox{size}, Capsule{size.x, size.y / 2}};
        return shapes[random_.integer(0, scene_.round ? 1 : choices - 1)];
    }

    Vektor2D any_move(float usual) {
        const float angle = random_.real(0, 360);
        const float fastest = random_.chance(0.02) ? 400 : usual;
        return from_angle(angle, scene_.scale * random_.real(0.1F, fastest));
    }

    void add_target(int index) {
        Target& target = targets_.emplace_back();
        target.key = index + 1;
        target.faction = index < 2 ? heroes : index % 7 == 0 ? Faction(31) : invaders;
        target.shape = any_shape(30, 6);
        if (index % 3 == 0) target.graze_shape = any_shape(60, 6);
        target.position = random_.point_in(bounds_.grown(30 * scene_.scale));
        target.move = any_move(4);
        target.angle = random_.real(0, 360);
        target.power = random_.real(1, 40);
        target.recovery_ticks = index % 5 == 1 ? 2 : 0;
    }

    void add_bullet() {
        if (kinds_.size() < 60) {
            // A shape that turns is put out of a wall after a bounce, which the reference leaves out.
            BulletKind& kind = kinds_.emplace_back();
            kind.shape = any_shape(kinds_.size() == 9 ? 90 : 6, scene_.walls > 0 ? 4 : 6);
            kind.bounces = random_.integer(0, 2);
            kind.pierces = random_.integer(0, 2);
            kind.lifetime = random_.integer(1, 20);
        }
        const BulletKind& kind = kinds_[random_.integer(0, static_cast<int>(kinds_.size()) - 1)];
        const Faction faction =
            std::array{heroes, heroes, invaders, items, Faction(31)}[random_.integer(0, 4)];
        const Vektor2D position = random_.point_in(bounds_.grown(20 * scene_.scale));
        const Vektor2D velocity = any_move(8);
        if (terrain_.overlaps({kind.shape, position})) return;
        const BulletId id = shots_.spawn({shots_.add_kind(kind), faction, position, velocity});
        reference_.bullets.push_back({id, kind, faction, position, velocity});
    }

    Tick step_reference(const Surroundings& surroundings) {
        Tick tick{reference_.step(surroundings, shots_.factions(), shots_.frozen()), {}, {}};
        for (const auto& bullet : reference_.bullets)
            tick.bullets.push_back({bullet.position, bullet.velocity});
        return tick;
    }

    // A target is blank until the step asks for it.
    const ProjectileEvents& step_with_columns(Surroundings surroundings) {
        std::vector<Vektor2D> positions, moves;
        std::vector<float> radii;
        std::vector<std::uint8_t> factions;
        std::vector<std::uint64_t> keys;
        for (const Target& target : targets_) {
            positions.push_back(target.position);
            moves.push_back(target.move);
            const float radius = std::max(bounding_radius(target.shape),
                                          bounding_radius(target.graze_shape.value_or(Point{})));
            radii.push_back(std::holds_alternative<Circle>(target.shape) && !target.graze_shape ? radius
                                                                                                : -radius);
            factions.push_back(target.power > 0 ? static_cast<std::uint8_t>(target.faction.index())
                                                : detail::TargetColumns::unhittable);
            keys.push_back(target.key);
        }
        std::vector<Target> described(targets_.size());
        const auto describe = [&](std::uint32_t index) {
            if (described[index].key == 0) described[index] = targets_[index];
        };
        surroundings.targets = described;
        const detail::TargetColumns columns{positions, moves, radii, factions, keys, describe};
        const ProjectileEvents& events = detail::step_projectiles(shots_, surroundings, columns, {}, {});
        for (std::size_t index = 0; index < targets_.size(); ++index) {
            Target& target = targets_[index];
            if (described[index].key != 0) target = described[index];
            target.invulnerable_ticks = std::max(target.invulnerable_ticks - 1, 0);
        }
        return events;
    }

    Tick step_real(const Surroundings& surroundings) {
        using Type = RecordedEvent::Type;
        const ProjectileEvents& events =
            scene_.columns ? step_with_columns(surroundings) : shots_.step(surroundings);
        Tick tick;
        std::vector<RecordedEvent>& out = tick.recorded;
        for (const Graze& e : events.grazes)
            out.push_back({Type::graze, e.bullet.id, e.target.key, e.time, e.point});
        for (const Hit& e : events.hits)
            out.push_back({Type::hit, e.bullet.id, e.target.key, e.time, e.point});
        for (const WallHit& e : events.walls)
            out.push_back({Type::wall, e.bullet.id, e.piece.bits(), e.time, e.point});
        for (const BulletEnd& e : events.bullet_ends) {
            out.push_back(
                {Type::end, e.bullet.id, static_cast<std::uint64_t>(e.cause), 0, e.bullet.position});
        }
        shots_.read_bullets([&](std::span<const BulletView> views) {
            for (const BulletView& view : views) tick.bullets.push_back({view.position, view.velocity});
        });
        return tick;
    }

    Scene scene_;
    Rect bounds_;
    Random random_{11};
    Projectiles shots_{{.max_bullets = 2 * scene_.bullets}};
    ReferenceProjectiles reference_;
    std::vector<BulletKind> kinds_;
    std::vector<Target> targets_;
    Terrain terrain_;
};

class Reference : public testing::TestWithParam<Scene> {};

TEST_P(Reference, GivesTheSameBitsOnEveryInstructionSet) {
    constexpr int ticks = 8;
    SceneRun slow(GetParam());
    std::vector<Tick> expected(ticks);
    int hits = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        expected[tick] = slow.step(tick, true);
        for (const RecordedEvent& event : expected[tick].recorded)
            hits += event.type == RecordedEvent::Type::hit;
    }
    EXPECT_GT(hits, 10);

    on_each_instruction_set([&] {
        SceneRun fast(GetParam());
        for (int tick = 0; tick < ticks; ++tick) {
            const Tick actual = fast.step(tick, false);
            if (hash_of(actual) == hash_of(expected[tick])) continue;
            const Difference difference = first_difference(actual, expected[tick]).value();
            FAIL() << "tick " << tick << ": " << difference.path << " is " << difference.left << ", not "
                   << difference.right;
        }
    });
}

INSTANTIATE_TEST_SUITE_P(
    Scenes, Reference,
    testing::Values(
        Scene{"TwoTargets", 5000, 2}, Scene{"FourTargets", 3000, 4}, Scene{"FewBullets", 150, 200},
        Scene{"ManyBullets", 2500, 24}, Scene{"Circles", 4000, 40, 1, {0, 0}, 0, true},
        Scene{"MoreThanOneChunk", 22000, 7, 1, {0, 0}, 0, true},
        Scene{"ManyTargets", 100, 600, 1, {0, 0}, 0, true},
        Scene{"TargetsInCells", 25, 2600, 1, {0, 0}, 0, true}, Scene{"Huge", 2000, 16, 1e9F},
        Scene{"ManySmallWalls", 6000, 3, 1, {0, 0}, 4200}, Scene{"Tiny", 2000, 16, 0.001F},
        Scene{"FarAway", 2000, 16, 1, {3e5F, -1e6F}}, Scene{"Walls", 2000, 10, 1, {0, 0}, 12},
        Scene{"FewAmongWalls", 200, 40, 1, {0, 0}, 12},
        Scene{.name = "Tiles", .bullets = 2500, .targets = 12, .walls = 3, .round = true, .tiles = 25},
        Scene{.name = "HordeInColumns", .bullets = 40, .targets = 900, .columns = true},
        Scene{.name = "HordeAmongTiles",
              .bullets = 100,
              .targets = 700,
              .walls = 3,
              .round = true,
              .columns = true,
              .tiles = 25}),
    [](const auto& scene) { return scene.param.name; });

}  // namespace
}  // namespace shmup::test

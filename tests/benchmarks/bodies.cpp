#include <shmup/ai/pathfinder.hpp>
#include <shmup/math/random.hpp>
#include <shmup/world/world.hpp>

#include "benchmarks/suite.hpp"

namespace bench {
namespace {

using namespace shmup;

constexpr int crowd_size = 1000;
constexpr float crowd_cell = 32;

/// Repeats a closed room with shelves and a hill `across` times along each axis, as a grid or as free boxes.
Terrain rooms(int across, bool as_boxes) {
    const TerrainGrid room =
        grid_from_rows({"#...............", "#...............", "#...............", "#..----.....##..",
                        "#...............", "#......./\\......", "#....../##\\...#.", "################"});
    TerrainSpec spec{.grid = {.columns = across * room.columns,
                              .rows = across * room.rows,
                              .cell_size = Vektor2D(crowd_cell),
                              .tiles = room.tiles,
                              .outside_is_wall = true}};
    for (int row = 0; row < spec.grid.rows; ++row) {
        for (int column = 0; column < spec.grid.columns; ++column) {
            const std::uint16_t cell = room.cells[row % room.rows * room.columns + column % room.columns];
            const Vektor2D corner = crowd_cell * Vektor2D(column, row);
            spec.grid.cells.push_back(as_boxes ? 0 : cell);
            if (!as_boxes || cell == 0) continue;
            spec.boxes.push_back(
                {{corner, corner + crowd_cell}, room.tiles[cell].solidity, room.tiles[cell].slope});
        }
    }
    return Terrain(std::move(spec), {.max_spawned = crowd_size});
}

/// Bodies all over the level run, jump and drop at random. A tick counts the platform events.
class PlatformBodies final : public Benchmark {
public:
    PlatformBodies(int across, bool as_boxes, int lifts) : terrain_(rooms(across, as_boxes)) {
        while (bodies_.size() < crowd_size) {
            const PlatformBody body{.position = random_.point_in(terrain_.bounds())};
            if (fits(body, terrain_)) bodies_.push_back(body);
        }
        for (int lift = 0; lift < lifts; ++lift) {
            terrain_.spawn({Rect::around(bodies_[lift].position, {48, 4}), Solidity::one_way});
        }
    }

    void prepare() override {
        for (PlatformIntent& intent : intents_) {
            if (intent.walk == 0 || random_.chance(0.02)) intent.walk = random_.chance(0.5) ? 1 : -1;
            intent.jump = random_.chance(0.02);
            intent.drop = random_.chance(0.01);
        }
        const Vektor2D velocity = Vektor2D(2, 1) * (++ticks_ / 60 % 2 == 0 ? 1.0F : -1.0F);
        for (const Piece& lift : terrain_.spawned()) terrain_.set_velocity(lift.id, velocity);
    }

    std::size_t tick() override {
        terrain_.step();
        std::size_t conditions = 0;
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            conditions += step_body(bodies_[index], intents_[index], modern_tuning, terrain_).size();
        }
        return conditions;
    }

private:
    Terrain terrain_;
    Random random_{1};
    std::vector<PlatformBody> bodies_;
    std::vector<PlatformIntent> intents_{crowd_size, {.hold_jump = true}};
    int ticks_ = 0;
};

Terrain scattered_walls(int side) {
    Random random(2);
    TerrainGrid grid{
        .columns = side, .rows = side, .cell_size = Vektor2D(crowd_cell), .outside_is_wall = true};
    for (int cell = 0; cell < side * side; ++cell) grid.cells.push_back(random.chance(0.2) ? 1 : 0);
    return Terrain({.grid = grid});
}

/// Relentless hunters all over a world chase a target that never rests, and block each other. One that sees
/// the target starts again elsewhere. A timed tick is 30 steps of the world, so that it includes some path
/// searches. It counts the hunters that moved.
class Hunters final : public Benchmark {
public:
    Hunters(int side, bool breaking) : world_({.terrain = scattered_walls(side)}), breaking_(breaking) {
        ActorSpec actor{.shape = Circle{10}, .movement = Movement::sliding, .edge = Edge::lives_on};
        actor.position = free_place();
        target_ = world_.spawn(actor);
        actor.faction = Faction{1};
        actor.mind = {.behaviour = Behaviour::hunter, .speed = 2, .relentless = true};
        for (int count = 0; count < crowd_size; ++count) {
            actor.position = free_place();
            world_.spawn(actor);
        }
    }

    void prepare() override {
        for (const Actor& actor : world_.actors()) {
            if (actor.memory().sees_target()) world_.teleport(actor.id(), free_place());
        }

        const Vektor2D place = random_.point_in(world_.terrain().bounds());
        if (const auto wall = world_.terrain().ray(free_place(), place); wall && breaking_) {
            world_.terrain().repair(broken_);
            world_.terrain().remove(broken_ = wall->piece.id);
        }
    }

    std::size_t tick() override {
        for (int step = 0; step < 30; ++step) {
            const Actor& target = *world_.find(target_);
            if (glm::distance(target.position, target.previous_position()) < 2) {
                world_.set_velocity(target_, 3.0F * unit(random_.point_in(Rect{}.grown(1))));
            }
            world_.step();
        }
        std::size_t moved = 0;
        for (const Actor& actor : world_.actors())
            moved += actor.position != actor.previous_position() ? 1 : 0;
        return moved;
    }

private:
    Vektor2D free_place() {
        for (;;) {
            const Collider body{Circle{10}, random_.point_in(world_.terrain().bounds())};
            if (!world_.terrain().overlaps(body) && world_.find_at(body) == nullptr) return body.position;
        }
    }

    World world_;
    bool breaking_;
    Random random_{3};
    ActorId target_{};
    PieceId broken_{};
};

/// The most that one tick of a hunt can cost: a path search across a whole level. Each timed tick has a new
/// goal, so the pathfinder's cache does not help. Of a search that is spread, it times one tick.
class FarSearch final : public Benchmark {
public:
    FarSearch(int side, int search_ticks, int ticks_before)
        : terrain_(scattered_walls(side)),
          mind_{.behaviour = Behaviour::hunter, .search_ticks = search_ticks},
          ticks_before_(ticks_before) {}

    void prepare() override {
        const Rect level = terrain_.bounds();
        const Vektor2D corner = 0.15F * level.size();
        self_.position = free_place({level.min, level.min + corner});
        memory_.alert(free_place({level.max - corner, level.max}));
        for (int count = 0; count < ticks_before_; ++count) tick();
    }
    std::size_t tick() override {
        think(mind_, memory_, self_, Trail(), terrain_, paths_);
        return 0;
    }

private:
    static constexpr float radius = 10;

    Vektor2D free_place(const Rect& region) {
        for (;;) {
            const Collider body{Circle{radius}, random_.point_in(region)};
            if (!terrain_.overlaps(body)) return body.position;
        }
    }

    Terrain terrain_;
    Pathfinder paths_;
    MindSpec mind_;
    int ticks_before_;
    Memory memory_;
    Thinker self_{.radius = radius};
    Random random_{4};
};

}  // namespace

std::vector<Comparison> body_comparisons() {
    const auto runners = [](const char* name, const std::string& where, int across, bool as_boxes,
                            int lifts = 0) {
        return Case{name, "1,000 platform bodies " + where,
                    [=] { return std::make_unique<PlatformBodies>(across, as_boxes, lifts); }, 10,
                    lifts == 0};
    };
    const auto hunt = [](const char* name, const std::string& where, int side, bool breaking) {
        return Case{name, "30 ticks of 1,000 hunters " + where,
                    [=] { return std::make_unique<Hunters>(side, breaking); }, 1, false};
    };
    return {{.name = "platform_bodies",
             .cases = {runners("small", "in 512 cells", 2, false),
                       runners("huge", "in 8 million cells", 256, false),
                       runners("small_boxes", "among 144 free boxes", 2, true),
                       runners("huge_boxes", "among 147,456 free boxes", 64, true),
                       runners("lifts", "with 1,000 moving platforms", 64, false, crowd_size)},
             .warm_up_ticks = 60},
            {.name = "hunters",
             .cases = {hunt("small", "in 96 by 96 cells", 96, false),
                       hunt("huge", "in 512 by 512 cells", 512, false),
                       hunt("breaking", "in 96 by 96 cells, as a wall breaks", 96, true)},
             .warm_up_ticks = 1},
            {.name = "far_search",
             .cases = {{"huge", "a hunt's worst tick: a new search across 512 by 512 cells",
                        [] { return std::make_unique<FarSearch>(512, 0, 0); }, 10},
                       {"first", "with `search_ticks = 8`, the first of those ticks",
                        [] { return std::make_unique<FarSearch>(512, 8, 0); }, 10},
                       {"middle", "the fifth", [] { return std::make_unique<FarSearch>(512, 8, 4); }, 10}},
             .warm_up_ticks = 4}};
}

}  // namespace bench

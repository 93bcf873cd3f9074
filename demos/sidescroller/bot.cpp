#include "bot.hpp"

#include <algorithm>
#include <queue>

namespace sidescroller {
namespace {

constexpr float cell_size = 32;
constexpr int jump_cells = 6;
constexpr float no_way = 1e6F;
constexpr int beat = 8;  // Ticks between decisions.

/// Walk one way for some beats, perhaps starting with a jump or a drop, then another way.
struct Plan {
    enum class Start { walk, jump, drop } start = Start::walk;
    float first = 0;
    int beats = 0;
    float then = 0;
};

Input input_for(const Game& game, const Plan& plan, int tick) {
    const bool dropping = tick == 0 && plan.start == Plan::Start::drop;
    Input input;
    input.set_stick({tick < plan.beats * beat ? plan.first : plan.then, dropping ? -1 : 0});
    input.hold(Action::jump);
    if (tick == 0 && plan.start == Plan::Start::jump) input.press(Action::jump);
    if (const Actor* alien = game.world.find(game.hero)) {
        const Collider ahead{Box{{300, 90}}, alien->position + Vektor2D(game.facing * 300, 0)};
        const auto wall = game.world.terrain().ray(alien->position, ahead.position);
        input.hold(Action::fire, game.world.find_at(ahead, invaders) != nullptr ||
                                     (wall && wall->piece.power != unbreakable));
    }
    return input;
}

/// Plays the plan until the hero has stood for a moment. Lower is better; the unit is distance.
float cost_of(const Plan& plan, const Game& game, const Distances& distances, Game& trial) {
    trial = game;
    const float power = game.world.find(game.hero)->power;
    const int least = std::max(plan.beats + 1, 4) * beat;
    float cost = 0;
    for (int tick = 0, stood = 0; tick < 16 * beat && (tick < least || stood < beat); ++tick) {
        trial.step(input_for(trial, plan, tick));
        const Actor* alien = trial.world.find(trial.hero);
        if (trial.phase == Phase::cleared) return static_cast<float>(tick) - no_way;
        if (alien == nullptr || alien->power <= 0) return 9 * no_way - static_cast<float>(tick);
        stood = alien->body().standing() ? stood + 1 : 0;
        cost = distances.from(alien->body().position) + 600 * (power - alien->power) +
               0.5F * static_cast<float>(tick);
    }
    return cost - 0.5F * static_cast<float>(trial.score - game.score);
}

}  // namespace

Distances::Distances(const Stage& stage)
    : bounds_(stage.level.bounds()),
      columns_(1 + static_cast<int>(bounds_.size().x / cell_size)),
      rows_(1 + jump_cells + static_cast<int>(bounds_.size().y / cell_size)),
      distances_(static_cast<std::size_t>(columns_) * rows_, no_way) {
    const std::vector<Cell> cells = survey(stage);
    const auto floor_within = [&](int column, int row, int depth) {
        for (int below = row; below >= std::max(row - depth, 0); --below) {
            const Cell cell = cells[below * columns_ + column];
            if (cell != Cell::air) return cell == Cell::floor;
        }
        return false;
    };

    // Dijkstra's search, backwards from every place at which the hero would touch the goal.
    std::priority_queue<std::tuple<float, int, int>> open;
    const auto offer = [&](int column, int row, float distance) {
        if (column < 0 || column >= columns_ || row < 0 || row >= rows_) return;
        const int index = row * columns_ + column;
        if (cells[index] == Cell::blocked || distances_[index] <= distance) return;
        distances_[index] = distance;
        open.emplace(-distance, column, row);
    };
    const int height = static_cast<int>(bounds_of({stage.hero.type.actor.shape}).size().y / cell_size);
    const int goal = static_cast<int>(index_of({stage.goal.centre().x, stage.goal.min.y + cell_size / 2}));
    for (int below = 0; below < std::max(height, 1); ++below)
        offer(goal % columns_, goal / columns_ - below, 0);
    while (!open.empty()) {
        const auto [priority, column, row] = open.top();
        open.pop();
        const float sideways = floor_within(column, row, jump_cells) ? cell_size : 2 * cell_size;
        offer(column - 1, row, sideways - priority);
        offer(column + 1, row, sideways - priority);
        offer(column, row + 1, cell_size / 4 - priority);
        if (row > 0 && floor_within(column, row - 1, jump_cells - 1))
            offer(column, row - 1, cell_size - priority);
    }
}

std::vector<Distances::Cell> Distances::survey(const Stage& stage) const {
    std::vector<Cell> cells(distances_.size(), Cell::air);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const Vektor2D middle =
            bounds_.min + cell_size * (Vektor2D(index % columns_, index / columns_) + 0.5F);
        const Collider probe{Point{}, middle + Vektor2D(0, cell_size / 2 - 1)};
        if (stage.walls.overlaps(probe) || stage.hazards.overlaps({Point{}, middle})) {
            cells[index] = Cell::blocked;
        } else if (stage.walls.sweep(probe, {0, -1.5F * cell_size}, {.one_way = true})) {
            cells[index] = Cell::floor;
        }
    }
    // Wherever a platform goes, it can be stood on.
    for (const Mover& mover : stage.movers) {
        Rect box = mover.piece.bounds;
        for (int tick = 0; tick < 1200; ++tick) {
            box = box.moved(move_at(mover.moves, tick, mover.stride).offset);
            for (std::size_t at = index_of({box.min.x, box.max.y}); at <= index_of(box.max); ++at) {
                if (cells[at] == Cell::air) cells[at] = Cell::floor;
            }
        }
    }
    return cells;
}

std::size_t Distances::index_of(Vektor2D place) const {
    const glm::ivec2 cell =
        glm::clamp((place - bounds_.min) / cell_size, {0, 0}, Vektor2D(columns_ - 1, rows_ - 1));
    return static_cast<std::size_t>(cell.y) * columns_ + cell.x;
}

float Distances::from(Vektor2D soles) const {
    return distances_[index_of(soles + Vektor2D(0, 2))];
}

Input Bot::input(const Game& game) const {
    const Actor* alien = game.world.find(game.hero);
    if (alien == nullptr) return {};
    Plan best{.then = alien->intent.walk};
    if (game.world.tick() % beat != 0) return input_for(game, best, 0);

    const Distances& distances = distances_[game.stage_number];
    const bool standing = alien->body().standing();
    Game trial = game;
    float least = cost_of(best, game, distances, trial);
    const float good_progress = standing ? 3 * beat * alien->tuning.walk_speed : cell_size;
    if (least < distances.from(alien->body().position) - good_progress) return input_for(game, best, 0);

    // A little chance in the costs gets it out of places where no single plan gains ground.
    Random whim(static_cast<std::uint64_t>(game.world.tick()));
    const auto consider = [&](const Plan& plan) {
        const float cost = cost_of(plan, game, distances, trial) + whim.real(0, 8);
        if (cost >= least) return;
        least = cost;
        best = plan;
    };
    if (standing) consider({Plan::Start::drop});
    for (const Plan::Start start : {Plan::Start::walk, Plan::Start::jump}) {
        if (start == Plan::Start::jump && !standing) break;
        consider({start});
        for (const float way : {1.0F, -1.0F}) {
            consider({start, way, 1, way});
            for (const int beats : {1, 2, 3, 4, 5, 6}) consider({start, way, beats, 0});
            for (const int beats : {1, 2}) consider({start, 0, beats, way});
        }
    }
    return input_for(game, best, 0);
}

}  // namespace sidescroller

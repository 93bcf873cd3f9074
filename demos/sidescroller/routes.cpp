#include "routes.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

namespace sidescroller {
namespace {

constexpr Vektor2D route_cell{48, 32};
constexpr std::size_t most_places = 20'000;
constexpr int longest_move = 400;  // Ticks.
constexpr float hazard_cost = 30;  // Added for each tick spent in a hazard.
constexpr Tag stand_in = ~Tag{0};  // Marks a floor that stands for a moving platform.

Terrain floors_of(const Stage& stage) {
    TerrainSpec floors = stage.level.terrain;
    for (const Mover& mover : stage.movers) {
        Rect box = mover.piece.bounds;
        std::map<Routes::Cell, Rect> stops;
        for (int tick = 0; tick < 1200; ++tick) {
            stops.emplace(Routes::cell_of(box.max), box);
            box = box.moved(move_at(mover.moves, tick, mover.stride).offset);
        }
        for (const auto& stop : stops) {
            floors.boxes.push_back({.bounds = stop.second, .solidity = Solidity::one_way, .tag = stand_in});
        }
    }
    return Terrain(std::move(floors));
}

}  // namespace

Routes::Cell Routes::cell_of(Vektor2D soles) {
    const glm::ivec2 cell = glm::round(glm::clamp(soles / route_cell, -1e9F, 1e9F));
    return {cell.x, cell.y};
}

Routes::Routes(const Stage& stage) : goal_(stage.goal), furthest_(foot_of(stage.hero.bounds())) {
    const Terrain floors = floors_of(stage);
    place_at(furthest_);
    for (std::size_t from = 0; from < std::min(places_.size(), most_places); ++from) {
        try_move(from, {Plan::Start::drop}, stage, floors);
        try_move(from, {Plan::Start::jump}, stage, floors);
        for (const float way : {-1.0F, 1.0F}) {
            try_move(from, {Plan::Start::roll, way, 0, way}, stage, floors);
            try_move(from, {Plan::Start::jump, way, 0, way}, stage, floors);
            try_move(from, {Plan::Start::jump, way, 20, 0}, stage, floors);
            try_move(from, {Plan::Start::jump, 0, 16, way}, stage, floors);
        }
    }
    spread_from_goal();
}

std::size_t Routes::place_at(Vektor2D soles) {
    const auto [entry, is_new] = index_.emplace(cell_of(soles), places_.size());
    if (is_new) places_.push_back({soles, straight_line_estimate(soles)});
    return entry->second;
}

void Routes::try_move(std::size_t from, const Plan& plan, const Stage& stage, const Terrain& floors) {
    const PlatformTuning& tuning = stage.hero.type.actor.tuning;
    const Vektor2D start = places_[from].soles;
    PlatformBody body{start, stage.hero.bounds().size(), {plan.first * tuning.walk_speed, 0}};
    float cost = 0;
    for (int tick = 0; tick < longest_move && body.position.y > stage.level.bounds().min.y - 1; ++tick) {
        step_body(body, plan.at(tick), tuning, floors);
        const bool hurt = stage.hazards.overlaps(collider_of(body.bounds()));
        cost += hurt ? hazard_cost : 1;
        if (body.bounds().touches(goal_)) {
            places_[from].ticks_to_goal = std::min(places_[from].ticks_to_goal, cost);
        }
        if (!body.standing()) continue;
        if (cell_of(body.position) == cell_of(start)) {
            if (plan.start == Plan::Start::roll && body.velocity.x != 0) continue;
            return;
        }
        places_[place_at(body.position)].ways_in.emplace_back(from, cost);
        const Vektor2D origin = places_.front().soles;
        const bool further = glm::distance(origin, body.position) > glm::distance(origin, furthest_);
        if (further && !hurt && floors.find(body.ground).value_or(Piece{}).tag != stand_in)
            furthest_ = body.position;
        return;
    }
}

void Routes::spread_from_goal() {
    std::priority_queue<std::pair<float, std::size_t>> open;  // Ticks are negated, so the least is on top.
    for (std::size_t at = 0; at < places_.size(); ++at) open.emplace(-places_[at].ticks_to_goal, at);
    while (!open.empty()) {
        const auto [priority, at] = open.top();
        open.pop();
        for (const auto& [from, ticks] : places_[at].ways_in) {
            if (ticks - priority >= places_[from].ticks_to_goal) continue;
            places_[from].ticks_to_goal = ticks - priority;
            open.emplace(priority - ticks, from);
        }
    }
}

float Routes::straight_line_estimate(Vektor2D soles) const {
    return 100'000 + glm::distance(soles, goal_.centre());
}

float Routes::ticks_to_goal(Vektor2D soles) const {
    const Cell own = cell_of(soles);
    if (const auto entry = index_.find(own); entry != index_.end())
        return places_[entry->second].ticks_to_goal;
    float ticks = straight_line_estimate(soles);
    for (int near = 0; near < 9; ++near) {
        const auto entry = index_.find({own.first + near % 3 - 1, own.second + near / 3 - 1});
        if (entry != index_.end()) ticks = std::min(ticks, places_[entry->second].ticks_to_goal + 8);
    }
    return ticks;
}

}  // namespace sidescroller

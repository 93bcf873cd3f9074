#include "bot.hpp"

#include <algorithm>

#include <shmup/base/version.hpp>

namespace sidescroller {
namespace {

constexpr int decision_ticks = 8;  // Ticks between decisions, on the ground.
constexpr int patience = 60 * ticks_per_second;

Input input_for(const PlatformIntent& intent, const Game& game, const Actor& alien) {
    const Collider ahead{Box{{300, 60}}, alien.position + Vektor2D(facing_of(alien) * 300, 0)};
    const auto wall = game.world.terrain().ray(alien.position, ahead.position);
    const bool target =
        game.world.find_at(ahead, invaders) != nullptr || (wall && wall->piece.power != unbreakable);
    return Input()
        .set_stick({intent.walk, intent.drop ? -1 : 0})
        .press(Action::jump, intent.jump || intent.drop)
        .hold(Action::jump)
        .hold(Action::fire, target);
}

}  // namespace

Input Bot::input(const Game& game) {
    const Actor* alien = game.world.find(game.hero);
    if (alien == nullptr) return {};
    if (game.world.tick() != attempt_.next_tick) attempt_ = {.plan_tick = decision_ticks};
    attempt_.next_tick = game.world.tick() + 1;
    if (++attempt_.ticks_without_progress > patience) return {};

    if (alien->body().standing() && attempt_.plan_tick >= decision_ticks) {
        attempt_.plan = best_plan(game);
        attempt_.plan_tick = 0;
    }
    return input_for(attempt_.plan.at(attempt_.plan_tick++), game, *alien);
}

Plan Bot::best_plan(const Game& game) {
    const Routes& routes = routes_.try_emplace(&game.stage(), game.stage()).first->second;
    const Actor& alien = *game.world.find(game.hero);
    const Vektor2D soles = alien.body().position;
    const float now = routes.ticks_to_goal(soles);
    if (now < attempt_.nearest) attempt_.ticks_without_progress = 0;
    attempt_.nearest = std::min(attempt_.nearest, now);
    attempt_.visit_costs[Routes::cell_of(soles)] += 3;

    Plan best{.then = facing_of(alien)};
    float least = cost_of(best, game);
    if (least <= now) return best;
    const auto consider = [&](const Plan& plan) {
        const float cost = cost_of(plan, game);
        if (cost < least) best = plan;
        least = std::min(least, cost);
    };
    consider({.then = -facing_of(alien)});
    for (const Plan::Start start : {Plan::Start::roll, Plan::Start::drop, Plan::Start::jump})
        consider({start});
    for (const float way : {1.0F, -1.0F}) {
        for (const int beats : {1, 2}) consider({Plan::Start::roll, way, beats * decision_ticks, 0});
        for (const int beats : {1, 2, 3, 4, 5}) consider({Plan::Start::jump, way, beats * decision_ticks, 0});
        for (const int beats : {0, 1, 2}) consider({Plan::Start::jump, 0, beats * decision_ticks, way});
    }
    return best;
}

// Plays the plan for three decisions, and on until the hero has stood for a moment. The cost is in ticks.
float Bot::cost_of(const Plan& plan, const Game& game) {
    trial_ = game;
    const Actor* alien = trial_->world.find(game.hero);
    const float power = alien->power;
    int tick = 0;
    for (int stood = 0; tick < 3 * decision_ticks || (stood < decision_ticks && tick < 400); ++tick) {
        trial_->step(input_for(plan.at(tick), *trial_, *alien));
        alien = trial_->world.find(game.hero);
        if (trial_->phase == Phase::cleared) return static_cast<float>(tick - 1000);
        if (alien == nullptr || alien->power <= 0) return static_cast<float>(10'000'000 - tick);
        stood = alien->body().standing() ? stood + 1 : 0;
    }
    const Vektor2D soles = alien->body().position;
    const auto visit_costs = attempt_.visit_costs.find(Routes::cell_of(soles));
    return routes_.at(&game.stage()).ticks_to_goal(soles) + 0.8F * static_cast<float>(tick) +
           (visit_costs != attempt_.visit_costs.end() ? visit_costs->second : 0) +
           150 * (power - alien->power) - 0.2F * static_cast<float>(trial_->score - game.score);
}

}  // namespace sidescroller

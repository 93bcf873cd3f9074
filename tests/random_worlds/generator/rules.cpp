// The rules of a step. They write down all that they are shown, and in some worlds refuse or change some of
// it.
#include "things.hpp"

namespace shmup::test {
namespace {

bool meddle_with(Hit& hit, Dice& dice) {
    switch (dice.integer(0, 11)) {
        case 0: return false;
        case 1: hit.fate = Fate::reflected; break;
        case 2: hit.fate = dice.pick({Fate::passes, Fate::spent}); break;
        case 3: hit.damage *= dice.pick({0.0F, 0.5F, 3.0F, -1.0F}); break;
        default: break;
    }
    return true;
}

bool meddle_with(Touch& touch, Dice& dice) {
    if (dice.chance(0.1)) touch.damage *= 2;
    return dice.chance(0.9);
}

}  // namespace

RuleCalls step_by_rules(const Scenario& scenario, World& world) {
    Dice dice(Random(~scenario.seed).bits() + static_cast<std::uint64_t>(world.tick()));
    RuleCalls calls;
    const auto watch = [&](auto& list, auto& event) {
        list.push_back({event});
        return list.back().accepted = !scenario.rules_meddle || meddle_with(event, dice);
    };
    const auto on_hit = [&](Hit& hit) { return watch(calls.hits, hit); };
    const auto on_touch = [&](Touch& touch) { return watch(calls.touches, touch); };
    world.step({.hit = on_hit, .touch = on_touch});
    return calls;
}

}  // namespace shmup::test

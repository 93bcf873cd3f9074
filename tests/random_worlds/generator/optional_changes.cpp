// What the game does between two steps with the optional features. It comes after its other changes.
#include "../tally.hpp"
#include "things.hpp"

namespace shmup::test {
namespace {

void climb_and_jump(Dice dice, World& world) {
    for (Actor& actor : world.actors()) {
        if (actor.movement != Movement::platforming) continue;
        if (dice.chance(0.15)) actor.intent.climb = dice.pick({-1.0F, 0.0F, 0.5F, 1.0F});
        if (actor.body().wall_slide_side != 0 && dice.chance(0.2)) actor.intent.jump = true;
    }
}

void knockback(Dice dice, World& world, float pace) {
    for (const Actor& actor : world.actors()) {
        if (dice.chance(0.02)) world.apply_knockback(actor.id(), pace * dice.vector(20));
    }
}

void choose_clips(Dice dice, World& world, GameChanges& changes) {
    for (Actor& actor : world.actors()) {
        if (dice.chance(0.04)) actor.clip = dice.pick<Name>({"a", "b", "c", "unknown", {}});
        if (dice.chance(0.02) && world.play_clip(actor.id(), dice.pick<Name>({"a", "b", "unknown"})))
            changes.restarted_clips.push_back(actor.id());
    }
}

ActorId root_id_of(const World& world, const Actor& actor) {
    const Actor* parent = world.find(actor.mount.parent);
    return parent ? root_id_of(world, *parent) : actor.id();
}

void change_level(Dice dice, const Scenario& scenario, World& world, GameChanges& changes) {
    if (!dice.chance(0.015)) return;
    LevelChange change{.terrain = random_terrain(dice, scenario.arena)};
    std::vector<ActorId> roots;
    for (const Actor& actor : world.actors()) {
        if (dice.chance(0.7)) continue;
        change.kept.insert(change.kept.begin(), actor.id());
        roots.insert(roots.begin(), root_id_of(world, actor));
    }
    if (dice.chance(0.7)) change.arrival = dice.place_in(scenario.arena);
    const Vektor2D shift =
        change.arrival && !roots.empty() ? *change.arrival - world.find(roots[0])->position : Vektor2D(0, 0);

    std::map<ActorId, Vektor2D>& kept = changes.kept_through_level.emplace();
    for (const Actor& actor : world.actors()) {
        if (std::count(roots.begin(), roots.end(), root_id_of(world, actor)) == 0) continue;
        kept[actor.id()] = actor.position + shift;
        changes.deeds.push_back({"game: keep through a change of level", actor.id().bits()});
    }
    std::erase_if(changes.losses, [&](const GameChanges::Loss& loss) { return !kept.contains(loss.victim); });
    changes.deeds.push_back({"game: change the level"});
    count<"game: change the level">();
    world.change_level(std::move(change));
}

void reload(Dice dice, const Scenario& scenario, World& world, GameChanges& changes) {
    if (!dice.chance(0.02)) return;
    changes.deeds.push_back({"game: reload the catalogue"});
    count<"game: reload the catalogue">();
    world.set_catalogue(dice.chance(0.5) ? scenario.other_catalogue : scenario.options.catalogue);
}

void follow(Dice dice, const Scenario& scenario, GameState& state, GameChanges& changes) {
    CameraFollower& view = state.view;
    if (dice.chance(0.03)) {
        view.dead_zone = {dice.maybe(0.6, 0, 60), dice.maybe(0.6, 0, 60)};
        view.look_ahead = {dice.maybe(0.6, 0, 80), dice.maybe(0.3, 0, 80)};
        view.share = dice.pick({0.02F, 0.1F, 0.1F, 0.3F});
    }
    const bool cut = dice.chance(0.01);
    if (cut) view.cut();
    const Faction faction(static_cast<int>(scenario.seed % 4));
    changes.following = {view, faction, cut, state.world.playfield().centre, state.world.terrain().bounds()};
    state.world.follow(faction, view);
}

}  // namespace

void make_optional_changes(const Dice& main, const Scenario& scenario, GameState& state,
                           GameChanges& changes) {
    World& world = state.world;
    if (const auto dice = main.aside(Feature::platform_moves)) climb_and_jump(*dice, world);
    if (const auto dice = main.aside(Feature::knockback)) knockback(*dice, world, scenario.pace);
    if (const auto dice = main.aside(Feature::clips)) choose_clips(*dice, world, changes);
    if (const auto dice = main.aside(Feature::reloads)) reload(*dice, scenario, world, changes);
    if (const auto dice = main.aside(Feature::levels)) change_level(*dice, scenario, world, changes);
    if (const auto dice = main.aside(Feature::following)) follow(*dice, scenario, state, changes);
}

}  // namespace shmup::test

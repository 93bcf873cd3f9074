#include "things.hpp"

namespace shmup::test {
namespace {

FactionTable random_factions(Dice& dice) {
    FactionTable table;
    for (int changes = dice.integer(0, 5); changes > 0; --changes) {
        const Faction attacker = dice.faction();
        const Faction victim = dice.faction();
        table.set(attacker, victim, dice.pick({Response::ignore, Response::report, Response::damage}));
    }
    if (dice.chance(0.3)) table.set_pickups(Faction(3), Faction(0));
    return table;
}

Catalogue random_catalogue(Dice& dice, const Scenario& scenario) {
    Catalogue catalogue;
    for (int index = 0; index < catalogue_size; ++index) {
        const Name name = "actor" + std::to_string(index);
        catalogue.actors[name] = random_actor(dice, scenario);
        catalogue.actors[name].actor.type = name;
        catalogue.shots["shot" + std::to_string(index)] = random_shot(dice, scenario.pace);
    }
    return catalogue;
}

void choose_capacities(Dice& dice, WorldOptions& options) {
    const bool tight = dice.chance(0.25);
    options.max_actors = tight ? dice.integer(8, 16) : 40;
    options.max_more_weapons = tight ? 1 : 16;
    options.max_platforms = tight ? 1 : 4;
    options.projectiles = {.max_bullets = tight ? dice.integer(4, 30) : 150,
                           .max_lasers = tight ? dice.integer(1, 4) : 40,
                           .max_kinds = 256,
                           .entry_ticks = 20};
    options.scripts = {.max_scripts = tight ? dice.integer(2, 10) : 128, .max_commands = 512};
}

}  // namespace

Scenario random_scenario(std::uint64_t seed, std::optional<Features> features) {
    if (!features) features = Random(~seed).bits();
    Dice dice(seed, *features);
    const Vektor2D centre = dice.pick<Vektor2D>(
        {{0, 0}, {0, 0}, {0, 0}, {0.3F, -700.7F}, {8576, 64}, {-32768, 32768}, {1e6F, 0}});
    Scenario scenario{.seed = seed,
                      .features = *features,
                      .arena = Rect::around(centre, {192, 144}),
                      .population = dice.integer(4, 14),
                      .pace = dice.pick({1.0F, 1.0F, 1.0F, 4.0F}),
                      .rules_meddle = dice.chance(0.5)};
    for (int each = 0; each < 2; ++each) {
        scenario.actor_scripts.push_back(random_moves(dice));
        scenario.actor_scripts.push_back(random_actor_pattern(dice));
        scenario.stage_scripts.push_back(random_stage_pattern(dice));
        scenario.platform_moves.push_back(random_moves(dice));
    }
    WorldOptions& options = scenario.options;
    options.playfield = {.centre = centre,
                         .half_size = dice.pick<Vektor2D>({{192, 144}, {150, 110}, {240, 200}}),
                         .margin = dice.number(0, 32)};
    options.seed = seed;
    options.terrain = random_terrain(dice, scenario.arena);
    options.catalogue = random_catalogue(dice, scenario);
    if (auto other = dice.aside(Feature::reloads))
        scenario.other_catalogue = random_catalogue(*other, scenario);
    options.factions = random_factions(dice);
    options.entry_ticks = 30;
    choose_capacities(dice, options);
    return scenario;
}

WorldOptions with_more_room(WorldOptions options) {
    options.max_actors += 100;
    options.max_more_weapons += 100;
    options.max_platforms += 100;
    options.projectiles.max_bullets += 1000;
    options.projectiles.max_lasers += 100;
    options.projectiles.max_kinds += 100;
    options.scripts.max_scripts += 1000;
    options.scripts.max_commands += 1000;
    return options;
}

}  // namespace shmup::test

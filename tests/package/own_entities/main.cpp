// An engine with entities of its own, which takes only the script VM and the projectiles.

#include <cstdio>
#include <vector>

#include <shmup/projectiles.hpp>
#include <shmup/script.hpp>
using namespace shmup;

struct Entity {
    Faction faction;
    Vektor2D position;
    float power;
    Weapon gun{.cooldown = 1, .shot = {.speed = 8, .angle = -90, .kind = {.damage = 10}}};
};

int main(int argc, char** argv) {
    // An entity's key is its index plus 1, since 0 means nobody.
    std::vector<Entity> entities{{Faction{0}, {40, -100}, 100}, {Faction{1}, {0, 100}, 100}};
    Scripts scripts;
    Projectiles projectiles;
    scripts.start(compile_moves(argc > 1 ? argv[1] : "C010S003I999").value(), {.owner = {.key = 2}});

    for (int tick = 0; tick < 60; ++tick) {
        std::vector<Target> targets;
        targets.reserve(entities.size());
        for (const Entity& entity : entities) {
            targets.push_back({.key = targets.size() + 1,
                               .faction = entity.faction,
                               .shape = Circle{8},
                               .position = entity.position,
                               .power = entity.power});
        }
        const ScriptEvents& commands = scripts.step();
        for (const ScriptSource& trigger : commands.triggers) {
            Entity& shooter = entities[trigger.owner.key - 1];
            projectiles.fire(shooter.gun, {shooter.faction, shooter.position});
        }
        for (const ScriptMove& move : commands.moves) targets[move.key - 1].move += move.offset;

        projectiles.step({.targets = targets});
        for (const Target& target : targets) {
            Entity& entity = entities[target.key - 1];
            entity.position += target.move;
            entity.power = target.power;
            entity.gun.step();
        }
    }
    std::printf("power %g\n", entities[0].power);
}

// An engine with its own entities, window and renderer, which takes patterns, projectiles and rewind from
// libshmup::core. Arrows fly, Z fires, and holding R runs time backwards, even out of a death.

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include <GLFW/glfw3.h>

#include <shmup/patterns.hpp>
#include <shmup/timeline.hpp>
using namespace shmup;

constexpr Faction heroes{0}, flowers{1};
const Rect sky = Rect::around({0, 0}, {320, 320});

const Script blossom = compile_pattern(R"(
    pattern petal(way) { speed 0.6 over 40 ease out; turn by 60 * way over 30; speed 2.2 over 50 }

    move by 0, -140 over 60 ease out
    task loop { move to random(-240, 240), random(120, 260) over 150 ease in_out }
    loop {
        ring 14 speed 3 with petal(1); wait 50
        ring 14 speed 3 with petal(-1); wait 50
    }
)")
                           .value();

struct Entity {
    std::uint64_t key = 0;  // The library's name for this entity: never 0, and never reused.
    Faction faction{};
    Vektor2D position{0, 0};
    float radius = 0;
    float power = 1;

    void fields(StateFields& field) {
        field("key", key)("faction", faction)("position", position)("radius", radius)("power", power);
    }
};

// The whole game is copied by `=`, and that is all that rewinding needs.
struct Game {
    static constexpr std::uint64_t ship_key = 1;
    std::vector<Entity> entities{{.key = ship_key, .faction = heroes, .position = {0, -260}, .radius = 5}};
    std::uint64_t last_key = ship_key;
    Weapon gun{.cooldown = 5, .shot = {.speed = 12, .angle = 90}, .count = 3, .spread = 8};
    Patterns patterns;
    Projectiles projectiles;
    int score = 0;

    Entity* find(std::uint64_t key) {
        for (Entity& entity : entities) {
            if (entity.key == key) return &entity;
        }
        return nullptr;
    }

    void step(Input input) {
        Entity* ship = find(ship_key);
        if (ship) {
            ship->position = glm::clamp(ship->position + 3.5F * input.stick(), sky.min, sky.max);
            if (input.held(Action::fire)) projectiles.fire(gun, {heroes, ship->position});
        }
        gun.step();
        run_patterns();
        run_projectiles();
        const auto is_flower = [](const Entity& entity) { return entity.faction == flowers; };
        if (std::count_if(entities.begin(), entities.end(), is_flower) <= score / 2) plant_flower();
    }

    void plant_flower() {
        entities.push_back(
            {.key = ++last_key, .faction = flowers, .position = {0, 350}, .radius = 22, .power = 30});
        patterns.scripts().start(blossom, {.owner = {.key = last_key}});
    }

    void run_patterns() {
        const auto emitter = [&](std::uint64_t key) -> std::optional<Emitter> {
            const Entity* entity = find(key);
            if (!entity) return std::nullopt;
            return Emitter{.faction = entity->faction, .position = entity->position};
        };
        const auto target = [&](ScriptOwner, Faction, Vektor2D) -> std::optional<Vektor2D> {
            const Entity* ship = find(ship_key);
            if (!ship) return std::nullopt;
            return ship->position;
        };
        for (const ScriptMove& move : patterns.step(projectiles, {.find = emitter, .target = target}).moves) {
            if (Entity* entity = find(move.key)) entity->position += move.offset;
        }
    }

    void run_projectiles() {
        std::vector<Target> targets;
        targets.reserve(entities.size());
        for (const Entity& entity : entities) {
            targets.push_back({.key = entity.key,
                               .faction = entity.faction,
                               .shape = Circle{entity.radius},
                               .position = entity.position,
                               .power = entity.power});
        }
        for (const Hit& hit : projectiles.step({.targets = targets, .bounds = sky}).hits) {
            entities[hit.target.index].power -= hit.damage;
            if (hit.killed && hit.target.faction == flowers) ++score;
        }
        std::erase_if(entities, [](const Entity& entity) { return entity.power <= 0; });
    }

    void fields(StateFields& field) {
        field("entities", entities)("last_key", last_key)("gun", gun)("score", score);
        field("patterns", patterns)("projectiles", projectiles);
    }
};

void draw_square(Vektor2D centre, float radius, Faction faction) {
    glColor3f(faction == heroes ? 0.0F : 1.0F, faction == heroes ? 1.0F : 0.4F, 0.6F);
    glRectf(centre.x - radius, centre.y - radius, centre.x + radius, centre.y + radius);
}

void draw(const Game& game, GLFWwindow* window) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
    glLoadIdentity();
    glOrtho(sky.min.x, sky.max.x, sky.min.y, sky.max.y, -1, 1);
    for (const Entity& entity : game.entities) draw_square(entity.position, entity.radius, entity.faction);
    game.projectiles.read_bullets([](std::span<const BulletView> bullets) {
        for (const BulletView& bullet : bullets) draw_square(bullet.position, 3, bullet.faction);
    });
    glfwSetWindowTitle(window, ("Own engine: " + std::to_string(game.score)).c_str());
    glfwSwapBuffers(window);
}

Input read_input(GLFWwindow* window) {
    const auto down = [&](int key) { return glfwGetKey(window, key); };
    const Vektor2D stick(down(GLFW_KEY_RIGHT) - down(GLFW_KEY_LEFT), down(GLFW_KEY_UP) - down(GLFW_KEY_DOWN));
    return Input().set_stick(stick).hold(Action::fire, down(GLFW_KEY_Z));
}

int main() {
    glfwSetErrorCallback([](int, const char* cause) { std::fprintf(stderr, "%s\n", cause); });
    GLFWwindow* window = glfwInit() ? glfwCreateWindow(640, 640, "Own engine", nullptr, nullptr) : nullptr;
    if (!window) return 1;
    glfwMakeContextCurrent(window);

    Game game;
    Rewind rewind(game);
    for (double due = glfwGetTime(); !glfwWindowShouldClose(window);) {
        glfwWaitEventsTimeout(std::max(due - glfwGetTime(), 0.001));
        for (due = std::max(due, glfwGetTime() - 0.25); due <= glfwGetTime(); due += 1.0 / ticks_per_second) {
            if (glfwGetKey(window, GLFW_KEY_R)) {
                rewind.seek(game, rewind.tick() - 2);
            } else {
                rewind.step(game, read_input(window));
            }
        }
        draw(game, window);
    }
    glfwTerminate();
}

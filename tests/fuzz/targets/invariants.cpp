#include "fuzz/targets/invariants.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace shmup::fuzz {
namespace {

void check_finite(const World& world) {
    for (const Actor& actor : world.actors()) {
        require(is_finite(actor.position) && is_finite(actor.velocity) && std::isfinite(actor.angle),
                "an actor stays finite");
    }
    world.projectiles().read_bullets([](std::span<const BulletView> bullets) {
        for (const BulletView& bullet : bullets)
            require(is_finite(bullet.position) && is_finite(bullet.velocity), "a bullet stays finite");
    });
    world.projectiles().for_each_laser([](const LaserView& laser) {
        for (const Vektor2D point : laser.points) require(is_finite(point), "a laser stays finite");
    });
}

}  // namespace

void require(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "broken invariant: %s\n", what);
    std::abort();
}

void check_error(const Error& error, std::string_view text) {
    require(!error.cause.empty(), "an error has a cause");
    require(to_string(error).size() < 4096, "an error is short");
    const auto breaks =
        std::count_if(text.begin(), text.end(), [](char byte) { return byte == '\n' || byte == '\r'; });
    require(error.line >= 0 && error.line <= breaks + 1, "an error's line is in the text");
    require(error.column >= 0 && error.column <= std::ssize(text) + 1, "an error's column is in the text");
}

std::optional<std::string> as_saved_on_windows(std::string_view text) {
    std::string saved = "\xEF\xBB\xBF";
    if (text.starts_with(saved) || text.find('\r') != std::string_view::npos) return std::nullopt;
    for (const char byte : text) {
        if (byte == '\n') saved += '\r';
        saved += byte;
    }
    return saved;
}

WorldOptions small_world() {
    return {.seed = 1,
            .max_actors = 12,
            .max_more_weapons = 4,
            .max_platforms = 1,
            .projectiles = {.max_bullets = 48, .max_lasers = 3, .max_kinds = 8},
            .scripts = {.max_scripts = 16, .max_commands = 64, .max_instructions = 500}};
}

void check_run(World& world, int ticks) {
    for (int tick = 0; tick < ticks / 2; ++tick) world.step();
    check_finite(world);
    World copy = world;
    for (int tick = ticks / 2; tick < ticks; ++tick) {
        world.step();
        copy.step();
    }
    check_finite(world);
    require(hash_of(copy) == hash_of(world), "a copy runs on as its original does");
}

}  // namespace shmup::fuzz

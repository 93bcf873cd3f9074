#include <cinttypes>
#include <cstdio>

#include <shmup/math/angles.hpp>
#include <shmup/patterns/patterns.hpp>

#include "pattern.hpp"
#include "reports.hpp"

namespace lab {

using namespace shmup;

Result<void> print_moves(const MovesRequest& request) {
    const Result<Script> moves = in_file("moves", compile_moves(request.moves));
    if (!moves) return failure(moves.error());
    glm::dvec2 position(0, 0);
    double angle = 0;
    std::puts("tick,x,y,angle");
    for (std::int64_t done = 0; done < request.ticks; ++done) {
        const MoveStep step = move_at(*moves, done);
        position += glm::dvec2(step.offset);
        angle += step.turn;
        std::printf("%" PRId64 ",%.15g,%.15g,%.15g\n", done + 1, position.x, position.y, angle);
    }
    return {};
}

Result<void> print_shots(const ShotsRequest& request) {
    const Result<Pattern> pattern = read_pattern({.file = request.file});
    if (!pattern) return failure(pattern.error());
    const Shot shot{.speed = 1, .kind = {.lifetime = unlimited}};
    std::map<Name, Shot> shots;
    for (const Name word : pattern->words) shots[word] = shot;
    Projectiles projectiles({.max_bullets = 3'000'000});
    Patterns patterns({.scripts = {.max_scripts = 500'000,
                                   .max_commands = 500'000,
                                   .max_instructions = 10'000'000,
                                   .seed = request.seed,
                                   .rank = request.rank,
                                   .pinned_random = request.pinned_random},
                       .shots = shots});
    patterns.scripts().start(pattern->script);
    Emitter emitter{.angle = -90, .shot = &shot};
    const auto find = [&](std::uint64_t) { return std::optional(emitter); };
    const auto target = [&](ScriptOwner, Faction, Vektor2D) { return request.target; };

    std::puts("tick,x,y,vx,vy");
    for (std::int64_t done = 0; done < request.ticks; ++done) {
        const ScriptEvents& events = patterns.step(projectiles, {.find = find, .target = target});
        if (!events.faults.empty()) return failure(error_of(events.faults.front()));
        for (const ScriptFire& fire : events.fires) {
            const SineCosine unit = sine_cosine(fire.direction);
            const double speed = fire.speed.value_or(shot.speed);
            // Adding 0 turns -0 into 0.
            std::printf("%" PRId64 ",%.4f,%.4f,%.5f,%.5f\n", done + 1, fire.position.x + 0.0,
                        fire.position.y + 0.0, unit.cosine * speed + 0.0, unit.sine * speed + 0.0);
        }
        for (const ScriptMove& move : events.moves) {
            emitter.position += move.offset;
            emitter.angle += move.turn;
        }
        projectiles.step();
    }
    return {};
}

}  // namespace lab

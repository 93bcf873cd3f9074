#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <utility>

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

namespace {

/// The pools start small, and grow to these sizes if a pattern needs them to.
constexpr int most_bullets = 3'000'000;
constexpr int most_scripts = 500'000;

struct ShotListing {
    int max_bullets = 16'384;
    int max_scripts = 4096;
    std::int64_t ticks_printed = 0;

    /// Enlarges a pool that the faults say is full. Returns false if there is none that can grow.
    bool grow_for(std::span<const ScriptFault> faults) {
        for (const ScriptFault& fault : faults) {
            if (fault.cause == FaultCause::projectiles_full && grow(max_bullets, most_bullets)) return true;
            if (fault.cause == FaultCause::scripts_full && grow(max_scripts, most_scripts)) return true;
        }
        return false;
    }
    static bool grow(int& size, int most) { return std::exchange(size, std::min(4 * size, most)) < most; }
};

void print_rows(std::int64_t tick, std::span<const ScriptFire> fires, double default_speed) {
    for (const ScriptFire& fire : fires) {
        const SineCosine unit = sine_cosine(fire.direction);
        const double speed = fire.speed.value_or(default_speed);
        // Adding 0 turns -0 into 0.
        std::printf("%" PRId64 ",%.4f,%.4f,%.5f,%.5f\n", tick, fire.position.x + 0.0, fire.position.y + 0.0,
                    unit.cosine * speed + 0.0, unit.sine * speed + 0.0);
    }
}

/// Runs the pattern from its start, and prints the ticks that have not been printed. It returns early if a
/// pool has to grow. No capacity changes a result, so the next run comes to the same tick in the same state.
Result<void> continue_listing(const ShotsRequest& request, const Pattern& pattern, ShotListing& listing) {
    const Shot shot{.speed = 1, .kind = {.lifetime = unlimited}};
    std::map<Name, Shot> shots;
    for (const Name word : pattern.words) shots[word] = shot;
    Projectiles projectiles({.max_bullets = listing.max_bullets});
    Patterns patterns({.scripts = {.max_scripts = listing.max_scripts,
                                   .max_commands = 500'000,
                                   .max_instructions = 10'000'000,
                                   .seed = request.seed,
                                   .rank = request.rank,
                                   .pinned_random = request.pinned_random,
                                   .max_total_work = 1'000'000'000},
                       .shots = shots});
    patterns.scripts().start(pattern.script);
    Emitter emitter{.angle = -90, .shot = &shot};
    const auto find = [&](std::uint64_t) { return std::optional(emitter); };
    const auto target = [&](ScriptOwner, Faction, Vektor2D) { return request.target; };

    for (std::int64_t tick = 1; tick <= request.ticks; ++tick) {
        const ScriptEvents& events = patterns.step(projectiles, {.find = find, .target = target});
        if (listing.grow_for(events.faults)) return {};
        if (!events.faults.empty()) return failure(error_of(events.faults.front()));
        if (tick > listing.ticks_printed) print_rows(++listing.ticks_printed, events.fires, shot.speed);
        for (const ScriptTeleport& jump : events.teleports) {
            if (!jump.source.owner.projectile) emitter.position = jump.position;
        }
        for (const ScriptMove& move : events.moves) {
            emitter.position += move.offset;
            emitter.angle += move.turn;
        }
        projectiles.step();
    }
    return {};
}

}  // namespace

Result<void> print_shots(const ShotsRequest& request) {
    const Result<Pattern> pattern = read_pattern({.file = request.file});
    if (!pattern) return failure(pattern.error());
    std::puts("tick,x,y,vx,vy");
    Result<void> result;
    for (ShotListing listing; result && listing.ticks_printed < request.ticks;)
        result = continue_listing(request, *pattern, listing);
    return result;
}

}  // namespace lab

#include <limits>

#include <shmup/formats/pattern_file.hpp>
#include <shmup/script/moves.hpp>
#include <shmup/script/pattern_language.hpp>

#include "fuzz/targets/invariants.hpp"
#include "fuzz/targets/targets.hpp"

namespace shmup::fuzz {
namespace {

/// Runs the script on a boss, with a ship for it to aim at and a wall for its shots to bounce off.
void run_on_a_boss(const Script& script, int ticks) {
    static const WorldOptions options = [] {
        WorldOptions arena = small_world();
        arena.terrain =
            Terrain({.boxes = {{.bounds = {{30, -60}, {60, 120}}}}}, {.max_spawned = 1, .max_changed = 1});
        arena.catalogue.actors["grunt"] = {.actor = {.faction = Faction{1}, .movement = Movement::sliding}};
        arena.catalogue.shots = {
            {"rice", {.speed = 3, .kind = {.bounces = 2}}},
            {"beam", {.laser = {.type = LaserType::straight}}},
            {"whip", {.speed = 4, .laser = {.type = LaserType::curved, .trail_ticks = 4}}}};
        return arena;
    }();
    World world(options);
    world.spawn({.faction = Faction{0}, .position = {-10, -30}, .power = 5});
    world.spawn({.faction = Faction{1},
                 .position = {0, 20},
                 .edge = Edge::lives_on,
                 .weapon = {.cooldown = 2, .shot = {.speed = 5}},
                 .script = script});
    check_run(world, ticks);
}

/// Compiles the text, and checks that it gives the same script when it is saved as on Windows.
template <class Compile>
Script compiled(std::string_view text, Compile compile) {
    const Result<Script> script = compile(text);
    if (!script) check_error(script.error(), text);
    if (const auto saved = as_saved_on_windows(text); saved && script)
        require(compile(*saved).value_or(Script()) == *script, "a byte-order mark and CRLF change nothing");
    return script.value_or(Script());
}

}  // namespace

bool try_moves(std::string_view text) {
    const Script moves = compiled(text, compile_moves);
    if (!moves) return false;
    using Limits = std::numeric_limits<std::int64_t>;
    for (const std::int64_t tick : {Limits::min(), std::int64_t{-1}, Limits::max()})
        require(is_finite(move_at(moves, tick).offset), "a move string has a move for any tick");

    Scripts scripts(small_world().scripts);
    scripts.start(moves);
    for (int tick = 0; tick < 40; ++tick) {
        const ScriptEvents& events = scripts.step();
        const MoveStep expected = move_at(moves, tick);
        const ScriptMove move = events.moves.empty() ? ScriptMove() : events.moves[0];
        require(move.offset == expected.offset && move.turn == expected.turn &&
                    events.triggers.empty() != expected.trigger && events.faults.empty(),
                "a running move string does what move_at says");
    }
    run_on_a_boss(moves, 6);
    return true;
}

// Each `@` begins another file. They are named "a", "b" and so on, in any folder; the first is compiled.
bool try_pattern(std::string_view text) {
    const Script pattern = compiled(text, [](std::string_view source) {
        const auto read = [&](const std::string& path) -> Result<std::string> {
            // An error names its files whole, so paths must have a limit here, as they have on a disk.
            if (path.size() > 128) return failure({"the name is too long"});
            std::size_t start = 0;
            for (char name = 'a'; name < path.back(); ++name) {
                start = source.find('@', start) + 1;
                if (start == 0) return failure({"there is no such file"});
            }
            return std::string(source.substr(start, source.find('@', start) - start));
        };
        return compile_pattern_with_imports(source.substr(0, source.find('@')), {}, "a", read);
    });
    if (pattern) run_on_a_boss(pattern, 16);
    return static_cast<bool>(pattern);
}

// Text that is not XML is taken as a formula, and is tried in every place that can hold one.
bool try_bulletml(std::string_view text) {
    constexpr std::string_view frame =
        "<bulletml><action label='top'><fire><direction>@</direction><speed>@</speed><bullet/></fire>"
        "<changeSpeed><speed>@</speed><term>@</term></changeSpeed>"
        "<repeat><times>@</times><action><wait>@</wait></action></repeat></action></bulletml>";
    std::string file;
    if (text.find('<') != std::string_view::npos) {
        file = text;
    } else {
        for (const char byte : frame) file += byte == '@' ? text : std::string_view(&byte, 1);
    }
    const Result<Script> script = compile_bulletml(file);
    if (script) {
        run_on_a_boss(*script, 16);
    } else {
        check_error(script.error(), file);
    }
    return script.has_value();
}

}  // namespace shmup::fuzz

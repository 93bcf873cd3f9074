#include "dodge_replay.hpp"

#include <array>
#include <charconv>

#include <fast_float/fast_float.h>

namespace lab {
namespace {

using namespace shmup;

constexpr std::string_view replay_game_name = "lab";

template <class Number>
std::string exact_text(Number number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

template <class Number>
bool read_setting(const ReplayHeader& header, const char* name, Number& number, double low, double high) {
    const auto found = header.setup.find(name);
    if (found == header.setup.end()) return false;
    const std::string& text = found->second;
    return fast_float::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc() &&
           number >= low && number <= high;
}

}  // namespace

ReplayHeader header_of(const Pattern& pattern, const SceneOptions& options) {
    return {.game = std::string(replay_game_name),
            .assets = pattern.file_hashes,
            .seed = options.seed,
            .setup = {{"pattern", pattern.name},
                      {"power", exact_text(options.power)},
                      {"rank", exact_text(options.rank)},
                      {"speed", exact_text(options.ship_speed)},
                      {"radius", exact_text(options.ship_radius)},
                      {"bullet-radius", exact_text(options.bullet_radius)}}};
}

Result<SceneOptions> options_of(const ReplayHeader& header) {
    SceneOptions options{.seed = header.seed};
    if (header.game == replay_game_name && header.players == 1 && header.setup.contains("pattern") &&
        read_setting(header, "rank", options.rank, -1000, 1000) &&
        read_setting(header, "power", options.power, 1, 1e6) &&
        read_setting(header, "speed", options.ship_speed, SceneOptions::min_speed, SceneOptions::max_speed) &&
        read_setting(header, "radius", options.ship_radius, 0, SceneOptions::max_radius) &&
        read_setting(header, "bullet-radius", options.bullet_radius, 0, SceneOptions::max_radius)) {
        return options;
    }
    return failure({.cause = "this replay is not a way that `shmup-lab dodge` found"});
}

Replay replay_of(const DodgePath& dodge_path, const Pattern& pattern, const SceneOptions& options) {
    PatternScene scene(pattern, options);
    Replay replay(header_of(pattern, options), scene);
    for (const Input input : dodge_path.inputs) {
        scene.step(input);
        replay.record(input, scene);
    }
    replay.finish(scene);
    return replay;
}

}  // namespace lab

#include "scene.hpp"

#include <array>
#include <charconv>

namespace lab {
namespace {

using namespace shmup;

constexpr std::string_view way_game = "lab";
constexpr Action pointing = custom_action(0);

WorldOptions world_options(const Pattern& pattern, const SceneOptions& options) {
    return {.playfield = {.half_size = PatternScene::half_size},
            .seed = options.seed,
            .catalogue = pattern.catalogue,
            .stage_faction = PatternScene::emitter_faction,
            .projectiles = {.max_bullets = 200'000, .max_lasers = 512},
            .scripts = {.max_scripts = 32'768, .rank = options.rank}};
}

template <class Number>
std::string exact_text(Number number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

template <class Number>
bool read_setting(const ReplayHeader& header, const char* name, Number& number) {
    const auto found = header.setup.find(name);
    if (found == header.setup.end()) return false;
    const std::string& text = found->second;
    return std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc() &&
           std::isfinite(number);
}

}  // namespace

PatternScene::PatternScene(const Pattern& pattern, const SceneOptions& options)
    : options_(options),
      world_(world_options(pattern, options)),
      ship_(world_.spawn({.type = "ship",
                          .shape = Circle{options.ship_radius},
                          .faction = ship_faction,
                          .position = ship_start,
                          .angle = 90,
                          .edge = Edge::confined})),
      emitter_(
          world_.spawn({.type = "emitter",
                        .faction = emitter_faction,
                        .position = emitter_start,
                        .angle = -90,
                        .edge = Edge::lives_on,
                        .power = 1000,
                        .hittable = false,
                        .weapon = {.cooldown = 1,
                                   .shot = {.speed = 3, .kind = {.shape = Circle{options.bullet_radius}}}}})),
      script_(world_.start(pattern.script, emitter_)) {}

void PatternScene::step(Input input) {
    if (input.held(pointing)) world_.teleport(ship_, input.aim() * half_size);
    const Vektor2D stick = input.stick();
    world_.set_velocity(ship_, options_.ship_speed * (length_squared(stick) > 1 ? unit(stick) : stick));

    hit_ = false;
    const auto note_hit = [this](Hit& hit) {
        hit_ = hit_ || actor_of(hit.target) == ship_;
        return false;
    };
    const auto note_touch = [this](Touch& touch) {
        hit_ = hit_ || touch.victim.id == ship_;
        return false;
    };
    world_.step({.hit = note_hit, .touch = note_touch});
}

Input PatternScene::pointing_at(Vektor2D place) {
    return Input().set_aim(place / half_size).hold(pointing);
}

Rect PatternScene::ship_room() const {
    return world_.playfield().rect().grown(-options_.ship_radius);
}

bool PatternScene::spent() const {
    const std::size_t own_actors = world_.find(emitter_) ? 2 : 1;
    return world_.scripts().finished(script_) && world_.actor_count() == own_actors &&
           world_.projectiles().bullet_count() == 0 && world_.projectiles().laser_count() == 0;
}

ReplayHeader header_of(const Pattern& pattern, const SceneOptions& options) {
    return {.game = std::string(way_game),
            .assets = {{"pattern file", pattern.file_hash}},
            .seed = options.seed,
            .setup = {{"rank", exact_text(options.rank)},
                      {"speed", exact_text(options.ship_speed)},
                      {"radius", exact_text(options.ship_radius)},
                      {"bullet-radius", exact_text(options.bullet_radius)}}};
}

Result<SceneOptions> options_of(const ReplayHeader& header) {
    SceneOptions options{.seed = header.seed};
    if (header.game == way_game && read_setting(header, "rank", options.rank) &&
        read_setting(header, "speed", options.ship_speed) &&
        read_setting(header, "radius", options.ship_radius) &&
        read_setting(header, "bullet-radius", options.bullet_radius)) {
        return options;
    }
    return failure({.cause = "this replay is not a way that `shmup-lab dodge` found"});
}

}  // namespace lab

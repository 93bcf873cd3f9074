#include "scene.hpp"

#include <algorithm>

namespace lab {
namespace {

using namespace shmup;

constexpr Action pointing = custom_action(0);
constexpr int first_pool_size = 4096;
constexpr int fixed_pool_size = 8192;
constexpr int most_bullets = 200'000;
constexpr int most_scripts = 32'768;
constexpr std::size_t inputs_per_block = 1024;

Shot plain_shot(const SceneOptions& options, Name look = {}) {
    return {.speed = 3, .kind = {.shape = Circle{options.bullet_radius}, .look = look}};
}

Catalogue catalogue_with_placeholders(const Pattern& pattern, const SceneOptions& options) {
    Catalogue catalogue = pattern.catalogue.value_or(Catalogue());
    for (const Name word : pattern.words) {
        catalogue.shots.try_emplace(word, plain_shot(options, word));
        catalogue.actors.try_emplace(word, ActorType{.actor = {.type = word,
                                                               .shape = Circle{12},
                                                               .faction = PatternScene::emitter_faction,
                                                               .angle = -90,
                                                               .contact_damage = 1,
                                                               .weapon = {.shot = plain_shot(options, word)},
                                                               .look = word}});
    }
    return catalogue;
}

WorldOptions world_options(const Pattern& pattern, const SceneOptions& options, int pool_size) {
    return {.playfield = {.half_size = PatternScene::half_size},
            .seed = options.seed,
            .catalogue = catalogue_with_placeholders(pattern, options),
            .stage_faction = PatternScene::emitter_faction,
            .projectiles = {.max_bullets = std::min(2 * pool_size, most_bullets), .max_lasers = 512},
            .scripts = {.max_scripts = std::min(pool_size, most_scripts), .rank = options.rank}};
}

}  // namespace

PatternScene::PatternScene(const Pattern& pattern, const SceneOptions& options)
    : PatternScene(std::make_shared<const Pattern>(pattern), options,
                   options.fixed_pools ? fixed_pool_size : first_pool_size) {}

PatternScene::PatternScene(std::shared_ptr<const Pattern> pattern, const SceneOptions& options, int pool_size)
    : pattern_(std::move(pattern)),
      pool_size_(pool_size),
      options_(options),
      world_(world_options(*pattern_, options, pool_size)),
      ship_(world_.spawn({.type = "ship",
                          .shape = Circle{options.ship_radius},
                          .faction = ship_faction,
                          .position = ship_start,
                          .angle = 90,
                          .edge = Edge::confined})),
      emitter_(world_.spawn({.type = "emitter",
                             .shape = Circle{12},
                             .faction = emitter_faction,
                             .position = emitter_start,
                             .angle = -90,
                             .edge = Edge::lives_on,
                             .power = options.power,
                             .hittable = false,
                             .weapon = {.cooldown = 1, .shot = plain_shot(options)}})),
      script_(world_.start(pattern_->script, emitter_)) {}

void PatternScene::step(Input input) {
    if (latest_.inputs.size() == inputs_per_block) latest_ = {std::make_shared<const InputBlock>(latest_)};
    latest_.inputs.push_back(input);
    const std::size_t in_use = std::max(world_.projectiles().bullet_count(), world_.scripts().script_count());
    step_world(input);
    if (options_.fixed_pools || pool_size_ >= most_bullets || !needs_larger_pools(in_use)) return;

    PatternScene larger(pattern_, options_, 4 * pool_size_);
    for (const Input past : all_inputs()) larger.step(past);
    *this = std::move(larger);
}

// A weapon whose fan does not fit reports no fault, so the pool of bullets always keeps room for the largest
// fan that a table can give, 4,096 shots.
bool PatternScene::needs_larger_pools(std::size_t in_use_before) const {
    std::size_t in_use = in_use_before;
    for (const auto& volley : world_.events().volleys) in_use += static_cast<std::size_t>(volley.count);
    const auto filled_a_pool = [](const ScriptFault& fault) {
        return fault.cause == FaultCause::scripts_full || fault.cause == FaultCause::projectiles_full;
    };
    const auto& faults = world_.events().faults;
    return 2 * in_use > static_cast<std::size_t>(pool_size_) ||
           std::any_of(faults.begin(), faults.end(), filled_a_pool);
}

std::vector<Input> PatternScene::all_inputs() const {
    std::vector<Input> inputs;
    for (const InputBlock* block = &latest_; block != nullptr; block = block->earlier.get())
        inputs.insert(inputs.begin(), block->inputs.begin(), block->inputs.end());
    return inputs;
}

void PatternScene::step_world(Input input) {
    if (input.held(pointing)) world_.teleport(ship_, input.aim() * half_size);
    world_.set_velocity(ship_, options_.ship_speed * limited(input.stick()));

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

Rect PatternScene::ship_bounds() const {
    return world_.playfield().rect().grown(-options_.ship_radius);
}

bool PatternScene::finished() const {
    const std::size_t own_actors = world_.find(emitter_) ? 2 : 1;
    return world_.scripts().finished(script_) && world_.actor_count() == own_actors &&
           world_.projectiles().bullet_count() == 0 && world_.projectiles().laser_count() == 0;
}

void PatternScene::collect_faults(std::vector<Error>& faults) const {
    for (const ScriptFault& event : world_.events().faults) {
        const auto same = [&](const Error& known) {
            return known.line == event.source.line && known.file == event.script.file();
        };
        if (std::none_of(faults.begin(), faults.end(), same)) faults.push_back(error_of(event));
    }
}

}  // namespace lab

#include "copies.hpp"

#include <shmup/timeline/rewind.hpp>
#include <shmup/timeline/saved_game.hpp>

#include "../tally.hpp"

namespace shmup::test {
namespace {

// Enough of each event to tell two steps apart, which the hash of the state need not.
std::vector<double> outline_of(const WorldEvents& events) {
    std::vector<double> outline;
    const auto add = [&](auto... numbers) {
        outline.insert(outline.end(), {static_cast<double>(numbers)...});
    };
    add(events.spawns.size(), events.volleys.size(), events.signals.size(), events.faults.size());
    for (const Bump& bump : events.bumps) add(bump.actor.id.bits(), bump.normal.x, bump.crushed);
    for (const ActorCondition& event : events.conditions) add(event.actor.id.bits(), event.condition);
    for (const Hit& hit : events.hits) add(hit.bullet.id.bits(), hit.target.key, hit.time, hit.point.x);
    for (const Graze& graze : events.grazes) add(graze.bullet.id.bits(), graze.time);
    for (const WallHit& hit : events.walls) add(hit.bullet.id.bits(), hit.time);
    for (const BulletEnd& end : events.bullet_ends) add(end.bullet.id.bits(), end.cause);
    for (const Touch& touch : events.touches)
        add(touch.attacker.id.bits(), touch.victim.id.bits(), touch.time);
    for (const Wound& wound : events.wounds) add(wound.victim.id.bits(), wound.damage, wound.attacker.bits());
    for (const Death& death : events.deaths) add(death.actor.id.bits(), death.killer.bits());
    for (const Departure& departure : events.departures) add(departure.actor.id.bits(), departure.cause);
    for (const SensorEvent& event : events.sensors)
        add(event.sensor.id.bits(), event.visitor.id.bits(), event.entered, event.time);
    for (const SpriteClipEnd& end : events.clip_ends) add(end.actor.id.bits());
    return outline;
}

// Returns whether they are the same.
bool compare(const GameState& state, std::uint64_t hash, const GameState& other, std::string_view kind,
             std::vector<Fault>& faults) {
    if (hash_of(other) == hash && outline_of(state.world.events()) == outline_of(other.world.events()))
        return true;
    const std::optional<Difference> difference = first_difference(state, other);
    faults.push_back(
        {kind, difference ? " " + difference->path + " is " + difference->left + " or " + difference->right
                          : " in its events"});
    return false;
}

bool have_same_state(const GameState& state, const GameState& other, std::string_view kind,
                     std::vector<Fault>& faults) {
    if (hash_of(other) == hash_of(state)) return true;
    const Difference difference = first_difference(state, other).value_or(Difference());
    faults.push_back(fault_of(kind, difference.path, "is", difference.left, "or", difference.right));
    return false;
}

// Whether the step that the roomy world has just made needed all of some pool of the judged world.
bool may_have_filled(const World& roomy, const World& world, const WorldOptions& options) {
    const WorldEvents& events = roomy.events();
    const auto reaches = [](std::size_t used, int capacity) {
        return used >= static_cast<std::size_t>(capacity);
    };
    const auto is_of_a_pool = [](const ScriptFault& fault) {
        return fault.cause >= FaultCause::scripts_full;
    };
    return std::any_of(world.events().faults.begin(), world.events().faults.end(), is_of_a_pool) ||
           reaches(roomy.projectiles().bullet_count() + events.bullet_ends.size(),
                   options.projectiles.max_bullets) ||
           reaches(roomy.projectiles().laser_count() + events.bullet_ends.size(),
                   options.projectiles.max_lasers) ||
           reaches(roomy.scripts().script_count() + events.deaths.size() + events.departures.size(),
                   options.scripts.max_scripts);
}

// What a `Rewind` needs. It is only taken back to its first tick, so no step is repeated.
struct Rewound : GameState {
    void step(Input /*unused*/) {}
};

}  // namespace

Copies::Copies(const Scenario& scenario, const GameState& state)
    : scenario_(scenario),
      random_(scenario.seed),
      copy_(state),
      roomy_(GameState{World(with_more_room(scenario.options))}) {}

void Copies::play_astray(int ticks) {
    for (; ticks > 0; --ticks) {
        step_by_rules(scenario_, copy_.world);
        make_changes(scenario_, copy_);
    }
}

void Copies::restore_from_compact_save(const GameState& state) {
    Rewind rewind(Rewound{state}, {.max_ticks = 4});
    play_astray(random_.integer(1, 3));
    Rewound game{std::move(copy_)};
    rewind.record(std::array{Input()}, game);
    rewind.seek(game, 0);
    copy_ = std::move(game);
    count<"copies: restored from a compact save">();
}

// It is loaded over a world that has just been made, or over the copy once that has been played astray. The
// game's scripts and catalogues and the present terrain are offered, as a game would offer its assets.
void Copies::save_and_load(const GameState& state, std::vector<Fault>& faults) {
    const bool fresh = random_.chance(0.3);
    if (fresh) copy_ = {World(scenario_.options)};
    play_astray(fresh ? 0 : random_.integer(1, 3));
    const Result<void> loaded =
        parse_saved_game(to_bytes(SavedGame(state))).and_then([&](const SavedGame& saved) {
            return saved.restore(copy_, {}, state.world.terrain(), scenario_.actor_scripts,
                                 scenario_.stage_scripts, scenario_.platform_moves,
                                 scenario_.options.catalogue, scenario_.other_catalogue);
        });
    count<"copies: loaded over a fresh world">(fresh);
    count<"copies: loaded over a world in play">(!fresh);
    if (!loaded) {
        faults.push_back(fault_of("copies: a save is refused", to_string(loaded.error())));
        copy_ = state;
    } else if (!have_same_state(state, copy_, "copies: a loaded world has another hash", faults)) {
        copy_ = state;
    } else {
        // The game may go on making changes before the next step, and must then find the same room in the
        // pools.
        GameState original = state, other = copy_;
        Scenario crowded = scenario_;
        crowded.population += 8;
        make_changes(crowded, original);
        make_changes(crowded, other);
        have_same_state(original, other, "copies: a loaded world takes changes otherwise", faults);
    }
}

void Copies::change(const GameState& state, const GameChanges& changes, std::vector<Fault>& faults) {
    const World& world = state.world;
    if (changes.refused ||
        world.scripts().script_count() >= static_cast<std::size_t>(scenario_.options.scripts.max_scripts))
        roomy_.reset();
    count<"copies: the game meets a full pool">(changes.refused);
    if (roomy_) make_changes(scenario_, *roomy_);
    make_changes(scenario_, copy_);
    if (random_.chance(0.03)) {
        copy_ = GameState(state);
        count<"copies: made afresh">();
    } else if (random_.chance(0.02)) {
        play_astray(random_.integer(1, 3));
        copy_ = state;
        count<"copies: restored">();
    } else if (random_.chance(0.02)) {
        restore_from_compact_save(state);
    } else if (random_.chance(0.03)) {
        save_and_load(state, faults);
    }
    if (world.tick() > 0) return;
    // The catalogue decides the future, so equal hashes must have equal catalogues.
    WorldOptions options = scenario_.options;
    const std::uint64_t hash = hash_of(World(options));
    options.catalogue.shots.begin()->second.speed += 1;
    if (hash_of(World(std::move(options))) == hash)
        faults.push_back({"copies: the hash misses the catalogue"});
}

void Copies::step(const GameState& state, std::vector<Fault>& faults) {
    const std::uint64_t hash = hash_of(state);
    step_by_rules(scenario_, copy_.world);
    if (!compare(state, hash, copy_, "copies: a copy has another future", faults)) copy_ = state;
    if (random_.chance(0.02)) save_and_load(state, faults);
    count<"copies: a script meets a full pool">(!state.world.events().faults.empty());
    if (!roomy_) return;
    step_by_rules(scenario_, roomy_->world);
    const bool filled = may_have_filled(roomy_->world, state.world, scenario_.options);
    count<"copies: a tick with more room">(!filled);

    if (filled || !compare(state, hash, *roomy_, "copies: more room changes the future", faults))
        roomy_.reset();
}

}  // namespace shmup::test

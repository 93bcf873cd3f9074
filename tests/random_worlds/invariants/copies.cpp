#include "copies.hpp"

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
bool compare(const World& world, std::uint64_t hash, const World& other, std::string_view kind,
             std::vector<Fault>& faults) {
    if (hash_of(other) == hash && outline_of(world.events()) == outline_of(other.events())) return true;
    const std::optional<Difference> difference = first_difference(world, other);
    faults.push_back(
        {kind, difference ? " " + difference->path + " is " + difference->left + " or " + difference->right
                          : " in its events"});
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

}  // namespace

Copies::Copies(const Scenario& scenario, const World& world)
    : scenario_(scenario), random_(scenario.seed), copy_(world), roomy_(with_more_room(scenario.options)) {}

// It is loaded over a world that has just been made, or over the copy once that has been played astray. The
// game's scripts and the present terrain are offered, as a game would offer its assets.
void Copies::save_and_load(const World& world, std::vector<Fault>& faults) {
    const bool fresh = random_.chance(0.3);
    if (fresh) copy_ = World(scenario_.options);
    for (int ticks = fresh ? 0 : random_.integer(1, 3); ticks > 0; --ticks) {
        step_by_rules(scenario_, copy_);
        make_changes(scenario_, copy_);
    }
    const Result<void> loaded =
        parse_saved_game(to_bytes(SavedGame(world))).and_then([&](const SavedGame& saved) {
            return saved.restore(copy_, {}, world.terrain(), scenario_.actor_scripts, scenario_.stage_scripts,
                                 scenario_.platform_moves);
        });
    if (!loaded) {
        faults.push_back(fault_of("copies: a save is refused", to_string(loaded.error())));
        copy_ = world;
    } else if (hash_of(copy_) != hash_of(world)) {
        const Difference difference = first_difference(world, copy_).value_or(Difference());
        faults.push_back(fault_of("copies: a loaded world has another hash", difference.path, "is",
                                  difference.left, "or", difference.right));
        copy_ = world;
    }
    count<"copies: loaded over a fresh world">(fresh);
    count<"copies: loaded over a world in play">(!fresh);
}

void Copies::change(const World& world, const GameChanges& changes, std::vector<Fault>& faults) {
    if (changes.refused ||
        world.scripts().script_count() >= static_cast<std::size_t>(scenario_.options.scripts.max_scripts))
        roomy_.reset();
    count<"copies: the game meets a full pool">(changes.refused);
    if (roomy_) make_changes(scenario_, *roomy_);
    make_changes(scenario_, copy_);
    if (random_.chance(0.03)) {
        copy_ = World(world);
        count<"copies: made afresh">();
    } else if (random_.chance(0.03)) {
        for (int ticks = random_.integer(1, 3); ticks > 0; --ticks) step_by_rules(scenario_, copy_);
        make_changes(scenario_, copy_);
        copy_ = world;
        count<"copies: restored">();
    } else if (random_.chance(0.03)) {
        save_and_load(world, faults);
    }
    if (world.tick() > 0) return;
    // The catalogue decides the future, so equal hashes must have equal catalogues.
    WorldOptions options = scenario_.options;
    const std::uint64_t hash = hash_of(World(options));
    options.catalogue.shots.begin()->second.speed += 1;
    if (hash_of(World(std::move(options))) == hash)
        faults.push_back({"copies: the hash misses the catalogue"});
}

void Copies::step(const World& world, std::vector<Fault>& faults) {
    const std::uint64_t hash = hash_of(world);
    step_by_rules(scenario_, copy_);
    if (!compare(world, hash, copy_, "copies: a copy has another future", faults)) copy_ = world;
    if (random_.chance(0.02)) save_and_load(world, faults);
    count<"copies: a script meets a full pool">(!world.events().faults.empty());
    if (!roomy_) return;
    step_by_rules(scenario_, *roomy_);
    const bool filled = may_have_filled(*roomy_, world, scenario_.options);
    count<"copies: a tick with more room">(!filled);

    if (filled || !compare(world, hash, *roomy_, "copies: more room changes the future", faults))
        roomy_.reset();
}

}  // namespace shmup::test

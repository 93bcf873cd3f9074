// Reports who enters and leaves each sensor.
//
// `WorldState::visits` holds the pairs that were together after the last step. Each pair that comes near in
// this tick is swept along its true paths for its first contact, and backwards for its last. A pair makes at
// most one enter and one leave in a tick, besides the leave of a teleport before it.

#include <tuple>

#include "world/actors/parts.hpp"
#include "world/actors/targeting.hpp"
#include "world/actors/targets.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

std::pair<ActorId, ActorId> pair_of(const SensorVisit& visit) {
    return {visit.sensor.id, visit.visitor.id};
}

bool in_order_of_pairs(const SensorVisit& a, const SensorVisit& b) {
    return pair_of(a) < pair_of(b);
}

// The share of the tick at which an actor died: that of the last hit or touch on its root or on any part.
float time_of_death(WorldState& world, Actor& actor) {
    if (is_alive(world, actor)) return 1;
    std::optional<float> last;
    const auto note = [&](ActorId victim, float damage, float time) {
        Actor* found = damage > 0 ? world.find(victim) : nullptr;
        if (found && root_of(world, *found) == root_of(world, actor)) last = std::max(last.value_or(0), time);
    };
    for (const Hit& hit : world.projectiles.events().hits) note(actor_of(hit.target), hit.damage, hit.time);
    for (const Touch& touch : world.log.touches) note(touch.victim.id, touch.damage, touch.time);
    return last.value_or(1);
}

// Appends an actor's path through the tick, with time running backwards.
ArraySlice add_reversed_path(WorldState& world, std::uint32_t index) {
    const Target& target = described_target(world, index);
    Scratch<TimedPose>& poses = world.work.reversed_poses;
    const std::array<TimedPose, 2> line{
        {{0, target.position, target.angle}, {1, world.actors[index].position, target.angle}}};
    const std::span<const TimedPose> path = target.path.empty() ? line : target.path;
    for (const TimedPose& pose : path) poses.push_back({1 - pose.time, pose.position, pose.angle});
    std::reverse(poses.end() - std::ssize(path), poses.end());
    return ArraySlice::between(poses.size() - path.size(), poses.size());
}

// The share of the tick at which two bodies last touch, or 0 if they never do.
float time_of_parting(WorldState& world, std::uint32_t first, std::uint32_t second) {
    Scratch<TimedPose>& poses = world.work.reversed_poses;
    poses.clear();
    const ArraySlice one = add_reversed_path(world, first), other = add_reversed_path(world, second);
    const std::optional<Contact> contact =
        sweep_paths(world.actors[first].shape, one.in(poses), world.actors[second].shape, other.in(poses));
    return contact ? 1 - contact->time : 0;
}

// A gap that rounding explains does not part them, so one that stops on the edge enters only once.
bool end_together(const Actor& sensor, const Actor& visitor) {
    const double rounding =
        4 * rounding_at(glm::abs(sensor.position) + bounding_radius(sensor.shape), visitor.position);
    return separation(sensor.collider(), visitor.collider()).distance <= rounding;
}

void report(WorldState& world, const SensorVisit& visit, SensorStage stage, float time) {
    world.work.sensings.push_back({{visit.sensor, visit.visitor, stage == SensorStage::enter, time}, stage});
}

void sense(WorldState& world, std::uint32_t sensor_index, std::uint32_t visitor_index) {
    Actor& sensor = world.actors[sensor_index];
    Actor& visitor = world.actors[visitor_index];
    if (root_of(world, sensor) == root_of(world, visitor)) return;
    const SensorVisit visit{info_of(sensor), info_of(visitor)};
    const auto earlier = std::lower_bound(world.visits.begin(), world.visits.end(), visit, in_order_of_pairs);
    const bool was_inside =
        earlier != world.visits.end() && pair_of(*earlier) == pair_of(visit) && !earlier->ended;
    float entered = 0;
    if (was_inside) {
        world.work.continued_visits.insert(static_cast<std::uint32_t>(earlier - world.visits.begin()));
    } else {
        const std::optional<Contact> contact = contact_between(world, sensor_index, visitor_index, false);
        if (!contact || contact->time > std::min(time_of_death(world, sensor), time_of_death(world, visitor)))
            return;
        entered = contact->time;
        report(world, visit, SensorStage::enter, entered);
    }
    if (end_together(sensor, visitor)) return world.work.visits.push_back(visit);
    report(world, visit, was_inside ? SensorStage::leave_earlier_visit : SensorStage::leave,
           std::max(entered, time_of_parting(world, sensor_index, visitor_index)));
}

void sense_faction(WorldState& world, Faction faction, std::span<const std::uint32_t> visitors) {
    WorldWorkspace& work = world.work;
    work.sensing.clear();
    work.sensors.for_each([&](std::uint32_t index) {
        if (world.actors[index].senses.contains(faction)) work.sensing.push_back(index);
    });
    for_each_near_pair(world, work.sensing, visitors,
                       [&](std::uint32_t sensor, std::uint32_t visitor) { sense(world, sensor, visitor); });
}

}  // namespace

void list_living_sensors(WorldState& world) {
    WorldWorkspace& work = world.work;
    work.sensed_factions = {};
    work.sensors.for_each([&](std::uint32_t index) {
        const Actor& sensor = world.actors[index];
        if (is_alive(world, sensor)) {
            work.sensed_factions = work.sensed_factions.with(sensor.senses);
        } else {
            work.sensors.erase(index);
        }
    });
}

void run_sensors(WorldState& world) {
    WorldWorkspace& work = world.work;
    work.sensings.clear();
    work.visits.clear();
    if (work.sensed_factions.empty() && world.visits.empty()) return;
    work.continued_visits.clear();
    work.continued_visits.grow(world.visits.size());
    const FactionGroups& groups = actors_by_faction(world);
    for_each_faction(work.sensed_factions,
                     [&](Faction faction) { sense_faction(world, faction, groups.of(faction)); });

    for (std::uint32_t place = 0; place < world.visits.size(); ++place) {
        if (work.continued_visits.contains(place)) continue;
        SensorVisit visit = world.visits[place];
        for (ActorInfo* info : {&visit.sensor, &visit.visitor}) {
            if (const Actor* actor = world.find(info->id)) *info = info_of(*actor);
        }
        report(world, visit, SensorStage::leave_earlier_visit, 0);
    }
}

void publish_sensings(WorldState& world) {
    WorldWorkspace& work = world.work;
    world.visits.clear();
    for (const SensorVisit& visit : work.visits) {
        if (world.find(visit.sensor.id) && world.find(visit.visitor.id)) {
            world.visits.push_back(visit);
        } else {
            report(world, visit, SensorStage::leave, 1);
        }
    }
    std::sort(world.visits.begin(), world.visits.end(), in_order_of_pairs);
    std::sort(work.sensings.begin(), work.sensings.end(), [](const Sensing& a, const Sensing& b) {
        return std::tie(a.event.time, a.stage, a.event.sensor.id, a.event.visitor.id) <
               std::tie(b.event.time, b.stage, b.event.sensor.id, b.event.visitor.id);
    });
    for (const Sensing& sensing : work.sensings) world.log.sensors.push_back(sensing.event);
}

}  // namespace shmup::detail

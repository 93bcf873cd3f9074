#include "boss.hpp"

#include <shmup/math/angles.hpp>

namespace shooter {
namespace {

constexpr Vektor2D entrance{0, 430};
constexpr int entrance_ticks = 190;
constexpr int ticks_between_phases = 100;
constexpr int ticks_between_attacks = 30;
constexpr float pod_distance = 104;

void mount_pods(World& world, ActorId boss, int count) {
    for (int i = 0; i < count; ++i) {
        ActorSpec pod = world.catalogue().actors.at("pod").actor;
        const float angle = 360.0F * static_cast<float>(i) / static_cast<float>(count);
        pod.mount = {.parent = boss, .offset = from_angle(angle, pod_distance), .orbit = 1};
        world.spawn(pod);
    }
}

}  // namespace

void BossFight::begin(World& world) {
    world.remove_all(invaders);
    *this = {.boss = world.spawn("boss", entrance), .rest_ticks = entrance_ticks};
}

bool BossFight::step(World& world, const Content& content) {
    Actor* hull = world.find(boss);
    if (!hull) return false;
    health = hull->power_share();
    const auto index = static_cast<std::size_t>(phase);

    if (index + 1 < content.phases.size() && health <= content.phases[index].ends_at) {
        ++phase;
        hull->invulnerable_ticks = ticks_between_phases;
        for (Actor& part : world.actors()) {
            if (part.mount.parent == boss) part.power = 0;
        }
        mount_pods(world, boss, content.phases[index + 1].pods);
        rest(world, content, ticks_between_phases);
        return true;
    }
    if (rest_ticks == 0) {
        if (world.scripts().finished(attack)) rest(world, content, ticks_between_attacks);
    } else if (--rest_ticks == 0) {
        hull->edge = Edge::confined;  // So that a user's pattern cannot fly it out of reach.
        world.scripts().stop(attack);
        attack = world.start(content.phases[index].attack, boss);
    }
    return false;
}

void BossFight::rest(World& world, const Content& content, int ticks) {
    world.scripts().stop(attack);
    attack = world.start(content.regroup, boss, {static_cast<double>(ticks - 1)});
    rest_ticks = ticks;
}

}  // namespace shooter

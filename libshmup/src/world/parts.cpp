#include "world/parts.hpp"

#include <shmup/math/angles.hpp>

#include "projectiles/internal.hpp"
#include "world/phases.hpp"

namespace shmup::detail {
namespace {

// Visits the parent, its parent and so on, until `visit` says stop. Returns whether it stopped or reached
// the root, as opposed to finding the chain broken.
template <class Visit>
bool climb(WorldState& world, const Actor& part, Visit visit) {
    ActorId next = part.mount.parent;
    for (int depth = 0; next; ++depth) {
        Actor* parent = depth < max_mount_depth ? world.find(next) : nullptr;
        if (!parent) return false;
        if (!visit(*parent)) return true;
        next = parent->mount.parent;
    }
    return true;
}

template <class Visit>
void for_each_bearer(WorldState& world, Actor& victim, Visit visit) {
    const auto take = [&](Actor& actor) {
        if (actor.invulnerable_ticks > 0) return false;
        const Bearer bearer = actor.mount.parent ? actor.mount.bearer : Bearer::part;
        if (bearer != Bearer::parent) visit(actor);
        return bearer != Bearer::part;
    };
    if (take(victim)) climb(world, victim, take);
}

}  // namespace

Actor* root_of(WorldState& world, Actor& actor) {
    Actor* root = &actor;
    const bool whole = climb(world, actor, [&](Actor& parent) {
        root = &parent;
        return true;
    });
    return whole ? root : nullptr;
}

std::optional<Vektor2D> base_of(WorldState& world, const Actor& actor) {
    const Actor* root = &actor;
    climb(world, actor, [&](const Actor& parent) {
        root = &parent;
        return true;
    });
    return root->movement != Movement::free ? std::optional(root->position) : std::nullopt;
}

bool is_part_of(WorldState& world, const Actor& part, ActorId ancestor) {
    bool found = false;
    climb(world, part, [&](const Actor& parent) {
        found = parent.id() == ancestor;
        return !found;
    });
    return found;
}

bool parents_stand(WorldState& world, const Actor& part) {
    bool alive = true;
    return climb(world, part, [&](const Actor& parent) { return alive = parent.power > 0; }) && alive;
}

Pose pose_of(WorldState& world, const Actor& actor) {
    if (!actor.mount.parent) return {actor.position, actor.angle, actor.mirrored()};
    std::array<const Actor*, max_mount_depth + 1> chain{&actor};
    std::size_t top = 0;
    const bool whole = climb(world, actor, [&](const Actor& parent) {
        chain[++top] = &parent;
        return true;
    });
    if (!whole) return {actor.position, actor.angle};

    const Actor& root = *chain[top];
    Pose pose{root.position, root.angle, root.mirrored()};
    if (root.upright()) pose.angle = pose.mirrored ? 180 : 0;
    while (top > 0) {
        const Mount& mount = chain[--top]->mount;
        const float turn = mount.turns_with_parent ? pose.angle : 0;
        const bool mirrored = mount.turns_with_parent && pose.mirrored;
        const float side = mirrored ? -1 : 1;
        pose = {pose.position + rotated(mount.offset * Vektor2D(1, side), turn), turn + side * mount.angle,
                mirrored};
    }
    return pose;
}

void take_pose(WorldState& world, Actor& actor) {
    const Pose pose = pose_of(world, actor);
    actor.position = pose.position;
    actor.angle = pose.angle;
    record_of(actor).mirrored = pose.mirrored;
}

void turn_to(WorldState& world, Actor& actor, float angle) {
    const Pose pose = pose_of(world, actor);
    const float turn = wrapped_angle(angle - pose.angle);
    if (actor.mount.parent) {
        actor.mount.angle += pose.mirrored ? -turn : turn;
    } else if (has_room_to_turn(world, actor, actor.angle + turn)) {
        actor.angle += turn;
    }
}

std::optional<float> power_at_stake(WorldState& world, Actor& victim) {
    std::optional<float> least;
    for_each_bearer(world, victim, [&](const Actor& bearer) {
        least = std::min(least.value_or(bearer.power), bearer.power);
    });
    return least;
}

bool hurt(WorldState& world, Actor& victim, const Harm& harm) {
    if (harm.amount == 0 || std::isnan(harm.amount)) return false;
    Actor* attacker = world.find(harm.attacker);
    const Actor* culprit = attacker ? root_of(world, *attacker) : nullptr;
    const ActorId blamed = culprit ? culprit->id() : harm.attacker;
    bool borne = false;
    for_each_bearer(world, victim, [&](Actor& bearer) {
        borne = true;
        take_damage(bearer, harm.amount, harm.in_step);
        if (harm.amount < 0) return;
        ActorRecord& record = record_of(bearer);
        record.ticks_since_hurt = 0;
        if (harm.in_step)
            world.log.wounds.push_back(
                {info_of(bearer), harm.amount, harm.point, harm.normal, blamed, harm.faction});
        if (bearer.power <= 0) {
            record.killer = blamed;
            record.killer_faction = harm.faction;
        }
    });
    if (borne && harm.amount > 0) record_of(victim).ticks_since_hurt = 0;
    return borne;
}

}  // namespace shmup::detail

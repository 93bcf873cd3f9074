// Works out a crowd's pushes pair by pair. Each overlap of two circles is halved in a tick, and the two share
// that by weight. The library takes each circle to be a little larger, and a little off its place; that is
// the doubt.
#include "pushes.hpp"

namespace shmup::test {
namespace {

double radius_in_crowd(const ActorTrack& actor) {
    const Vec extent = bounds_around(convex_of(actor.spec->shape, {0, 0}, 0)).max;
    return std::max(extent.x, extent.y);
}

Vec place_in_crowd(const Tick& tick, const ActorTrack& actor) {
    const Actor* after = tick.after.find(actor.id);
    return after ? Vec(after->previous_position()) : actor.start.position;
}

}  // namespace

CrowdPush crowd_push_of(const Tick& tick, const ActorTrack& actor) {
    CrowdPush push;
    if (actor.frozen || !actor.spec->hittable || actor.spec->pushed_by.empty()) return push;
    double shares = 0;
    for (const ActorTrack& other : tick.actors) {
        if (&other == &actor || other.parent_id || other.spec->power <= 0 || !other.spec->hittable ||
            !actor.spec->pushed_by.contains(other.spec->faction))
            continue;
        const Vec away = place_in_crowd(tick, actor) - place_in_crowd(tick, other);
        const double radii = radius_in_crowd(actor) + radius_in_crowd(other), distance = glm::length(away);
        const double offset = 0.01 * radii + 2 * tick.tolerance;
        // No event says where a platforming actor that is gone began the tick, if it has changed shape.
        const bool unseen = other.spec->movement == Movement::platforming && !tick.after.find(other.id);
        const double overlap = 1.02 * radii - distance, blur = offset + (unseen ? 20 : 0);
        if (overlap < -blur) continue;
        const double share = other.spec->weight / (actor.spec->weight + other.spec->weight);
        const double depth = std::max(overlap, 0.0);
        if (distance > blur) push.move += 0.5 * share * depth * away / distance;
        push.doubt += 0.5 * share * (blur + depth * (distance > blur ? 2 * blur / distance : 1));
        shares += share;
    }
    // A push from more sides than this is scaled down.
    if (shares > 4) push.doubt += glm::length(push.move);
    return push;
}

Vec knockback_of(const ActorTrack& actor) {
    return actor.frozen || actor.parent_id ? Vec(0, 0) : Vec(actor.spec->knockback);
}

}  // namespace shmup::test

// A beam that turns sweeps a fan, and walls throw shadows across that fan. At each moment the beam is the
// capsule from its source to the first thing that stops its middle line, so its length jumps as it passes the
// edge of a wall, and no one sweep of a rigid shape gives the answer.
//
// So the tick is bisected. For a span of time, the beam is swept at the greatest length that it can have in
// that span. If that misses the target, the span is done with. If it meets the target, a ray is cast at that
// moment to see whether the real beam gets so far. If it does not, the rest of the span is halved, and each
// half searched in turn. When one wall stops the beam at both ends of a span, it stops it all through the
// span, because walls are convex; so a target in a shadow is dismissed after a few rays, and the search only
// goes deep at the edge of a shadow, which is where a beam can flash through a slit.
//
// A beam has width, so its sides and its round ends may stick through a wall. A contact therefore counts only
// if there is line of sight from the middle line to the target.

#include "projectiles/lasers/beam_sweep.hpp"

#include <algorithm>

#include <glm/trigonometric.hpp>

#include <shmup/math/angles.hpp>

#include "collision/internal.hpp"

namespace shmup::detail {
namespace {

constexpr int most_halvings = 2048;

// Whether the two points lie on one convex piece, or on one unbroken face of two neighbouring pieces.
bool on_one_wall(const TerrainContact& a, const TerrainContact& b) {
    if (a.piece.id == b.piece.id && a.piece.bounds == b.piece.bounds) return true;
    const Vektor2D apart = b.point - a.point;
    return a.normal == b.normal && a.piece.move == b.piece.move && a.piece.bounds.touches(b.piece.bounds) &&
           std::abs(glm::dot(apart, a.normal)) <= 1e-3F * glm::length(apart);
}

}  // namespace

std::optional<BeamStop> first_target_in_beam(const NarrowPhase& narrow, Row row, Vektor2D source,
                                             Vektor2D ray, float share, const WallsInMotion* walls,
                                             float time) {
    const ProjectileState& state = narrow.state;
    const Faction faction = state.store.faction(row);
    const float radius = state.body(row).radius();
    std::optional<BeamStop> stop;
    narrow.proxies.for_each_near(
        bounds_of_move(source, source + ray, radius), faction, [&](std::uint32_t index) {
            const Proxy& proxy = narrow.proxies[index];
            if (state.factions.response(faction, proxy.faction) != Response::damage) return;
            const Target* target = proxy.is_bullet ? nullptr : &narrow.scene.targets[proxy.source];
            if (target && (target->invulnerable_ticks > 0 || spares(state.store, narrow.scene, row, *target)))
                return;
            std::array<TimedPose, 2> ends;
            const Collider other = narrow.proxies.path_of(proxy, state, narrow.scene.targets, ends).at(time);
            const auto contact = sweep({Circle{radius}, source}, ray, other);
            if (!contact) return;
            // It goes a little way in, because a tip that only lay on the surface would do no harm. Far from
            // the origin, that must be more than the rounding.
            const auto rounding = static_cast<float>(8 * rounding_at(source, contact->point));
            const float cut = contact->time + std::max(0.001F, rounding / glm::length(ray));
            if (!(cut < share)) return;
            if (walls &&
                !walls->reaches(source, source + contact->time * ray, radius, other, contact->point, time))
                return;
            share = cut;
            stop = {index, share, {time, contact->point, contact->normal}};
        });
    return stop;
}

Rect MovingBeam::bounds() const {
    Rect all{poses.front().position, poses.front().position};
    for (std::size_t index = 1; index < poses.size(); ++index) {
        ShapeMotion motion = motion_between(Capsule{0.5F * length, radius}, poses[index - 1], poses[index]);
        motion.offset = {0.5F * length, 0};
        all = all.joined(bounds_along(motion));
    }
    return all;
}

// The search for one target's shape.
struct BeamSweep::Search {
    const ShapePath& other;
    std::optional<std::uint32_t> stopper;
    float travel =
        0;  // About how far the beam, the target and the walls move against each other in the tick.
    float resolution = 0;  // A span in which they move less than this is not halved.
    // Only a beam that spins many times in a tick uses these up. It then casts no more than once in each
    // span.
    int halvings_left = most_halvings;

    std::optional<Contact> stop_of(const Cast& cast) const {
        return cast.target && cast.target->proxy == stopper ? std::optional(cast.target->contact)
                                                            : std::nullopt;
    }
};

BeamSweep::BeamSweep(const NarrowPhase& narrow, const MovingBeam& beam, const WallsInMotion* walls)
    : narrow_(narrow), beam_(beam), walls_(walls), last_direction_(from_angle(beam.poses.back().angle)) {
    for (std::size_t index = 1; index < beam.poses.size(); ++index) {
        source_travel_ += glm::distance(beam.poses[index - 1].position, beam.poses[index].position);
        radians_turned_ += glm::radians(std::abs(beam.poses[index].angle - beam.poses[index - 1].angle));
    }
}

bool BeamSweep::may_touch(const Proxy& proxy) const {
    const Vektor2D apart = proxy.position - beam_.poses.back().position;
    const float reach = proxy.radii[0] + glm::length(proxy.move) + source_travel_ + beam_.radius;
    const float swing = (radians_turned_ + 1e-4F) * (glm::length(apart) + reach);
    return std::abs(cross_product(last_direction_, apart)) <= reach + swing;
}

std::optional<Contact> BeamSweep::first_contact(const ShapePath& other,
                                                std::optional<std::uint32_t> stopper) {
    if (!walls_ && !beam_.stops_at_target)
        return first_contact_between(path_with_length(beam_.length), other, 0, 1);
    const float size = bounding_radius(other.shape);
    const float distance = glm::distance(other.poses.front().position, beam_.poses.front().position) + size;
    Search search{other, stopper,
                  source_travel_ + radians_turned_ * std::min(distance, beam_.length) + other.travel(size) +
                      (walls_ ? walls_->longest_move() : 0),
                  2e-5F * (distance + beam_.radius)};
    return search_between(cast_at(0), cast_at(1), search);
}

bool BeamSweep::confirms(const Contact& contact, const ShapePath& other) {
    const bool shadows_stand_still =
        source_travel_ == 0 && radians_turned_ == 0 && walls_->longest_move() == 0;
    return reaches(cast_at(shadows_stand_still ? 1 : contact.time), other.at(contact.time), contact);
}

BeamSweep::Cast BeamSweep::cast_at(float time) {
    std::optional<Cast>* const shared = time == 0 ? ends_.data() : time == 1 ? &ends_[1] : nullptr;
    if (shared && *shared) return **shared;

    const TimedPose pose = pose_at(beam_.poses, time);
    Cast cast{time, pose.position, from_angle(pose.angle), pose.angle, beam_.length};
    if (walls_ && beam_.source_for) cast.source = beam_.source_for(pose.position, *walls_, time);
    cast.at_muzzle = cast.source == pose.position;
    const Vektor2D ray = beam_.length * cast.direction;
    if (walls_) cast.wall = walls_->ray(cast.source, cast.source + ray, time);
    float share = cast.wall ? cast.wall->time : 1;
    if (beam_.stops_at_target) {
        if (const auto stop =
                first_target_in_beam(narrow_, beam_.row, cast.source, ray, share, walls_, time)) {
            share = stop->share;
            cast.target = stop;
            cast.wall.reset();
        }
    }
    cast.length *= share;
    if (shared) *shared = cast;
    return cast;
}

// Where the beam touches a shape, given where it would if nothing cut it short.
std::optional<Contact> BeamSweep::contact_of(const Cast& cast, const Collider& other,
                                             const Contact& uncut) const {
    const bool is_cut = cast.wall || cast.target;
    if (cast.at_muzzle && (!is_cut || glm::dot(uncut.point - cast.source, cast.direction) <= cast.length))
        return uncut;
    std::optional<Contact> contact =
        sweep(capsule_between(cast.source, cast.tip(), beam_.radius), {0, 0}, other);
    if (contact) contact->time = cast.time;
    return contact;
}

bool BeamSweep::reaches(const Cast& cast, const Collider& other, const Contact& contact) const {
    return !walls_ || walls_->reaches(cast.source, cast.tip(), beam_.radius, other, contact.point, cast.time);
}

std::span<const TimedPose> BeamSweep::poses_between(const Cast& first, const Cast& last) const {
    const auto from = std::partition_point(beam_.poses.begin(), beam_.poses.end(),
                                           [&](const TimedPose& pose) { return pose.time <= first.time; });
    const auto until = std::partition_point(from, beam_.poses.end(),
                                            [&](const TimedPose& pose) { return pose.time < last.time; });
    return beam_.poses.subspan(from - beam_.poses.begin(), until - from);
}

// Convexity says nothing of a span in which the beam swings far, or in which it or its stop may change
// course.
float BeamSweep::longest_between(const Cast& first, const Cast& last) const {
    const bool same_wall = first.wall && last.wall && on_one_wall(*first.wall, *last.wall);
    const bool same_target =
        first.target && last.target && first.target->proxy == last.target->proxy &&
        (narrow_.proxies[first.target->proxy].path == 0 || last.time - first.time <= 1.0F / 64);
    const bool steady = std::abs(last.angle - first.angle) <= 15 && poses_between(first, last).empty();
    return (same_wall || same_target) && steady && first.at_muzzle && last.at_muzzle
               ? std::max(first.length, last.length)
               : beam_.length;
}

ShapePath BeamSweep::path_with_length(float length) const {
    return {Capsule{0.5F * length, beam_.radius}, beam_.poses, {0.5F * length, 0}};
}

std::optional<Contact> BeamSweep::search_between(const Cast& first, const Cast& last, Search& search) {
    const float longest = longest_between(first, last);
    const std::optional<Contact> uncut =
        first_contact_between(path_with_length(longest), search.other, first.time, last.time);
    if (const auto stop = search.stop_of(first); stop && !(uncut && uncut->time == first.time)) return stop;
    if (!uncut) return std::nullopt;
    const Cast cast = uncut->time == first.time ? first : cast_at(uncut->time);
    const Collider other = search.other.at(cast.time);
    const std::optional<Contact> contact = contact_of(cast, other, *uncut);
    if (contact && reaches(cast, other, *contact)) return contact;
    if (const auto stop = search.stop_of(cast)) return stop;

    // Nothing rules out a span in which the beam sticks through a wall, so that is searched only coarsely. So
    // is the rest of a search that has used half its halvings, as when the tip runs along a thin wall and all
    // but touches what is behind.
    const bool coarse =
        contact || (!cast.at_muzzle && !last.at_muzzle) || search.halvings_left < most_halvings / 2;
    const float resolution =
        coarse ? std::max(0.125F * beam_.radius, 50 * search.resolution) : search.resolution;
    const std::span<const TimedPose> corners = poses_between(cast, last);
    const float middle = corners.empty() ? 0.5F * (cast.time + last.time) : corners[corners.size() / 2].time;
    if (search.travel * (last.time - cast.time) <= resolution ||
        !(cast.time < middle && middle < last.time) || --search.halvings_left < 0) {
        return last.time == 1 && cast.time < 1 ? search_between(last, last, search) : std::nullopt;
    }
    const Cast halfway = cast_at(middle);
    const std::optional<Contact> early = search_between(cast, halfway, search);
    return early ? early : search_between(halfway, last, search);
}

}  // namespace shmup::detail

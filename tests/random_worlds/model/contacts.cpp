#include "contacts.hpp"

#include <cmath>

#include "detours.hpp"

namespace shmup::test {
namespace {

// Which way every uncertainty is decided. The value is the sign with which a margin is added to a gap.
enum class Bias { against_contact = 1, for_contact = -1 };

double sign_of(Bias bias) {
    return static_cast<int>(bias);
}

double gap_of_bodies(const Tick& tick, const Body& a, const Body& b, double time, Bias bias) {
    const Pose first = a.at(time), second = b.at(time);
    const double margin = first.doubt + second.doubt + tick.tolerance;
    return gap_between(a.convex_at(first), b.convex_at(second)) + sign_of(bias) * margin;
}

// The share of a line that is clear of walls, which are grown by `margin`, or shrunk if that is negative.
double clear_share(const Tick& tick, Vec from, Vec to, double time, double margin) {
    // "A piece thinner than four times the rounding counts as that thick."
    if (margin > 0) margin += tick.tolerance;
    const Bounds region = Bounds::around(from, to).grown(std::max(margin, 0.0));
    double share = 1;
    for (const Wall& wall : tick.walls) {
        if (wall.bounds.touches(region))
            share = std::min(share, entry_into(wall.at(time), from, to, margin).value_or(1));
    }
    return share;
}

// An attached laser starts no further from its carrier, or from the body that bears that, than the first
// wall.
std::optional<Vec> wall_before_muzzle(const Tick& tick, const ProjectileTrack& laser, double time,
                                      double margin) {
    if (!laser.carrier || laser.before->kind.ignores_terrain) return std::nullopt;
    const ActorTrack& root = *laser.carrier->root;
    const Vec middle = laser.carrier->at(time).position;
    // The library looks from where that body ends the tick.
    const Vec base = root.moves_by(Movement::free) || &root == laser.carrier ? middle : root.end.position;
    for (const auto& [from, to] : {std::pair(base, middle), std::pair(middle, laser.at(time).position)}) {
        const double share = clear_share(tick, from, to, time, margin);
        if (share < 1) return glm::mix(from, to, share);
    }
    return std::nullopt;
}

// The share of a beam that is short of every other target that could stop it.
double share_before_others(const Tick& tick, const ProjectileTrack& laser, const Body& target, Vec source,
                           Vec tip) {
    double share = 1;
    const auto stop_at = [&](const Bounds& bounds) {
        const Bounds wide = bounds.grown(laser.before->laser.width + laser.speed +
                                         glm::radians(std::abs(laser.turn)) * laser.before->laser.length);
        share = std::min(share, entry_into(convex_of(Rect{wide.min, wide.max}), source, tip, 0).value_or(1));
    };
    const auto damages = [&](Faction victim) {
        return tick.before.factions.response(laser.before->faction, victim) == Response::damage;
    };
    for (const ActorTrack& actor : tick.actors) {
        // A target's own hurt shape shades its graze shape.
        if (!target.is_hurt_shape_of(actor) && damages(actor.faction) && spared_until(tick, laser, actor) < 1)
            stop_at(actor.bounds);
    }
    for (const ProjectileTrack& bullet : tick.projectiles) {
        // One that a hit ends "shades the beam for the rest of its move", of which no event tells.
        const double unseen = std::max(1 - bullet.flies_until, 0.0) * bullet.speed;
        if (&bullet != target.bullet() && bullet.before->power > 0 && damages(bullet.before->faction))
            stop_at(bullet.bounds.grown(unseen));
    }
    return share;
}

// Whether some point of a beam's middle line is within `range` of the target, with no wall between them.
bool reaches_past_walls(const Tick& tick, const Convex& middle, const Convex& target, double time,
                        double range, double margin) {
    const Vec source = middle.corners[0], tip = middle.corners[middle.size - 1];
    const double length = std::max(glm::distance(source, tip), stride);
    const auto gap = [&](double share) {
        const Vec place = glm::mix(source, tip, share);
        const double distance = gap_between(segment(place, place), target);
        const double beyond = distance - range - stride - 4 * tick.tolerance;
        if (beyond > 0) return beyond;
        // A target that is only as deep in a wall as a few roundings can still be seen.
        const double hidden =
            distance * (1 - clear_share(tick, place, nearest_point(target, place), time, margin));
        return hidden <= 5 * tick.tolerance ? -1.0 : 0.0;
    };
    return first_overlap(0, 1, length, gap).has_value();
}

// The nearest point of the target may be hidden while the point of the event is not, so both are tried.
bool sees_target(const Tick& tick, const Convex& middle, const Convex& target, Vec point, double time,
                 double range, double margin) {
    const Convex place = segment(point, point);
    // What is in a wall is on neither side of it.
    return (middle.size == 1 && is_buried(tick, middle.corners[0], time) &&
            gap_between(middle, target) <= range) ||
           reaches_past_walls(tick, middle, target, time, range, -margin) ||
           (gap_between(place, target) <= margin &&
            reaches_past_walls(tick, middle, place, time, range, -margin));
}

// A straight laser and a target at one moment.
struct BeamMoment {
    Vec source, ray;
    Convex target;
    double radius, margin;
};

BeamMoment beam_moment(const Tick& tick, const ProjectileTrack& laser, const Body& target, double time) {
    const Pose source = laser.at(time), pose = target.at(time);
    const bool on_arc = laser.turn != 0 || (laser.carrier && laser.carrier->on_arc);
    return {source.position, turned({laser.before->laser.length, 0}, source.angle), target.convex_at(pose),
            laser.before->laser.width / 2.0,
            source.doubt + pose.doubt + tick.tolerance + (on_arc ? arc_tolerance(laser.speed) : 0)};
}

double sure_gap_of_beam(const Tick& tick, const ProjectileTrack& laser, const Body& target, double time) {
    const BeamMoment beam = beam_moment(tick, laser, target, time);
    const Vec tip = beam.source + beam.ray;
    const double unshaded = gap_between(segment(beam.source, tip, beam.radius), beam.target) + beam.margin;
    if (unshaded >= 0) return unshaded;
    if (wall_before_muzzle(tick, laser, time, beam.margin)) return 0;
    const bool shaded = !laser.before->kind.ignores_terrain;
    double share = shaded ? clear_share(tick, beam.source, tip, time, beam.margin) : 1;
    if (laser.before->laser.stops_at_target)
        share = std::min(share, share_before_others(tick, laser, target, beam.source, tip));
    // One that does not turn "is cut once a tick, where its targets end the tick".
    if (laser.before->laser.stops_at_target && laser.turn == 0 && time < 1) {
        const Pose last = target.at(1);
        const Bounds wide =
            bounds_around(target.convex_at(last)).grown(beam.radius + beam.margin + last.doubt + laser.speed);
        share =
            std::min(share, entry_into(convex_of(Rect{wide.min, wide.max}), beam.source, tip, 0).value_or(1));
    }
    if (share == 0) return 0;
    const Convex middle = segment(beam.source, beam.source + share * beam.ray);
    const double gap = gap_between(middle, beam.target) + beam.margin;
    // Only the middle line is sure to reach a target that has a wall beside it.
    const bool by_wall = shaded && tick.nearest_wall(beam.target, time, beam.radius + 2 * beam.margin).first;
    return std::min(by_wall ? gap : gap - beam.radius, 0.0);
}

// With a `point`, a wall between the beam and the target counts too, unless the beam can see that point.
double possible_gap_of_beam(const Tick& tick, const ProjectileTrack& laser, const Body& target, double time,
                            std::optional<Vec> point = {}) {
    BeamMoment beam = beam_moment(tick, laser, target, time);
    const double range = beam.radius + beam.margin;
    if (wall_before_muzzle(tick, laser, time, beam.margin)) {
        // The beam starts somewhere between the root and the muzzle.
        const Vec middle = laser.carrier->at(time).position;
        const double arm =
            glm::distance(laser.carrier->root->at(time).position, middle) + glm::length(laser.muzzle);
        return gap_between(segment(beam.source, beam.source + beam.ray), beam.target) - range - arm;
    }
    if (!point || laser.before->kind.ignores_terrain)
        return gap_between(segment(beam.source, beam.source + beam.ray), beam.target) - range;
    // For a shape with no thickness, the manual allows three times the depth.
    beam.ray *=
        clear_share(tick, beam.source, beam.source + beam.ray, time, -beam.margin - 2 * tick.tolerance);
    const Convex middle = segment(beam.source, beam.source + beam.ray);
    const double gap = gap_between(middle, beam.target) - range;
    if (gap > 0) return gap;
    return sees_target(tick, middle, beam.target, *point, time, range, beam.margin) ? gap : 1;
}

// The segments of a curved laser's middle line at a time: all that may be there, or all that surely are.
std::vector<Convex> trail_at(const ProjectileTrack& laser, double time, Bias bias) {
    const Vec head = laser.at(time).position;
    const std::vector<Vektor2D>& nodes = laser.before->points;
    const bool sure = bias == Bias::against_contact,
               bounced = laser.first_bounce < never ||
                         (laser.legs.size() > 1 && laser.legs[1].velocity != Vec(0, 0));
    // The trail grows behind the head. After a bounce it may follow the head's corners, or the chord.
    std::vector<Convex> segments{segment(sure && (bounced || laser.frozen) ? head : Vec(nodes[0]), head)};
    // A head that a wall has stopped is only the end of the trail.
    if (sure && !laser.frozen && laser.legs[0].velocity == Vec(0, 0)) segments.clear();
    for (const ProjectileTrack::Leg& leg : laser.legs) {
        if (!sure && bounced) segments.push_back(segment(leg.from, leg.to));
    }
    if (!sure && bounced) segments.push_back(segment(nodes[0], laser.legs.back().to));
    // The oldest segment of a full trail is on its way out during the tick.
    const bool shedding = !laser.frozen && std::ssize(nodes) > laser.before->laser.trail_ticks;
    for (std::size_t index = 1; index < nodes.size() - (sure && shedding ? 1 : 0); ++index)
        segments.push_back(segment(nodes[index - 1], nodes[index]));
    return segments;
}

// With a `point`, a wall between the trail and the target counts too, unless the trail can see that point.
double gap_of_trail(const Tick& tick, const ProjectileTrack& laser, const Body& target, double time,
                    Bias bias, std::optional<Vec> point = {}) {
    const Pose pose = target.at(time);
    const Convex convex = target.convex_at(pose);
    const double radius = laser.before->laser.width / 2.0,
                 margin = laser.at(time).doubt + pose.doubt + tick.tolerance;
    const bool shaded = !laser.before->kind.ignores_terrain;
    double least = std::numeric_limits<double>::infinity();
    for (const Convex& middle : trail_at(laser, time, bias)) {
        double gap = gap_between(middle, convex) - radius + sign_of(bias) * margin;
        if (gap < 0 && shaded && bias == Bias::against_contact &&
            tick.nearest_wall(middle, time, radius + 2 * margin).first) {
            // Beside a wall, only a middle line that is clear of it is sure to reach the target.
            const bool clear = !tick.nearest_wall(middle, time, 2 * margin).first;
            gap = clear ? std::min(gap + radius, 0.0) : 0;
        }
        // A frozen head "stays in a wall that appears on it, and hits what it touches on either side".
        const bool head_in_wall = laser.frozen && middle.size == 1;
        if (gap <= 0 && shaded && point && !head_in_wall &&
            !sees_target(tick, middle, convex, *point, time, radius + margin, margin))
            gap = 1;
        least = std::min(least, gap);
    }
    return least;
}

// "Walls stop a long bullet by its angle at the end of the tick, and it hits nothing that a wall hides from
// its centre." So a bullet that sticks into a wall has no sure contact.
double gap_of_bullet(const Tick& tick, const ProjectileTrack& bullet, const Body& target, double time,
                     Bias bias) {
    const Body body(bullet);
    const double gap = gap_of_bodies(tick, body, target, time, bias);
    if (gap >= 0 || bias == Bias::for_contact || bullet.before->kind.ignores_terrain) return gap;
    const Pose pose = body.at(time);
    return tick.nearest_wall(body.convex_at(pose), time, pose.doubt).second < pose.doubt - tick.tolerance / 8
               ? 0
               : gap;
}

double gap_of_projectile(const Tick& tick, const ProjectileTrack& projectile, const Body& target, double time,
                         Bias bias) {
    if (projectile.is(LaserType::none)) return gap_of_bullet(tick, projectile, target, time, bias);
    if (projectile.is(LaserType::curved)) return gap_of_trail(tick, projectile, target, time, bias);
    return bias == Bias::against_contact ? sure_gap_of_beam(tick, projectile, target, time)
                                         : possible_gap_of_beam(tick, projectile, target, time);
}

double closing_speed(const ProjectileTrack& projectile, const Body& target) {
    const double swing = projectile.is(LaserType::straight)
                             ? glm::radians(std::abs(projectile.turn)) * projectile.before->laser.length
                             : 0;
    return projectile.speed + swing + target.speed();
}

// "Beside a wall or a shadow, a beam may miss a contact during which it moves less than a sixteenth of its
// width plus a five-hundredth of the target's distance."
double moment_for_beam(const Tick& tick, const ProjectileTrack& laser, const Body& target, double time) {
    const Pose pose = target.at(time);
    const double width = laser.before->laser.width,
                 distance = glm::distance(pose.position, laser.at(time).position);
    const bool by_wall = tick.nearest_wall(target.convex_at(pose), time, width).first != nullptr;
    const double speed = laser.speed + glm::radians(std::abs(laser.turn)) * distance +
                         glm::distance(target.at(0).position, target.at(1).position);
    return speed > 0 ? ((by_wall ? width / 16 : 0) + 0.002 * distance + tick.tolerance) / speed : 0;
}

// A long bullet changes its angle at once at each bounce, so each leg is searched by itself.
template <class Gap>
std::optional<double> search_legs(const ProjectileTrack& projectile, const Body& target, Period period,
                                  const Gap& gap) {
    if (!projectile.bounds.grown(1).touches(target.bounds())) return std::nullopt;
    std::vector<double> bounces;
    for (const ProjectileTrack* track : {&projectile, target.bullet()}) {
        for (std::size_t leg = 1; track && leg < track->legs.size(); ++leg)
            bounces.push_back(track->legs[leg].from_time);
    }
    std::sort(bounces.begin(), bounces.end());
    const double speed = closing_speed(projectile, target);
    for (const double bounce : bounces) {
        if (bounce < period.from || bounce > period.until) continue;
        if (const auto time = first_overlap(period.from, bounce, speed, gap)) return time;
        period.from = bounce + instant / 100;
    }
    return first_overlap(period.from, period.until, speed, gap);
}

// An event's time is a float, and at a bounce it belongs to both legs.
template <class Gap>
bool overlap_about(double time, const Gap& gap) {
    return gap(time) <= 0 || gap(std::max(time - instant, 0.0)) <= 0 ||
           gap(std::min(time + instant, 1.0)) <= 0;
}

}  // namespace

Pose Body::at(double time) const {
    Pose pose = bullet_ ? bullet_->at(time) : actor_->at(time);
    if (bullet_ && bullet_->put_out_unseen) pose.doubt += 2 * outer_radius(*shape_);
    if (actor_ && actor_->on_arc) pose.doubt += arc_tolerance(actor_->speed);
    if (turns_with_angle(*shape_) && (bullet_ ? bullet_->turn_in_doubt : actor_->turn_in_doubt))
        pose.doubt += 1.5 * outer_radius(*shape_);
    return pose;
}

void describe(std::ostream& out, const Body& body) {
    if (body.actor()) return describe(out, *body.actor());
    describe(out, *body.bullet());
}

std::optional<double> sure_contact(const Tick& tick, const Body& a, const Body& b, Period period) {
    if (!a.bounds().touches(b.bounds())) return std::nullopt;
    return first_overlap(period.from, period.until, a.speed() + b.speed(),
                         [&](double time) { return gap_of_bodies(tick, a, b, time, Bias::against_contact); });
}

std::optional<double> sure_contact(const Tick& tick, const ProjectileTrack& projectile, const Body& target,
                                   Period period) {
    if (!projectile.known) return std::nullopt;
    // A bullet that wraps or bounces as the tick begins is a target only as that leaves it.
    if (const ProjectileTrack* bullet = target.bullet();
        bullet && bullet->legs.size() > 1 && bullet->legs[0].to_time < instant)
        period.from = std::max(period.from, instant);
    if (target.actor() && spared_until(tick, projectile, *target.actor()) >= 0) {
        // "A laser's beam or trail spares them until the end of the tick in which it bounces."
        if (!projectile.is(LaserType::none)) return std::nullopt;
        period.from = std::max(period.from, projectile.first_bounce + instant);
    }
    const auto gap = [&](double time) {
        return gap_of_projectile(tick, projectile, target, time, Bias::against_contact);
    };
    if (!projectile.is(LaserType::straight) || projectile.before->kind.ignores_terrain)
        return search_legs(projectile, target, period, gap);
    // At the edge of a shadow a beam is in deep contact at once, so that must last a moment to be sure.
    return search_legs(projectile, target, period, [&](double time) {
        const double now = gap(time);
        if (now >= 0) return now;
        const double later = std::min(time + moment_for_beam(tick, projectile, target, time), 1.0);
        return later <= period.until && gap(later) < 0 ? now : 0;
    });
}

bool possible_contact(const Tick& tick, const Body& a, const Body& b, Period period) {
    const auto gap = [&](double time) { return gap_of_bodies(tick, a, b, time, Bias::for_contact) - stride; };
    return first_overlap(period.from, period.until, a.speed() + b.speed(), gap).has_value();
}

bool possible_contact(const Tick& tick, const ProjectileTrack& projectile, const Body& target,
                      Period period) {
    const auto gap = [&](double time) {
        return gap_of_projectile(tick, projectile, target, time, Bias::for_contact) - stride;
    };
    return !projectile.known || search_legs(projectile, target, period, gap);
}

bool contact_at(const Tick& tick, const Body& a, const Body& b, double time) {
    return overlap_about(time,
                         [&](double near) { return gap_of_bodies(tick, a, b, near, Bias::for_contact); });
}

bool contact_at(const Tick& tick, const ProjectileTrack& projectile, const Body& target, double time,
                Vec point) {
    if (!projectile.known) return true;
    // A bullet that is wedged bounces many times at one time, with a new angle each time. One that is shot
    // down just as it bounces has a new angle too, which no event gives.
    const auto wedged = [&](const ProjectileTrack* track) {
        if (track && track->end && track->end->cause == EndCause::shot_down &&
            turns_with_angle(track->before->kind.shape)) {
            const Body body(*track);
            Pose pose = body.at(time);
            pose.angle = track->legs.back().angle;
            if (tick.nearest_wall(body.convex_at(pose), time, 2 * tick.tolerance).first) return true;
        }
        return track &&
               std::any_of(track->legs.begin(), track->legs.end(), [&](const ProjectileTrack::Leg& leg) {
                   return track->legs.size() > 1 && leg.from_time > time - instant &&
                          leg.to_time < time + instant;
               });
    };
    if (wedged(&projectile) || wedged(target.bullet()))
        return projectile.bounds.grown(1).touches(target.bounds());
    return overlap_about(time, [&](double near) {
        if (projectile.is(LaserType::straight))
            return possible_gap_of_beam(tick, projectile, target, near, point);
        if (projectile.is(LaserType::curved))
            return gap_of_trail(tick, projectile, target, near, Bias::for_contact, point);
        return gap_of_bullet(tick, projectile, target, near, Bias::for_contact);
    });
}

double spared_until(const Tick& tick, const ProjectileTrack& projectile, const ActorTrack& actor) {
    const Projectile& shot = *projectile.before;
    const ActorTrack* owner = tick.find(ActorId(shot.owner));
    if (!owner || shot.bounces > 0) return -1;
    const bool spared = owner == &actor || (owner->root == actor.root && actor.faction == shot.faction);
    return spared ? projectile.first_bounce : -1;
}

}  // namespace shmup::test

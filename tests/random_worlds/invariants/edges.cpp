// No meeting with a side of the playfield is missed or invented. Each `EdgeHit` is at its side, does what the
// kind says after so many meetings, and is counted. A bounce mirrors the velocity as seen from the playfield.
//
// A centre that is within the tick's tolerance of a side may be on either hand of it.
#include "invariants.hpp"

namespace shmup::test {
namespace {

constexpr std::array<Vektor2D, 4> inward_normals{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

double depth_in_playfield(const Tick& tick, Vec place, double time) {
    double least = std::numeric_limits<double>::infinity();
    for (const Vektor2D normal : inward_normals)
        least = std::min(least, tick.depth_within_side(normal, place, time));
    return least;
}

AtEdge action_of(const Projectile& projectile, Vektor2D normal, int earlier_meetings) {
    const AtEdge action = rule_of_side(*projectile.kind.edges, normal);
    // "No laser wraps, and a straight one does not bounce: it leaves instead."
    if (action == AtEdge::wraps && projectile.laser.type != LaserType::none) return AtEdge::leaves;
    if (action == AtEdge::bounces && projectile.laser.type == LaserType::straight) return AtEdge::leaves;
    return earlier_meetings < projectile.kind.edges->times ? action : AtEdge::leaves;
}

void check_bounce(Tick& tick, const ProjectileTrack& projectile, const EdgeHit& hit) {
    const Vec expected = velocity_after_bounce(tick, hit);
    const auto follows = [&](const ProjectileTrack::Leg& leg) {
        // In a wedge between a wall and a side, the events do not tell the order of bounces that come at
        // once.
        return std::abs(leg.from_time - hit.time) < instant && glm::distance(leg.velocity, expected) < 1e-3;
    };
    // The judge has no velocity for a bullet that is shot down, or drops the rest of its move, as it bounces.
    if (projectile.flies_until > hit.time + instant && projectile.legs.size() <= 64 && !projectile.by_piece &&
        std::none_of(projectile.legs.begin(), projectile.legs.end(), follows))
        tick.fail("edges: a bounce has the wrong velocity", "at time", hit.time, projectile);
    count<"edges: a bounce off a scrolling side">(tick.depth_within_side(hit.normal, {0, 0}, 0) !=
                                                  tick.depth_within_side(hit.normal, {0, 0}, 1));
    count<"edges: a bounce of a curved laser">(projectile.is(LaserType::curved));
}

void check_meeting(Tick& tick, const ProjectileTrack& projectile, const EdgeHit& hit, int earlier_meetings) {
    if (hit.action != action_of(*projectile.before, hit.normal, earlier_meetings))
        tick.fail("edges: not what the kind says", "at time", hit.time, projectile);
    const double depth = tick.depth_within_side(hit.normal, hit.bullet.position, hit.time);
    // "One that is beyond a side that bounces or wraps ... meets that side at once." So does one that is put
    // out of a wall to there.
    const auto starts_there = [&](const ProjectileTrack::Leg& leg) {
        return leg.from_time == hit.time && (turns_back(hit.action) || leg.doubt > 0 || hit.time > 0);
    };
    const bool at_once = std::any_of(projectile.legs.begin(), projectile.legs.end(), starts_there);
    if (depth > tick.tolerance || (depth < -tick.tolerance && !at_once) || hit.time > projectile.flies_until)
        tick.fail("edges: invented", "at time", hit.time, "and depth", depth, projectile);
    if (hit.action == AtEdge::bounces) check_bounce(tick, projectile, hit);
    count<"edges: a wrap">(hit.action == AtEdge::wraps);
    count<"edges: a wrap of a bullet that can be shot down">(hit.action == AtEdge::wraps &&
                                                             projectile.before->power > 0);
    count<"edges: living on">(hit.action == AtEdge::lives_on);
    count<"edges: leaving after so many times">(earlier_meetings >= projectile.before->kind.edges->times);
    count<"edges: in one tick with a wall">(projectile.first_bounce < never);
}

void check_leg_at_sides(Tick& tick, const ProjectileTrack& projectile, const ProjectileTrack::Leg& leg,
                        bool reported, int meetings) {
    const double margin = tick.tolerance + leg.doubt;
    for (const Vektor2D normal : inward_normals) {
        if (tick.depth_within_side(normal, leg.from, leg.from_time) < margin ||
            tick.depth_within_side(normal, leg.to, leg.to_time) > -margin)
            continue;
        const bool from_inside = depth_in_playfield(tick, leg.from, leg.from_time) > margin;
        if (turns_back(action_of(*projectile.before, normal, meetings)) || (from_inside && !reported))
            tick.fail("edges: missed", normal, projectile);
    }
}

void check_projectile_at_sides(Tick& tick, const ProjectileTrack& projectile) {
    int meetings = projectile.before->edge_hits, crossings = 0;
    for (const EdgeHit& hit : tick.events.edges) {
        if (hit.bullet.id != projectile.id()) continue;
        check_meeting(tick, projectile, hit, meetings++);
        crossings += turns_back(hit.action) ? 0 : 1;
    }
    if (crossings > 1) tick.fail("edges: went out twice", projectile);
    // A reflection starts the count afresh.
    if (projectile.after && projectile.after->edge_hits != (projectile.flies_until < never ? 0 : meetings))
        tick.fail("edges: miscounted", projectile);
    const bool stopped = projectile.is(LaserType::curved) && projectile.legs.back().velocity == Vec(0, 0);
    for (const ProjectileTrack::Leg& leg :
         std::span(projectile.legs).first(projectile.legs.size() - (stopped ? 1 : 0))) {
        if (projectile.legs.size() <= 64) check_leg_at_sides(tick, projectile, leg, crossings > 0, meetings);
    }
}

// "A frozen projectile or an attached laser meets no side."
bool can_meet_sides(const ProjectileTrack& projectile) {
    return projectile.before->kind.edges && !projectile.frozen &&
           !(projectile.is(LaserType::straight) && projectile.before->laser.attached);
}

}  // namespace

void check_edges(Tick& tick) {
    if (!std::is_sorted(tick.events.edges.begin(), tick.events.edges.end(),
                        [](const EdgeHit& a, const EdgeHit& b) {
                            return std::tie(a.time, a.bullet.id) < std::tie(b.time, b.bullet.id);
                        }))
        tick.fail("edges: out of order");
    for (const EdgeHit& hit : tick.events.edges) {
        const ProjectileTrack* projectile = tick.find(hit.bullet.id);
        if (!projectile || !can_meet_sides(*projectile))
            tick.fail("edges: names what cannot meet one", hit.bullet.id);
    }
    for (const ProjectileTrack& projectile : tick.projectiles) {
        if (can_meet_sides(projectile)) check_projectile_at_sides(tick, projectile);
    }
}

}  // namespace shmup::test

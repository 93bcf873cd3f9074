// A straight laser is a capsule from its source to the first wall along its heading.
//
// One that does not turn is cast once, where its source ends the tick, and that capsule is swept along the
// source's move. One that turns, or whose owner's path has corners, goes to the `BeamSweep`. So does any
// contact that walls put in doubt.

#include <algorithm>

#include <shmup/math/angles.hpp>

#include "collision/internal.hpp"
#include "projectiles/lasers/anchoring.hpp"
#include "projectiles/lasers/beam_sweep.hpp"
#include "projectiles/lasers/laser_moves.hpp"
#include "projectiles/narrow_phase/turning.hpp"

namespace shmup::detail {
namespace {

// The muzzle of an attached laser may reach through a wall. The beam then starts at that wall.
template <class Ray>
Vektor2D source_for(Vektor2D muzzle, Vektor2D owner, const std::optional<Vektor2D>& base, Ray ray) {
    std::optional<TerrainContact> wall = base ? ray(*base, owner) : std::nullopt;
    if (!wall) wall = ray(owner, muzzle);
    return wall ? wall->position : muzzle;
}

std::optional<Vektor2D> base_of(const StepScene& scene, const Target& owner) {
    return scene.base_of ? scene.base_of(&owner - scene.targets.data()) : std::nullopt;
}

struct BeamEnd {
    std::optional<TerrainContact> wall{};  // The wall on which the beam's tip rests, if any.
    float length_without_walls = 0;
    std::optional<BeamStop> target{};
};

// Sets the beam's nodes for the end of the tick.
BeamEnd cast_beam(const NarrowPhase& narrow, Row row, LaserBody& body, const Target* owner) {
    const ProjectileState& state = narrow.state;
    const Terrain* terrain = narrow.scene.terrain_for(state.kind(row).kind);
    Vektor2D source = state.store.position(row);
    if (terrain && owner) {
        source = source_for(source, owner->position + owner->move, base_of(narrow.scene, *owner),
                            [&](Vektor2D from, Vektor2D to) { return terrain->ray(from, to); });
    }
    const Vektor2D ray = std::abs(body.laser.length) * state.store.heading(row);
    BeamEnd end{terrain ? terrain->ray(source, source + ray) : std::nullopt, std::abs(body.laser.length)};
    float share = end.wall ? end.wall->time : 1;
    if (body.laser.stops_at_target) {
        std::optional<WallsInMotion> walls;
        if (terrain) walls.emplace(*terrain, Rect{source, source});
        if (const auto stop =
                first_target_in_beam(narrow, row, source, ray, share, walls ? &*walls : nullptr, 1)) {
            share = stop->share;
            end = {std::nullopt, share * end.length_without_walls, stop};
        }
    }
    body.nodes[2] = body.nodes[0];
    body.nodes[3] = body.nodes[1];
    body.nodes[0] = source;
    body.nodes[1] = source + share * ray;
    // A new beam must not be drawn shrinking from its full length.
    if (row >= state.store.first_new()) body.nodes[3] = body.nodes[2] + share * ray;
    return end;
}

// How a beam has moved in this tick.
struct BeamMove {
    Leg leg{};       // The source's move over the whole tick.
    float turn = 0;  // Degrees that the laser turns itself, without its owner's turn.
    const Target* owner = nullptr;
    std::span<const TimedPose> owner_path{};  // Empty if the owner goes straight and does not turn.

    bool only_shifts() const { return turn == 0 && owner_path.empty(); }
};

// Works back from where the beam ends the tick, so that a jump before the tick is not swept.
void trace_source(Vektor2D source, const BeamMove& move, float end_angle, Scratch<TimedPose>& poses) {
    poses.clear();
    if (move.owner_path.empty()) {
        poses.push_back({0, source - move.leg.move, end_angle - move.turn});
        poses.push_back({1, source, end_angle});
        return;
    }
    const TimedPose owner_end = move.owner_path.back();
    const Vektor2D arm = source - owner_end.position;
    const auto add = [&](const TimedPose& owner) {
        const float swing = owner.angle - owner_end.angle;
        poses.push_back({owner.time, owner.position + rotated(arm, swing),
                         end_angle + swing - (1 - owner.time) * move.turn});
    };
    add(move.owner_path.front());
    for (std::size_t index = 1; index < move.owner_path.size(); ++index) {
        const TimedPose &from = move.owner_path[index - 1], &to = move.owner_path[index];
        // The source swings on an arc. Chords of 2 degrees stray from it by 1/6,500 of its radius.
        const int chords = arm == Vektor2D(0, 0)
                               ? 1
                               : 1 + static_cast<int>(std::min(std::abs(to.angle - from.angle) / 2, 360.0F));
        for (int chord = 1; chord < chords; ++chord) {
            const float share = static_cast<float>(chord) / static_cast<float>(chords);
            add({std::min(from.time + share * (to.time - from.time), to.time),
                 from.position + share * (to.position - from.position),
                 from.angle + share * (to.angle - from.angle)});
        }
        add(to);
    }
}

// Where an attached beam starts at a time, given where its muzzle ends the tick.
Vektor2D source_at(const NarrowPhase& narrow, const BeamMove& move, Vektor2D muzzle,
                   const WallsInMotion& walls, float time) {
    const Target& owner = *move.owner;
    const Vektor2D owner_end = owner.position + owner.move;
    std::optional<Vektor2D> base = base_of(narrow.scene, owner);
    if (base && glm::distance(*base, owner_end) <= 1e-5F * glm::length(*base)) base.reset();
    TimedPose pose{time, owner.position + time * owner.move};
    if (!move.owner_path.empty()) {
        pose = pose_at(move.owner_path, time);
        pose.angle -= move.owner_path.back().angle;
    }
    return source_for(pose.position + rotated(muzzle - owner_end, pose.angle), pose.position, base,
                      [&](Vektor2D from, Vektor2D to) { return walls.ray(from, to, time); });
}

// A traced path is made of chords and is rounded, so a source that is very near it counts as on it.
Vektor2D nearly_traced(Vektor2D source, Vektor2D traced, const Target& owner) {
    const float tolerance = 1e-3F * glm::distance(traced, owner.position) + 1e-6F * glm::length(traced);
    return glm::distance(source, traced) <= tolerance ? traced : source;
}

std::optional<LegContact> search_beam(BeamSweep& sweeper, std::span<const TimedPose> source_path,
                                      const ShapePath& other, std::optional<std::uint32_t> stopper) {
    const std::optional<Contact> contact = sweeper.first_contact(other, stopper);
    if (!contact) return std::nullopt;
    return LegContact{*contact, pose_at(source_path, contact->time).position};
}

// Lists the contacts along the path of a source that ends the tick at `source`.
void sweep_beam(const NarrowPhase& narrow, Row row, const LaserBody& body, const BeamMove& move,
                const BeamEnd& end, Vektor2D source) {
    const BulletStore& store = narrow.state.store;
    const Leg& leg = move.leg;
    const Terrain* terrain = narrow.scene.terrain_for(narrow.state.kind(row).kind);
    const Collider shifted =
        capsule_between(body.nodes[0] - leg.move, body.nodes[1] - leg.move, body.radius());

    if (move.only_shifts() && !terrain) {
        return narrow.proxies.for_each_near(
            bounds_of(shifted).swept(leg.move), store.faction(row),
            [&](std::uint32_t index) { sweep_against(narrow, row, leg, shifted, index); });
    }

    Scratch<TimedPose>& poses = narrow.scratch.source_poses;
    trace_source(source, move, angle_of(store.heading(row)), poses);
    MovingBeam beam{row, poses, move.only_shifts() ? end.length_without_walls : std::abs(body.laser.length),
                    body.radius(), body.laser.stops_at_target && !move.only_shifts()};
    const auto true_source = [&](Vektor2D traced, const WallsInMotion& walls, float time) {
        return nearly_traced(source_at(narrow, move, store.position(row), walls, time), traced, *move.owner);
    };
    if (move.owner) beam.source_for = true_source;
    Rect region = beam.bounds();
    std::optional<WallsInMotion> walls;
    if (terrain) walls.emplace(*terrain, region);
    // A wall that cuts either end short now may not have done so all through the tick.
    const bool is_cut = end.wall || body.nodes[0] != store.position(row);
    const bool needs_search =
        !move.only_shifts() || (is_cut && (leg.move != Vektor2D(0, 0) || walls->longest_move() > 0));
    if (!needs_search) region = bounds_of(shifted).swept(leg.move);

    BeamSweep sweeper(narrow, beam, walls ? &*walls : nullptr);
    narrow.proxies.for_each_near(region, store.faction(row), [&](std::uint32_t index) {
        const Proxy& proxy = narrow.proxies[index];
        if (!sweeper.may_touch(proxy)) return;
        for_each_shape_of(narrow, row, leg, proxy, [&](PendingContact::Type type, const Shape& shape) {
            std::array<TimedPose, 2> ends;
            ShapePath other = narrow.proxies.path_of(proxy, narrow.state, narrow.scene.targets, ends);
            other.shape = shape;
            std::optional<LegContact> met;
            if (!needs_search) met = sweep_shape(narrow, leg, shifted, proxy, shape);
            if (needs_search || (met && !sweeper.confirms(met->contact, other)))
                met = search_beam(sweeper, poses, other,
                                  type == PendingContact::Type::hit ? std::optional(index) : std::nullopt);
            if (met)
                narrow.contacts.add_earliest({met->contact, row, met->position, leg.velocity, index, type});
        });
    });
}

}  // namespace

void place_new_beam(const NarrowPhase& narrow, Row row) {
    LaserBody& body = narrow.state.body(row);
    const Target* owner = attached_to(narrow.state, narrow.scene, row);
    if (owner) follow_owner(narrow.state.store, row, body, *owner);
    cast_beam(narrow, row, body, owner);
}

void move_straight_laser(const NarrowPhase& narrow, Row row, LaserBody& body, Vektor2D start) {
    ProjectileState& state = narrow.state;
    BulletStore& store = state.store;
    BeamMove move{.turn = steered_turn(state, row), .owner = attached_to(state, narrow.scene, row)};
    if (move.owner) {
        store.set_position(row, start);
        const std::optional<float> owner_turn = follow_owner(store, row, body, *move.owner);
        // The start is worked back from the owner's move, so that a teleport of the owner is not swept.
        start = store.position(row) - move.owner->move;
        if (owner_turn) {
            move.owner_path =
                path_of_owner(narrow.scene, *move.owner, *owner_turn, narrow.scratch.owner_poses);
        } else {
            move.turn = 0;
        }
    } else {
        sweep_move(narrow, {.row = row, .shape = Point{}, .harmless = true}, start);
    }
    const BeamEnd end = cast_beam(narrow, row, body, move.owner);
    const int ticks_lit = state.age(row) - std::max(body.laser.warning_ticks, 0);
    if (ticks_lit < 0) return;

    move.leg = {start, store.velocity(row), store.position(row) - start};
    sweep_beam(narrow, row, body, move, end, body.nodes[0]);
    // A muzzle that ends the tick beyond a wall may have been clear of it earlier.
    if (body.nodes[0] != store.position(row)) sweep_beam(narrow, row, body, move, end, store.position(row));
    if (end.target) {
        narrow.contacts.add_earliest({end.target->contact, row, body.nodes[0], move.leg.velocity,
                                      end.target->proxy, PendingContact::Type::hit});
    }
    if (end.wall && !state.is_frozen(row) && ticks_lit % std::max(body.laser.hit_interval, 1) == 0) {
        narrow.contacts.add_wall(row, PendingContact::Type::beam_on_wall, 1, *end.wall, move.leg.velocity)
            .position = store.position(row);
    }
}

}  // namespace shmup::detail

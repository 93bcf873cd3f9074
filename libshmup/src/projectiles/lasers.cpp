#include <algorithm>

#include <shmup/math/angles.hpp>

#include "projectiles/descriptions.hpp"
#include "projectiles/lasers/anchoring.hpp"
#include "projectiles/stepper.hpp"

namespace shmup::detail {

void Stepper::end_orphaned_lasers() {
    work_.rows.clear();
    for (const LaserBody& body : state_.lasers) {
        const Row row = store_.find(body.id);
        if (body.straight() && body.laser.attached && !carrier_of(row)) work_.rows.push_back(row);
    }
    for (const Row row : work_.rows) end(row, EndCause::owner_gone);
}

// Null for a laser that is not attached.
const Target* Stepper::carrier_of(Row row) const {
    const LaserBody& body = state_.body(row);
    const std::uint64_t owner = store_.label(row).owner;
    if (!body.straight() || !body.laser.attached || owner == 0) return nullptr;
    for (const Target& target : targets_) {
        if (target.key == owner && target.power > 0 && usable(target.position) && usable(target.move))
            return &target;
    }
    return nullptr;
}

// An attached laser starts no further from its owner than the first wall.
Vektor2D Stepper::source_of(Row row) const {
    const Vektor2D muzzle = store_.position(row);
    const Target* carrier = terrain_ && !state_.kind(row).kind.ignores_terrain ? carrier_of(row) : nullptr;
    if (!carrier) return muzzle;
    const Vektor2D middle = carrier->position + carrier->move;
    const std::optional<Vektor2D> base = base_of_ ? base_of_(carrier - targets_.data()) : std::nullopt;
    auto wall = base ? terrain_->ray(*base, middle) : std::nullopt;
    if (!wall) wall = terrain_->ray(middle, muzzle);
    return wall ? wall->position : muzzle;
}

void Stepper::move_laser(Row row, Vektor2D start) {
    LaserBody& body = state_.body(row);
    const std::size_t first = work_.candidates.size();
    if (body.straight()) {
        move_beam(row, body, start);
    } else {
        move_trail(row, body, start);
    }
    // Its parts were tested one after another, so its victims are not yet in order.
    std::sort(work_.candidates.begin() + static_cast<std::ptrdiff_t>(first), work_.candidates.end(),
              [](const Candidate& a, const Candidate& b) {
                  return std::tuple(a.type > Candidate::Type::hit, a.other, a.type) <
                         std::tuple(b.type > Candidate::Type::hit, b.other, b.type);
              });
}

void Stepper::move_beam(Row row, LaserBody& body, Vektor2D start) {
    if (const Target* carrier = carrier_of(row)) {
        store_.set_position(row, start);
        follow_owner(store_, row, body, *carrier);
        start = store_.position(row) - carrier->move;  // So a teleport of its owner is not swept.
    } else {
        fly({.row = row, .shape = Point{}, .harmless = true}, start);
    }
    const std::optional<TerrainContact> wall = shape_beam(row, body);
    const int ticks_lit = state_.age(row) - std::max(body.laser.warning_ticks, 0);
    if (ticks_lit < 0) return;

    const Vektor2D move = store_.position(row) - start;
    const Collider beam = capsule_between(body.nodes[0] - move, body.nodes[1] - move, body.radius());
    const Flier flier{row, beam.shape};
    const Leg leg{start, store_.velocity(row), move};
    meet_along(flier, leg, beam);
    if (wall && !state_.is_frozen(row) && ticks_lit % std::max(body.laser.hit_interval, 1) == 0) {
        propose_wall(row, Candidate::Type::beam_on_wall, 1, *wall, leg.velocity);
        work_.candidates.back().position = store_.position(row);
    }
}

// Returns the wall that it rests on.
std::optional<TerrainContact> Stepper::shape_beam(Row row, LaserBody& body) {
    const Vektor2D source = source_of(row);
    const Vektor2D ray = std::abs(body.laser.length) * store_.heading(row);
    std::optional<TerrainContact> wall;
    if (terrain_ && !state_.kind(row).kind.ignores_terrain) wall = terrain_->ray(source, source + ray);
    float share = wall ? wall->time : 1;
    if (body.laser.stops_at_target) {
        const Faction faction = store_.faction(row);
        work_.index.for_each_near(
            Rect{source, source}.swept(ray).grown(body.radius()), [&](std::uint32_t index) {
                const Victim& victim = work_.victims[index];
                if (state_.factions.response(faction, victim.faction) != Response::damage ||
                    spares(row, victim))
                    return;
                if (!victim.is_bullet && targets_[victim.source].invulnerable_ticks > 0) return;
                Collider other = collider_of(victim);
                other.position += victim.move;
                const auto contact = sweep({Circle{body.radius()}, source}, ray, other);
                // It goes a little way in: a tip that only lay on the surface would do no harm.
                if (!contact || contact->time + 0.001F >= share) return;
                share = contact->time + 0.001F;
                wall.reset();
            });
    }
    body.nodes[2] = body.nodes[0];
    body.nodes[3] = body.nodes[1];
    body.nodes[0] = source;
    body.nodes[1] = source + share * ray;
    // As it first appears, it must not be seen shrinking out of a wall.
    if (row >= store_.first_fresh()) body.nodes[3] = body.nodes[2] + share * ray;
    return wall;
}

void Stepper::move_trail(Row row, LaserBody& body, Vektor2D start) {
    const int age = state_.age(row);
    const Shape head = Circle{body.radius()};
    const Flier flier{row, head, body.radius(), work_.candidates.size(), age < body.laser.warning_ticks,
                      true};
    const bool frozen = state_.is_frozen(row);
    if (body.ticks_stopped >= 0) {
        store_.set_position(row, start);
        if (!frozen) ++body.ticks_stopped;
    } else if (fly(flier, start)) {
        body.ticks_stopped = 0;
    }

    // The head has swept the newest segment. The others stand still, and the oldest is on its way out.
    const int segments = flier.harmless ? 0 : std::min(age, body.trail_ticks() - (frozen ? 0 : 1));
    for (int segment = 0; segment < segments; ++segment) {
        const Vektor2D from = body.nodes[segment];
        const Vektor2D to = body.nodes[segment + 1];
        bool near = false;
        work_.index.for_each_near(
            Rect{from, from}.joined({to, to}).grown(body.radius()), [&](std::uint32_t index) {
                near = near || work_.victims[index].attackers.contains(store_.faction(row));
            });
        if (near) meet_along(flier, {start, store_.velocity(row)}, capsule_between(to, from, body.radius()));
    }
    if (frozen) return;
    std::copy_backward(body.nodes.begin(), body.nodes.end() - 1, body.nodes.end());
    body.nodes[0] = store_.position(row);
    if (body.ticks_stopped >= body.trail_ticks()) {
        work_.candidates.push_back(
            {.contact = {1}, .row = row, .position = start, .type = Candidate::Type::drained});
    }
}

void Stepper::meet_along(const Flier& flier, const Leg& leg, const Collider& capsule) {
    work_.index.for_each_near(bounds_of(capsule).swept(leg.move), [&](std::uint32_t index) {
        if (work_.victims[index].attackers.contains(store_.faction(flier.row)))
            meet(flier, leg, capsule, index);
    });
}

}  // namespace shmup::detail

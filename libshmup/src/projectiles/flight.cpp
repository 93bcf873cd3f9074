#include <algorithm>

#include "collision/internal.hpp"
#include "projectiles/descriptions.hpp"
#include "projectiles/stepper.hpp"

// The exact tests: follows one projectile's move, and lists the contacts on its way.

namespace shmup::detail {
namespace {

// A bullet that bounces so often in one tick is wedged, or absurdly fast. It drops the rest of that move.
constexpr int most_bounces_a_tick = 64;

}  // namespace

// The row is already at the end of a straight move.
void Stepper::examine(Row row, Vektor2D start) {
    store_.set_flag(row, badge::displaced, false);
    if (store_.has(row, badge::laser)) {
        move_laser(row, start);
    } else {
        const StoredKind& stored = state_.kind(row);
        fly({row, stored.kind.shape, stored.radius, work_.candidates.size()}, start);
    }
    if (store_.has(row, badge::not_entered) || !bounds_.contains(store_.position(row)))
        work_.outside.push_back(row);
}

// What `examine` comes to for plain bullets, one victim each and no terrain. Circles are most of the work.
void Stepper::meet_in_the_open(const Batch& batch, std::span<const Pair> pairs) {
    const StoredKind* const kinds = store_.kinds().data();
    const Victim* const victims = work_.victims.data();
    const FactionSet frozen = state_.frozen;
    Scratch<Candidate>& candidates = work_.candidates;
    for (const auto [slot, index] : pairs) {
        const Row row = batch.rows[slot];
        const Badge own = batch.badges[slot];
        const StoredKind& kind = kinds[badge::kind_of(own)];
        const Victim& victim = victims[index];
        const Vektor2D start = batch.start(slot);
        const Vektor2D move = batch.move(slot);
        const Vektor2D velocity = frozen.contains(badge::faction_of(own)) ? store_.velocity(row) : move;
        const double radius = round_radius(kind.kind.shape);
        if (radius < 0 || victim.circle < 0) {
            const Shape& shape = kind.kind.shape;
            meet({row, shape}, {start, velocity, move}, {shape, start, state_.shape_angle(row, velocity)},
                 index);
            continue;
        }
        // As in `meet`, where this turns -0 into 0.
        const Vektor2D place = victim.position + 0.0F * victim.move;
        for (bool grazes = victim.graze_circle >= 0 && (own & badge::grazed) == 0;; grazes = false) {
            Contact contact;
            if (sweep_round(start, radius, move, place, grazes ? victim.graze_circle : victim.circle,
                            victim.move, contact)) {
                Candidate& candidate = candidates.emplace_back();
                candidate.contact.time = contact.time;
                candidate.contact.point = contact.point;
                candidate.contact.normal = contact.normal;
                candidate.row = row;
                candidate.position = start + contact.time * move;
                candidate.velocity = velocity;
                candidate.other = index;
                candidate.type = grazes ? Candidate::Type::graze : Candidate::Type::hit;
            }
            if (!grazes) break;
        }
    }
}

// What `meet_in_the_open` leaves undone. In one loop, the waits for the owners' memory overlap.
void Stepper::forget_spared() {
    if (terrain_ || !store_.has_labels()) return;
    std::erase_if(work_.candidates, [this](const Candidate& candidate) {
        return candidate.type <= Candidate::Type::hit &&
               spares(candidate.row, work_.victims[candidate.other]);
    });
}

// Where moving walls leave one that makes no move of its own, being new or frozen.
Vektor2D Stepper::pushed(Row row, const Shape& shape, Vektor2D start) const {
    if (!terrain_ || terrain_->spawned().empty() || state_.kind(row).kind.ignores_terrain) return start;
    const Vektor2D end =
        terrain_->push({shape, start, state_.shape_angle(row, store_.velocity(row))}).position;
    return usable(end) ? end : start;
}

// Returns whether it ends at a wall.
bool Stepper::fly(const Flier& flier, Vektor2D start) {
    const Row row = flier.row;
    const BulletKind& kind = state_.kind(row).kind;
    const bool frozen = state_.is_frozen(row);
    Leg leg{start, store_.velocity(row), store_.velocity(row)};
    if (frozen) {
        store_.set_position(row, pushed(row, flier.shape, start));
        leg.move = store_.position(row) - start;
    }
    if (!terrain_ || kind.ignores_terrain || frozen) {
        meet_victims(flier, leg, state_.shape_angle(row, leg.velocity));
        return false;
    }
    for (int bounces = 0; bounces < most_bounces_a_tick; ++bounces) {
        const float angle = state_.shape_angle(row, leg.velocity);
        const auto wall =
            terrain_->sweep({flier.shape, leg.start, angle}, leg.move, {.duration = 1 - leg.time});
        leg.share = wall ? wall->time : 1;
        meet_victims(flier, leg, angle);
        if (!wall) {
            store_.set_position(row, leg.start + leg.move);
            return false;
        }
        const float time = std::min(leg.time + wall->time * (1 - leg.time), 1.0F);
        // A long bullet turns as it bounces, and so may start in the wall: it is put out, at no cost.
        // One whose middle is in a wall has no way out that can be trusted.
        const bool buried = wall->depth > 0 && terrain_->overlaps({Point{}, leg.start});
        const bool leaving =
            wall->depth > 0 && !buried && glm::dot(leg.velocity - wall->piece.move, wall->normal) >= 0;
        const int bounces_left = std::max(kind.bounces, 0) - store_.traits(row).bounces;
        const bool stops = !leaving && (buried || leg.bounces >= bounces_left);
        if (!leaving)
            propose_wall(row, stops ? Candidate::Type::stop : Candidate::Type::bounce, time, *wall,
                         leg.velocity);
        store_.set_position(row, wall->position);
        if (stops) return true;

        leg.start = wall->position;
        if (wall->depth > 0) {
            const auto behind = terrain_->ray(leg.start, leg.start + wall->depth * wall->normal);
            leg.start += (behind ? 0.5F * behind->time : 1.0F) * wall->depth * wall->normal;
        }
        if (!leaving) {
            leg.velocity = bounced(leg.velocity, *wall);
            ++leg.bounces;
        }
        leg.first = false;
        leg.time = time;
        leg.move = (1 - time) * leg.velocity;
        store_.set_velocity(row, leg.velocity);
        store_.set_previous(row, start);
    }
    return false;
}

void Stepper::meet_victims(const Flier& flier, const Leg& leg, float angle) {
    if (flier.harmless) return;
    const Faction faction = store_.faction(flier.row);
    const Rect path = path_of(leg.start, leg.start + leg.share * leg.move, flier.radius);
    work_.index.for_each_near(path, [&](std::uint32_t index) {
        const Victim& victim = work_.victims[index];
        const Vektor2D offset = leg.start - (victim.position + leg.time * victim.move);
        const Vektor2D travel = leg.move - (1 - leg.time) * victim.move;
        if (may_meet(offset, travel, flier.radius + victim.radii[0]) && victim.attackers.contains(faction)) {
            meet(flier, leg, {flier.shape, leg.start, angle}, index);
        }
    });
}

void Stepper::meet(const Flier& flier, const Leg& leg, const Collider& mover, std::uint32_t victim_index) {
    const Victim& victim = work_.victims[victim_index];
    if (victim.is_bullet ? victim.source == flier.row : leg.bounces == 0 && spares(flier.row, victim)) return;
    const float rest = 1 - leg.time;
    Collider other = collider_of(victim);
    other.position += leg.time * victim.move;
    const auto test = [&](Candidate::Type type) {
        auto contact = sweep(mover, leg.move, other, rest * victim.move);
        if (!contact || contact->time > leg.share) return;
        const Vektor2D position = leg.start + contact->time * leg.move;
        contact->time = std::min(leg.time + contact->time * rest, 1.0F);
        const Candidate candidate{*contact, flier.row, position, leg.velocity, victim_index, type};
        if (!leg.first || flier.in_parts) return propose_once(flier, candidate);
        work_.candidates.push_back(candidate);
    };
    if (!victim.is_bullet && targets_[victim.source].graze_shape && !store_.has(flier.row, badge::grazed)) {
        other.shape = *targets_[victim.source].graze_shape;
        test(Candidate::Type::graze);
        other.shape = targets_[victim.source].shape;
    }
    test(Candidate::Type::hit);
}

// A projectile meets each victim once in a tick, at its earliest.
void Stepper::propose_once(const Flier& flier, const Candidate& candidate) {
    for (std::size_t index = flier.first_candidate; index < work_.candidates.size(); ++index) {
        Candidate& earlier = work_.candidates[index];
        if (earlier.other != candidate.other || earlier.type != candidate.type) continue;
        if (candidate.contact.time < earlier.contact.time) earlier = candidate;
        return;
    }
    work_.candidates.push_back(candidate);
}

void Stepper::propose_wall(Row row, Candidate::Type type, float time, const TerrainContact& wall,
                           Vektor2D velocity) {
    const auto piece = static_cast<std::uint32_t>(work_.pieces.size());
    work_.pieces.push_back({wall.piece.id, wall.piece.tag});
    work_.candidates.push_back({{time, wall.point, wall.normal}, row, wall.position, velocity, piece, type});
}

}  // namespace shmup::detail

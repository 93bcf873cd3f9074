#include <algorithm>
#include <cstring>

#include "projectiles/stepper.hpp"

// Takes the candidates in order of time, and turns those that still can happen into events.

namespace shmup::detail {
namespace {

bool in_pair_order(const Overlap& a, const Overlap& b) {
    return a.pair() < b.pair();
}

}  // namespace

// Fills `order` with each candidate's time and, below that, its index. Times are spread over 0 to 1, so
// dealing them into buckets leaves little to compare.
void Stepper::sort_candidates() {
    const auto count = static_cast<std::uint32_t>(work_.candidates.size());
    const auto bucket_of = [scale = static_cast<float>(count)](const Candidate& candidate) {
        return static_cast<std::uint32_t>(candidate.contact.time * scale);
    };
    work_.buckets.reserve(work_.candidates.capacity() + 8);
    work_.order.reserve(work_.candidates.capacity());
    work_.buckets.assign(count + 8, 0);
    work_.order.resize(count);
    for (const Candidate& candidate : work_.candidates) ++work_.buckets[bucket_of(candidate) + 1];
    for (std::size_t bucket = 1; bucket < work_.buckets.size(); ++bucket) {
        work_.buckets[bucket] += work_.buckets[bucket - 1];
    }
    for (std::uint32_t index = 0; index < count; ++index) {
        const float time = work_.candidates[index].contact.time + 0.0F;
        std::uint32_t bits = 0;
        std::memcpy(&bits, &time, sizeof bits);
        work_.order[work_.buckets[bucket_of(work_.candidates[index])]++] = std::uint64_t{bits} << 32 | index;
    }
    std::uint64_t* const order = work_.order.data();
    for (std::uint32_t index = 1; index < count; ++index) {
        if (order[index - 1] < order[index]) continue;
        const std::uint32_t bucket = bucket_of(work_.candidates[static_cast<std::uint32_t>(order[index])]);
        std::sort(order + (bucket == 0 ? 0 : work_.buckets[bucket - 1]), order + work_.buckets[bucket]);
        index = work_.buckets[bucket];
    }
}

void Stepper::resolve_all() {
    sort_candidates();
    work_.touches.clear();
    work_.rows.clear();
    for (const std::uint64_t entry : work_.order) {
        const Candidate& candidate = work_.candidates[static_cast<std::uint32_t>(entry)];
        if (!in_flight(candidate.row)) continue;
        switch (candidate.type) {
            case Candidate::Type::graze: resolve_graze(candidate); break;
            case Candidate::Type::hit: resolve_hit(candidate); break;
            case Candidate::Type::drained: end(candidate.row, info_at(candidate), EndCause::wall); break;
            default: resolve_wall(candidate);
        }
    }
    for (const Row row : work_.rows) store_.edit_traits(row).turned_back = false;

    std::sort(work_.touches.begin(), work_.touches.end(), in_pair_order);
    state_.touches.clear();
    for (const Overlap& touch : work_.touches) state_.touches.push_back(touch);
}

// Whether it is still on the way that its candidates were found for.
bool Stepper::in_flight(Row row) const {
    return store_.alive(row) && (work_.rows.empty() || !store_.traits(row).turned_back);
}

void Stepper::resolve_wall(const Candidate& candidate) {
    const Row row = candidate.row;
    const PieceName& piece = work_.pieces[candidate.other];
    const bool bounces = candidate.type == Candidate::Type::bounce;
    const Contact& contact = candidate.contact;
    const bool laser = store_.has(row, badge::laser);
    const bool harmless = laser && state_.age(row) <= state_.body(row).laser.warning_ticks;
    work_.walls.push_back({info_at(candidate), piece.id, piece.tag, contact.time, contact.point,
                           contact.normal, harmless ? 0 : state_.kind(row).kind.damage, bounces});
    if (bounces) {
        int& made = store_.edit_traits(row).bounces;
        made = std::min(made, unlimited - 2) + 1;
    }
    if (candidate.type == Candidate::Type::stop && (!laser || state_.body(row).straight())) {
        end(row, work_.walls.back().bullet, EndCause::wall);
    }
}

void Stepper::resolve_graze(const Candidate& candidate) {
    const Victim& victim = work_.victims[candidate.other];
    const Target& target = targets_[victim.source];
    if (store_.has(candidate.row, badge::grazed) || !(target.power > 0) || target.invulnerable_ticks > 0)
        return;
    if (state_.factions.response(store_.faction(candidate.row), victim.faction) != Response::damage) return;
    store_.set_flag(candidate.row, badge::grazed, true);
    work_.grazes.push_back(
        {info_at(candidate), info_of(victim), candidate.contact.time, candidate.contact.point});
}

void Stepper::resolve_hit(const Candidate& candidate) {
    const Row row = candidate.row;
    const Victim& victim = work_.victims[candidate.other];
    if (victim.is_bullet ? !in_flight(victim.source) : !(targets_[victim.source].power > 0)) return;
    const TargetInfo target = info_of(victim);
    if (!state_.touches.empty() && still_touching(candidate, target)) return;
    const Response response = state_.factions.response(store_.faction(row), victim.faction);
    const bool damages = response == Response::damage;
    if (damages && !victim.is_bullet && targets_[victim.source].invulnerable_ticks > 0) return;

    const BulletKind& kind = state_.kind(row).kind;
    const bool laser = store_.has(row, badge::laser);
    const bool passes = laser || (kind.pierces > 0 && store_.traits(row).pierced < kind.pierces);
    const Contact& contact = candidate.contact;
    Hit& hit = work_.hits.emplace_back(Hit{info_at(candidate), target, contact.time, contact.point,
                                           contact.normal, response, damages ? kind.damage : 0,
                                           passes ? Fate::passes : Fate::spent});
    if (rule_ && !rule_(hit)) return work_.hits.pop_back();
    if (laser) hit.fate = Fate::passes;
    wound(candidate, hit);
    settle(candidate, hit);
}

bool Stepper::still_touching(const Candidate& candidate, const TargetInfo& target) {
    const Overlap sought{store_.id(candidate.row), target.bullet, target.key};
    const Overlap* const touch =
        std::lower_bound(state_.touches.begin(), state_.touches.end(), sought, in_pair_order);
    if (touch == state_.touches.end() || touch->pair() != sought.pair()) return false;
    keep_touching(candidate, target, touch->wait == unlimited ? unlimited : touch->wait - 1);
    return true;
}

void Stepper::keep_touching(const Candidate& candidate, const TargetInfo& target, int wait) {
    if (wait <= 0) return;
    if (work_.touches.size() < state_.touches.capacity()) {
        work_.touches.push_back({store_.id(candidate.row), target.bullet, target.key, wait});
    } else if (!store_.has(candidate.row, badge::laser)) {
        end(candidate.row, info_at(candidate), EndCause::hit);  // Better than hitting on every tick.
    }
}

void Stepper::wound(const Candidate& candidate, Hit& hit) {
    const Victim& victim = work_.victims[candidate.other];
    float& power = victim.is_bullet ? store_.edit_traits(victim.source).power : targets_[victim.source].power;
    // Infinite power stands even infinite damage.
    if (!std::isnan(power - hit.damage)) power -= hit.damage;
    hit.killed = power <= 0;
    if (!victim.is_bullet) {
        Target& target = targets_[victim.source];
        // The 1 is counted down as this step ends.
        if (hit.damage > 0 && target.recovery_ticks > 0) {
            target.invulnerable_ticks = std::min(target.recovery_ticks, unlimited - 1) + 1;
        }
    } else if (hit.killed) {
        BulletInfo downed = state_.info(victim.source);
        downed.position = victim.position + candidate.contact.time * victim.move;
        end(victim.source, downed, EndCause::shot_down);
    }
}

void Stepper::settle(const Candidate& candidate, const Hit& hit) {
    const Row row = candidate.row;
    if (hit.fate == Fate::spent) return end(row, hit.bullet, EndCause::hit);
    if (store_.has(row, badge::laser)) {
        return keep_touching(candidate, hit.target, std::max(state_.body(row).laser.hit_interval, 1) - 1);
    }
    if (hit.fate == Fate::passes) {
        int& pierced = store_.edit_traits(row).pierced;
        pierced = std::min(pierced, unlimited - 2) + 1;
        return keep_touching(candidate, hit.target, unlimited);
    }
    const Contact& contact = candidate.contact;
    const bool closing = glm::dot(candidate.velocity, contact.normal) < 0;
    if (!store_.has(row, badge::displaced))
        store_.set_previous(row, store_.position(row) - store_.velocity(row));
    store_.set_position(row, candidate.position);
    store_.set_velocity(row, closing ? reflected(candidate.velocity, contact.normal) : candidate.velocity);
    state_.hand_over(row, hit.target.faction, hit.target.key);
    store_.edit_traits(row).turned_back = true;
    work_.rows.push_back(row);
}

BulletInfo Stepper::info_at(const Candidate& candidate) const {
    const Row row = candidate.row;
    const Label& label = store_.label(row);
    return {store_.id(row),     store_.faction(row), state_.kind(row).kind.look,
            candidate.position, candidate.velocity,  label.owner,
            label.tag};
}

void Stepper::end(Row row, const BulletInfo& bullet, EndCause cause) {
    work_.ends.push_back({bullet, cause});
    state_.remove(row);
}

}  // namespace shmup::detail

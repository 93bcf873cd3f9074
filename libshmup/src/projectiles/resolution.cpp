#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "projectiles/stepper.hpp"

// Takes the candidates in order of time, and turns those that still can happen into events.

namespace shmup::detail {
namespace {

// Copying this is quicker than the string instruction with which g++ would clear a new one.
const Hit blank_hit{.normal = {0, 1}};

bool in_pair_order(const Overlap& a, const Overlap& b) {
    return a.pair() < b.pair();
}

std::uint32_t bucket_of(std::uint64_t entry) {
    const auto bits = static_cast<std::uint32_t>(entry >> 32);
    float time = 0;
    std::memcpy(&time, &bits, sizeof time);
    return static_cast<std::uint32_t>(static_cast<int>(time * 65535)) & 0xFFFF;
}

// By the two bytes of their buckets in turn, keeping the order of equals.
void deal(std::span<std::uint64_t> entries, std::span<std::uint64_t> spare) {
    std::array<std::uint32_t, 256> lows{}, highs{};
    for (const std::uint64_t entry : entries) {
        const std::uint32_t bucket = bucket_of(entry);
        ++lows[bucket & 255];
        ++highs[bucket >> 8];
    }
    std::exclusive_scan(lows.begin(), lows.end(), lows.begin(), 0U);
    std::exclusive_scan(highs.begin(), highs.end(), highs.begin(), 0U);
    for (const std::uint64_t entry : entries) spare[lows[bucket_of(entry) & 255]++] = entry;
    for (const std::uint64_t entry : spare) entries[highs[bucket_of(entry) >> 8]++] = entry;
}

}  // namespace

// Fills `order` with each candidate's time and, below that, its index: by time, row, then index. Times are
// spread over 0 to 1, so dealing them into buckets, by two digits, leaves little to compare.
void Stepper::sort_candidates() {
    const auto count = static_cast<std::uint32_t>(work_.candidates.size());
    Scratch<std::uint64_t>& order = work_.order;
    order.reserve(work_.candidates.capacity());
    order.resize(count);
    for (std::uint32_t index = 0; index < count; ++index) {
        const float time = work_.candidates[index].contact.time + 0.0F;
        std::uint32_t bits = 0;
        std::memcpy(&bits, &time, sizeof bits);
        order[index] = std::uint64_t{bits} << 32 | index;
    }
    const auto earlier = [candidates = work_.candidates.data()](std::uint64_t a, std::uint64_t b) {
        if (a >> 32 != b >> 32) return a < b;
        return std::pair(candidates[static_cast<std::uint32_t>(a)].row, a) <
               std::pair(candidates[static_cast<std::uint32_t>(b)].row, b);
    };
    if (count < 48) return std::sort(order.begin(), order.end(), earlier);

    work_.half_sorted.resize(std::max(work_.half_sorted.size(), work_.candidates.capacity()));
    deal(order, {work_.half_sorted.data(), count});
    for (auto at = order.begin(); (at = std::is_sorted_until(at, order.end(), earlier)) != order.end();) {
        const auto other_bucket = [own = bucket_of(*at)](std::uint64_t entry) {
            return bucket_of(entry) != own;
        };
        const auto first = std::find_if(std::make_reverse_iterator(at), order.rend(), other_bucket).base();
        at = std::find_if(at, order.end(), other_bucket);
        std::sort(first, at, earlier);
    }
}

void Stepper::resolve_all() {
    sort_candidates();
    work_.touches.clear();
    work_.rows.clear();
    const auto candidate_at = [&](std::size_t place) -> const Candidate& {
        return work_
            .candidates[static_cast<std::uint32_t>(work_.order[std::min(place, work_.order.size() - 1)])];
    };
    for (std::size_t place = 0; place < work_.order.size(); ++place) {
        prefetch(&candidate_at(place + 12).row);
        const ColumnPointers soon = store_.columns().from(candidate_at(place + 6).row);
        prefetch(soon.badge);
        prefetch(soon.serial);
        const Candidate& candidate = candidate_at(place);
        if (!in_flight(candidate.row)) continue;
        switch (candidate.type) {
            case Candidate::Type::graze: resolve_graze(candidate); break;
            case Candidate::Type::hit: resolve_hit(candidate); break;
            case Candidate::Type::drained: end(candidate, EndCause::wall); break;
            default: resolve_wall(candidate);
        }
    }
    for (const Row row : work_.rows) store_.edit_traits(row).turned_back = false;

    std::sort(work_.touches.begin(), work_.touches.end(), in_pair_order);
    state_.touches.clear();
    for (const Overlap& touch : work_.touches) state_.touches.push_back(touch);
}

// Whether it is still on the way that its candidates were found for.
SHMUP_INLINE bool Stepper::in_flight(Row row) const {
    return store_.alive(row) && (work_.rows.empty() || !store_.traits(row).turned_back);
}

void Stepper::resolve_wall(const Candidate& candidate) {
    const Row row = candidate.row;
    const PieceName& piece = work_.pieces[candidate.other];
    const bool bounces = candidate.type == Candidate::Type::bounce;
    const Contact& contact = candidate.contact;
    const bool laser = store_.has(row, badge::laser);
    const bool harmless = laser && state_.age(row) <= state_.body(row).laser.warning_ticks;
    work_.walls.push_back({{},
                           piece.id,
                           piece.tag,
                           contact.time,
                           contact.point,
                           contact.normal,
                           harmless ? 0 : state_.kind(row).kind.damage,
                           bounces});
    describe(work_.walls.back().bullet, candidate);
    if (bounces) {
        int& made = store_.edit_traits(row).bounces;
        made = std::min(made, unlimited - 2) + 1;
    }
    if (candidate.type == Candidate::Type::stop && (!laser || state_.body(row).straight())) {
        end(candidate, EndCause::wall);
    }
}

void Stepper::resolve_graze(const Candidate& candidate) {
    const Victim& victim = work_.victims[candidate.other];
    const Target& target = targets_[victim.source];
    if (store_.has(candidate.row, badge::grazed) || !(target.power > 0) || target.invulnerable_ticks > 0)
        return;
    if (state_.factions.response(store_.faction(candidate.row), victim.faction) != Response::damage) return;
    store_.set_flag(candidate.row, badge::grazed, true);
    Graze& graze = work_.grazes.emplace_back();
    describe(graze.bullet, candidate);
    describe(graze.target, victim);
    graze.time = candidate.contact.time;
    graze.point = candidate.contact.point;
}

SHMUP_INLINE void Stepper::resolve_hit(const Candidate& candidate) {
    const Row row = candidate.row;
    const Victim& victim = work_.victims[candidate.other];
    if (victim.is_bullet ? !in_flight(victim.source) : !(targets_[victim.source].power > 0)) return;
    if (!state_.touches.empty() && still_touching(candidate)) return;
    const Response response = state_.factions.response(store_.faction(row), victim.faction);
    const bool damages = response == Response::damage;
    if (damages && !victim.is_bullet && targets_[victim.source].invulnerable_ticks > 0) return;

    const BulletKind& kind = state_.kind(row).kind;
    const bool laser = store_.has(row, badge::laser);
    const bool passes = laser || (kind.pierces > 0 && store_.traits(row).pierced < kind.pierces);
    Hit& hit = work_.hits.emplace_back(blank_hit);
    describe(hit.bullet, candidate);
    describe(hit.target, victim);
    hit.time = candidate.contact.time;
    hit.point = candidate.contact.point;
    hit.normal = candidate.contact.normal;
    hit.response = response;
    hit.damage = damages ? kind.damage : 0;
    hit.fate = passes ? Fate::passes : Fate::spent;
    if (rule_ && !rule_(hit)) return work_.hits.pop_back();
    if (laser) hit.fate = Fate::passes;
    wound(candidate, hit);
    if (hit.fate == Fate::spent) return end(candidate, EndCause::hit);
    settle(candidate, hit);
}

bool Stepper::still_touching(const Candidate& candidate) {
    TargetInfo target;
    describe(target, work_.victims[candidate.other]);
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
        end(candidate, EndCause::hit);  // Better than hitting on every tick.
    }
}

SHMUP_INLINE void Stepper::wound(const Candidate& candidate, Hit& hit) {
    const Victim& victim = work_.victims[candidate.other];
    if (!victim.is_bullet) {
        take_damage(targets_[victim.source], hit.damage, true);
        hit.killed = targets_[victim.source].power <= 0;
        return;
    }
    float& power = store_.edit_traits(victim.source).power;
    power = power_after(power, hit.damage);
    hit.killed = power <= 0;
    if (hit.killed) {
        end(victim.source, victim.position + candidate.contact.time * victim.move,
            store_.velocity(victim.source), EndCause::shot_down);
    }
}

// For a projectile that outlasts its hit.
void Stepper::settle(const Candidate& candidate, const Hit& hit) {
    const Row row = candidate.row;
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

}  // namespace shmup::detail

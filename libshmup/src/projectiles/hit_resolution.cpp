// Hit resolution. The narrow phase has listed every contact along each projectile's whole move, as if nothing
// else happened in the tick. They are taken here by time, then bullet id, then target, and each is checked
// against what the earlier ones did: its bullet may be spent or reflected by now, and its target dead or
// invulnerable. Such a contact is skipped. So a bullet whose target has just died flies on to its next
// contact with no second search, and the outcome does not depend on the order in which contacts were found.
//
// A piercing bullet or a laser may stay in a target for many ticks. The pair is remembered as a
// `LastingOverlap`, which holds off further hits, and is forgotten after a step in which they do not meet.

#include "projectiles/hit_resolution.hpp"

#include <algorithm>

namespace shmup::detail {
namespace {

// Copying these is quicker than the string instruction with which g++ would clear a new one.
const Hit blank_hit{.normal = {0, 1}};
const WallHit blank_wall_hit{.normal = {0, 1}};

bool in_pair_order(const LastingOverlap& a, const LastingOverlap& b) {
    return a.pair() < b.pair();
}

// Counts up, but never as far as `unlimited`.
void count_one_more(int& count) {
    count = std::min(count, unlimited - 2) + 1;
}

class ContactResolver {
public:
    ContactResolver(ProjectileState& state, const StepScene& scene, const ProxySet& proxies,
                    ResolutionScratch& scratch, ProjectileEventLog& events)
        : state_(state),
          store_(state.store),
          targets_(scene.targets.data()),
          rule_(scene.rule),
          allows_graze_(scene.allows_graze),
          proxy_set_(proxies),
          proxies_(proxies.all().data()),
          scratch_(scratch),
          events_(events) {}

    SHMUP_INLINE void resolve(const PendingContact& pending, const ContactList& contacts) {
        if (!on_course(pending.row)) return;
        switch (pending.type) {
            case PendingContact::Type::graze: return resolve_graze(pending);
            case PendingContact::Type::hit: return resolve_hit(pending);
            case PendingContact::Type::trail_ended: return end(pending, EndCause::wall);
            case PendingContact::Type::edge: return resolve_edge(pending);
            default: return resolve_wall(pending, contacts.wall(pending));
        }
    }

    SHMUP_INLINE void prefetch_records_of(const PendingContact& pending) const {
        if (!pending.with_proxy()) return prefetch(&store_.behaviour(pending.row).bounces);
        if (const Proxy& proxy = proxies_[pending.other]; !proxy.is_bullet) {
            prefetch(&targets_[proxy.source].key);
            prefetch(&targets_[proxy.source].power);
        }
    }

private:
    // Whether the projectile is still making the move that its contacts were found for.
    SHMUP_INLINE bool on_course(Row row) const {
        return store_.alive(row) && (scratch_.reflected.empty() || !store_.behaviour(row).reflected);
    }

    void resolve_wall(const PendingContact& pending, const ContactList::Wall& wall) {
        const Row row = pending.row;
        const bool bounces = pending.type == PendingContact::Type::bounce;
        const Contact& contact = pending.contact;
        const bool laser = store_.has(row, flag::laser);
        const bool harmless = laser && state_.age(row) <= state_.body(row).laser.warning_ticks;
        const float damage = harmless ? 0 : state_.kind(row).kind.damage;
        WallHit& hit = events_.walls.emplace_back(blank_wall_hit);
        describe(hit.bullet, pending);
        hit.piece = wall.piece;
        hit.piece_tag = wall.tag;
        hit.time = contact.time;
        hit.point = contact.point;
        hit.normal = contact.normal;
        hit.damage = damage;
        hit.bounced = bounces;
        if (bounces) count_one_more(store_.edit_behaviour(row).bounces);
        // Two bounces may give it back the velocity of its orbit, so that the orbit would not notice them.
        if (bounces && !state_.orbiters.empty()) state_.release_from_orbit(row);
        // A curved laser outlives its head, until its trail has run into the wall too.
        if (pending.type == PendingContact::Type::stop && (!laser || state_.body(row).straight()))
            end(pending, EndCause::wall);
    }

    void resolve_edge(const PendingContact& pending) {
        events_.edges.push_back({{}, pending.contact.time, pending.contact.normal, pending.action});
        describe(events_.edges.back().bullet, pending);
        count_one_more(store_.edit_behaviour(pending.row).edge_hits);
        if (pending.action == AtEdge::wraps || pending.action == AtEdge::bounces)
            state_.release_from_orbit(pending.row);
    }

    void resolve_graze(const PendingContact& pending) {
        const Proxy& proxy = proxies_[pending.other];
        const Target& target = targets_[proxy.source];
        if (store_.has(pending.row, flag::grazed) || !(target.power > 0) || target.invulnerable_ticks > 0)
            return;
        if (state_.factions.response(store_.faction(pending.row), proxy.faction) != Response::damage) return;
        if (allows_graze_ && !allows_graze_(proxy.source, pending.contact.time)) return;
        store_.set_flag(pending.row, flag::grazed, true);
        Graze& graze = events_.grazes.emplace_back();
        describe(graze.bullet, pending);
        describe(graze.target, proxy);
        graze.time = pending.contact.time;
        graze.point = pending.contact.point;
    }

    SHMUP_INLINE void resolve_hit(const PendingContact& pending) {
        const Row row = pending.row;
        const Proxy& proxy = proxies_[pending.other];
        if (proxy.is_bullet ? !on_course(proxy.source) : !(targets_[proxy.source].power > 0)) return;
        if (!state_.overlaps.empty() && renew_overlap(pending)) return;
        const Response response = state_.factions.response(store_.faction(row), proxy.faction);
        const bool damages = response == Response::damage;
        if (damages && !proxy.is_bullet && targets_[proxy.source].invulnerable_ticks > 0) return;

        const BulletKind& kind = state_.kind(row).kind;
        const bool laser = store_.has(row, flag::laser);
        const bool passes = laser || (kind.pierces > 0 && store_.behaviour(row).pierced < kind.pierces);
        Hit& hit = events_.hits.emplace_back(blank_hit);
        describe(hit.bullet, pending);
        describe(hit.target, proxy);
        hit.time = pending.contact.time;
        hit.point = pending.contact.point;
        hit.normal = pending.contact.normal;
        hit.response = response;
        hit.damage = damages ? kind.damage : 0;
        hit.fate = passes ? Fate::passes : Fate::spent;
        if (rule_ && !rule_(hit)) return events_.hits.pop_back();
        if (laser) hit.fate = Fate::passes;
        hit.killed = deal_damage(pending, hit.damage);
        if (hit.fate == Fate::spent) return end(pending, EndCause::hit);
        hit.fate == Fate::passes ? pass_through(pending, hit.target) : reflect(pending, hit.target);
    }

    // Returns whether it kills.
    SHMUP_INLINE bool deal_damage(const PendingContact& pending, float damage) {
        const Proxy& proxy = proxies_[pending.other];
        if (!proxy.is_bullet) {
            take_damage(targets_[proxy.source], damage, true);
            return targets_[proxy.source].power <= 0;
        }
        float& power = store_.edit_behaviour(proxy.source).power;
        power = power_after(power, damage);
        if (!(power <= 0)) return false;
        const auto [position, velocity] = proxy_set_.bullet_at(proxy, pending.contact.time);
        end_projectile(state_, proxy.source, position, velocity.value_or(store_.velocity(proxy.source)),
                       EndCause::shot_down, events_);
        return true;
    }

    void pass_through(const PendingContact& pending, const TargetInfo& target) {
        if (store_.has(pending.row, flag::laser))
            return keep_overlap(pending, target,
                                std::max(state_.body(pending.row).laser.hit_interval, 1) - 1);
        count_one_more(store_.edit_behaviour(pending.row).pierced);
        keep_overlap(pending, target, unlimited);
    }

    // The bullet stays at the point of contact for the rest of the tick.
    void reflect(const PendingContact& pending, const TargetInfo& target) {
        const Row row = pending.row;
        const Vektor2D normal = pending.contact.normal;
        const bool closing = glm::dot(pending.velocity, normal) < 0;
        if (!store_.has(row, flag::displaced))
            store_.set_previous(row, store_.position(row) - store_.velocity(row));
        store_.set_position(row, pending.position);
        store_.set_velocity(row, closing ? reflected(pending.velocity, normal) : pending.velocity);
        state_.change_sides(row, target.faction, target.key);
        store_.edit_behaviour(row).reflected = true;
        scratch_.reflected.push_back(row);
    }

    // Returns whether the pair is in a lasting overlap, which it then keeps for the next step.
    bool renew_overlap(const PendingContact& pending) {
        TargetInfo target;
        describe(target, proxies_[pending.other]);
        const LastingOverlap sought{store_.id(pending.row), target.bullet, target.key};
        const auto overlap =
            std::lower_bound(state_.overlaps.begin(), state_.overlaps.end(), sought, in_pair_order);
        if (overlap == state_.overlaps.end() || overlap->pair() != sought.pair()) return false;
        keep_overlap(pending, target, overlap->wait == unlimited ? unlimited : overlap->wait - 1);
        return true;
    }

    void keep_overlap(const PendingContact& pending, const TargetInfo& target, int wait) {
        if (wait > 0) scratch_.overlaps.push_back({store_.id(pending.row), target.bullet, target.key, wait});
    }

    SHMUP_INLINE void describe(TargetInfo& info, const Proxy& proxy) const {
        info.faction = proxy.faction;
        if (proxy.is_bullet) {
            info.tag = store_.metadata(proxy.source).tag;
            info.bullet = store_.id(proxy.source);
        } else {
            info.key = targets_[proxy.source].key;
            info.tag = targets_[proxy.source].tag;
            info.index = proxy.source;
        }
    }
    SHMUP_INLINE void describe(BulletInfo& info, const PendingContact& pending) const {
        state_.describe(info, pending.row, pending.position, pending.velocity);
    }
    SHMUP_INLINE void end(const PendingContact& pending, EndCause cause) {
        end_projectile(state_, pending.row, pending.position, pending.velocity, cause, events_);
    }

    ProjectileState& state_;
    BulletStore& store_;
    Target* targets_;
    HitRule rule_;
    GrazeGate allows_graze_;
    const ProxySet& proxy_set_;
    const Proxy* proxies_;
    ResolutionScratch& scratch_;
    ProjectileEventLog& events_;
};

// The rule may change the caller's objects, so the targets are filled in from those before it first runs.
void describe_met_targets(const TargetColumns& columns, const ProxySet& proxies,
                          const ContactList& contacts) {
    for (const PendingContact& contact : contacts.all()) {
        if (contact.with_proxy() && !proxies[contact.other].is_bullet)
            columns.describe(proxies[contact.other].source);
    }
}

}  // namespace

void resolve_hits(ProjectileState& state, const StepScene& scene, const ProxySet& proxies,
                  ContactList& contacts, ResolutionScratch& scratch, ProjectileEventLog& events) {
    if (const TargetColumns* columns = scene.targets.columns())
        describe_met_targets(*columns, proxies, contacts);
    contacts.sort_by_time();
    scratch.overlaps.clear();
    scratch.reflected.clear();
    ContactResolver resolver(state, scene, proxies, scratch, events);
    const std::size_t count = contacts.size();
    for (std::size_t place = 0; place < count; ++place) {
        // In this order the contacts and their rows are scattered in memory, so both are fetched ahead.
        prefetch(&contacts.in_time_order(std::min(place + 12, count - 1)).row);
        const ColumnPointers soon =
            state.store.columns().from(contacts.in_time_order(std::min(place + 6, count - 1)).row);
        prefetch(soon.flags);
        prefetch(soon.packed_id);
        resolver.prefetch_records_of(contacts.in_time_order(std::min(place + 3, count - 1)));
        resolver.resolve(contacts.in_time_order(place), contacts);
    }
    for (const Row row : scratch.reflected) state.store.edit_behaviour(row).reflected = false;

    std::sort(scratch.overlaps.begin(), scratch.overlaps.end(), in_pair_order);
    state.overlaps.assign(scratch.overlaps.begin(), scratch.overlaps.end());
}

}  // namespace shmup::detail

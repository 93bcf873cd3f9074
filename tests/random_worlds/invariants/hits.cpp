// No hit is missed or invented. Every projectile is followed against every actor and every bullet that can be
// shot down. Where they surely overlap, a hit must have been offered to the rules by then. Where one was
// offered, they must have been in contact, the factions must call for it, and it must not repeat a contact
// that has lasted since an earlier hit. The hits that the rules accepted are the step's events, in order.
//
// model/contacts.hpp says how the tolerance and the doubts of the paths are applied.
#include "invariants.hpp"

namespace shmup::test {
namespace {

using HitKey = LastingHits::key_type;

HitKey key_of(const Hit& hit) {
    return {hit.bullet.id, actor_of(hit.target), hit.target.bullet};
}

// A projectile and something that it might hit.
struct Encounter {
    const ProjectileTrack& projectile;
    Body target;
    HitKey key{};
    Response response = Response::ignore;
    Period open{};  ///< While both are there to meet.
    double vulnerable_until = never;
};

Encounter encounter_of(const Tick& tick, const ProjectileTrack& projectile, const ActorTrack& actor) {
    const Response response = tick.before.factions.response(projectile.before->faction, actor.faction);
    return {.projectile = projectile,
            .target = {actor, actor.hurt_shape()},
            .key = {projectile.id(), actor.id, {}},
            .response = actor.spec->hittable && !projectile.harmless ? response : Response::ignore,
            .open = {std::max(spared_until(tick, projectile, actor), 0.0),
                     std::min(projectile.flies_until, actor.dead_from)},
            .vulnerable_until = response == Response::damage ? actor.invulnerable_from : never};
}

Encounter encounter_of(const Tick& tick, const ProjectileTrack& projectile, const ProjectileTrack& bullet) {
    const Response response =
        tick.before.factions.response(projectile.before->faction, bullet.before->faction);
    return {.projectile = projectile,
            .target = Body(bullet),
            .key = {projectile.id(), {}, bullet.id()},
            .response = projectile.harmless ? Response::ignore : response,
            .open = {0, std::min(projectile.flies_until, bullet.flies_until)}};
}

void count_hit(const Encounter& encounter, const Hit& hit) {
    const ProjectileTrack& projectile = encounter.projectile;
    const ActorTrack* actor = encounter.target.actor();
    count<"hits: a report">(hit.response == Response::report);
    count<"hits: by a piercing bullet">(projectile.is(LaserType::none) && hit.fate == Fate::passes);
    count<"hits: after a bounce">(projectile.first_bounce < hit.time);
    count<"hits: after a wrap">(
        std::adjacent_find(projectile.legs.begin(), projectile.legs.end(), [&](auto& a, auto& b) {
            return a.to != b.from && b.from_time < hit.time;
        }) != projectile.legs.end());
    count<"hits: by a projectile in orbit">(projectile.before->orbit.has_value());
    count<"hits: by a frozen projectile">(projectile.frozen);
    count<"hits: by a curved laser">(projectile.is(LaserType::curved));
    count<"hits: by a turning laser">(projectile.is(LaserType::straight) && projectile.turn != 0 &&
                                      hit.time > 0);
    count<"hits: by a turning bullet">(projectile.is(LaserType::none) && projectile.turn != 0);
    count<"hits: by an attached laser">(projectile.carrier != nullptr);
    count<"hits: on a bullet">(!actor);
    count<"hits: on a bullet that bounces">(!actor && encounter.target.bullet()->before->kind.bounces > 0);
    count<"hits: on a swinging part">(actor && actor->on_arc);
    count<"hits: on a slide or a landing">(actor && actor->corner_time > 0);
    count<"hits: on the projectile's own shooter">(actor && actor->id == owner_of(hit.bullet));
    const Shape& shape = projectile.before->kind.shape;
    const bool bullet = projectile.is(LaserType::none);
    count<"hits: by a point">(bullet && std::holds_alternative<Point>(shape));
    count<"hits: by a circle">(bullet && std::holds_alternative<Circle>(shape));
    count<"hits: by a box">(bullet && std::holds_alternative<Box>(shape));
    count<"hits: by a rotated box">(bullet && std::holds_alternative<RotatedBox>(shape));
    count<"hits: by a capsule">(bullet && std::holds_alternative<Capsule>(shape));
}

void check_offer(Tick& tick, const Encounter& encounter, const Hit& hit, const LastingContact* lasting) {
    const ProjectileTrack& projectile = encounter.projectile;
    const Projectile& shot = *projectile.before;
    const auto fail = [&](std::string_view kind) {
        tick.fail(kind, "at time", hit.time, "and point", hit.point, projectile, encounter.target,
                  WallsNear{tick, hit.point});
    };
    count_hit(encounter, hit);
    if (hit.response != encounter.response) fail("hits: the factions do not call for it");
    if (hit.damage != (hit.response == Response::damage ? shot.kind.damage : 0))
        fail("hits: the damage is not the kind's");
    if (hit.time < encounter.open.from - instant) fail("hits: a shot did not spare its owner");
    if (hit.time > encounter.open.until + instant) fail("hits: one of the two had gone");
    if (lasting && lasting->certain) fail("hits: repeated with no full tick apart");
    if (!contact_at(tick, projectile, encounter.target, hit.time, hit.point)) fail("hits: invented");
}

// Returns what is known of the contact after this tick; nothing if it is over.
std::optional<LastingContact> follow_lasting(const Tick& tick, const Encounter& encounter,
                                             LastingContact lasting) {
    if (lasting.wait != unlimited && --lasting.wait <= 0 && lasting.certain) return std::nullopt;
    if (lasting.wait <= 0 || !possible_contact(tick, encounter.projectile, encounter.target, {}))
        return std::nullopt;
    const Period open{encounter.open.from, std::min(encounter.open.until - instant, 1.0)};
    lasting.certain = lasting.certain && encounter.response != Response::ignore &&
                      sure_contact(tick, encounter.projectile, encounter.target, open);
    count<"hits: a contact that lasts">(lasting.certain);
    return lasting;
}

void check_encounter(Tick& tick, const Encounter& encounter, const LastingHits& earlier, LastingHits& later) {
    const auto found = earlier.find(encounter.key);
    const LastingContact* lasting = found == earlier.end() ? nullptr : &found->second;
    if (lasting) {
        if (const auto still = follow_lasting(tick, encounter, *lasting)) later[encounter.key] = *still;
    }
    double offered_at = never;
    for (const auto& call : tick.rule_calls.hits) {
        if (key_of(call.offered) != encounter.key) continue;
        if (offered_at != never) tick.fail("hits: twice in one tick", encounter.projectile, encounter.target);
        offered_at = call.offered.time;
        check_offer(tick, encounter, call.offered, lasting);
    }
    if (lasting || encounter.response == Response::ignore) return;
    const Period period{
        encounter.open.from,
        std::min(std::min({encounter.open.until, encounter.vulnerable_until, offered_at}) - instant, 1.0)};
    if (const auto time = sure_contact(tick, encounter.projectile, encounter.target, period))
        tick.fail(offered_at == never ? "hits: missed" : "hits: late", "at time", *time, "but offered at",
                  offered_at, encounter.projectile, encounter.target,
                  WallsNear{tick, encounter.target.at(*time).position});
    count<"hits: a near miss">(offered_at == never && period.until == 1);
}

void check_events(Tick& tick) {
    std::span<const Hit> events = tick.events.hits;
    if (!std::is_sorted(events.begin(), events.end(), [](const Hit& a, const Hit& b) {
            return std::tie(a.time, a.bullet.id) < std::tie(b.time, b.bullet.id);
        }))
        tick.fail("hits: out of order");
    for (const auto& call : tick.rule_calls.hits) {
        const Hit& hit = call.offered;
        const ProjectileTrack* bullet = tick.find(hit.target.bullet);
        if (!tick.find(hit.bullet.id) ||
            (!tick.find(actor_of(hit.target)) && !(bullet && bullet->before->power > 0)))
            tick.fail("hits: names what cannot hit or be hit in this tick", hit.bullet.id, hit.target.key,
                      hit.target.bullet);
        count<"hits: refused by a rule">(!call.accepted);
        if (!call.accepted) continue;
        if (events.empty() || key_of(events[0]) != key_of(hit))
            return tick.fail("hits: the events are not what the rules accepted");
        count<"hits: reflected by a rule">(events[0].fate == Fate::reflected);
        events = events.subspan(1);
    }
    if (!events.empty()) tick.fail("hits: the events are not what the rules accepted");
}

void check_piercing(Tick& tick, const ProjectileTrack& projectile) {
    int pierced = projectile.before->pierced;
    auto event = tick.events.hits.begin();
    for (const auto& call : tick.rule_calls.hits) {
        const bool own = call.offered.bullet.id == projectile.id();
        const bool passes = !projectile.is(LaserType::none) || pierced < projectile.before->kind.pierces;
        if (own && call.offered.fate != (passes ? Fate::passes : Fate::spent))
            tick.fail("hits: piercing is miscounted", projectile);
        if (call.accepted && event != tick.events.hits.end() && event++->fate == Fate::passes && own)
            ++pierced;
    }
}

}  // namespace

void check_hits(Tick& tick, LastingHits& lasting) {
    check_events(tick);
    std::vector<const ProjectileTrack*> shootable;
    for (const ProjectileTrack& bullet : tick.projectiles) {
        if (bullet.before->power > 0) shootable.push_back(&bullet);
    }
    LastingHits later;
    for (const ProjectileTrack& projectile : tick.projectiles) {
        const bool offered =
            std::any_of(tick.rule_calls.hits.begin(), tick.rule_calls.hits.end(),
                        [&](const auto& call) { return call.offered.bullet.id == projectile.id(); });
        const Bounds near = projectile.bounds.grown(1);
        for (const ActorTrack& actor : tick.actors) {
            if (offered || near.touches(actor.bounds))
                check_encounter(tick, encounter_of(tick, projectile, actor), lasting, later);
        }
        for (const ProjectileTrack* bullet : shootable) {
            if (bullet != &projectile && (offered || near.touches(bullet->bounds)))
                check_encounter(tick, encounter_of(tick, projectile, *bullet), lasting, later);
        }
        if (offered) check_piercing(tick, projectile);
    }
    for (const Hit& hit : tick.events.hits) {
        const ProjectileTrack* projectile = tick.find(hit.bullet.id);
        if (!projectile || hit.fate != Fate::passes) continue;
        const int wait =
            projectile->is(LaserType::none) ? unlimited : projectile->before->laser.hit_interval - 1;
        later.erase(key_of(hit));
        if (wait > 0) later[key_of(hit)] = {.wait = wait};
    }
    lasting = std::move(later);
}

}  // namespace shmup::test

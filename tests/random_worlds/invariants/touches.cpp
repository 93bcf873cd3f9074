// No touch between actors is missed or invented. Each pair is judged both ways, by their hurt shapes if
// either damages the other and otherwise by their bodies. Two sliders also touch when a bump says that one
// blocked the other. A touch comes again only after a full tick apart, or the attacker's interval.
//
// model/contacts.hpp says how the tolerance and the doubts of the paths are applied.
#include "invariants.hpp"

namespace shmup::test {
namespace {

struct TouchPair {
    Body attacker, victim;
    Response response = Response::ignore;
    double alive_until = never;
    bool blocked = false;
};

TouchPair pair_of(const Tick& tick, const ActorTrack& attacker, const ActorTrack& victim) {
    const Response response = tick.before.factions.response(attacker.faction, victim.faction);
    const bool hostile = response == Response::damage ||
                         tick.before.factions.response(victim.faction, attacker.faction) == Response::damage;
    const bool meet = attacker.spec->hittable && victim.spec->hittable && attacker.root != victim.root;
    const auto between_them = [&](const Bump& bump) {
        return std::minmax(bump.actor.id, bump.other) == std::minmax(attacker.id, victim.id);
    };
    return {{attacker, hostile ? attacker.hurt_shape() : attacker.spec->shape},
            {victim, hostile ? victim.hurt_shape() : victim.spec->shape},
            meet ? response : Response::ignore,
            std::min(attacker.dead_from, victim.dead_from),
            std::any_of(tick.events.bumps.begin(), tick.events.bumps.end(), between_them)};
}

// The time by which they have surely met, if that is before `limit`. A block counts as a touch by the tick's
// end.
std::optional<double> sure_touch(const Tick& tick, const TouchPair& pair, double limit) {
    if (pair.response == Response::ignore) return std::nullopt;
    const auto time = sure_contact(tick, pair.attacker, pair.victim, {0, std::min(limit - instant, 1.0)});
    return !time && pair.blocked && limit == never ? std::optional(1.0) : time;
}

void check_offer(Tick& tick, const TouchPair& pair, const Touch& touch, const LastingContact* lasting) {
    const auto fail = [&](std::string_view kind) {
        tick.fail(kind, "at time", touch.time, pair.attacker, pair.victim);
    };
    if (touch.response != pair.response) fail("touches: the factions do not call for it");
    if (touch.damage !=
        (touch.response == Response::damage ? pair.attacker.actor()->spec->contact_damage : 0))
        fail("touches: the damage is not the attacker's");
    if (lasting && lasting->certain) fail("touches: repeated with no full tick apart");
    if (!pair.blocked && !contact_at(tick, pair.attacker, pair.victim, touch.time)) fail("touches: invented");
    count<"touches: a report">(touch.response == Response::report);
    count<"touches: of sliders that block each other">(pair.blocked);
    count<"touches: by a swinging part">(pair.attacker.actor()->on_arc && touch.time > 0);
    count<"touches: on a slide or a landing">(pair.victim.actor()->corner_time > 0);
}

void check_pair(Tick& tick, const ActorTrack& attacker, const ActorTrack& victim,
                const LastingTouches& earlier, LastingTouches& later) {
    const std::pair key(attacker.id, victim.id);
    const TouchPair pair = pair_of(tick, attacker, victim);
    const auto found = earlier.find(key);
    const LastingContact* lasting = found == earlier.end() ? nullptr : &found->second;
    const bool due = lasting && lasting->wait <= 1;
    if (due) lasting = nullptr;
    if (lasting && (pair.blocked || possible_contact(tick, pair.attacker, pair.victim, {}))) {
        later[key] = {lasting->certain && sure_touch(tick, pair, pair.alive_until),
                      lasting->wait - (lasting->wait == unlimited ? 0 : 1)};
        count<"touches: a contact that lasts">(later[key].certain);
    }
    double offered_at = never;
    for (const auto& call : tick.rule_calls.touches) {
        if (std::pair(call.offered.attacker.id, call.offered.victim.id) != key) continue;
        if (offered_at != never) tick.fail("touches: twice in one tick", attacker, victim);
        offered_at = call.offered.time;
        check_offer(tick, pair, call.offered, lasting);
        const int interval = attacker.spec->contact_interval;
        if (call.accepted) later[key] = {.wait = interval > 0 ? interval : unlimited};
        count<"touches: again after an interval">(due && interval > 1);
        count<"touches: refused by a rule">(!call.accepted);
    }
    const double vulnerable_until = pair.response == Response::damage ? victim.invulnerable_from : never;
    const auto time =
        lasting ? std::nullopt
                : sure_touch(tick, pair, std::min({pair.alive_until, vulnerable_until, offered_at}));
    if (time)
        tick.fail(offered_at == never ? "touches: missed" : "touches: late", "at time", *time,
                  "but offered at", offered_at, attacker, victim);
}

}  // namespace

void check_touches(Tick& tick, LastingTouches& lasting) {
    const auto& calls = tick.rule_calls.touches;
    const std::span<const Touch> events = tick.events.touches;
    if (std::count_if(calls.begin(), calls.end(), [](const auto& call) { return call.accepted; }) !=
        std::ssize(events))
        tick.fail("touches: the events are not what the rules accepted");
    if (!std::is_sorted(events.begin(), events.end(),
                        [](const Touch& a, const Touch& b) { return a.time < b.time; }))
        tick.fail("touches: out of order");
    if (tick.changes.kept_through_level) lasting.clear();
    LastingTouches later;
    for (const ActorTrack& attacker : tick.actors) {
        const bool offered = std::any_of(calls.begin(), calls.end(), [&](const auto& call) {
            return call.offered.attacker.id == attacker.id;
        });
        for (const ActorTrack& victim : tick.actors) {
            if (&attacker != &victim &&
                (offered || attacker.bounds.grown(1 + attacker.reach + victim.reach).touches(victim.bounds)))
                check_pair(tick, attacker, victim, lasting, later);
        }
    }
    lasting = std::move(later);
}

}  // namespace shmup::test

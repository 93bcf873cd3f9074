#include "world/stages/resolve_touches.hpp"

#include "world/actors/damage.hpp"
#include "world/actors/parts.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {

TouchResolver::TouchResolver(WorldState& world, FunctionRef<bool(Touch&)> rule) : world_(world), rule_(rule) {
    world.work.touching.clear();
}

void TouchResolver::resolve_before(float time) {
    const auto& contacts = world_.work.contacts;
    while (contacts_resolved_ < contacts.size() && contacts[contacts_resolved_].contact.time < time)
        resolve(contacts[contacts_resolved_++]);
}

void TouchResolver::finish() {
    resolve_before(2);
    auto& touching = world_.work.touching;
    for (const Pile& pile : world_.work.piles) keep_touching_pairs(pile);
    std::sort(touching.begin(), touching.end());
    touching.erase(std::unique(touching.begin(), touching.end()), touching.end());
    pairs_before_piles_ = touching.size();
    for (const Pile& pile : world_.work.piles) resolve_pile(pile);
    if (touching.size() > pairs_before_piles_) std::sort(touching.begin(), touching.end());

    world_.touching.clear();
    for (const TouchingPair pair : touching) world_.touching.push_back(pair);
}

bool TouchResolver::can_touch(Actor& one, Actor& other) const {
    return one.hittable && other.hittable && is_alive(world_, one) && is_alive(world_, other) &&
           root_of(world_, one) != root_of(world_, other);
}

void TouchResolver::resolve(const ActorContact& pair) {
    Actor& first = world_.actors[pair.first];
    Actor& second = world_.actors[pair.second];
    if (!can_touch(first, second)) return;
    // Both touches are reported before either does damage, so that an actor which dies of one still deals its
    // own.
    const Contact& contact = pair.contact;
    const bool first_touches = report_touch(first, second, contact);
    const bool second_touches = report_touch(second, first, {contact.time, contact.point, -contact.normal});
    const auto& touches = world_.log.touches;
    const std::size_t count = (first_touches ? 1 : 0) + (second_touches ? 1 : 0);
    for (const Touch& touch : std::span(touches.data(), touches.size()).last(count)) {
        apply_damage(
            world_, *world_.find(touch.victim.id),
            {touch.damage, touch.attacker.id, touch.attacker.faction, true, touch.point, touch.normal});
    }
}

// Remembers an earlier tick's touch for one more tick. False, if it is time for that to be repeated.
bool TouchResolver::keep_unless_due(TouchingPair pair, const Actor& attacker) {
    pair.ticks = attacker.contact_interval > 0 ? pair.ticks + 1 : 0;
    if (attacker.contact_interval > 0 && pair.ticks >= attacker.contact_interval) return false;
    world_.work.touching.push_back(pair);
    return true;
}

// Returns whether it added a `Touch`.
bool TouchResolver::report_touch(const Actor& attacker, Actor& victim, const Contact& contact) {
    const Response response = world_.projectiles.factions().response(attacker.faction, victim.faction);
    auto& touching = world_.work.touching;
    const TouchingPair pair{attacker.id(), victim.id()};
    if (response == Response::ignore || !has_room()) return false;
    if (std::binary_search(touching.data(), touching.data() + pairs_before_piles_, pair)) return false;
    const TouchingPair* earlier = std::lower_bound(world_.touching.begin(), world_.touching.end(), pair);
    if (earlier != world_.touching.end() && *earlier == pair && keep_unless_due(*earlier, attacker))
        return false;
    const float damage = response == Response::damage ? attacker.contact_damage : 0;
    Touch touch{info_of(attacker), info_of(victim), contact.time, contact.point,
                contact.normal,    response,        damage};
    if (!is_affected_by(world_, victim, response) || (rule_ && !rule_(touch))) return false;
    touching.push_back(pair);
    world_.log.touches.push_back(touch);
    return true;
}

std::optional<Contact> TouchResolver::contact_in(const Pile& pile, std::uint32_t first,
                                                 std::uint32_t second) const {
    const auto& bounds = world_.work.swept_bounds;
    if ((pile.one_faction && first >= second) || !bounds[first].touches(bounds[second])) return std::nullopt;
    return contact_between(world_, first, second, pile.damaging);
}

// `resolve_pile` passes over invulnerable actors, but their touches from earlier ticks must still be
// remembered.
void TouchResolver::keep_touching_pairs(const Pile& pile) {
    const auto has = [&](ArraySlice side, std::uint32_t index) {
        const std::span<const PileMember> members = side.in(world_.work.piled);
        const auto found = std::partition_point(
            members.begin(), members.end(), [&](const PileMember& member) { return member.index < index; });
        return found != members.end() && found->index == index;
    };
    const auto meet = [&](std::uint32_t first, std::uint32_t second) {
        return has(pile.firsts, first) && has(pile.seconds, second) && contact_in(pile, first, second);
    };
    for (const TouchingPair pair : world_.touching) {
        Actor* attacker = world_.find(pair.attacker);
        Actor* victim = world_.find(pair.victim);
        if (!has_room()) return;
        if (!attacker || !victim || !can_touch(*attacker, *victim)) continue;
        if (world_.projectiles.factions().response(attacker->faction, victim->faction) == Response::ignore)
            continue;
        const std::uint32_t one = world_.index_of(*attacker), other = world_.index_of(*victim);
        if (meet(one, other) || meet(other, one)) keep_unless_due(pair, *attacker);
    }
}

// Visits the living attackers, oldest first, for as long as they can affect the victim. Then it drops the
// dead ones that it passed from the list, so that no later victim passes them again.
template <class Visit>
void TouchResolver::for_each_attacker(std::uint32_t victim, std::span<PileMember>& attackers, Visit visit) {
    if (attackers.empty()) return;
    const auto dead = [&](const PileMember& member) {
        return !is_alive(world_, world_.actors[member.index]);
    };
    Actor& actor = world_.actors[victim];
    const Response response =
        world_.projectiles.factions().response(world_.actors[attackers[0].index].faction, actor.faction);
    if (response == Response::ignore) return;
    std::size_t passed = 0;
    for (; passed < attackers.size() && has_room() && is_affected_by(world_, actor, response); ++passed) {
        if (!dead(attackers[passed])) visit(attackers[passed]);
    }
    const std::span<PileMember> front = attackers.first(passed);
    attackers = attackers.subspan(
        static_cast<std::size_t>(front.rend() - std::remove_if(front.rbegin(), front.rend(), dead)));
}

// Each member takes the touches of the other side until it is dead or invulnerable. The work therefore
// follows the number of touches, and not the number of pairs.
void TouchResolver::resolve_pile(const Pile& pile) {
    std::span<PileMember> firsts = pile.firsts.in(world_.work.piled);
    std::span<PileMember> seconds = pile.seconds.in(world_.work.piled);
    const auto resolve_pair = [&](std::uint32_t first, std::uint32_t second) {
        if (const auto contact = contact_in(pile, first, second))
            resolve(older_first({first, second, *contact}));
    };
    for (PileMember& first : firsts) {
        for_each_attacker(first.index, seconds, [&](const PileMember& second) {
            resolve_pair(first.index, second.index);
            first.resolved_below = second.index + 1;
        });
    }
    for (const PileMember& second : seconds) {
        for_each_attacker(second.index, firsts, [&](const PileMember& first) {
            if (second.index >= first.resolved_below) resolve_pair(first.index, second.index);
        });
    }
}

}  // namespace shmup::detail

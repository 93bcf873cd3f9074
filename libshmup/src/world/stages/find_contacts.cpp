// Finds the pairs of actors that touch during a tick.

#include <tuple>

#include "world/actors/targeting.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

// With no more than this on one side, testing every pair of boxes is quicker than building an index.
constexpr std::size_t few_actors = 16;

void test_pair(WorldState& world, std::uint32_t first, std::uint32_t second, bool damaging) {
    const auto at_start = [&](std::uint32_t index) {
        const Target& target = world.work.targets[index];
        return Collider{damaging ? target.shape : world.actors[index].shape, target.position, target.angle};
    };
    Collider a = at_start(first);
    Collider b = at_start(second);
    std::optional<Contact> contact =
        sweep(a, world.work.targets[first].move, b, world.work.targets[second].move);
    if (!contact) {
        // A sweep ignores surfaces that rest on each other, but that is touching too.
        a.position = world.actors[first].position;
        b.position = world.actors[second].position;
        const Separation gap = separation(a, b);
        if (gap.distance > 0) return;
        const auto pressed = sweep(a, -gap.normal, b);
        contact = Contact{1, pressed ? pressed->point : a.position, gap.normal};
    }
    world.work.contacts.push_back({first, second, *contact});
}

void test_factions(WorldState& world, std::span<const std::uint32_t> few, std::span<const std::uint32_t> many,
                   bool damaging) {
    WorldWorkspace& work = world.work;
    const bool same = few.data() == many.data();
    if (few.size() > many.size()) std::swap(few, many);
    const bool indexed = few.size() > few_actors;
    if (indexed) {
        for (const std::uint32_t index : few) work.index.add(work.swept_bounds[index]);
    }
    for (const std::uint32_t second : many) {
        const auto test = [&](std::uint32_t number) {
            if (!same || few[number] < second) test_pair(world, few[number], second, damaging);
        };
        if (indexed) {
            work.index.find(work.swept_bounds[second], test);
            continue;
        }
        for (std::uint32_t number = 0; number < few.size(); ++number) {
            if (work.swept_bounds[few[number]].touches(work.swept_bounds[second])) test(number);
        }
    }
    if (indexed) work.index.clear();
}

// Leaves each pair once, with the older actor first, in order of time and then of age.
void sort_contacts(Scratch<ActorContact>& contacts) {
    for (ActorContact& pair : contacts) {
        if (pair.first < pair.second) continue;
        std::swap(pair.first, pair.second);
        pair.contact.normal = -pair.contact.normal;
    }
    // The point and normal break the tie between two sliders that each bumped the other.
    const auto by_pair = [](const ActorContact& m) {
        const Contact& c = m.contact;
        return std::tie(m.first, m.second, c.time, c.point.x, c.point.y, c.normal.x, c.normal.y);
    };
    std::sort(contacts.begin(), contacts.end(),
              [&](const ActorContact& a, const ActorContact& b) { return by_pair(a) < by_pair(b); });
    const auto same_pair = [](const ActorContact& a, const ActorContact& b) {
        return a.first == b.first && a.second == b.second;
    };
    contacts.erase(std::unique(contacts.begin(), contacts.end(), same_pair), contacts.end());
    std::sort(contacts.begin(), contacts.end(), [](const ActorContact& a, const ActorContact& b) {
        return std::tie(a.contact.time, a.first, a.second) < std::tie(b.contact.time, b.first, b.second);
    });
}

}  // namespace

void find_contacts(WorldState& world) {
    WorldWorkspace& work = world.work;
    work.groups.current = false;
    const FactionGroups& groups = actors_by_faction(world);
    for (const std::uint32_t index : groups.indices) {
        const Target& target = work.targets[index];
        const float radius =
            std::max(bounding_radius(target.shape), bounding_radius(world.actors[index].shape));
        const Vektor2D end = world.actors[index].position;
        const Rect reach = Rect{target.position, target.position}.joined({end, end}).grown(radius * 1.001F);
        work.swept_bounds[index] = is_finite(reach.size()) ? reach : Rect();
    }

    const FactionTable& table = world.projectiles.factions();
    for (int a = 0; a < max_factions; ++a) {
        const auto ours = groups.of(Faction(a));
        for (int b = a; b < max_factions && !ours.empty(); ++b) {
            const auto theirs = groups.of(Faction(b));
            if (theirs.empty()) continue;
            const Response strongest =
                std::max(table.response(Faction(a), Faction(b)), table.response(Faction(b), Faction(a)));
            if (strongest != Response::ignore)
                test_factions(world, ours, theirs, strongest == Response::damage);
        }
    }
    sort_contacts(work.contacts);
}

}  // namespace shmup::detail

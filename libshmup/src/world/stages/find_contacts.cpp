// Finds the pairs of actors that touch during a tick.
//
// The broad phase takes each two factions that do not ignore each other, and pairs the actors whose swept
// bounds overlap. A coarse grid over the smaller faction first rules out most of the larger, from its columns
// alone. The narrow phase sweeps their shapes along their true paths. Where many actors of both
// sides pile up, the pairs would grow with the square of their number, so those actors are set aside as a
// `Pile`, whose pairs are tested only while they can still have an effect.

#include <tuple>

#include "world/actors/targeting.hpp"
#include "world/actors/targets.hpp"
#include "world/coverage_grid.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

using Indices = std::span<const std::uint32_t>;

// With no more than this on one side, testing every pair of boxes is quicker than building a tree.
constexpr std::size_t few_actors = 16;
// An actor whose bounds overlap those of more than this many of the other side is piled.
constexpr std::size_t most_unpiled_neighbours = 64;
// So many actors at a time are ruled out together, in SIMD lanes.
constexpr std::size_t actors_in_a_block = 32;

Rect swept_bounds_of(WorldState& world, std::uint32_t index) {
    const Actor& actor = world.actors[index];
    const Target& target = described_target(world, index);
    Rect centres = Rect{target.position, target.position}.joined({actor.position, actor.position});
    for (const TimedPose& pose : target.path) centres = centres.joined({pose.position, pose.position});
    const Rect bounds =
        centres.grown(1.001F * std::max(bounding_radius(target.shape), bounding_radius(actor.shape)));
    return is_finite(bounds.size()) ? bounds : Rect();
}

// Those of `many` whose swept bounds may overlap those of one of `few`. It fills in the bounds of both.
Indices candidates_near(WorldState& world, Indices few, Indices many) {
    WorldWorkspace& work = world.work;
    Rect region;
    for (const std::uint32_t index : few) {
        const Rect& bounds = work.swept_bounds[index] = swept_bounds_of(world, index);
        region = index == few.front() ? bounds : region.joined(bounds);
    }
    if (few.data() == many.data()) return many;

    CoverageGrid grid(region);
    for (const std::uint32_t index : few) grid.cover(work.swept_bounds[index]);
    const Vektor2D* const starts = work.columns.starts.data();
    const Vektor2D* const moves = work.columns.moves.data();
    const float* const radii = work.columns.radii.data();
    const auto reach_of = [&](std::size_t index) {
        return 1.002F * (std::abs(radii[index]) + std::abs(moves[index].x) + std::abs(moves[index].y));
    };
    work.candidates.clear();
    for (std::size_t done = 0; done < many.size(); done += actors_in_a_block) {
        const Indices block = many.subspan(done, std::min(actors_in_a_block, many.size() - done));
        if (const std::size_t first = block.front(), end = block.back() + 1;
            end - first <= 3 * block.size()) {
            // They lie close together in the columns, so it is quickest to test all that lie between too.
            int near = 0;
            for (std::size_t index = first; index < end; ++index)
                near |= grid.is_outside(starts[index], reach_of(index)) ? 0 : 1;
            if (near == 0) continue;
        }
        for (const std::uint32_t index : block) {
            if (!grid.may_touch(starts[index], reach_of(index))) continue;
            work.candidates.push_back(index);
            work.swept_bounds[index] = swept_bounds_of(world, index);
        }
    }
    return work.candidates;
}

// Calls `pair` for each of `askers` with each of `others` whose bounds overlap its own. Piled askers are
// instead appended to `work.piled`, and their slice of it is returned.
template <class Pair>
ArraySlice pair_unpiled(WorldWorkspace& work, Indices askers, BoxTrees::Root others, Pair pair) {
    const std::size_t first = work.piled.size();
    for (const std::uint32_t asker : askers) {
        work.neighbours.clear();
        const bool unpiled =
            work.trees.for_each_touching(others, work.swept_bounds[asker], [&](std::uint32_t other) {
                work.neighbours.push_back(other);
                return work.neighbours.size() <= most_unpiled_neighbours;
            });
        if (unpiled) {
            for (const std::uint32_t other : work.neighbours) pair(asker, other);
        } else {
            work.piled.push_back({asker});
        }
    }
    return ArraySlice::between(first, work.piled.size());
}

void find_contacts_between(WorldState& world, Indices few, Indices many, bool damaging) {
    WorldWorkspace& work = world.work;
    const bool one_faction = few.data() == many.data();
    if (few.size() > many.size()) std::swap(few, many);
    many = candidates_near(world, few, many);
    if (many.empty()) return;
    const auto test = [&](std::uint32_t first, std::uint32_t second) {
        if (one_faction && first >= second) return;
        if (const auto contact = contact_between(world, first, second, damaging))
            work.contacts.push_back({first, second, *contact});
    };
    if (few.size() <= few_actors) {
        for (const std::uint32_t second : many) {
            for (const std::uint32_t first : few) {
                if (work.swept_bounds[first].touches(work.swept_bounds[second])) test(first, second);
            }
        }
        return;
    }

    work.trees.clear();
    for (const std::uint32_t index : few) work.trees.add(index, work.swept_bounds[index]);
    const ArraySlice seconds =
        pair_unpiled(work, many, work.trees.build(),
                     [&](std::uint32_t second, std::uint32_t first) { test(first, second); });
    if (seconds.count == 0) return;
    for (const PileMember& member : seconds.in(work.piled))
        work.trees.add(member.index, work.swept_bounds[member.index]);
    const ArraySlice firsts = pair_unpiled(work, few, work.trees.build(), test);
    if (firsts.count > 0) work.piles.push_back({firsts, seconds, damaging, one_faction});
}

// Leaves each pair once, with the older actor first, in order of time and then of age.
void sort_contacts(Scratch<ActorContact>& contacts) {
    for (ActorContact& pair : contacts) pair = older_first(pair);
    // The point and normal break the tie between two sliders that each bumped the other.
    const auto by_pair = [](const ActorContact& pair) {
        const Contact& at = pair.contact;
        return std::tie(pair.first, pair.second, at.time, at.point.x, at.point.y, at.normal.x, at.normal.y);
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

void for_each_near_pair(WorldState& world, Indices firsts, Indices seconds,
                        FunctionRef<void(std::uint32_t, std::uint32_t)> visit) {
    if (firsts.empty() || seconds.empty()) return;
    WorldWorkspace& work = world.work;
    const bool swapped = firsts.size() > seconds.size();
    const Indices few = swapped ? seconds : firsts;
    const Indices many = candidates_near(world, few, swapped ? firsts : seconds);
    if (many.empty()) return;
    work.trees.clear();
    for (const std::uint32_t index : few) work.trees.add(index, work.swept_bounds[index]);
    const BoxTrees::Root tree = work.trees.build();
    for (const std::uint32_t one : many) {
        work.trees.for_each_touching(tree, work.swept_bounds[one], [&](std::uint32_t other) {
            visit(swapped ? one : other, swapped ? other : one);
            return true;
        });
    }
}

std::optional<Contact> contact_between(WorldState& world, std::uint32_t first, std::uint32_t second,
                                       bool damaging) {
    const Target& one = described_target(world, first);
    const Target& other = described_target(world, second);
    const Collider a{damaging ? one.shape : world.actors[first].shape, world.actors[first].position,
                     one.angle};
    const Collider b{damaging ? other.shape : world.actors[second].shape, world.actors[second].position,
                     other.angle};

    const std::span<const TimedPose> path = one.path, other_path = other.path;
    std::optional<Contact> contact;
    if (path.empty() && other_path.empty()) {
        contact =
            sweep({a.shape, one.position, a.angle}, one.move, {b.shape, other.position, b.angle}, other.move);
    } else {
        const std::array<TimedPose, 2> line{{{0, one.position, a.angle}, {1, a.position, a.angle}}};
        const std::array<TimedPose, 2> other_line{{{0, other.position, b.angle}, {1, b.position, b.angle}}};
        contact = sweep_paths(a.shape, path.empty() ? line : path, b.shape,
                              other_path.empty() ? other_line : other_path);
    }
    if (contact) return contact;

    // A sweep ignores surfaces that rest on each other, but that is touching too.
    const Separation gap = separation(a, b);
    if (gap.distance > 0) return std::nullopt;
    const auto pressed = sweep(a, -gap.normal, b);
    return Contact{1, pressed ? pressed->point : a.position, gap.normal};
}

void find_contacts(WorldState& world) {
    WorldWorkspace& work = world.work;
    work.piles.clear();
    work.piled.clear();
    const FactionGroups& groups = actors_by_faction(world);
    const FactionTable& table = world.projectiles.factions();
    for_each_faction(groups.present, [&](Faction a) {
        for_each_faction(groups.present, [&](Faction b) {
            const Response strongest = std::max(table.response(a, b), table.response(b, a));
            if (a <= b && strongest != Response::ignore)
                find_contacts_between(world, groups.of(a), groups.of(b), strongest == Response::damage);
        });
    });
    sort_contacts(work.contacts);
}

}  // namespace shmup::detail

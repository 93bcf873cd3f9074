// Moves the sliding actors, which walls and each other block.
//
// Moving walls first push them all. Then they turn one at a time, and then they move one at a time, each
// against the others as those then stand, so no two that were apart come to overlap. All turns come before
// all moves, because a turn that is refused takes back room that another might have moved into. A tree of the
// regions that they can reach finds the neighbours.

#include <tuple>

#include "world/actors/angles.hpp"
#include "world/actors/movement.hpp"
#include "world/actors/paths.hpp"
#include "world/actors/targeting.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

// Most actors in a pile are held fast by their nearest few neighbours, so only this many are tried at first.
constexpr std::size_t neighbours_tried_first = 32;

void undo_turn(WorldState& world, Actor& actor) {
    ActorRecord& record = record_of(actor);
    record.previous_angle = record.settled_angle;
    set_angle(actor, record.settled_angle);
    ActorMotion& motion = world.work.motions[world.index_of(actor)];
    motion.turn = 0;
    if (actor.edge != Edge::confined) return;
    // Its move was confined for the outline that the turn would have given it.
    const Vektor2D goal = actor.position + motion.unconfined_move;
    motion.move = motion.unconfined_move + between(goal, confined(world.playfield, actor, goal));
}

// Trees of the regions that the sliders can reach, built as they are needed.
class BlockerTrees {
public:
    explicit BlockerTrees(WorldState& world) : world_(world) {
        world.work.trees.clear();
        for (const std::uint32_t index : world.work.sliders)
            present_ = present_.with(world.actors[index].faction);
    }

    // Visits the sliders that may block one, until `visit` returns false. Returns whether it visited them
    // all.
    bool for_each_near(std::uint32_t index, FunctionRef<bool(std::uint32_t)> visit) {
        BoxTrees& trees = world_.work.trees;
        const Rect& region = world_.work.swept_bounds[index];
        const FactionSet passed = present_.without(world_.actors[index].blocked_by);
        if (passed.empty()) return trees.for_each_touching(tree_of(present_, of_all_), region, visit);
        bool complete = true;
        for_each_faction(present_.without(passed), [&](Faction faction) {
            complete = complete &&
                       trees.for_each_touching(tree_of(faction, by_faction_[faction.index()]), region, visit);
        });
        return complete;
    }

private:
    BoxTrees::Root tree_of(FactionSet factions, std::optional<BoxTrees::Root>& root) {
        if (root) return *root;
        WorldWorkspace& work = world_.work;
        for (const std::uint32_t index : work.sliders) {
            if (factions.contains(world_.actors[index].faction))
                work.trees.add(index, work.swept_bounds[index]);
        }
        return root.emplace(work.trees.build());
    }

    WorldState& world_;
    FactionSet present_;
    std::optional<BoxTrees::Root> of_all_;
    std::array<std::optional<BoxTrees::Root>, max_factions> by_faction_{};
};

class Slider {
public:
    Slider(WorldState& world, BlockerTrees& blockers, std::uint32_t index)
        : world_(world), work_(world.work), blockers_(blockers), index_(index), actor_(world.actors[index]) {}

    void turn() {
        ActorMotion& motion = work_.motions[index_];
        if (exact_angle_of(actor_) != record_of(actor_).settled_angle && follows_angle(actor_.shape)) {
            const Slide put_out = world_.terrain.slide(actor_.collider(), {0, 0});
            if (!put_out.crushed && has_room_for_turn(put_out.position)) {
                motion.put_out = between(actor_.position, put_out.position);
            } else {
                undo_turn(world_, actor_);
            }
        }
        motion.turn_decided = true;
    }

    void move() {
        const Slide slide = slide_among_neighbours(work_.motions[index_].move);
        work_.motions[index_].put_out = {0, 0};
        add_move_to_path(world_, actor_, std::exchange(actor_.position, slide.position), corners_);
        if (slide.body && actor_.edge == Edge::confined) {
            // Walls may hold a confined actor outside the playfield, but other actors may not.
            const Vektor2D inwards =
                between(actor_.position, confined(world_.playfield, actor_, actor_.position));
            if (inwards != Vektor2D(0, 0)) {
                const Slide back = slide_body(world_.terrain, actor_.collider(), inwards, {}, &corners_);
                add_move_to_path(world_, actor_, std::exchange(actor_.position, back.position), corners_);
            }
        }
        if (slide.blocked()) report_bump(slide);
    }

private:
    template <class Visit>
    bool for_each_neighbour(Visit visit) const {
        return blockers_.for_each_near(index_,
                                       [&](std::uint32_t other) { return other == index_ || visit(other); });
    }

    Collider body_of(std::uint32_t neighbour) const {
        const Actor& actor = world_.actors[neighbour];
        const ActorMotion& motion = work_.motions[neighbour];
        if (!motion.turn_decided)
            return {actor.shape, actor.position, reduced_angle(record_of(actor).settled_angle)};
        return {actor.shape, actor.position + motion.put_out, actor.collider().angle};
    }

    // `place` is where the walls leave it once it has turned. The turn made in this tick is swept. One that
    // the game made before it is a jump, and only has to end clear.
    bool has_room_for_turn(Vektor2D place) const {
        const Collider after{actor_.shape, place, actor_.collider().angle};
        const Collider before{actor_.shape, actor_.position, reduced_angle(record_of(actor_).settled_angle)};
        const double turn = turn_in_tick(world_, actor_);
        const ShapeMotion turning{
            .shape = actor_.shape, .pivot = actor_.position, .angle = after.angle - turn, .turn = turn};
        if (turns_through_solid(world_.terrain, collider_at(turning, 0), after.angle)) return false;
        return for_each_neighbour([&](std::uint32_t index) {
            const Collider other = body_of(index);
            const float gap = separation(before, other).distance;
            const auto rounding = static_cast<float>(
                4 * rounding_at(after.position, other.position + bounding_radius(other.shape)));
            if (separation(after, other).distance < std::min(gap, -rounding)) return false;
            return gap < -rounding || turn == 0 ||
                   !sweep_turning(turning,
                                  {.shape = other.shape, .pivot = other.position, .angle = other.angle});
        });
    }

    // Lists up to `limit` of them, oldest first. Returns whether that is all.
    bool list_neighbours(std::size_t limit) {
        work_.neighbours.clear();
        const bool complete = for_each_neighbour([&](std::uint32_t other) {
            work_.neighbours.push_back(other);
            return work_.neighbours.size() < limit;
        });
        std::sort(work_.neighbours.begin(), work_.neighbours.end());
        work_.neighbour_bodies.clear();
        for (const std::uint32_t other : work_.neighbours) work_.neighbour_bodies.push_back(body_of(other));
        return complete;
    }

    Slide slide_among_neighbours(Vektor2D move) {
        if (move == Vektor2D(0, 0)) return slide_body(world_.terrain, actor_.collider(), move, {}, &corners_);
        for (std::size_t limit = neighbours_tried_first;; limit *= 4) {
            const bool complete = list_neighbours(limit);
            const Slide slide = slide_within_edges(move);
            if (complete || slide.crushed || slide.position == actor_.position) return slide;
        }
    }

    // A slanting wall may lead a confined actor over the playfield's edge. Its move is then halved until it
    // stays inside.
    Slide slide_within_edges(Vektor2D move) {
        const auto slide_by = [&](Vektor2D part, PathCorners* corners) {
            return slide_body(world_.terrain, actor_.collider(), part, work_.neighbour_bodies, corners);
        };
        Slide slide = slide_by(move, &corners_);
        if (actor_.edge != Edge::confined || !slide.blocked()) return slide;
        const auto overshoot = [&](Vektor2D place) {
            return glm::abs(place - confined(world_.playfield, actor_, place));
        };
        const Vektor2D unmoved = slide_by({0, 0}, nullptr).position;
        const Vektor2D rounding = 1e-6F * glm::abs(actor_.position);
        const Vektor2D allowed =
            glm::max(glm::max(overshoot(unmoved), overshoot(actor_.position + move)), rounding);
        for (float share = 0.5F; glm::any(glm::greaterThan(overshoot(slide.position), allowed)); share /= 2)
            slide.position = slide_by(share > 0.03F ? share * move : Vektor2D(0, 0), &corners_).position;
        return slide;
    }

    void report_bump(const Slide& slide) {
        Bump bump{info_of(actor_), slide.normal, slide.piece, {}, slide.crushed};
        if (slide.body) {
            // Blocking keeps their shapes just apart, so no sweep would find this contact.
            const std::uint32_t other = work_.neighbours[*slide.body];
            bump.other = world_.actors[other].id();
            const Separation gap = separation(actor_.collider(), world_.actors[other].collider());
            const Vektor2D point = actor_.position - bounding_radius(actor_.shape) * gap.normal;
            work_.contacts.push_back({index_, other, {1, point, gap.normal}});
        }
        world_.log.bumps.push_back(bump);
    }

    WorldState& world_;
    WorldWorkspace& work_;
    BlockerTrees& blockers_;
    std::uint32_t index_;
    Actor& actor_;
    PathCorners corners_;
};

// Returns false if it is crushed.
bool push_by_moving_walls(WorldState& world, Actor& actor) {
    PathCorners corners;
    Collider body = actor.collider();
    // A wall does not push what starts inside it, so a body that has turned into one is pushed as it was
    // before.
    if (exact_angle_of(actor) != record_of(actor).settled_angle && follows_angle(actor.shape)) {
        const auto wall = world.terrain.sweep(body, {0, 0}, {.duration = 1});
        if (wall && wall->depth > 0) body.angle = reduced_angle(record_of(actor).settled_angle);
    }
    const Slide push = push_body(world.terrain, body, &corners);
    if (push.crushed && body.angle != actor.collider().angle) undo_turn(world, actor);
    add_move_to_path(world, actor, std::exchange(actor.position, push.position), corners);
    if (push.blocked())
        world.log.bumps.push_back({info_of(actor), push.normal, push.piece, {}, push.crushed});
    return !push.crushed;
}

// Actors that the scroll carries move after the rest, the one furthest ahead first. In any other order, one
// could be blocked by another that is about to be carried out of its way.
void order_for_scroll(WorldState& world) {
    const Vektor2D scroll = world.playfield.scroll;
    if (scroll == Vektor2D(0, 0) || !is_finite(scroll)) return;
    const auto move_order = [&](std::uint32_t index) {
        const Actor& actor = world.actors[index];
        const double ahead = glm::dot(glm::dvec2(actor.position), glm::dvec2(scroll));
        return std::tuple(actor.scrolls, actor.scrolls ? -ahead : 0, index);
    };
    std::sort(world.work.sliders.begin(), world.work.sliders.end(),
              [&](std::uint32_t a, std::uint32_t b) { return move_order(a) < move_order(b); });
}

}  // namespace

void move_sliders(WorldState& world) {
    WorldWorkspace& work = world.work;
    if (work.sliders.empty()) return;
    order_for_scroll(world);
    if (!world.terrain.spawned().empty())
        std::erase_if(work.sliders,
                      [&](std::uint32_t index) { return !push_by_moving_walls(world, world.actors[index]); });
    for (const std::uint32_t index : work.sliders) {
        const Actor& actor = world.actors[index];
        // A turn may add up to its radius to its move along each axis, through a wall or the playfield's
        // edge.
        const float radii = follows_angle(actor.shape) ? 2.5F : 1;
        const float reach = radii * bounding_radius(actor.shape) + glm::length(work.motions[index].move);
        work.swept_bounds[index] = Rect::around(actor.position, Vektor2D(reach < 1e18F ? reach : 1e18F));
    }
    BlockerTrees blockers(world);
    for (const std::uint32_t index : work.sliders) Slider(world, blockers, index).turn();
    // Even one that stands still may be in a wall, if a door has shut on it or the game has put it there.
    for (const std::uint32_t index : work.sliders) Slider(world, blockers, index).move();
}

}  // namespace shmup::detail

// Moves the sliding actors, which walls and each other block.

#include <tuple>

#include "world/actors/movement.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

void list_neighbours(WorldState& world, std::uint32_t self) {
    WorldWorkspace& work = world.work;
    work.neighbours.clear();
    work.index.find(work.swept_bounds[self], [&](std::uint32_t number) {
        if (work.sliders[number] != self) work.neighbours.push_back(work.sliders[number]);
    });
    std::sort(work.neighbours.begin(), work.neighbours.end());
    work.neighbour_bodies.clear();
    for (const std::uint32_t other : work.neighbours)
        work.neighbour_bodies.push_back(world.actors[other].collider());
}

// A slanting wall may lead a confined actor over the playfield's edge. Then it goes less far.
Slide slide_within_edges(WorldState& world, const Actor& actor, Vektor2D move) {
    const auto slide_by = [&](Vektor2D part) {
        return world.terrain.slide(actor.collider(), part, world.work.neighbour_bodies);
    };
    Slide slide = slide_by(move);
    if (actor.edge != Edge::confined || !slide.blocked()) return slide;
    const auto beyond = [&](Vektor2D place) {
        return glm::abs(place - confined(world.playfield, actor, place));
    };
    const Vektor2D unmoved = slide_by({0, 0}).position;
    const Vektor2D rounding = 1e-6F * glm::abs(actor.position);
    const Vektor2D excused = glm::max(glm::max(beyond(unmoved), beyond(actor.position + move)), rounding);
    for (float share = 0.5F; glm::any(glm::greaterThan(beyond(slide.position), excused)); share /= 2)
        slide.position = share > 0.03F ? slide_by(share * move).position : unmoved;
    return slide;
}

void slide_actor(WorldState& world, Actor& actor, Vektor2D move) {
    WorldWorkspace& work = world.work;
    const std::uint32_t self = world.index_of(actor);
    list_neighbours(world, self);
    Slide slide = slide_within_edges(world, actor, move);
    ActorRecord& record = record_of(actor);
    if (slide.crushed && actor.angle != record.settled_angle && turns_with_angle(actor.shape)) {
        actor.angle = record.previous_angle = record.settled_angle;  // There is no room for its turn.
        slide = slide_within_edges(world, actor, move);
    }
    actor.position = slide.position;
    if (!slide.blocked()) return;
    if (slide.body && actor.edge == Edge::confined) {
        // Only walls hold it out of the playfield.
        const Vektor2D inwards = between(actor.position, confined(world.playfield, actor, actor.position));
        if (inwards != Vektor2D(0, 0))
            actor.position = world.terrain.slide(actor.collider(), inwards).position;
    }
    Bump bump{info_of(actor), slide.normal, slide.piece, {}, slide.crushed};
    if (slide.body) {
        // Blocking keeps their shapes just apart, so no sweep would find this touch.
        const std::uint32_t other = work.neighbours[*slide.body];
        bump.other = world.actors[other].id();
        const Separation gap = separation(actor.collider(), world.actors[other].collider());
        const Vektor2D point = actor.position - bounding_radius(actor.shape) * gap.normal;
        work.contacts.push_back({self, other, {1, point, gap.normal}});
    }
    world.log.bumps.push_back(bump);
}

// Returns false if it is crushed.
bool push_actor(WorldState& world, Actor& actor) {
    const Slide push = world.terrain.push(actor.collider());
    actor.position = push.position;
    if (push.blocked())
        world.log.bumps.push_back({info_of(actor), push.normal, push.piece, {}, push.crushed});
    return !push.crushed;
}

// Those that scroll go last, the foremost first, so that the scroll alone brings no two together.
void order_for_scroll(WorldState& world) {
    const Vektor2D scroll = world.playfield.scroll;
    if (scroll == Vektor2D(0, 0) || !is_finite(scroll)) return;
    const auto move_order = [&](std::uint32_t index) {
        const Actor& actor = world.actors[index];
        const double lead = glm::dot(glm::dvec2(actor.position), glm::dvec2(scroll));
        return std::tuple(actor.scrolls, actor.scrolls ? -lead : 0, index);
    };
    std::sort(world.work.sliders.begin(), world.work.sliders.end(),
              [&](std::uint32_t a, std::uint32_t b) { return move_order(a) < move_order(b); });
}

}  // namespace

void move_sliders(WorldState& world) {
    WorldWorkspace& work = world.work;
    order_for_scroll(world);
    const bool walls_move = !world.terrain.spawned().empty();
    if (walls_move)
        std::erase_if(work.sliders,
                      [&](std::uint32_t index) { return !push_actor(world, world.actors[index]); });
    for (const std::uint32_t index : work.sliders) {
        const Actor& actor = world.actors[index];
        const float reach = bounding_radius(actor.shape) + glm::length(work.desired_moves[index].move);
        work.swept_bounds[index] = Rect::around(actor.position, Vektor2D(reach < 1e18F ? reach : 1e18F));
        work.index.add(work.swept_bounds[index]);
    }
    for (const std::uint32_t index : work.sliders) {
        Actor& actor = world.actors[index];
        const Vektor2D move = work.desired_moves[index].move;
        if (move != Vektor2D(0, 0) || actor.angle != record_of(actor).settled_angle || walls_move)
            slide_actor(world, actor, move);
    }
    work.index.clear();
}

}  // namespace shmup::detail

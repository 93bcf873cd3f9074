#pragma once

#include <array>

#include "world/float_bits.hpp"
#include "world/world_state.hpp"

// Most actors of a horde only drift by their velocity. The scan that begins a tick moves and settles those at
// once, while they are in the cache, so that no later pass has to fetch them.
//
// Their `position` is then ahead of the stages that come before the move. Those stages therefore read where a
// target is from its `previous_position()`. One that acts on an actor itself, as a script or a part does,
// first calls `take_back_drift`, and the actor then moves with the rest.

namespace shmup::detail {

class Drift {
public:
    /// The columns must have room for all the actors.
    explicit Drift(WorldState& world);

    /// Moves a living actor that has begun its tick, and has no script, mind or parent. False, with nothing
    /// changed, if it does more than drift, or if the edge or the end of the tick may have work for it.
    SHMUP_INLINE bool try_to_move(Actor& actor, std::size_t index) const {
        ActorRecord& record = record_of(actor);
        if (frozen_.contains(actor.faction) || actor.side_view || actor.movement != Movement::free ||
            actor.invulnerable_ticks > 0 || std::int64_t{record.age} + 1 >= actor.lifetime ||
            magnitude_bits(actor.spin) != 0) [[unlikely]]
            return false;
        const Edge edge = actor.edge;
        const Vektor2D start = actor.position;
        const Vektor2D end = start + (actor.velocity + carried_[actor.scrolls ? 1 : 0]);
        const Vektor2D offset = between(centre_, end);
        const Room& room = rooms_[static_cast<std::size_t>(edge)];
        if (magnitude_bits(offset.x) >= room.x || magnitude_bits(offset.y) >= room.y) [[unlikely]]
            return false;
        starts_[index] = start;
        moves_[index] = between(start, end);
        // Filled in place: copying a struct that has just been written in pieces stalls the processor.
        DriftUndo& undo = undo_[index];
        undo.settled_position = record.settled_position;
        undo.settled_angle = record.settled_angle;
        undo.settled_faction = record.settled_faction;
        undo.entered = record.entered;
        record.settled_position = actor.position = end;
        record.settled_angle = record.previous_angle;
        ++record.age;
        record.settled_faction = actor.faction;
        record.entered = record.entered | (edge == Edge::leaves);
        return true;
    }

private:
    /// The `magnitude_bits` of a half size.
    struct Room {
        std::uint32_t x = 0, y = 0;
    };

    Vektor2D *starts_, *moves_;
    DriftUndo* undo_;
    FactionSet frozen_;
    std::array<Vektor2D, 2> carried_;  ///< By `scrolls`: what is added to its velocity.
    Vektor2D centre_{0, 0};            ///< Of the playfield, once it has scrolled.
    std::array<Room, 3> rooms_{};  ///< By `Edge`: how far from the centre the edge certainly has no effect.
};

/// Puts an actor back at the start of its tick, if it has drifted. Only for the stages before the move.
inline void take_back_drift(WorldState& world, std::uint32_t index) {
    if (world.work.unmoved.contains(index)) return;
    world.work.unmoved.insert(index);
    Actor& actor = world.actors[index];
    ActorRecord& record = record_of(actor);
    const DriftUndo& undo = world.work.drift_undo[index];
    actor.position = record.previous_position;
    record.settled_position = undo.settled_position;
    record.settled_angle = undo.settled_angle;
    record.settled_faction = undo.settled_faction;
    record.entered = undo.entered;
    --record.age;
}

/// As `WorldState::find`, for a stage before the move that will act on the actor.
inline Actor* find_unmoved(WorldState& world, ActorId id) {
    Actor* actor = world.find(id);
    if (actor) take_back_drift(world, world.index_of(*actor));
    return actor;
}

inline Drift::Drift(WorldState& world)
    : starts_(world.work.columns.starts.data()),
      moves_(world.work.columns.moves.data()),
      undo_(world.work.drift_undo.data()),
      frozen_(world.projectiles.frozen()),
      carried_{{{0, 0}, Vektor2D(0, 0) + world.playfield.scroll}} {
    const Playfield scrolled = after_scroll(world.playfield);
    const Rect bounds = scrolled.rect().grown(scrolled.margin);
    centre_ = bounds.centre();
    const Vektor2D rounding = 1e-5F * (glm::abs(centre_) + glm::abs(bounds.size()));
    const Vektor2D inside = glm::max(bounds.half_size() - rounding, Vektor2D(0, 0));
    if (is_finite(inside))
        rooms_[static_cast<std::size_t>(Edge::leaves)] = {magnitude_bits(inside.x), magnitude_bits(inside.y)};
    rooms_[static_cast<std::size_t>(Edge::lives_on)] = {bits_of_infinity, bits_of_infinity};
}

}  // namespace shmup::detail

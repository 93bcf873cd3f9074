// The fast path of a tick, for the actors that are alive and `free`, are no part and have none.
//
// Such an actor's move depends on no other, and unless it is hurt, the end of the tick finds it as the move
// left it. So one pass moves it, fills its columns and settles it, within two of its cache lines. It is left
// for `end_tick` only if it may depart or has invulnerability to count down. The outcome is what
// `move_actors` and `end_tick` would give for a special actor.

#include <limits>
#include <utility>

#include "world/actors/lifecycle.hpp"
#include "world/actors/movement.hpp"
#include "world/actors/paths.hpp"
#include "world/float_bits.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

// Returns whether the actor has been mirrored in this tick.
bool update_mirroring(Actor& actor) {
    const bool mirrored = actor.mirrored();
    set_angle(actor, exact_angle_of(actor));
    return std::exchange(record_of(actor).mirrored, mirrored) != mirrored;
}

// Returns whether the turn needs a path. That does not stray from the move, so tracing it can wait, and
// the columns hold as they are.
bool note_turn(WorldState& world, const Actor& actor, std::uint32_t index, float turn) {
    const bool round = !std::signbit(world.work.columns.radii[index]);
    if (!world.work.any_lasers && (round || !turning_matters(world, actor))) return false;
    ActorMotion& motion = world.work.edit_motion(index);
    motion.turn = turn;
    motion.path_pending = true;
    return true;
}

// False if `end_tick` may have more to do for it than to settle it.
SHMUP_INLINE bool ends_simply(const Actor& actor, const Rect& bounds) {
    const bool counting = actor.invulnerable_ticks > 0 && actor.invulnerable_ticks != unlimited;
    return !counting && actor.age() < actor.lifetime && has_finite_pose(actor) &&
           (actor.edge != Edge::leaves || bounds.contains(actor.position));
}

// Returns whether it leaves the actor with a pending path.
bool move_simple_actor(WorldState& world, std::uint32_t index, FactionSet frozen_factions,
                       const Rect& bounds) {
    WorldWorkspace& work = world.work;
    Actor& actor = world.actors[index];
    if (work.special.contains(index) || actor.movement != Movement::free || !(actor.power > 0)) {
        work.special.insert(index);
        return false;
    }
    static constexpr ActorMotion no_motion;
    const ActorMotion& desired = work.with_motion.contains(index) ? work.motions[index] : no_motion;
    const bool frozen = frozen_factions.contains(actor.faction);
    const float turn = frozen ? 0 : desired.turn + actor.spin;
    if (!frozen) grow_older(actor);
    add_to_angle(actor, turn);

    const Vektor2D start = actor.position;
    Vektor2D end = start + whole_move_of(actor, desired.move, frozen, world.playfield.scroll);
    if (actor.edge == Edge::confined) end = confined(world.playfield, actor, end);
    actor.position = end;
    work.columns.starts[index] = start;
    work.columns.moves[index] = between(start, end);

    const bool flipped = actor.side_view && update_mirroring(actor);
    if (ends_simply(actor, bounds)) {
        if (actor.edge == Edge::leaves) record_of(actor).entered = true;
        settle(actor);
    } else {
        work.unsettled.insert(index);
    }
    return record_of(actor).previous_angle != exact_angle_of(actor) && !flipped &&
           note_turn(world, actor, index, turn);
}

/// Moves the simplest actors of all: those that only drift by their velocity, and stay clear of the edge.
class Drift {
public:
    Drift(WorldState& world, FactionSet frozen, const Rect& bounds)
        : storage_(world.actors.storage().data()),
          slots_(world.actors.slots().data()),
          fetch_end_(prefetch_end(world.actors.size())),
          factions_(world.work.columns.factions.data()),
          starts_(world.work.columns.starts.data()),
          moves_(world.work.columns.moves.data()),
          playing_(FactionSet::all().without(frozen).bits()),
          carried_{{{0, 0}, Vektor2D(0, 0) + world.playfield.scroll}},
          centre_(bounds.centre()) {
        const Vektor2D rounding = 1e-5F * (glm::abs(centre_) + glm::abs(bounds.size()));
        const Vektor2D inside = glm::max(bounds.half_size() - rounding, Vektor2D(0, 0));
        if (is_finite(inside)) rooms_[0] = {magnitude_bits(inside.x), magnitude_bits(inside.y)};
        rooms_[1] = {bits_of_infinity, bits_of_infinity};
    }

    /// For an actor that is not special and has no motion. False, with nothing changed, if it does more than
    /// drift.
    SHMUP_INLINE bool try_to_move(std::uint32_t index) const {
        Actor& actor = storage_[slots_[index]];
        ActorRecord& record = record_of(actor);
        // The entry of one that is dead or unhittable picks a bit that is never set.
        if ((playing_ >> (factions_[index] & 63U) & 1U) == 0 || actor.side_view ||
            actor.movement != Movement::free || actor.invulnerable_ticks > 0 ||
            std::int64_t{record.age} + 1 >= actor.lifetime || magnitude_bits(actor.spin) != 0) [[unlikely]]
            return false;
        const Edge edge = actor.edge;
        const Vektor2D start = actor.position,
                       end = start + (actor.velocity + carried_[actor.scrolls ? 1 : 0]);
        const Vektor2D offset = between(centre_, end);
        const Room& room = rooms_[static_cast<std::size_t>(edge)];
        if (magnitude_bits(offset.x) >= room.x || magnitude_bits(offset.y) >= room.y) [[unlikely]]
            return false;
        record.settled_position = actor.position = end;
        record.settled_angle = record.previous_angle;
        record.settled_faction = actor.faction;
        record.entered = record.entered | (edge == Edge::leaves);
        ++record.age;
        starts_[index] = start;
        moves_[index] = between(start, end);
        return true;
    }

    SHMUP_INLINE void prefetch_after(std::uint32_t index) const {
        if (index >= fetch_end_) return;
        const Actor& ahead = storage_[slots_[index + actors_fetched_ahead]];
        prefetch(&ahead.position);
        prefetch(&record_of(ahead).age);
    }

private:
    /// The `magnitude_bits` of a half size.
    struct Room {
        std::uint32_t x = 0, y = 0;
    };

    Actor* storage_;
    const std::uint32_t* slots_;
    std::uint32_t fetch_end_;
    const std::uint8_t* factions_;
    Vektor2D *starts_, *moves_;
    std::uint64_t playing_;            ///< A bit for each faction that is not frozen.
    std::array<Vektor2D, 2> carried_;  ///< By `scrolls`: what is added to its velocity.
    Vektor2D centre_;
    std::array<Room, 3> rooms_{};  ///< By `Edge`: how far from the centre the edge certainly has no effect.
};

}  // namespace

std::size_t move_simple_actors(WorldState& world) {
    WorldWorkspace& work = world.work;
    const std::uint32_t count = world.actors.size();
    work.columns.starts.resize(count);
    work.columns.moves.resize(count);
    const FactionSet frozen = world.projectiles.frozen();
    const Rect bounds = world.playfield.rect().grown(world.playfield.margin);
    const Drift drift(world, frozen, bounds);

    std::size_t pending_paths = 0;
    for (std::uint32_t first = 0; first < count; first += 64) {
        std::uint64_t left = work.special.word_at(first) | work.with_motion.word_at(first), bit = 1;
        for (std::uint32_t index = first, end = std::min(first + 64, count); index < end;
             ++index, bit <<= 1) {
            drift.prefetch_after(index);
            if ((left & bit) == 0 && !drift.try_to_move(index)) left |= bit;
        }
        for (; left != 0; left &= left - 1)
            pending_paths += move_simple_actor(world, first + std::countr_zero(left), frozen, bounds) ? 1 : 0;
    }
    return pending_paths;
}

}  // namespace shmup::detail

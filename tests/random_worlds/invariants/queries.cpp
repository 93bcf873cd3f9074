// The queries by place find what looking at every actor and wall finds, in the promised order. They are made
// after each step, and again after the game's changes. Only the judged world is asked, so its copies show
// that asking changes nothing.
//
// What is within the tolerance of touching may be found or not.
#include "queries.hpp"

#include "../generator/things.hpp"
#include "../tally.hpp"

namespace shmup::test {
namespace {

class Queries {
public:
    Queries(const Scenario& scenario, const World& world, const Snapshot& now, const GameChanges& changes,
            std::vector<Fault>& faults)
        : world_(world),
          now_(now),
          changes_(changes),
          faults_(faults),
          dice_(Random(scenario.seed + 1).bits() + 2 * static_cast<std::uint64_t>(world.tick()) +
                changes.deeds.size()),
          tolerance_(rounding_near(glm::abs(Vec(scenario.arena.centre())) + 1000.0)),
          probe_{random_shape(dice_, dice_.pick({6.0F, 100.0F})), dice_.place_in(scenario.arena),
                 dice_.angle()},
          even_only_(dice_.chance(0.2)) {
        if (dice_.chance(0.5)) filter_.factions = FactionSet::all().without(dice_.faction());
        if (!now.actors.empty() && dice_.chance(0.3)) filter_.ignore = dice_.pick(now.actors).id();
        filter_.bodies = dice_.chance(0.5);
        if (even_only_) filter_.accepts = is_even;
    }

    void check_region() {
        std::vector<ActorId> found;
        world_.for_each_actor(probe_, filter_, [&](const Actor& actor) { found.push_back(actor.id()); });
        if (std::adjacent_find(found.begin(), found.end(), std::greater_equal<>()) != found.end())
            fail("queries: a region's actors are out of order");
        for (const Actor& actor : now_.actors) {
            if (!is_settled(actor)) continue;
            const double gap = gap_between(probe_at({0, 0}), shape_of(actor));
            const bool listed = std::count(found.begin(), found.end(), actor.id()) > 0;
            if (listed ? !passes(actor) || gap > tolerance_ : passes(actor) && gap < -tolerance_)
                fail(listed ? "queries: a region has one too many" : "queries: a region misses one",
                     actor.id(), "gap", gap);
            count<"queries: an actor in a region">(listed);
            count<"queries: a filter passes one over">(gap < 0 && !passes(actor));
        }
    }

    void check_nearest() {
        std::vector<ActorId> room(dice_.pick({1, 3, 50}));
        const float range = dice_.pick({60.0F, 200.0F, std::numeric_limits<float>::infinity()});
        const std::span<const ActorId> found = world_.find_nearest(probe_.position, range, filter_, room);
        const auto distance = [&](const Actor& actor) {
            return glm::distance(Vec(actor.position), Vec(probe_.position));
        };
        double furthest = 0;
        for (const ActorId id : found) {
            const Actor* actor = now_.find(id);
            if (actor && !is_settled(*actor)) return;
            if (!actor || !passes(*actor) || std::count(found.begin(), found.end(), id) > 1 ||
                distance(*actor) < furthest - tolerance_ || distance(*actor) > range + tolerance_)
                return fail("queries: the nearest are wrong", id);
            furthest = distance(*actor);
        }
        const double limit = found.size() == room.size() ? furthest : range;
        for (const Actor& actor : now_.actors) {
            if (is_settled(actor) && passes(actor) && distance(actor) < limit - tolerance_ &&
                std::count(found.begin(), found.end(), actor.id()) == 0)
                fail("queries: a nearer one is missed", actor.id());
        }
        count<"queries: the nearest few">(found.size() == 3);
    }

    void check_cast() {
        std::vector<CastHit> room(dice_.pick({1, 2, 50}));
        const Vektor2D move = dice_.vector(400);
        const std::span<const CastHit> hits = world_.cast(probe_, move, filter_, room);
        double last = 0;
        for (const CastHit& hit : hits) {
            if (hit.time < std::exchange(last, hit.time) || (hit.piece && &hit != &hits.back()))
                fail("queries: a cast is out of order");
            check_hit(hit, move);
        }
        const bool cut = !hits.empty() && (hits.size() == room.size() || hits.back().piece);
        const auto meets_before = [&](const Convex& other, double until, double depth) {
            const auto gap = [&](double time) {
                return gap_between(probe_at(time * Vec(move)), other) + depth;
            };
            return first_overlap(0, until - instant, glm::length(move), gap).has_value();
        };
        for (const Actor& actor : now_.actors) {
            const auto own = std::find_if(hits.begin(), hits.end(),
                                          [&](const CastHit& hit) { return hit.actor == actor.id(); });
            if (is_settled(actor) && passes(actor) &&
                meets_before(shape_of(actor),
                             own != hits.end() ? own->time
                             : cut             ? last
                                               : 1,
                             tolerance_))
                fail("queries: a cast misses an actor", actor.id(), "moving by", move);
        }
        const Bounds way = bounds_around(probe_at({0, 0})).joined(bounds_around(probe_at(move)));
        for (const Piece& piece : now_.pieces) {
            // Near the corner of a wall, the manual allows three times the tolerance.
            if (piece.solidity == Solidity::solid && way.touches({piece.bounds.min, piece.bounds.max}) &&
                meets_before(convex_of(piece), cut ? last : 1, 3 * tolerance_))
                fail("queries: a cast misses a wall", piece.id, "moving by", move);
        }
        count<"queries: a cast through an actor to a wall">(hits.size() > 1 && hits.back().piece);
    }

private:
    static constexpr auto is_even = [](const Actor& actor) { return actor.id().bits() % 2 == 0; };

    template <class... Details>
    void fail(std::string_view kind, const Details&... details) {
        faults_.push_back(fault_of(kind, details..., "for", probe_.shape, "at", probe_.position, "and angle",
                                   probe_.angle));
    }

    // An inside corner is one contact, which may name either wall. There a body may stop six roundings
    // short of a wall, and a piece that is thinner than four counts as that thick. The tolerance is two.
    double widest_gap_to(const Piece& piece) const {
        const double thickness = std::min(piece.bounds.size().x, piece.bounds.size().y);
        return 3 * tolerance_ + std::max(2 * tolerance_ - thickness, tolerance_);
    }

    void check_hit(const CastHit& hit, Vektor2D move) {
        const Actor* actor = now_.find(hit.actor);
        const Piece* piece = now_.find(hit.piece);
        if (actor && !is_settled(*actor)) return;
        if (actor ? !passes(*actor) || piece : !piece || piece->solidity != Solidity::solid)
            return fail("queries: a cast meets what it should pass", hit.actor, hit.piece);
        const Vec way = double{hit.time} * Vec(move);
        if (gap_between(probe_at(way), actor ? shape_of(*actor) : convex_of(*piece)) >
                (actor ? tolerance_ : widest_gap_to(*piece)) ||
            glm::distance(Vec(probe_.position) + way, Vec(hit.position)) > tolerance_)
            fail("queries: a cast's hit is invented", hit.actor, hit.piece, "at time", hit.time, "moving by",
                 move);
    }

    // "A position, an angle, a faction or a larger shape that you assign counts only after the next step."
    bool is_settled(const Actor& actor) const {
        const auto unsettles = [&](const GameChanges::Deed& deed) {
            return deed.subject == actor.id().bits() && deed.name != "game: spawn" &&
                   deed.name != "game: teleport" && deed.name != "game: reshape" &&
                   deed.name != "game: damage" && deed.name != "game: keep through a change of level";
        };
        const Actor* parent = now_.find(actor.mount.parent);
        return std::none_of(changes_.deeds.begin(), changes_.deeds.end(), unsettles) &&
               (!parent || is_settled(*parent));
    }

    bool passes(const Actor& actor) const {
        for (const Actor* above = &actor; above; above = now_.find(above->mount.parent)) {
            if (above->power <= 0 || above->id() == filter_.ignore) return false;
        }
        return actor.hittable && filter_.factions.contains(actor.faction) && (!even_only_ || is_even(actor));
    }

    Convex probe_at(Vec way) const {
        return convex_of(probe_.shape, Vec(probe_.position) + way, probe_.angle);
    }
    Convex shape_of(const Actor& actor) const {
        return convex_of(filter_.bodies ? actor.shape : actor.hurt_shape.value_or(actor.shape),
                         actor.position, actor.angle);
    }

    const World& world_;
    const Snapshot& now_;
    const GameChanges& changes_;
    std::vector<Fault>& faults_;
    Dice dice_;
    double tolerance_;
    Collider probe_;
    bool even_only_;
    ActorFilter filter_{};
};

}  // namespace

void check_queries(const Scenario& scenario, const World& world, const Snapshot& now,
                   const GameChanges& changes, std::vector<Fault>& faults) {
    Queries queries(scenario, world, now, changes, faults);
    queries.check_region();
    queries.check_nearest();
    queries.check_cast();
}

}  // namespace shmup::test

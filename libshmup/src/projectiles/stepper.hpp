#pragma once

#include <shmup/base/scratch.hpp>
#include <shmup/collision/contact.hpp>

#include "projectiles/internal.hpp"
#include "projectiles/kernels.hpp"
#include "projectiles/state.hpp"
#include "projectiles/victim_index.hpp"

namespace shmup::detail {

/// A contact that will happen unless an earlier one prevents it.
struct Candidate {
    enum class Type : std::uint8_t { graze, hit, bounce, stop, beam_on_wall, drained };

    Contact contact{};  ///< Its time is of the whole tick.
    Row row = 0;
    Vektor2D position{0, 0}, velocity{0, 0};  ///< The projectile's, then.
    std::uint32_t other = 0;                  ///< Among the victims, or for a wall the pieces.
    Type type = Type::hit;
};

/// One of a batch's suspects, and a victim that it may meet.
struct Pair {
    Row slot = 0;
    std::uint32_t victim = 0;
};

struct PieceName {
    PieceId id{};
    Tag tag = 0;
};

/// A step's working memory and its events. None of it is state.
struct Workspace {
    /// The spans point into the original, so a copy starts with none.
    struct Published {
        Published() = default;
        Published(const Published& /*other*/) {}
        Published& operator=(const Published& other) {
            if (this != &other) view = {};
            return *this;
        }
        ProjectileEvents view{};
    };

    static constexpr std::size_t room = 128;

    Scratch<Victim> victims{room};
    Scratch<float> bullet_angles{room};  ///< Of the bullets among them, from before any bounces.
    VictimIndex index;
    Scratch<std::uint32_t> cells;  ///< Of the map.
    Scratch<float> prey_x, prey_y;
    Scratch<std::uint32_t> prey_attackers;
    Scratch<std::uint32_t> hidden_prey{room};
    Scratch<Candidate> candidates{room};  ///< Those of one row are in the order met.
    Scratch<PieceName> pieces{room};
    Scratch<std::uint64_t> order{room}, half_sorted{room};
    Scratch<Pair> pairs{room};   ///< Those of one slot are in the order of their victims.
    Scratch<Row> rows{room};     ///< Briefly, for one stage or another.
    Scratch<Row> outside{room};  ///< Those that may have left the bounds.
    Scratch<Overlap> touches{room};
    bool end_is_cached = false;  ///< Whether the last pass over the rows ended with the last.

    Scratch<Hit> hits{room};
    Scratch<Graze> grazes{room};
    Scratch<WallHit> walls{room};
    Scratch<BulletEnd> ends{room};
    Published events;
};

/// One step. Its stages are in the order in which they run, each group in its own file.
class Stepper {
public:
    Stepper(ProjectileState& state, Workspace& work, const Surroundings& surroundings, BaseOfTarget base_of);
    void run();

private:
    /// A straight part of a projectile's move.
    struct Leg {
        Vektor2D start{0, 0}, velocity{0, 0};
        Vektor2D move{0, 0};  ///< As far as it would go in the rest of the tick.
        float time = 0;       ///< At which it starts.
        float share = 1;      ///< Of `move` that it makes before a wall.
        int bounces = 0;      ///< Before it, in this tick.
        bool first = true;
    };
    /// What flies along a leg.
    struct Flier {
        Row row = 0;
        const Shape& shape;
        float radius = 0;
        std::size_t first_candidate = 0;  ///< Its candidates start here.
        bool harmless = false;
        bool in_parts = false;  ///< Whether it may meet a victim more than once, even without a bounce.
    };

    // victims.cpp
    void gather_targets();
    void gather_shootable_bullets();
    void gather_walls(const Rect& region);
    std::uint64_t whole_of(std::uint64_t key) const;
    Collider collider_of(const Victim& victim) const;

    // steering.cpp
    void steer_all();
    void steer(Traits& traits);
    void list_prey();
    Vektor2D way_to_prey(Row row, float range);

    // sieve.cpp
    Sieve plan_sieve();
    void plan_map(Sieve& sieve, const Rect& victims_bounds, const Rect& calm);

    // sifting.cpp
    void move_all(const Sieve& sieve);
    template <bool by_box>
    void follow_up(const Batch& batch);

    // flight.cpp
    void examine(Row row, Vektor2D start);
    void meet_in_the_open(const Batch& batch, std::span<const Pair> pairs);
    void forget_spared();
    Vektor2D pushed(Row row, const Shape& shape, Vektor2D start) const;
    bool fly(const Flier& flier, Vektor2D start);
    void meet_victims(const Flier& flier, const Leg& leg, float angle);
    void meet(const Flier& flier, const Leg& leg, const Collider& mover, std::uint32_t victim_index);
    void propose_once(const Flier& flier, const Candidate& candidate);
    void propose_wall(Row row, Candidate::Type type, float time, const TerrainContact& wall,
                      Vektor2D velocity);

    // lasers.cpp
    void end_orphaned_lasers();
    const Target* carrier_of(Row row) const;
    Vektor2D source_of(Row row) const;
    void move_laser(Row row, Vektor2D start);
    void move_beam(Row row, LaserBody& body, Vektor2D start);
    std::optional<TerrainContact> shape_beam(Row row, LaserBody& body);
    void move_trail(Row row, LaserBody& body, Vektor2D start);
    void meet_along(const Flier& flier, const Leg& leg, const Collider& capsule);

    // resolution.cpp
    void sort_candidates();
    void resolve_all();
    bool in_flight(Row row) const;
    void resolve_wall(const Candidate& candidate);
    void resolve_graze(const Candidate& candidate);
    void resolve_hit(const Candidate& candidate);
    bool still_touching(const Candidate& candidate);
    void keep_touching(const Candidate& candidate, const TargetInfo& target, int wait);
    void wound(const Candidate& candidate, Hit& hit);
    void settle(const Candidate& candidate, const Hit& hit);

    // stepper.cpp
    void push_fresh();
    void welcome_fresh();
    Rect extent_of_laser(Row row) const;
    Rect extent_of(Row row) const;
    void cull();
    void expire();

    bool spares(Row row, const Victim& victim) const {
        const std::uint64_t owner = store_.label(row).owner;
        if (owner == 0 || victim.is_bullet) return false;
        const Target& target = targets_[victim.source];
        const bool kin =
            target.whole != 0 && victim.faction == store_.faction(row) && whole_of(owner) == target.whole;
        return (target.key == owner || kin) && store_.traits(row).bounces == 0;
    }
    SHMUP_INLINE void describe(TargetInfo& info, const Victim& victim) const {
        info.faction = victim.faction;
        if (victim.is_bullet) {
            info.tag = store_.label(victim.source).tag;
            info.bullet = store_.id(victim.source);
        } else {
            info.key = targets_[victim.source].key;
            info.tag = targets_[victim.source].tag;
            info.index = victim.source;
        }
    }
    SHMUP_INLINE void describe(BulletInfo& info, const Candidate& candidate) const {
        state_.describe(info, candidate.row, candidate.position, candidate.velocity);
    }
    SHMUP_INLINE void end(Row row, Vektor2D position, Vektor2D velocity, EndCause cause) {
        BulletEnd& event = work_.ends.emplace_back();
        state_.describe(event.bullet, row, position, velocity);
        event.cause = cause;
        state_.remove(row);
    }
    SHMUP_INLINE void end(const Candidate& at, EndCause cause) {
        end(at.row, at.position, at.velocity, cause);
    }
    SHMUP_INLINE void end(Row row, EndCause cause) {
        end(row, store_.position(row), store_.velocity(row), cause);
    }

    ProjectileState& state_;
    BulletStore& store_;
    Workspace& work_;
    std::span<Target> targets_;
    const Terrain* terrain_;  ///< Null when it is empty too.
    HitRule rule_;
    BaseOfTarget base_of_;
    Rect bounds_;
    FactionSet present_;
    std::size_t first_bullet_victim_ = 0;
    bool all_round_ = true;  ///< Whether every victim is a circle.
    PreyColumns prey_{};     ///< Listed when the first projectile homes.
};

/// The private part of `Projectiles`.
struct ProjectileSystem {
    explicit ProjectileSystem(const ProjectileOptions& options) : state(options) {}

    ProjectileState state;
    Workspace work;
    Scratch<BulletId> fired{64};
    Scratch<BulletInfo> queried, cancelled, reflected;
};

}  // namespace shmup::detail

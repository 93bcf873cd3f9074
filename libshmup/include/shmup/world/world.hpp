#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <shmup/collision/terrain.hpp>
#include <shmup/math/random.hpp>
#include <shmup/projectiles/projectiles.hpp>
#include <shmup/script/scripts.hpp>
#include <shmup/world/actor.hpp>
#include <shmup/world/actor_query.hpp>
#include <shmup/world/camera_follower.hpp>
#include <shmup/world/catalogue.hpp>
#include <shmup/world/events.hpp>
#include <shmup/world/playfield.hpp>

namespace shmup {

namespace detail {
struct WorldState;
}

struct WorldOptions {
    Playfield playfield{};
    std::uint64_t seed = 0;
    Terrain terrain{TerrainSpec()};
    bool playfield_fits_terrain = false;  ///< Its centre and size are then those of the terrain's bounds.
    Catalogue catalogue{};
    FactionTable factions{};
    Faction stage_faction{1};  ///< Of the shots of scripts that no actor owns.

    /// Parts count. A removed actor keeps its place until the next step.
    int max_actors = 1024;
    int max_more_weapons = 256;  ///< Weapons in slots 1 and up, of all actors together.
    int max_platforms = 64;      ///< The terrain needs room for them too.
    /// An actor born outside the playfield departs if it has not come in by this age.
    int entry_ticks = 600;
    ProjectileOptions projectiles{};
    ScriptOptions scripts{};  ///< Their seed is added to the world's.
};

/// For `World::change_level`.
struct LevelChange {
    Terrain terrain{TerrainSpec()};
    /// The actors that come along, with their parts, weapons and scripts. A part brings its root.
    std::vector<ActorId> kept{};
    /// Where the first of them is put. The others keep their offsets from it. Default: they stay where they
    /// are.
    std::optional<Vektor2D> arrival{};
    bool playfield_fits_terrain = false;  ///< As in `WorldOptions`.
};

/// Actors among terrain and projectiles, run by scripts and minds. A world is a value: `saved = world;` is
/// a save state, and `world = saved;` is a rewind. Whatever takes an id returns false or null for a stale
/// one.
class World {
public:
    World();
    explicit World(WorldOptions options);
    /// The same, for capacities that may not fit in memory: that is an error here, where the constructor
    /// throws.
    static Result<World> create(WorldOptions options);
    World(const World& other);
    /// What has been moved from can only be assigned to or destroyed.
    World(World&& other) noexcept;
    World& operator=(const World& other);
    World& operator=(World&& other) noexcept;
    ~World();

    /// One tick: scripts and minds; aiming and firing, from start-of-tick positions; platforms; bodies;
    /// older projectiles; hits and touches, earliest first; deaths and culling.
    const WorldEvents& step(const Rules& rules = {});
    /// Of the last step. A copy has none.
    const WorldEvents& events() const;
    /// The latest script fault of any step, to show during development. It is not hashed.
    const std::optional<ScriptFault>& last_fault() const;
    /// Steps made so far.
    std::int64_t tick() const;

    /// The id is false when there is no room, when the position is not finite, or when the parent is gone.
    ActorId spawn(const ActorSpec& actor);
    ActorId spawn(const ActorSpec& actor, Vektor2D position);
    /// Spawns the type with all its weapons and parts, or nothing at all.
    ActorId spawn(const ActorType& type, Vektor2D position);
    /// A type of the catalogue. False too for an unknown name.
    ActorId spawn(Name type, Vektor2D position);
    /// Removes it and its parts at once, and makes no event.
    bool remove(ActorId id);
    void remove_all(FactionSet factions);

    /// Valid until the next step or assignment.
    Actor* find(ActorId id);
    const Actor* find(ActorId id) const;
    /// The oldest part of that type, however deeply it is nested; with no type, the oldest part.
    Actor* find_part(ActorId id, Name type = {});
    const Actor* find_part(ActorId id, Name type = {}) const;
    ActorRange<Actor> actors();
    ActorRange<const Actor> actors() const;
    std::size_t actor_count(FactionSet factions = FactionSet::all()) const;
    /// The oldest actor of those factions whose body touches the region, or null.
    const Actor* find_at(const Collider& region, FactionSet factions = FactionSet::all()) const;

    // These queries use a spatial index. They see each actor where the last step, `spawn`, `teleport` or
    // `reshape` left it: a position, an angle, a faction or a larger shape that you assign counts only after
    // the next step. Ties go to the oldest.

    /// Visits the actors that touch the region, oldest first. `visit` may damage, spawn, remove and query,
    /// but not step, assign or change the level. One that has died or gone by its turn is skipped.
    void for_each_actor(const Collider& region, const ActorFilter& filter,
                        FunctionRef<void(const Actor&)> visit) const;
    /// The actor whose centre is nearest to the point and within range, or null.
    const Actor* find_nearest(Vektor2D point, float range, const ActorFilter& filter = {}) const;
    /// Fills `found` with as many as it holds, nearest first, and returns the part that it has filled.
    std::span<ActorId> find_nearest(Vektor2D point, float range, const ActorFilter& filter,
                                    std::span<ActorId> found) const;
    /// Sweeps a shape, or a point for a ray, to the first actor or solid wall, under the rules of `sweep`.
    std::optional<CastHit> cast(const Collider& mover, Vektor2D move, const ActorFilter& filter = {}) const;
    /// The same through actors: it fills `hits` in order, and ends with the first wall if there is room.
    std::span<CastHit> cast(const Collider& mover, Vektor2D move, const ActorFilter& filter,
                            std::span<CastHit> hits) const;

    bool set_velocity(ActorId id, Vektor2D velocity);
    bool set_intent(ActorId id, const PlatformIntent& intent);
    /// Turns it, or a part's mount, to point that way. A zero direction changes nothing.
    bool face(ActorId id, Vektor2D direction);
    /// Changes its body if the terrain leaves room, as when it ends a crouch. Otherwise false.
    bool reshape(ActorId id, const Shape& shape);
    /// Moves it and its parts, neither swept nor interpolated. Its hunters lose its trail.
    /// False for a part, which its `mount` places.
    bool teleport(ActorId id, Vektor2D position);
    /// Knocks it back, or a part's root: adds `impulse / weight` to its `knockback`.
    bool apply_knockback(ActorId id, Vektor2D impulse);
    /// Plays one of its `clips` from the start, even if that one is playing. False too for an unknown name.
    bool play_clip(ActorId id, Name clip);
    /// Damages it as a hit would: invulnerability protects it, recovery starts, and a part may pass the
    /// damage to its parent. The next step reports the `Wound`, and any `Death`. Returns whether any power
    /// was lost.
    bool damage(ActorId id, float amount, ActorId attacker = {});

    /// Pulls the triggers of all its weapons, or of one: those that are ready go off in the next step.
    bool fire(ActorId id);
    bool fire(ActorId id, int slot);
    /// Returns the new slot, from 1 to 31, or nothing when there is no room.
    std::optional<int> add_weapon(ActorId id, const Weapon& weapon);
    /// Valid until the next step, assignment or `add_weapon`.
    Weapon* find_weapon(ActorId id, int slot);
    const Weapon* find_weapon(ActorId id, int slot) const;

    /// Runs a script from the next step on, beside the owner's own. With no owner it is the stage's, and
    /// runs at the playfield's centre. `scripts()` stops it and tells when it has finished.
    ScriptId start(const Script& script, ActorId owner = {}, const ScriptArguments& arguments = {});

    /// Adds a piece to the terrain that a move string drives. `terrain().remove` ends it.
    PieceId spawn_platform(const PieceSpec& piece, const Script& moves, const Stride& stride = {});

    /// Goes to another room. The other actors, all projectiles and platforms, the stage's scripts and the
    /// scroll end, with no events but the leaves of sensors. As a step does, it frees the removed actors'
    /// places and ends the life of pointers to actors. The last step's events stay valid.
    void change_level(LevelChange change);

    /// A frozen faction's actors, scripts and projectiles stand still and do not age. They can be hurt,
    /// and platforms and the scroll still move them.
    void set_frozen(FactionSet factions, bool frozen);
    FactionSet frozen() const;

    /// `Playfield::follow` for the middle of those factions' actors, within the terrain's bounds if it has
    /// any. With no such actor, the scroll stops.
    void follow(FactionSet factions, float share = 0.1F);
    /// The same with a dead zone and look-ahead. The first call, and the first after `change_level`, puts the
    /// playfield there at once.
    void follow(FactionSet factions, CameraFollower& follower);
    Playfield& playfield();
    const Playfield& playfield() const;
    FactionTable& factions();
    const FactionTable& factions() const;
    /// For the game's own draws; scripts have another stream.
    Random& random();
    /// Valid until the next `set_catalogue` or assignment.
    const Catalogue& catalogue() const;
    /// Replaces what is spawned and fired by name from here on, as for hot reload. Living actors, projectiles
    /// and running scripts stay as they are, and copies of the world keep the catalogue that they have.
    void set_catalogue(Catalogue catalogue);

    /// You may read and change these modules between steps. The world steps them itself.
    Terrain& terrain();
    const Terrain& terrain() const;
    Projectiles& projectiles();
    const Projectiles& projectiles() const;
    Scripts& scripts();
    const Scripts& scripts() const;

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    std::unique_ptr<detail::WorldState> state_;
};

namespace detail {
template <>
inline constexpr bool counts_its_snapshots<World> = true;
}

}  // namespace shmup

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include <shmup/base/result.hpp>
#include <shmup/collision/contact.hpp>
#include <shmup/projectiles/events.hpp>

namespace shmup {

namespace detail {
struct ProjectileAccess;
struct ProjectileSystem;
}  // namespace detail

/// Something of the caller's that projectiles can hit, described afresh for each step.
struct Target {
    std::uint64_t key = 0;  ///< The caller's id for it. It must be unique, and the same in every step.
    Tag tag = 0;
    Faction faction{};
    Shape shape{};  ///< Its hurtbox.
    std::optional<Shape> graze_shape{};
    Vektor2D position{0, 0};  ///< At the start of the tick.
    Vektor2D move{0, 0};
    float angle = 0;  ///< At the end of the tick.
    /// Its health, which hits lower. At 0 or below the target is dead, and nothing meets it, even later in
    /// the same step.
    float power = 1;
    /// While above 0, what would damage or graze it passes through. Each step counts it down.
    int invulnerable_ticks = 0;
    /// If above 0, damage makes it invulnerable for the rest of that step, and for this many more steps.
    int recovery_ticks = 0;
    /// If false, nothing meets it or homes on it, and it only carries attached lasers.
    bool hittable = true;
    /// When this changes, its attached lasers are mirrored across the line of its angle.
    bool mirrored = false;
    /// Targets with the same value, other than 0, are parts of one thing. A shot that spares its owner also
    /// spares the other parts of it that are of the shot's faction.
    std::uint64_t whole = 0;
    /// Its true path through the tick, from time 0 to 1, if it turns or does not go straight. `position`,
    /// `move` and `angle` must still give the two ends. If this is empty, it goes straight and keeps its
    /// `angle` all through the tick. The poses need only last for the step.
    std::span<const TimedPose> path{};
};

/// What projectiles fly among for one step.
struct Surroundings {
    std::span<Target> targets{};
    /// A projectile ends when all of it has left these. Without them nothing is culled. One born outside
    /// may fly in: it is culled only if it is heading away after `ProjectileOptions::entry_ticks`.
    std::optional<Rect> bounds{};
    const Terrain* terrain = nullptr;  ///< Already stepped for this tick.
    HitRule rule{};
    /// The sides that a kind's `edges` are about, at the end of the tick. Without it, they are the bounds'.
    std::optional<Rect> playfield{};
    std::optional<Rect> previous_playfield{};  ///< The same at the start of the tick, if they move in it.
};

struct ProjectileOptions {
    int max_bullets = 16384;  ///< At most 3,000,000.
    int max_lasers = 128;
    int max_kinds = 1024;  ///< Different kinds added or in flight at one time; at most 4,096.
    int entry_ticks = 120;
};

/// All the bullets and lasers of a game. It is a value: a copy is a save state, and its cost follows the
/// number of projectiles in flight, not the capacity.
///
/// A call that takes an id returns false or nothing for a stale one, and is quickest when ids come in rising
/// order. A position or velocity that is not finite is refused in the same way.
class Projectiles {
public:
    Projectiles();
    explicit Projectiles(const ProjectileOptions& options);
    /// The same, but if the memory for those capacities cannot be had, it gives an error that names them.
    static Result<Projectiles> create(const ProjectileOptions& options);
    Projectiles(const Projectiles& other);
    /// What has been moved from can only be assigned to or destroyed.
    Projectiles(Projectiles&& other) noexcept;
    Projectiles& operator=(const Projectiles& other);
    Projectiles& operator=(Projectiles&& other) noexcept;
    ~Projectiles();

    FactionTable& factions();
    const FactionTable& factions() const;
    /// A frozen faction's projectiles neither move, steer nor age. They still hit what runs into them,
    /// and moving walls push them.
    void set_frozen(FactionSet factions, bool frozen);
    FactionSet frozen() const;

    /// A new projectile sits out the next step: it neither moves nor hits until the one after.
    /// The id is false when there is no room.
    BulletId spawn(const Shot& shot, const Shooter& shooter);
    /// The same, with less work for each bullet.
    BulletId spawn(const BulletSpec& bullet);
    /// Registers a kind for good, for use in `BulletSpec`. The id is false when there is no room.
    KindId add_kind(const BulletKind& kind);
    /// Fires the weapon if it is ready, and starts its cooldown. The way from the shooter to the muzzle is
    /// swept, so no shot starts beyond a wall. A fan is fired whole or not at all, and one that is refused
    /// starts no cooldown.
    /// Returns the new ids, which are valid until the next `fire`.
    std::span<const BulletId> fire(Weapon& weapon, const Shooter& shooter, const Terrain* terrain = nullptr);

    /// One tick: steers and moves, resolves contacts in order of time, then ends what has left or expired.
    const ProjectileEvents& step(const Surroundings& surroundings = {});
    /// The events of the last step. A copy has none.
    const ProjectileEvents& events() const;

    std::size_t bullet_count() const;
    std::size_t laser_count() const;
    bool contains(BulletId id) const;
    std::optional<Bullet> find(BulletId id) const;
    /// These three are quicker than `find`.
    std::optional<Vektor2D> position(BulletId id) const;
    std::optional<Vektor2D> velocity(BulletId id) const;
    std::optional<int> edge_hits(BulletId id) const;

    bool set_velocity(BulletId id, Vektor2D velocity);
    /// Skips stale ids. Returns how many it changed.
    std::size_t set_velocities(std::span<const VelocityChange> changes);
    /// Turns it to an angle, keeping its speed. This also aims a straight laser, or a bullet at rest. It is a
    /// jump: nothing between the two angles is hit. For a turn that is swept, use `Motion::turn`.
    bool set_heading(BulletId id, float angle);
    /// The jump is neither swept nor interpolated.
    bool teleport(BulletId id, Vektor2D position);
    bool set_faction(BulletId id, Faction faction);
    /// It keeps its age, and takes the new kind's power. It also fails when there is no room for the kind.
    bool set_kind(BulletId id, const BulletKind& kind);
    bool set_motion(BulletId id, const Motion& motion);
    /// It also fails for a bullet, and cannot change the type of a laser.
    bool set_laser(BulletId id, const Laser& laser);
    /// It also fails unless the bullet can be shot down and the power is above 0.
    bool set_power(BulletId id, float power);
    bool set_owner(BulletId id, std::uint64_t owner);
    bool set_tag(BulletId id, Tag tag);
    bool set_tint(BulletId id, std::uint32_t tint);
    bool set_scale(BulletId id, float scale);
    /// With no orbit, it releases the projectile. It also fails to give one to an attached laser.
    bool set_orbit(BulletId id, const std::optional<BulletOrbit>& orbit);
    bool remove(BulletId id);
    /// Removes every projectile.
    void clear();

    /// These three return an event for each projectile that they selected, in order of id.
    /// Each one's result is valid until it is called again, whatever else is spawned or changed meanwhile.
    std::span<const BulletInfo> query(const Selection& selection);
    std::span<const BulletInfo> cancel(const Selection& selection);
    /// Sends them back the way they came, with a new faction and owner. Straight lasers are left alone.
    std::span<const BulletInfo> reflect(const Selection& selection, Faction faction, std::uint64_t owner = 0);

    /// For renderers. Visits every bullet, oldest first, some hundreds at a time.
    void read_bullets(FunctionRef<void(std::span<const BulletView>)> visit) const;
    void for_each_laser(FunctionRef<void(const LaserView&)> visit) const;

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    friend struct detail::ProjectileAccess;

    std::unique_ptr<detail::ProjectileSystem> system_;
};

namespace detail {
template <>
inline constexpr bool counts_its_snapshots<Projectiles> = true;
}

/// The SIMD instruction set that this processor steps projectiles with, such as "AVX2". No result depends on
/// it.
const char* instruction_set();

}  // namespace shmup

#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>

#include <shmup/base/result.hpp>
#include <shmup/base/scratch.hpp>
#include <shmup/projectiles/projectiles.hpp>
#include <shmup/script/pattern_language.hpp>
#include <shmup/script/scripts.hpp>

namespace shmup {

namespace detail {
struct PatternsAccess;
struct ShotTable;
}  // namespace detail

/// Something of the caller's that runs scripts, as it is at the start of a tick.
struct Emitter {
    Faction faction{};
    Vektor2D position{0, 0};
    float angle = 0;
    float power = 1;
    Stride stride{};
    /// What a `fire` with no name fires, at the script's angle. Default: a plain bullet of speed 1.
    const Shot* shot = nullptr;
    std::optional<Vektor2D> base{};  ///< See `Shooter::base`.
    float angle_remainder = 0;       ///< See `OwnerState::angle_remainder`.
};

/// The callbacks through which a step asks about the caller's game. It asks only when a script needs to know.
struct PatternHost {
    /// Returns nothing when the emitter has gone, which ends its scripts. By default, every emitter stays at
    /// the origin for ever.
    FunctionRef<std::optional<Emitter>(std::uint64_t key)> find{};
    /// What an emitter or a bullet, of that faction and at that position, aims at. Default: straight down.
    FunctionRef<std::optional<Vektor2D>(ScriptOwner, Faction, Vektor2D)> target{};
    /// Where scripts' (0, 0) lies.
    Vektor2D origin{0, 0};
    /// The way from a script's centre out to a shot's `radius` is swept against it, so that no shot starts
    /// beyond a wall.
    const Terrain* terrain = nullptr;
};

/// Shots of one look that one script fired in a row, described by the first.
struct PatternVolley {
    ScriptSource source{};
    Faction faction{};
    Name look{};
    Vektor2D position{0, 0};
    float angle = 0;
    int count = 1;
};

struct PatternOptions {
    ScriptOptions scripts{};
    std::map<Name, Shot> shots{};  ///< What scripts fire by name. Copies share them.
};

/// Scripts that drive projectiles: it fires their shots, and runs and steers the bullets that have scripts
/// of their own. What concerns the caller's emitters comes back as events. It is a value.
class Patterns {
public:
    Patterns();
    explicit Patterns(PatternOptions options);
    /// The same, but if the memory for those capacities cannot be had, it gives an error that names them.
    static Result<Patterns> create(PatternOptions options);

    /// Starts and stops emitters' scripts, under the caller's keys, and holds the rank and game values.
    Scripts& scripts() { return scripts_; }
    const Scripts& scripts() const { return scripts_; }

    /// Replaces what scripts fire by name. Projectiles in flight, and copies of this object, keep theirs.
    void set_shots(std::map<Name, Shot> shots);

    /// Runs one tick; step the projectiles after it. The scripts of their frozen factions stand still.
    /// Fires, steers, changes, selections, and projectiles' teleports and vanishes have been carried out; the
    /// other events are the caller's.
    const ScriptEvents& step(Projectiles& projectiles, const PatternHost& host = {});
    /// The volleys of the last step.
    std::span<const PatternVolley> volleys() const { return volleys_; }

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    friend struct detail::PatternsAccess;

    const ScriptEvents& advance(Projectiles& projectiles, const PatternHost& host);

    Scripts scripts_;
    std::shared_ptr<const detail::ShotTable> shots_;
    std::uint64_t shots_digest_ = 0;  ///< The hash of `shots_`.
    Scratch<PatternVolley> volleys_{64};
    Scratch<BulletId> selected_;
    Scratch<BulletId> edge_watchers_;  ///< The projectiles whose scripts have read `edge_hits` in this step.
};

}  // namespace shmup

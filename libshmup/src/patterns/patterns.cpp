#include <utility>

#include <shmup/patterns/patterns.hpp>

#include "base/internal.hpp"
#include "projectiles/internal.hpp"
#include "script/internal.hpp"

namespace shmup {
namespace {

std::optional<Emitter> emitter_of(const PatternHost& host, std::uint64_t key) {
    return host.find ? host.find(key) : Emitter{.position = host.origin};
}

// The result is filled in place, because copying a struct that has just been written in pieces stalls the
// processor.
std::optional<OwnerState> state_of(ScriptOwner owner, const Projectiles& projectiles,
                                   const PatternHost& host) {
    std::optional<OwnerState> state(std::in_place);
    if (owner.projectile) {
        if (detail::read_position_and_velocity(projectiles, BulletId(owner.key), state->position,
                                               state->velocity))
            return state;
    } else if (const std::optional<Emitter> emitter = emitter_of(host, owner.key)) {
        state->position = emitter->position;
        state->angle = emitter->angle;
        state->angle_remainder = emitter->angle_remainder;
        state->power = emitter->power;
        state->stride = emitter->stride;
        return state;
    }
    state.reset();
    return state;
}

// Who a script's shots belong to, and what it fires when it names nothing.
struct Gun {
    Shooter shooter{};
    Shot shot{.speed = 1};
};

std::optional<Gun> gun_of(ScriptOwner owner, const Projectiles& projectiles, const PatternHost& host) {
    if (owner.projectile) {
        const std::optional<Bullet> bullet = projectiles.find(BulletId(owner.key));
        if (!bullet) return std::nullopt;
        return Gun{{.faction = bullet->faction, .owner = bullet->owner},
                   {.speed = 1, .kind = bullet->kind, .tag = bullet->tag}};
    }
    const std::optional<Emitter> emitter = emitter_of(host, owner.key);
    if (!emitter) return std::nullopt;
    Gun gun{{.faction = emitter->faction, .owner = owner.key, .base = emitter->base}};
    if (emitter->shot) gun.shot = *emitter->shot;
    return gun;
}

// Spawns the shot. If it starts away from the script's centre, or its shooter has a base, the way there is
// swept against the terrain.
BulletId launch(const Shot& shot, Shooter shooter, const ScriptFire& command, Projectiles& projectiles,
                const Terrain* terrain) {
    if (command.centre != command.owner_position) shooter.base.reset();
    const bool swept = terrain != nullptr && (command.centre != command.position || shooter.base);
    shooter.position = swept ? command.centre : command.position;
    if (!swept) return projectiles.spawn(shot, shooter);
    Weapon weapon{.muzzle = between(command.centre, command.position), .shot = shot};
    const std::span<const BulletId> fired = projectiles.fire(weapon, shooter, terrain);
    return fired.empty() ? BulletId() : fired[0];
}

}  // namespace

Patterns::Patterns() : Patterns(PatternOptions()) {}

Patterns::Patterns(PatternOptions options)
    : scripts_(options.scripts),
      shots_(std::make_shared<const std::map<Name, Shot>>(std::move(options.shots))),
      shots_digest_(hash_of(*shots_)) {}

Result<Patterns> Patterns::create(PatternOptions options) {
    return detail::allocating("max_scripts = " + std::to_string(options.scripts.max_scripts),
                              [&] { return Patterns(std::move(options)); });
}

void Patterns::fields(StateFields& field) {
    field("", scripts_)("shots", shots_digest_);
    detail::not_listed(field, shots_, volleys_);
}

const ScriptEvents& Patterns::step(Projectiles& projectiles, const PatternHost& host) {
    const auto find = [&](ScriptOwner owner) { return state_of(owner, projectiles, host); };
    const auto target = [&](ScriptOwner owner, Vektor2D from) -> std::optional<Vektor2D> {
        const std::optional<Gun> gun = host.target ? gun_of(owner, projectiles, host) : std::nullopt;
        return gun ? host.target(owner, gun->shooter.faction, from) : std::nullopt;
    };
    const auto frozen = [&](ScriptOwner owner) {
        const std::optional<Gun> gun = gun_of(owner, projectiles, host);
        return gun && projectiles.frozen().contains(gun->shooter.faction);
    };
    ScriptHost script_host{.find = find, .target = target, .origin = host.origin};
    if (!projectiles.frozen().empty()) script_host.frozen = frozen;
    const ScriptEvents& events = scripts_.step(script_host);

    detail::steer_bullets(projectiles, events.steers);
    fire(events.fires, projectiles, host, script_host);
    for (const ScriptSource& source : events.vanishes) {
        if (source.owner.projectile) detail::vanish_projectile(projectiles, BulletId(source.owner.key));
    }
    return events;
}

void Patterns::fire(std::span<const ScriptFire> fires, Projectiles& projectiles, const PatternHost& host,
                    const ScriptHost& owners) {
    volleys_.clear();
    ScriptId script;
    std::optional<Gun> gun;
    // A sleeping script does not notice that its bullet has gone. So when the pool is full, such scripts are
    // stopped, once in a tick, to make room.
    bool stopped_orphans = false;
    const auto start = [&](const Script& carried, const ScriptStart& how) {
        if (scripts_.start(carried, how)) return true;
        if (!std::exchange(stopped_orphans, true)) scripts_.stop_orphans(owners);
        return static_cast<bool>(scripts_.start(carried, how));
    };
    for (const ScriptFire& command : fires) {
        if (std::exchange(script, command.source.id) != command.source.id) {
            gun = gun_of(command.source.owner, projectiles, host);
        }
        if (!gun) continue;
        const auto named = command.shot ? shots_->find(command.shot) : shots_->end();
        if (command.shot && !command.shot_optional && named == shots_->end()) {
            scripts_.refuse(command.source, FaultCause::unknown_shot);
            gun.reset();
            continue;
        }
        Shot shot = named == shots_->end() ? gun->shot : named->second;
        const double speed = command.speed.value_or(shot.speed);
        shot.speed = static_cast<float>(speed);
        shot.angle = static_cast<float>(command.direction);
        const Faction faction = gun->shooter.faction;

        const BulletId bullet = launch(shot, gun->shooter, command, projectiles, host.terrain);
        if (!bullet) {
            detail::report_fault(scripts_, command.source, FaultCause::projectiles_full);
            continue;
        }
        if (shot.laser.type == LaserType::straight && !command.source.owner.projectile)
            detail::note_firing_pose(projectiles, bullet, command.owner_position, command.owner_angle);
        if (command.script &&
            !start(command.script, {{bullet.bits(), true}, command.arguments, command.direction, speed})) {
            projectiles.remove(bullet);
            detail::report_fault(scripts_, command.source, FaultCause::scripts_full);
            continue;
        }
        if (!volleys_.empty() && volleys_.back().source.id == script &&
            volleys_.back().look == shot.kind.look) {
            ++volleys_.back().count;
        } else {
            volleys_.push_back({command.source, faction, shot.kind.look, command.position, shot.angle});
        }
    }
}

}  // namespace shmup

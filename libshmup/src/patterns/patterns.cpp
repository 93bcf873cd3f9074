#include <algorithm>
#include <utility>

#include <shmup/patterns/patterns.hpp>

namespace shmup {
namespace {

std::optional<Emitter> emitter_of(const PatternHost& host, std::uint64_t key) {
    return host.find ? host.find(key) : Emitter{.position = host.origin};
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
    Gun gun{{.faction = emitter->faction, .owner = owner.key}};
    if (emitter->shot) gun.shot = *emitter->shot;
    return gun;
}

}  // namespace

Patterns::Patterns() : Patterns(PatternOptions()) {}

Patterns::Patterns(PatternOptions options)
    : scripts_(options.scripts),
      shots_(std::make_shared<const std::map<Name, Shot>>(std::move(options.shots))) {}

const ScriptEvents& Patterns::step(Projectiles& projectiles, const PatternHost& host) {
    const auto find = [&](ScriptOwner owner) -> std::optional<OwnerState> {
        if (owner.projectile) {
            const std::optional<Vektor2D> position = projectiles.position(BulletId(owner.key));
            if (!position) return std::nullopt;
            return OwnerState{*position, *projectiles.velocity(BulletId(owner.key))};
        }
        const std::optional<Emitter> emitter = emitter_of(host, owner.key);
        if (!emitter) return std::nullopt;
        return OwnerState{emitter->position, {0, 0}, emitter->angle, emitter->power, emitter->stride};
    };
    const auto target = [&](ScriptOwner owner, Vektor2D from) -> std::optional<Vektor2D> {
        const std::optional<Gun> gun = host.target ? gun_of(owner, projectiles, host) : std::nullopt;
        return gun ? host.target(owner, gun->shooter.faction, from) : std::nullopt;
    };
    const auto frozen = [&](ScriptOwner owner) {
        const std::optional<Gun> gun = gun_of(owner, projectiles, host);
        return gun && projectiles.frozen().contains(gun->shooter.faction);
    };
    ScriptHost asked{.find = find, .target = target, .origin = host.origin};
    if (!projectiles.frozen().empty()) asked.frozen = frozen;
    const ScriptEvents& events = scripts_.step(asked);

    steers_.resize(events.steers.size());
    std::transform(events.steers.begin(), events.steers.end(), steers_.begin(), [](const ScriptSteer& steer) {
        return VelocityChange{BulletId(steer.key), steer.velocity};
    });
    projectiles.set_velocities(steers_);
    fire(events.fires, projectiles, host);
    for (const ScriptSource& source : events.vanishes) {
        if (source.owner.projectile) projectiles.remove(BulletId(source.owner.key));
    }
    return events;
}

void Patterns::fire(std::span<const ScriptFire> fires, Projectiles& projectiles, const PatternHost& host) {
    volleys_.clear();
    ScriptId script;
    std::optional<Gun> gun;
    const auto refuse = [&](const ScriptFire& command, FaultCause cause) {
        scripts_.refuse(command.source, cause);
        gun.reset();
    };
    for (const ScriptFire& command : fires) {
        if (std::exchange(script, command.source.id) != command.source.id) {
            gun = gun_of(command.source.owner, projectiles, host);
        }
        if (!gun) continue;
        const auto named = command.shot ? shots_->find(command.shot) : shots_->end();
        if (command.shot && !command.shot_optional && named == shots_->end()) {
            refuse(command, FaultCause::unknown_shot);
            continue;
        }
        Shot shot = named == shots_->end() ? gun->shot : named->second;
        const double speed = command.speed.value_or(shot.speed);
        shot.speed = static_cast<float>(speed);
        shot.angle = static_cast<float>(command.direction);
        gun->shooter.position = command.position;
        const Faction faction = gun->shooter.faction;

        const BulletId bullet = projectiles.spawn(shot, gun->shooter);
        if (!bullet) {
            refuse(command, FaultCause::projectiles_full);
            continue;
        }
        if (command.script &&
            !scripts_.start(command.script,
                            {{bullet.bits(), true}, command.arguments, command.direction, speed})) {
            projectiles.remove(bullet);
            refuse(command, FaultCause::scripts_full);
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

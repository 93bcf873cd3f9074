#include <utility>

#include <shmup/patterns/patterns.hpp>

#include "base/internal.hpp"
#include "patterns/owners.hpp"
#include "projectiles/internal.hpp"

namespace shmup {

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
    const auto find = [&](ScriptOwner owner) { return detail::owner_state_of(owner, projectiles, host); };
    const auto target = [&](ScriptOwner owner, Vektor2D from) -> std::optional<Vektor2D> {
        const std::optional<detail::Gun> gun =
            host.target ? detail::gun_of(owner, projectiles, host) : std::nullopt;
        return gun ? host.target(owner, gun->shooter.faction, from) : std::nullopt;
    };
    const auto frozen = [&](ScriptOwner owner) {
        const std::optional<detail::Gun> gun = detail::gun_of(owner, projectiles, host);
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

}  // namespace shmup

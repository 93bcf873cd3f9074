#include <algorithm>

#include <shmup/math/angles.hpp>

#include "patterns/commands.hpp"
#include "patterns/owners.hpp"
#include "patterns/shot_settings.hpp"
#include "script/internal.hpp"

// Changes projectiles in flight for scripts: a script's own, with `become` and `set`, and those that an
// `each` selects.

namespace shmup::detail {
namespace {

/// The shot that would fire a projectile like this one.
Shot shot_like(const Bullet& bullet) {
    return {.kind = bullet.kind,
            .motion = bullet.motion,
            .laser = bullet.laser,
            .tag = bullet.tag,
            .tint = bullet.tint,
            .scale = bullet.scale,
            .spawn_delay = bullet.spawn_delay,
            .orbit = bullet.orbit};
}

/// Returns false if there is no room for its new kind.
bool reshape(Projectiles& projectiles, const Bullet& bullet, const Shot& shot, bool keeps_power) {
    if (shot.kind != bullet.kind) {
        if (!projectiles.set_kind(bullet.id, shot.kind)) return false;
        if (keeps_power && bullet.power > 0) projectiles.set_power(bullet.id, bullet.power);
    }
    if (shot.motion != bullet.motion) projectiles.set_motion(bullet.id, shot.motion);
    if (shot.laser != bullet.laser) projectiles.set_laser(bullet.id, shot.laser);
    if (shot.tag != bullet.tag) projectiles.set_tag(bullet.id, shot.tag);
    if (shot.tint != bullet.tint) projectiles.set_tint(bullet.id, shot.tint);
    if (shot.scale != bullet.scale) projectiles.set_scale(bullet.id, shot.scale);
    if (shot.orbit != bullet.orbit) projectiles.set_orbit(bullet.id, shot.orbit);
    return true;
}

/// Whether a player would call it one of that shot, whatever else a script has set. Shots with no look can be
/// told apart only by the rest of their kinds.
bool is_of_shot(const Bullet& bullet, const Shot& shot) {
    BulletKind kind = bullet.kind;
    kind.edges = shot.kind.edges;
    const bool same_kind =
        shot.kind.look ? kind.look == shot.kind.look && kind.shape == shot.kind.shape : kind == shot.kind;
    return same_kind && bullet.laser.type == shot.laser.type &&
           (shot.tint == no_tint || bullet.tint == shot.tint) && (shot.tag == 0 || bullet.tag == shot.tag);
}

}  // namespace

void start_counting_edge_hits(Projectiles& projectiles, std::span<const BulletId> ids) {
    for (const BulletId id : ids) {
        const std::optional<Bullet> bullet = projectiles.find(id);
        if (!bullet || bullet->kind.edges) continue;
        Shot counting = shot_like(*bullet);
        counting.kind.edges.emplace();
        reshape(projectiles, *bullet, counting, true);
    }
}

void ProjectileCommands::carry_out() {
    auto next_change = events.changes.begin();
    auto next_selection = events.selections.begin();
    for (std::size_t fired = 0;;) {
        for (; next_change != events.changes.end() && next_change->fires_before == fired; ++next_change)
            change(*next_change);
        for (; next_selection != events.selections.end() && next_selection->fires_before == fired;
             ++next_selection)
            select(*next_selection);
        std::size_t end = events.fires.size();
        if (fired == end) return;
        if (next_change != events.changes.end()) end = next_change->fires_before;
        if (next_selection != events.selections.end()) end = std::min(end, next_selection->fires_before);
        fire(events.fires.subspan(fired, end - fired));
        fired = end;
    }
}

const Shot* ProjectileCommands::shot_or_refuse(Name name, const ScriptSource& source) {
    const auto named = table.shots.find(name);
    if (named != table.shots.end()) return &named->second;
    refuse(source, FaultCause::unknown_shot);
    return nullptr;
}

void ProjectileCommands::change(const ScriptChange& command) {
    const std::optional<Bullet> bullet = projectiles.find(BulletId(command.source.owner.key));
    if (!bullet || command.source.id == refused) return;
    Shot shot = shot_like(*bullet);
    if (command.shot) {
        const Shot* named = shot_or_refuse(command.shot, command.source);
        if (named == nullptr) return;
        shot = *named;
        shot.spawn_delay = bullet->spawn_delay;
    }
    if (shot.laser.type != bullet->laser.type ||
        !apply_settings(shot, events.settings_in(command.settings), host.origin) ||
        shot.spawn_delay != bullet->spawn_delay) {
        refuse(command.source, FaultCause::cannot_change);
    } else if (!reshape(projectiles, *bullet, shot, !command.shot)) {
        report_fault(scripts, command.source, FaultCause::projectiles_full);
    }
}

// A projectile has the properties after `where` if setting them would change nothing.
bool ProjectileCommands::find_selected(const ScriptSelection& command) {
    const std::optional<Gun> gun = gun_of(command.source.owner, projectiles, host);
    const Shot* named = command.shot ? shot_or_refuse(command.shot, command.source) : nullptr;
    if (!gun || (command.shot && named == nullptr)) return false;
    const std::span<const ScriptSetting> where = events.settings_in(command.where);
    selected.clear();
    if (Shot any; !apply_settings(any, where, host.origin)) {
        refuse(command.source, FaultCause::cannot_change);
        return false;
    }
    const auto test = [&](BulletId id, Faction faction, const BulletKind& kind) {
        if (faction != gun->shooter.faction || (named != nullptr && kind.look != named->kind.look)) return;
        const std::optional<Bullet> bullet = projectiles.find(id);
        if (!bullet || (command.own && bullet->owner != gun->shooter.owner)) return;
        if (named != nullptr && !is_of_shot(*bullet, *named)) return;
        Shot wanted = shot_like(*bullet);
        if (apply_settings(wanted, where, host.origin) && wanted == shot_like(*bullet))
            selected.push_back(id);
    };
    projectiles.read_bullets([&](std::span<const BulletView> bullets) {
        for (const BulletView& bullet : bullets) test(bullet.id, bullet.faction, *bullet.kind);
    });
    projectiles.for_each_laser([&](const LaserView& laser) { test(laser.id, laser.faction, *laser.kind); });
    std::sort(selected.begin(), selected.end());
    return !selected.empty();
}

void ProjectileCommands::select(const ScriptSelection& command) {
    if (command.source.id == refused || !find_selected(command)) return;
    // The machine stops their old scripts in one pass, if it is told that they have gone.
    const auto find_others = [&](ScriptOwner owner) -> std::optional<OwnerState> {
        if (!owner.projectile) return OwnerState();
        const bool replaced = std::binary_search(selected.begin(), selected.end(), BulletId(owner.key));
        return replaced ? std::nullopt : owners.find(owner);
    };
    scripts.stop_orphans({.find = find_others});
    for (const BulletId id : selected) {
        const std::optional<Bullet> bullet = projectiles.find(id);
        if (!bullet) continue;
        const glm::dvec2 velocity(bullet->velocity);
        const glm::dvec2 heading = velocity == glm::dvec2(0, 0) ? glm::dvec2(bullet->heading) : velocity;
        if (!scripts.start(command.script, {{id.bits(), true},
                                            command.arguments,
                                            arctangent(heading.y, heading.x),
                                            glm::length(velocity)}))
            return report_fault(scripts, command.source, FaultCause::scripts_full);
    }
}

}  // namespace shmup::detail

#include <utility>

#include <shmup/patterns/patterns.hpp>

#include "base/internal.hpp"
#include "patterns/commands.hpp"
#include "patterns/internal.hpp"
#include "patterns/owners.hpp"
#include "projectiles/internal.hpp"
#include "script/internal.hpp"

namespace shmup {
namespace {

std::shared_ptr<const detail::ShotTable> table_of(std::map<Name, Shot> shots) {
    detail::ShotTable table{std::move(shots)};
    for (const auto& entry : table.shots) table.names.emplace(text_value(entry.first), entry.first);
    return std::make_shared<const detail::ShotTable>(std::move(table));
}

/// The tables that a saved game may name, by their hashes.
struct OfferedShotTables {
    std::map<std::uint64_t, std::shared_ptr<const detail::ShotTable>> tables{};
};

}  // namespace

Patterns::Patterns() : Patterns(PatternOptions()) {}

Patterns::Patterns(PatternOptions options)
    : scripts_(options.scripts),
      shots_(table_of(std::move(options.shots))),
      shots_digest_(hash_of(shots_->shots)) {}

Result<Patterns> Patterns::create(PatternOptions options) {
    return detail::allocating("max_scripts = " + std::to_string(options.scripts.max_scripts),
                              [&] { return Patterns(std::move(options)); });
}

void Patterns::set_shots(std::map<Name, Shot> shots) {
    shots_ = table_of(std::move(shots));
    shots_digest_ = hash_of(shots_->shots);
}

void Patterns::fields(StateFields& field) {
    std::uint64_t digest = shots_digest_;
    field("", scripts_)("shots", digest);
    detail::not_listed(field, shots_, shots_digest_, volleys_, selected_, edge_watchers_);
    detail::Archive* archive = detail::archive_of(field);
    if (!archive || archive->saving()) return;

    auto& offered = detail::context_of<OfferedShotTables>(*archive).tables;
    if (archive->collecting()) offered.try_emplace(shots_digest_, shots_);
    if (!field.loading()) return;
    volleys_.clear();
    if (digest == shots_digest_) return;
    const auto found = offered.find(digest);
    if (!field.check(found != offered.end(), "the table of shots has changed, or was not given to restore"))
        return;
    shots_ = found->second;
    shots_digest_ = digest;
}

struct detail::PatternsAccess {
    static constexpr auto advance = &Patterns::advance;
};

const ScriptEvents& detail::advance_patterns(Patterns& patterns, Projectiles& projectiles,
                                             const PatternHost& host) {
    return (patterns.*PatternsAccess::advance)(projectiles, host);
}

const ScriptEvents& Patterns::step(Projectiles& projectiles, const PatternHost& host) {
    advance(projectiles, host);
    return scripts_.events();
}

const ScriptEvents& Patterns::advance(Projectiles& projectiles, const PatternHost& host) {
    const auto find = [&](ScriptOwner owner) { return detail::owner_state_of(owner, projectiles, host); };
    const auto target = [&](ScriptOwner owner, Vektor2D from) -> std::optional<Vektor2D> {
        const std::optional<detail::Gun> gun =
            host.target ? detail::gun_of(owner, projectiles, host) : std::nullopt;
        return gun ? host.target(owner, gun->shooter.faction, from) : std::nullopt;
    };
    const auto frozen = [&](ScriptOwner owner) {
        if (owner.projectile) return detail::projectile_frozen(projectiles, BulletId(owner.key));
        const std::optional<detail::Gun> gun = detail::gun_of(owner, projectiles, host);
        return gun && projectiles.frozen().contains(gun->shooter.faction);
    };
    const auto shooter = [&](std::uint64_t key) {
        return detail::shooter_of(BulletId(key), projectiles, host);
    };
    edge_watchers_.clear();
    const auto edge_hits = [&](std::uint64_t key) {
        const BulletId id(key);
        if (edge_watchers_.empty() || edge_watchers_.back() != id) edge_watchers_.push_back(id);
        return projectiles.edge_hits(id).value_or(0);
    };
    const auto find_shot = [&](double text) {
        const auto found = shots_->names.find(text);
        return found == shots_->names.end() ? Name() : found->second;
    };
    ScriptHost script_host{.find = find,
                           .target = target,
                           .origin = host.origin,
                           .shooter = shooter,
                           .edge_hits = edge_hits,
                           .find_shot = find_shot};
    if (!projectiles.frozen().empty()) script_host.frozen = frozen;
    detail::ScriptSteering steering(projectiles);
    const auto read = [&](std::span<detail::ProjectileReading> readings) { steering.read(readings); };
    const auto steer = [&](const detail::SteerBlock& steers) { steering.steer(steers); };
    const detail::ProjectileHost projectile_host{
        read, steer, script_host.frozen && detail::any_projectile_frozen(projectiles)};
    const ScriptEvents& events = detail::advance_scripts(scripts_, script_host, projectile_host);

    for (const ScriptTeleport& jump : events.teleports) {
        if (jump.source.owner.projectile)
            projectiles.teleport(BulletId(jump.source.owner.key), jump.position);
    }
    volleys_.clear();
    detail::ProjectileCommands{*shots_, scripts_, projectiles, host, script_host, events, volleys_, selected_}
        .carry_out();
    detail::start_counting_edge_hits(projectiles, edge_watchers_);
    for (const ScriptSource& source : events.vanishes) {
        if (source.owner.projectile) detail::vanish_projectile(projectiles, BulletId(source.owner.key));
    }
    return events;
}

}  // namespace shmup

#pragma once

#include <optional>

#include <shmup/patterns/patterns.hpp>

#include "projectiles/internal.hpp"

// Finds what scripts need to know of their owners, which are the caller's emitters or projectiles.

namespace shmup::detail {

inline std::optional<Emitter> emitter_of(const PatternHost& host, std::uint64_t key) {
    return host.find ? host.find(key) : Emitter{.position = host.origin};
}

// The result is filled in place, because copying a struct that has just been written in pieces stalls the
// processor.
inline std::optional<OwnerState> owner_state_of(ScriptOwner owner, const Projectiles& projectiles,
                                                const PatternHost& host) {
    std::optional<OwnerState> state(std::in_place);
    if (owner.projectile) {
        if (read_position_and_velocity(projectiles, BulletId(owner.key), state->position, state->velocity))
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

inline std::optional<Vektor2D> shooter_of(BulletId id, const Projectiles& projectiles,
                                          const PatternHost& host) {
    const std::optional<Bullet> bullet = projectiles.find(id);
    const std::optional<Emitter> emitter = bullet ? emitter_of(host, bullet->owner) : std::nullopt;
    return emitter ? std::optional(emitter->position) : std::nullopt;
}

/// Who a script's shots belong to, and what it fires when it names nothing.
struct Gun {
    Shooter shooter{};
    Shot shot{.speed = 1};
};

inline std::optional<Gun> gun_of(ScriptOwner owner, const Projectiles& projectiles, const PatternHost& host) {
    if (owner.projectile) {
        const std::optional<Bullet> bullet = projectiles.find(BulletId(owner.key));
        if (!bullet) return std::nullopt;
        return Gun{{.faction = bullet->faction, .owner = bullet->owner},
                   {.speed = 1,
                    .kind = bullet->kind,
                    .tag = bullet->tag,
                    .tint = bullet->tint,
                    .scale = bullet->scale}};
    }
    const std::optional<Emitter> emitter = emitter_of(host, owner.key);
    if (!emitter) return std::nullopt;
    Gun gun{{.faction = emitter->faction, .owner = owner.key, .base = emitter->base}};
    if (emitter->shot) gun.shot = *emitter->shot;
    return gun;
}

}  // namespace shmup::detail

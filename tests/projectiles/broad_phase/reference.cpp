#include "projectiles/broad_phase/reference.hpp"

#include <algorithm>
#include <utility>

#include <shmup/collision/contact.hpp>
#include <shmup/math/angles.hpp>

namespace shmup::test {

using Type = RecordedEvent::Type;

std::vector<RecordedEvent> ReferenceProjectiles::step(const Surroundings& surroundings,
                                                      const FactionTable& table, FactionSet frozen) {
    found_.clear();
    was_touching_ = std::exchange(touching_, {});
    for (PlainBullet& bullet : bullets) {
        if (!bullet.is_new) fly(bullet, surroundings, frozen.contains(bullet.faction));
    }
    std::stable_sort(found_.begin(), found_.end(), [](const FoundContact& a, const FoundContact& b) {
        return a.event.time < b.event.time;
    });
    for (const FoundContact& found : found_) {
        if (found.bullet->ended) continue;
        resolve(found, found.target ? table.response(found.bullet->faction, found.target->faction)
                                    : Response::damage);
    }
    for (PlainBullet& bullet : bullets) cull(bullet, *surroundings.bounds);
    for (PlainBullet& bullet : bullets) {
        if (!bullet.ended && bullet.age >= bullet.kind.lifetime)
            end(bullet, EndCause::expired, bullet.position);
        bullet.is_new = false;
    }
    std::erase_if(bullets, [](const PlainBullet& bullet) { return bullet.ended; });
    for (Target& target : surroundings.targets)
        target.invulnerable_ticks = std::max(target.invulnerable_ticks - 1, 0);
    std::stable_sort(recorded_.begin(), recorded_.end(),
                     [](const RecordedEvent& a, const RecordedEvent& b) { return a.type < b.type; });
    return std::exchange(recorded_, {});
}

void ReferenceProjectiles::fly(PlainBullet& bullet, const Surroundings& surroundings, bool frozen) {
    if (!frozen) ++bullet.age;
    std::set<std::pair<Type, const Target*>> met;
    float time = 0;
    for (int bounces = bullet.bounces;; ++bounces) {
        const float rest = 1 - time;
        const Collider mover{bullet.kind.shape, bullet.position, angle_of(bullet.velocity)};
        const Vektor2D move = frozen ? Vektor2D(0, 0) : rest * bullet.velocity;
        std::optional<TerrainContact> wall;
        if (surroundings.terrain && !frozen)
            wall = surroundings.terrain->sweep(mover, move, {.duration = rest});
        for (Target& target : surroundings.targets) {
            for (const auto& [type, shape] :
                 {std::pair(Type::graze, target.graze_shape), {Type::hit, target.shape}}) {
                if (!shape) continue;
                const Collider other{*shape, target.position + time * target.move, target.angle};
                const auto contact = sweep(mover, move, other, rest * target.move);
                if (!contact || (wall && contact->time > wall->time) || !met.emplace(type, &target).second)
                    continue;
                found_.push_back({{type, bullet.id, target.key, time + contact->time * rest, contact->point},
                                  &bullet,
                                  &target,
                                  bullet.position + contact->time * move});
            }
        }
        bullet.position = wall ? wall->position : bullet.position + move;
        if (!wall) return;
        time += wall->time * rest;
        found_.push_back({{Type::wall, bullet.id, wall->piece.id.bits(), time, wall->point},
                          &bullet,
                          nullptr,
                          wall->position});
        if (bounces >= bullet.kind.bounces) return;
        bullet.velocity = bounced(bullet.velocity, *wall);
    }
}

void ReferenceProjectiles::resolve(const FoundContact& found, Response response) {
    PlainBullet& bullet = *found.bullet;
    if (!found.target) {
        recorded_.push_back(found.event);
        if (bullet.bounces++ >= bullet.kind.bounces) end(bullet, EndCause::wall, found.position);
        return;
    }
    Target& target = *found.target;
    if (response == Response::ignore || target.power <= 0) return;
    const bool shielded = response == Response::damage && target.invulnerable_ticks > 0;
    if (found.event.type == Type::graze) {
        if (bullet.grazed || shielded || response != Response::damage) return;
        bullet.grazed = true;
        return recorded_.push_back(found.event);
    }
    const std::pair pair(bullet.id, target.key);
    if (was_touching_.contains(pair)) touching_.insert(pair);
    if (was_touching_.contains(pair) || shielded) return;
    recorded_.push_back(found.event);
    if (response == Response::damage) {
        target.power -= bullet.kind.damage;
        if (target.recovery_ticks > 0) target.invulnerable_ticks = target.recovery_ticks + 1;
    }
    touching_.insert(pair);
    if (bullet.pierced++ >= bullet.kind.pierces) end(bullet, EndCause::hit, found.position);
}

// It ignores `entry_ticks`, so it is right only for scenes shorter than that.
void ReferenceProjectiles::cull(PlainBullet& bullet, const Rect& bounds) {
    const bool inside =
        bounds.touches(Rect{bullet.position, bullet.position}.grown(bounding_radius(bullet.kind.shape)));
    if (bullet.entered && !inside && !bullet.ended) end(bullet, EndCause::left, bullet.position);
    bullet.entered = bullet.entered || inside;
}

void ReferenceProjectiles::end(PlainBullet& bullet, EndCause cause, Vektor2D position) {
    bullet.ended = true;
    recorded_.push_back({Type::end, bullet.id, static_cast<std::uint64_t>(cause), 0, position});
}

}  // namespace shmup::test

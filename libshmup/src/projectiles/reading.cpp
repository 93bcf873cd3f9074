#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/system.hpp"

// Reading projectiles, by id and in bulk.

namespace shmup {

using detail::ProjectileState;
using detail::Row;

std::size_t Projectiles::bullet_count() const {
    return system_->state.store.count() - laser_count();
}

std::size_t Projectiles::laser_count() const {
    return system_->state.lasers.size();
}

bool Projectiles::contains(BulletId id) const {
    return system_->state.store.find(id) != detail::no_row;
}

std::optional<Bullet> Projectiles::find(BulletId id) const {
    const ProjectileState& state = system_->state;
    const detail::BulletStore& store = state.store;
    const Row row = store.find(id);
    if (row == detail::no_row) return std::nullopt;
    const detail::BulletBehaviour& behaviour = store.behaviour(row);
    const detail::SpawnDelay* delay = state.delays.find(id);
    const detail::Orbiter* orbiter = state.orbiters.find(id);
    const bool orbits = orbiter && orbiter->holds(store.velocity(row));
    return Bullet{.id = id,
                  .faction = store.faction(row),
                  .position = store.position(row),
                  .velocity = store.velocity(row),
                  .heading = store.heading(row),
                  .age = state.age(row),
                  .kind = state.kind(row).kind,
                  .motion = state.motion(row),
                  .laser = store.has(row, detail::flag::laser) ? state.body(row).laser : Laser{},
                  .owner = store.metadata(row).owner,
                  .tag = store.metadata(row).tag,
                  .power = behaviour.power,
                  .bounces = behaviour.bounces,
                  .pierced = behaviour.pierced,
                  .grazed = store.has(row, detail::flag::grazed),
                  .tint = store.metadata(row).tint,
                  .scale = store.metadata(row).scale,
                  .spawn_delay = delay ? delay->left : 0,
                  .edge_hits = behaviour.edge_hits,
                  .orbit = orbits ? std::optional(orbiter->orbit) : std::nullopt};
}

std::optional<Vektor2D> Projectiles::position(BulletId id) const {
    const Row row = system_->state.store.find(id);
    return row == detail::no_row ? std::nullopt : std::optional(system_->state.store.position(row));
}

std::optional<Vektor2D> Projectiles::velocity(BulletId id) const {
    const Row row = system_->state.store.find(id);
    return row == detail::no_row ? std::nullopt : std::optional(system_->state.store.velocity(row));
}

std::optional<int> Projectiles::edge_hits(BulletId id) const {
    const Row row = system_->state.store.find(id);
    return row == detail::no_row ? std::nullopt
                                 : std::optional(system_->state.store.behaviour(row).edge_hits);
}

void Projectiles::read_bullets(FunctionRef<void(std::span<const BulletView>)> visit) const {
    const ProjectileState& state = system_->state;
    const detail::BulletStore& store = state.store;
    std::array<BulletView, 256> views;
    std::size_t count = 0;
    // Without these, every view keeps its defaults.
    const bool labelled = store.has_metadata(), fading = !state.delays.empty();
    for (Row row = 0; row < store.rows(); ++row) {
        if (store.has(row, detail::flag::gone | detail::flag::laser)) continue;
        BulletView& view = views[count++];
        view.id = store.id(row);
        view.kind = &state.kind(row).kind;
        view.position = store.position(row);
        view.velocity = store.velocity(row);
        view.direction = view.velocity == Vektor2D(0, 0) ? store.heading(row) : view.velocity;
        view.age = state.age(row);
        view.faction = store.faction(row);
        if (labelled) {
            const detail::BulletLabel& label = store.metadata(row);
            view.owner = label.owner;
            view.tag = label.tag;
            view.tint = label.tint;
            view.scale = label.scale;
        }
        if (fading) view.opacity = view.age == 0 ? state.opacity(view.id) : 1;
        if (view.age == 0 || state.frozen.contains(view.faction)) {
            view.previous = view.position;
        } else {
            const bool displaced = store.has(row, detail::flag::displaced);
            view.previous = displaced ? store.behaviour(row).previous : view.position - view.velocity;
        }
        if (count == views.size()) {
            visit(views);
            count = 0;
        }
    }
    if (count > 0) visit({views.data(), count});
}

void Projectiles::for_each_laser(FunctionRef<void(const LaserView&)> visit) const {
    const ProjectileState& state = system_->state;
    state.lasers.for_each([&](const detail::LaserBody& body) {
        const Row row = state.store.find(body.id);
        const int age = state.age(row);
        const std::span<const Vektor2D> points = body.points(age);
        const std::size_t past = body.straight() ? 2 : state.is_frozen(row) ? 0 : 1;
        const detail::BulletLabel& label = state.store.metadata(row);
        visit({.id = body.id,
               .kind = &state.kind(row).kind,
               .laser = body.laser,
               .points = points,
               .previous_points = {body.nodes.data() + past, points.size()},
               .age = age,
               .warning = body.laser.warning_ticks > 0 && age <= body.laser.warning_ticks,
               .faction = state.store.faction(row),
               .owner = label.owner,
               .tag = label.tag,
               .tint = label.tint,
               .scale = label.scale,
               .opacity = state.opacity(body.id)});
    });
}

}  // namespace shmup

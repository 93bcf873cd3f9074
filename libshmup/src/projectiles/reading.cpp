#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/stepper.hpp"

// Reading projectiles: by id, in bulk, and as fields.

namespace shmup {
namespace {

using detail::ProjectileState;
using detail::Row;

// What a row means, whichever records hold it.
struct RowFields {
    const ProjectileState& state;
    Row row;

    void fields(Fields& field) const {
        const detail::BulletStore& store = state.store;
        const detail::Label& label = store.label(row);
        const detail::Traits& traits = store.traits(row);
        field("id", store.id(row))("position", store.position(row))("velocity", store.velocity(row));
        field("kind", state.kind(row).meaning)("faction", store.faction(row));
        field("ticks_left", state.ticks_left(row))("grazed", store.has(row, detail::badge::grazed));
        field("entered", !store.has(row, detail::badge::not_entered))("owner", label.owner)("tag", label.tag);
        if (store.velocity(row) == Vektor2D(0, 0)) field("heading", traits.heading);
        const bool plain = !traits.steers && traits.power == 0 && traits.bounces == 0 && traits.pierced == 0;
        field("plain", plain);
        if (!plain) {
            field("motion", traits.motion)("power", traits.power);
            field("bounces", traits.bounces)("pierced", traits.pierced);
        }
        if (!store.has(row, detail::badge::laser)) return;
        const detail::LaserBody& body = state.body(row);
        field("laser", body.laser)("points", body.points(state.age(row)))("ticks_stopped",
                                                                          body.ticks_stopped);
        field("anchored", body.anchored);
        if (body.anchored)
            field("offset", body.offset)("owner_angle", body.owner_angle)("mirrored", body.owner_mirrored);
    }
};

struct StoreFields {
    const ProjectileState& state;

    void fields(Fields& field) const {
        field("size", state.store.count());
        std::size_t index = 0;
        for (Row row = 0; row < state.store.rows(); ++row) {
            if (state.store.alive(row)) field.element(index++, RowFields{state, row});
        }
    }
};

}  // namespace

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
    const detail::Traits& traits = store.traits(row);
    return Bullet{.id = id,
                  .faction = store.faction(row),
                  .position = store.position(row),
                  .velocity = store.velocity(row),
                  .heading = store.heading(row),
                  .age = state.age(row),
                  .kind = state.kind(row).kind,
                  .motion = traits.motion,
                  .laser = store.has(row, detail::badge::laser) ? state.body(row).laser : Laser{},
                  .owner = store.label(row).owner,
                  .tag = store.label(row).tag,
                  .power = traits.power,
                  .bounces = traits.bounces,
                  .pierced = traits.pierced,
                  .grazed = store.has(row, detail::badge::grazed)};
}

std::optional<Vektor2D> Projectiles::position(BulletId id) const {
    const Row row = system_->state.store.find(id);
    return row == detail::no_row ? std::nullopt : std::optional(system_->state.store.position(row));
}

std::optional<Vektor2D> Projectiles::velocity(BulletId id) const {
    const Row row = system_->state.store.find(id);
    return row == detail::no_row ? std::nullopt : std::optional(system_->state.store.velocity(row));
}

void Projectiles::read_bullets(FunctionRef<void(std::span<const BulletView>)> visit) const {
    const ProjectileState& state = system_->state;
    const detail::BulletStore& store = state.store;
    std::array<BulletView, 256> views;
    std::size_t count = 0;
    for (Row row = 0; row < store.rows(); ++row) {
        if (store.has(row, detail::badge::gone | detail::badge::laser)) continue;
        BulletView& view = views[count++];
        view.id = store.id(row);
        view.kind = &state.kind(row).kind;
        view.position = store.position(row);
        view.velocity = store.velocity(row);
        view.direction = view.velocity == Vektor2D(0, 0) ? store.heading(row) : view.velocity;
        view.age = state.age(row);
        view.faction = store.faction(row);
        if (view.age == 0 || state.frozen.contains(view.faction)) {
            view.previous = view.position;
        } else {
            const bool displaced = store.has(row, detail::badge::displaced);
            view.previous = displaced ? store.traits(row).previous : view.position - view.velocity;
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
    for (const detail::LaserBody& body : state.lasers) {
        const Row row = state.store.find(body.id);
        const int age = state.age(row);
        const std::span<const Vektor2D> points = body.points(age);
        const std::size_t past = body.straight() ? 2 : state.is_frozen(row) ? 0 : 1;
        visit({.id = body.id,
               .kind = &state.kind(row).kind,
               .laser = body.laser,
               .points = points,
               .previous_points = {body.nodes.data() + past, points.size()},
               .age = age,
               .warning = body.laser.warning_ticks > 0 && age <= body.laser.warning_ticks,
               .faction = state.store.faction(row)});
    }
}

void Projectiles::fields(Fields& field) const {
    const ProjectileState& state = system_->state;
    field("bullets", StoreFields{state})("last_id", state.store.last_id())("touches", state.touches);
    field("factions", state.factions)("frozen", state.frozen)("kinds", state.store.kinds());
    field("entry_ticks", state.options.entry_ticks);
}

}  // namespace shmup

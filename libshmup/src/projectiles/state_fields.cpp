#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/system.hpp"

// The fields of a `Projectiles`, for its hash.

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
        const detail::BulletMetadata& metadata = store.metadata(row);
        const detail::BulletBehaviour& behaviour = store.behaviour(row);
        field("id", store.id(row))("position", store.position(row))("velocity", store.velocity(row));
        field("kind", state.kind(row).digest)("faction", store.faction(row));
        field("ticks_left", state.ticks_left(row))("grazed", store.has(row, detail::flag::grazed));
        field("entered", !store.has(row, detail::flag::not_entered))("owner", metadata.owner)("tag",
                                                                                              metadata.tag);
        if (store.velocity(row) == Vektor2D(0, 0)) field("heading", behaviour.heading);
        const bool plain =
            !behaviour.steers && behaviour.power == 0 && behaviour.bounces == 0 && behaviour.pierced == 0;
        field("plain", plain);
        if (!plain) {
            field("motion", behaviour.motion)("power", behaviour.power);
            field("bounces", behaviour.bounces)("pierced", behaviour.pierced);
        }
        if (!store.has(row, detail::flag::laser)) return;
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

void Projectiles::fields(Fields& field) const {
    const ProjectileState& state = system_->state;
    field("bullets", StoreFields{state})("last_id", state.store.last_id())("touches", state.overlaps);
    field("factions", state.factions)("frozen", state.frozen)("kinds", state.store.kinds());
    field("entry_ticks", state.options.entry_ticks);
}

}  // namespace shmup

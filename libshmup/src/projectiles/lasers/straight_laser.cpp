// A straight laser is a capsule from its source to the first wall along its heading. The ray is cast where
// the source ends the tick, and that capsule is swept along the source's move.

#include <algorithm>

#include "projectiles/lasers/anchoring.hpp"
#include "projectiles/lasers/laser_moves.hpp"

namespace shmup::detail {
namespace {

// The muzzle of an attached laser may reach through a wall. The beam then starts at that wall.
Vektor2D source_of(const NarrowPhase& narrow, Row row) {
    const StepScene& scene = narrow.scene;
    const Vektor2D muzzle = narrow.state.store.position(row);
    const Terrain* terrain = scene.terrain_for(narrow.state.kind(row).kind);
    const Target* owner = terrain ? attached_to(narrow.state, scene, row) : nullptr;
    if (!owner) return muzzle;
    const Vektor2D middle = owner->position + owner->move;
    const std::optional<Vektor2D> base =
        scene.base_of ? scene.base_of(owner - scene.targets.data()) : std::nullopt;
    auto wall = base ? terrain->ray(*base, middle) : std::nullopt;
    if (!wall) wall = terrain->ray(middle, muzzle);
    return wall ? wall->position : muzzle;
}

// Sets the beam's nodes for the end of the tick. Returns the wall that its tip rests on.
std::optional<TerrainContact> cast_beam(const NarrowPhase& narrow, Row row, LaserBody& body) {
    const ProjectileState& state = narrow.state;
    const StepScene& scene = narrow.scene;
    const Vektor2D source = source_of(narrow, row);
    const Vektor2D ray = std::abs(body.laser.length) * state.store.heading(row);
    std::optional<TerrainContact> wall;
    if (const Terrain* terrain = scene.terrain_for(state.kind(row).kind))
        wall = terrain->ray(source, source + ray);
    float share = wall ? wall->time : 1;
    if (body.laser.stops_at_target) {
        const Faction faction = state.store.faction(row);
        narrow.proxies.index().for_each_near(
            Rect{source, source}.swept(ray).grown(body.radius()), [&](std::uint32_t index) {
                const Proxy& proxy = narrow.proxies[index];
                if (state.factions.response(faction, proxy.faction) != Response::damage) return;
                const Target* target = proxy.is_bullet ? nullptr : &scene.targets[proxy.source];
                if (target && (target->invulnerable_ticks > 0 || spares(state.store, scene, row, *target)))
                    return;
                Collider other = narrow.proxies.collider_of(proxy, state, scene.targets);
                other.position += proxy.move;
                const auto contact = sweep({Circle{body.radius()}, source}, ray, other);
                // It goes a little way in, because a tip that only lay on the surface would do no harm.
                if (!contact || contact->time + 0.001F >= share) return;
                share = contact->time + 0.001F;
                wall.reset();
            });
    }
    body.nodes[2] = body.nodes[0];
    body.nodes[3] = body.nodes[1];
    body.nodes[0] = source;
    body.nodes[1] = source + share * ray;
    // A new beam must not be drawn shrinking from its full length.
    if (row >= state.store.first_new()) body.nodes[3] = body.nodes[2] + share * ray;
    return wall;
}

}  // namespace

void place_new_beam(const NarrowPhase& narrow, Row row) {
    LaserBody& body = narrow.state.body(row);
    if (const Target* owner = attached_to(narrow.state, narrow.scene, row))
        follow_owner(narrow.state.store, row, body, *owner);
    cast_beam(narrow, row, body);
}

void move_straight_laser(const NarrowPhase& narrow, Row row, LaserBody& body, Vektor2D start) {
    ProjectileState& state = narrow.state;
    BulletStore& store = state.store;
    if (const Target* owner = attached_to(state, narrow.scene, row)) {
        store.set_position(row, start);
        follow_owner(store, row, body, *owner);
        start = store.position(row) - owner->move;  // So a teleport of its owner is not swept.
    } else {
        sweep_move(narrow, {.row = row, .shape = Point{}, .harmless = true}, start);
    }
    const std::optional<TerrainContact> wall = cast_beam(narrow, row, body);
    const int ticks_lit = state.age(row) - std::max(body.laser.warning_ticks, 0);
    if (ticks_lit < 0) return;

    const Vektor2D move = store.position(row) - start;
    const Collider beam = capsule_between(body.nodes[0] - move, body.nodes[1] - move, body.radius());
    const Leg leg{start, store.velocity(row), move};
    narrow.proxies.index().for_each_near(bounds_of(beam).swept(move), [&](std::uint32_t index) {
        if (narrow.proxies[index].attackers.contains(store.faction(row)))
            sweep_against(narrow, {row, beam.shape}, leg, beam, index);
    });
    if (wall && !state.is_frozen(row) && ticks_lit % std::max(body.laser.hit_interval, 1) == 0) {
        narrow.contacts.add_wall(row, PendingContact::Type::beam_on_wall, 1, *wall, leg.velocity).position =
            store.position(row);
    }
}

}  // namespace shmup::detail

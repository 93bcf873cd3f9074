#include "snapshot.hpp"

namespace shmup::test {
namespace {

// Further than any actor travels in the life of one world.
constexpr float horizon = 50000;

template <class Item, class Id, class IdOf>
const Item* find_sorted(const std::vector<Item>& items, Id id, IdOf id_of) {
    const auto found =
        std::partition_point(items.begin(), items.end(), [&](const Item& item) { return id_of(item) < id; });
    return found != items.end() && id_of(*found) == id ? &*found : nullptr;
}

}  // namespace

void Snapshot::take(const World& world) {
    playfield = world.playfield();
    factions = world.factions();
    frozen = world.frozen();
    actors.assign(world.actors().begin(), world.actors().end());

    const auto by_id = [](const auto& a, const auto& b) { return a.id < b.id; };
    const Projectiles& all = world.projectiles();
    projectiles.clear();
    all.read_bullets([&](std::span<const BulletView> views) {
        for (const BulletView& view : views) projectiles.push_back({all.find(view.id).value()});
    });
    all.for_each_laser([&](const LaserView& view) {
        Projectile laser{all.find(view.id).value(), {view.points.begin(), view.points.end()}};
        projectiles.insert(std::upper_bound(projectiles.begin(), projectiles.end(), laser, by_id),
                           std::move(laser));
    });

    pieces.clear();
    world.terrain().for_each_piece(Rect::around(playfield.centre, {horizon, horizon}),
                                   [&](const Piece& piece) { pieces.push_back(piece); });
    std::sort(pieces.begin(), pieces.end(), by_id);
}

const Actor* Snapshot::find(ActorId id) const {
    return find_sorted(actors, id, [](const Actor& actor) { return actor.id(); });
}

const Projectile* Snapshot::find(BulletId id) const {
    return find_sorted(projectiles, id, [](const Projectile& projectile) { return projectile.id; });
}

const Piece* Snapshot::find(PieceId id) const {
    return find_sorted(pieces, id, [](const Piece& piece) { return piece.id; });
}

}  // namespace shmup::test

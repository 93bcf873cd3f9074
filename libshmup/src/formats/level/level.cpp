#include <shmup/formats/level.hpp>

namespace shmup {

const LevelObject* Level::find(std::string_view name_or_type) const {
    for (const auto field : {&LevelObject::name, &LevelObject::type, &LevelObject::iid}) {
        if (field == &LevelObject::iid && name_or_type.empty()) break;
        for (const LevelObject& object : objects) {
            if (object.*field == name_or_type) return &object;
        }
    }
    return nullptr;
}

void for_each_tile(const Level& level, const LevelLayer& layer,
                   FunctionRef<void(const Rect&, const TileKind&)> visit) {
    const Vektor2D size = layer.cell_size.value_or(level.terrain.grid.cell_size);
    for (std::size_t index = 0; index < layer.tiles.size(); ++index) {
        if (layer.tiles[index].kind == 0) continue;
        const Vektor2D cell(index % layer.columns, index / layer.columns);
        visit({layer.bounds.min + size * cell, layer.bounds.min + size * (cell + 1.0F)},
              level.tile_kinds[layer.tiles[index].kind]);
    }
    if (layer.kind == LevelLayer::Kind::int_grid) return;
    for (const LevelLayer::StackedTile& stacked : layer.stacked) {
        const Vektor2D corner = layer.bounds.min + stacked.position;
        visit({corner, corner + size}, level.tile_kinds[stacked.tile.kind]);
    }
}

}  // namespace shmup

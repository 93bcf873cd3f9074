#include <shmup/formats/level.hpp>

namespace shmup {

const LevelObject* Level::find(std::string_view name_or_type) const {
    for (const auto field : {&LevelObject::name, &LevelObject::type}) {
        for (const LevelObject& object : objects) {
            if (object.*field == name_or_type) return &object;
        }
    }
    return nullptr;
}

void for_each_tile(const Level& level, const LevelLayer& layer,
                   FunctionRef<void(const Rect&, const TileKind&)> visit) {
    const Vektor2D size = level.terrain.grid.cell_size;
    for (std::size_t index = 0; index < layer.tiles.size(); ++index) {
        if (layer.tiles[index].kind == 0) continue;
        const Vektor2D cell(index % layer.columns, index / layer.columns);
        visit({layer.bounds.min + size * cell, layer.bounds.min + size * (cell + 1.0F)},
              level.tile_kinds[layer.tiles[index].kind]);
    }
}

}  // namespace shmup

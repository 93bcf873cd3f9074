#include "formats/text_values.hpp"
#include "formats/tiled/map_reader.hpp"

// Joins the chunks of a tile layer into one grid, and looks up its tiles.

namespace shmup::detail {
namespace {

struct TiledChunk {
    CellRange range{};
    std::vector<std::uint32_t> gids{};

    glm::ivec2 cell(std::size_t index) const {
        return range.low + glm::ivec2(index % range.size().x, index / range.size().x);
    }
};

TiledChunk read_chunk(const TiledElement& data, const TiledElement& holder, const TiledElement& sized,
                      glm::ivec2 default_size) {
    constexpr int reach = 100'000'000;
    const glm::ivec2 size(sized.integer("width", default_size.x), sized.integer("height", default_size.y));
    check_map_size(sized, size);
    TiledChunk chunk;
    chunk.range.add({sized.integer("x", 0, -reach, reach), sized.integer("y", 0, -reach, reach)}, size);
    holder.count_memory(sizeof(std::uint32_t) * chunk.range.area());
    chunk.gids = decode_tiled_cells(data, holder, chunk.range.area());
    return chunk;
}

void place_chunks(TiledLayer& layer, const std::vector<TiledChunk>& chunks, const CellRange& range,
                  const TiledElement& map, TiledTilesets& tilesets) {
    constexpr std::size_t most_named = 5;
    const std::string subject = " of the layer " + in_quotes(layer.output.name);
    std::size_t strays = 0;
    for (const TiledChunk& chunk : chunks) {
        for (std::size_t index = 0; index < chunk.gids.size(); ++index) {
            if (chunk.gids[index] == 0) continue;
            const glm::ivec2 cell = chunk.cell(index);
            const auto row = static_cast<std::size_t>(range.high.y - 1 - cell.y);
            const std::optional<PlacedTile> tile = tilesets.place(chunk.gids[index], map, layer.element);
            layer.output.tiles[row * layer.output.columns + (cell.x - range.low.x)] =
                tile.value_or(PlacedTile{});
            if (tile || ++strays > most_named) continue;
            layer.element.warn("the cell (" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ")" +
                               subject + " is left empty: " + tilesets.why_stray(chunk.gids[index], map));
        }
    }
    if (strays > most_named)
        layer.element.warn(std::to_string(strays - most_named) + " more cells" + subject + " are left empty");
}

}  // namespace

void check_map_size(const TiledElement& element, glm::ivec2 size) {
    if (auto fits = check_level_size(size.x, size.y); !fits) element.refuse(fits.error().cause);
}

CellRange read_tile_layer(TiledLayer& layer, const TiledElement& map, glm::ivec2 size,
                          TiledTilesets& tilesets) {
    const bool infinite = map.flag("infinite", false);
    const TiledElement data = layer.element.child("data");
    if (!data) {
        layer.element.warn("the layer " + in_quotes(layer.output.name) + " has no data, and is empty");
        return {};
    }
    std::vector<TiledChunk> chunks;
    for (TiledElement chunk = data.child("chunk"); chunk; chunk = chunk.next()) {
        chunks.push_back(read_chunk(data, chunk, chunk, {16, 16}));
    }
    const bool unpainted = infinite && trimmed(data.content()).empty() && !data.child("tile");
    if (chunks.empty() && !unpainted) chunks.push_back(read_chunk(data, data, layer.element, size));

    CellRange range;
    for (const TiledChunk& chunk : chunks) {
        if (!infinite) range.add(chunk.range.low, chunk.range.size());
        for (std::size_t index = 0; infinite && index < chunk.gids.size(); ++index) {
            if (chunk.gids[index] != 0) range.add(chunk.cell(index), {1, 1});
        }
    }
    if (range.empty()) return range;
    check_map_size(layer.element, range.size());
    if (chunks.size() > 1) layer.element.count_memory(sizeof(PlacedTile) * range.area());

    layer.first_cell = range.low;
    layer.output.columns = range.size().x;
    layer.output.rows = range.size().y;
    layer.output.tiles.resize(range.area());
    place_chunks(layer, chunks, range, map, tilesets);
    return range;
}

}  // namespace shmup::detail

#include <algorithm>

#include <shmup/formats/level.hpp>

#include "formats/level_grid.hpp"
#include "formats/text.hpp"

namespace shmup {
namespace {

std::uint32_t key_of_colour(Pixel pixel) {
    return std::uint32_t{pixel.alpha} << 24U | std::uint32_t{pixel.red} << 16U |
           std::uint32_t{pixel.green} << 8U | pixel.blue;
}

Result<Level> parse_any_level(std::string_view bytes, const FilePath& path, const LevelOptions& options) {
    const auto refuse = [](std::string cause) { return failure({.cause = std::move(cause)}); };
    const std::string type = path.extension();
    const std::string_view start = detail::trimmed(detail::without_bom(bytes));
    const bool binary = bytes.find('\0') != std::string_view::npos;

    if (start.empty()) return refuse("the file is empty");
    if (bytes.starts_with("\xFF\xD8"))
        return refuse("a JPEG blurs the colours that mark cells: save the level as a PNG or BMP");
    if (type == ".png" || type == ".bmp" || bytes.starts_with("\x89PNG") ||
        (binary && bytes.starts_with("BM"))) {
        return parse_image(bytes).and_then(
            [&](const Image& image) { return level_from_image(image, options); });
    }
    if (type == ".tmj" || type == ".json")
        return refuse("a map in JSON cannot be read: save it from Tiled as .tmx");
    if (type == ".tmx" || type == ".tsx" || type == ".xml" || start.starts_with("<?xml") ||
        start.starts_with("<map")) {
        return parse_tiled_level(bytes, path, options);
    }
    if (detail::is_utf16(bytes)) return refuse(detail::utf16_refusal);
    if (binary) return refuse("the file is not a PNG or BMP image, a text grid or a Tiled map");
    return parse_text_level(bytes, options);
}

}  // namespace

const LevelObject* Level::find(std::string_view name_or_type) const {
    for (const auto field : {&LevelObject::name, &LevelObject::type}) {
        for (const LevelObject& object : objects) {
            if (object.*field == name_or_type) return &object;
        }
    }
    return nullptr;
}

Result<Level> level_from_image(const Image& image, const LevelOptions& options) {
    if (auto sound = detail::check_legend(options.legend); !sound) return failure(sound.error());
    Result<Level> level = detail::blank_level(image.width, image.height, options);
    if (!level) return level;
    if (image.pixels.size() != level->terrain.grid.cells.size()) {
        return failure({.cause = "the image's pixels do not match its size"});
    }

    detail::LegendPainter painter(*level);
    std::vector<LegendEntry> legend{{.mark = "#000000", .tile = {Solidity::solid}}};
    legend.insert(legend.end(), options.legend.begin(), options.legend.end());
    for (const LegendEntry& entry : legend) {
        const std::optional<Pixel> colour = detail::colour_from(entry.mark);
        if (!colour) continue;
        if (auto learnt = painter.learn(key_of_colour(*colour), entry); !learnt)
            return failure(learnt.error());
    }
    for (int row = 0; row < image.height; ++row) {
        for (int column = 0; column < image.width; ++column) {
            const auto* meaning = painter.find(key_of_colour(image.at(column, row)));
            if (meaning == nullptr) continue;
            if (auto painted = painter.paint(column, row, *meaning); !painted)
                return failure(painted.error());
        }
    }
    return level;
}

Result<Level> load_level(const FilePath& path, const LevelOptions& options) {
    const Result<std::string> bytes = read_file(path, detail::largest_level_file);
    if (!bytes) return failure(bytes.error());
    Result<Level> level = in_file(path, parse_any_level(*bytes, path, options));
    if (level) level->files.insert(level->files.begin(), path);
    return level;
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

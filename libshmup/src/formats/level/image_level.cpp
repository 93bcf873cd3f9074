#include <shmup/formats/level.hpp>

#include "formats/level/level_grid.hpp"

namespace shmup {

namespace {

std::uint32_t key_of_colour(Pixel pixel) {
    return std::uint32_t{pixel.alpha} << 24U | std::uint32_t{pixel.red} << 16U |
           std::uint32_t{pixel.green} << 8U | pixel.blue;
}

}  // namespace

Result<Level> level_from_image(const Image& image, const LevelOptions& options) {
    if (auto valid = detail::check_legend(options.legend); !valid) return failure(valid.error());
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
        if (auto defined = painter.define(key_of_colour(*colour), entry); !defined)
            return failure(defined.error());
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

}  // namespace shmup

#pragma once

#include "formats/level/levels.hpp"

// Pieces of LDtk projects, with only the keys that matter to a test.

namespace shmup::test {

inline std::string ldtk_layer(const std::string& name, const std::string& type, int grid, glm::ivec2 cells,
                              const std::string& more) {
    return R"({"__identifier": ")" + name + R"(", "__type": ")" + type + R"(", "__gridSize": )" +
           std::to_string(grid) + R"(, "__cWid": )" + std::to_string(cells.x) + R"(, "__cHei": )" +
           std::to_string(cells.y) + ", " + more + "}";
}

inline std::string ldtk_level(const std::string& name, glm::ivec2 size,
                              const std::string& more = R"("layerInstances": [])") {
    return R"({"identifier": ")" + name + R"(", "pxWid": )" + std::to_string(size.x) + R"(, "pxHei": )" +
           std::to_string(size.y) + ",\n" + more + "}";
}

/// Layer 1 has named values, 2 has parallax, and 3 centres its tiles. Tileset 7 has tiles of 16, and 8 no
/// picture.
inline std::string ldtk_project(const std::string& more) {
    return R"({"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": {"layers": [)"
           R"({"uid": 1, "intGridValuesGroups": [{"uid": 1, "identifier": "hard"}], "intGridValues": [{"value": 3, "identifier": "ladder"},)"
           R"({"value": 1, "identifier": "rock", "groupUid": 1}, {"value": 2, "identifier": null}]},)"
           R"({"uid": 2, "parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": true},)"
           R"({"uid": 3, "tilePivotX": 0.5, "tilePivotY": 1}], "entities": [{"uid": 5, "tileRenderMode": "FitInside"}], "tilesets": [)"
           R"({"uid": 7, "identifier": "Cave", "relPath": "art/cave.png", "tileGridSize": 16, "pxWid": 38, "padding": 2, "spacing": 2,)"
           R"("enumTags": [{"enumValueId": "Spikes", "tileIds": [3]}], "customData": [{"tileId": 3, "data": "ouch"}]},)"
           R"({"uid": 8, "identifier": "Icons", "relPath": null, "embedAtlas": "LdtkIcons", "tileGridSize": 16}]},)"
           "\n" +
           more + "}";
}

/// A project's only level, which has these layers, the front one first.
inline Result<Level> ldtk_room(glm::ivec2 size, const std::string& layers, const LevelOptions& options = {},
                               const std::string& more = "") {
    const std::string level = ldtk_level("Room", size, more + "\"layerInstances\": [\n" + layers + "]");
    return parse_level(ldtk_project("\"levels\": [" + level + "]"), options, "maps/a.ldtk");
}

}  // namespace shmup::test

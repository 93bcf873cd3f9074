#pragma once

#include "formats/level/levels.hpp"

namespace shmup::test {

/// A tileset of four tiles of 16, around what it says of them.
inline std::string four_tiles(const std::string& inside = "", const std::string& attributes = "") {
    return "<tileset firstgid='1' name='four' tilewidth='16' tileheight='16' tilecount='4' columns='2' " +
           attributes + "><image source='four.png' width='32' height='32'/>" + inside + "</tileset>";
}

inline std::string row_of_tiles(const std::string& cells, const std::string& attributes = "name='ground'",
                                const std::string& inside = "") {
    return "<layer " + attributes + ">" + inside + "<data encoding='csv'>" + cells + "</data></layer>";
}

inline std::string object_layer(const std::string& objects) {
    return "<objectgroup name='things'>" + objects + "</objectgroup>";
}

inline std::string one_property(const std::string& name, const std::string& value,
                                const std::string& type = "string") {
    return "<properties><property name='" + name + "' type='" + type + "' value='" + value +
           "'/></properties>";
}

/// A map of 4 by 1 cells of 16, beside four.png and the other files.
inline Result<Level> small_map(const std::string& body, const LevelOptions& options = {},
                               MemoryFiles files = {}) {
    files["a.tmx"] = "<map width='4' height='1' tilewidth='16' tileheight='16'>\n" + body + "</map>";
    files.emplace("four.png", blank_png(32, 32));
    return load_level(memory_folder(std::move(files)) / "a.tmx", options);
}

}  // namespace shmup::test

#pragma once

#include <shmup/formats/level.hpp>

#include "app/shared_window.hpp"

namespace shmup::test {

/// A map of 60 by 60 copies of one tile of 2 by 2 pixels, which has red neighbours in its tileset. Its
/// picture is loaded. `attributes` go in its layer's tag.
inline Level tiled_floor(App& app, const std::string& top, const std::string& bottom, float cell_size,
                         const std::string& attributes = "") {
    const ScratchFolder folder;
    const auto row = [](const std::string& middle) { return std::string("rr").append(middle).append("rr"); };
    EXPECT_TRUE(succeeded(save_png(folder.path() / "floor.png", image_of({row(top), row(bottom)}))));
    std::string text =
        "<map orientation='orthogonal' tilewidth='2' tileheight='2' width='60' height='60'>"
        "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2' tilecount='3' columns='3'>"
        "<image source='floor.png' width='6' height='2'/></tileset><layer name='l' width='60' height='60' ";
    text.append(attributes).append("><data encoding='csv'>2");
    for (int i = 1; i < 60 * 60; ++i) text += ",2";
    text += "</data></layer></map>";
    Level level =
        parse_tiled_level(text, folder.path() / "floor.tmx", {.cell_size = Vektor2D(cell_size)}).value();
    EXPECT_TRUE(succeeded(app.load_pictures(level)));
    return level;
}

}  // namespace shmup::test

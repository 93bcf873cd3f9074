#include <algorithm>

#include <glm/ext/vector_int2.hpp>

#include "app/app_parts.hpp"

namespace shmup {

// It draws the frame again, off screen, since a covered window's pixels are undefined.
Image App::screenshot() {
    detail::Graphics& graphics = parts_->graphics;
    detail::DrawList& list = graphics.frame_list;
    const bool blank = list.ordered().empty() && list.screen_effects.empty();
    const detail::ScreenLayout& layout = blank ? graphics.layout : graphics.list_layout;
    detail::FrameBuffer window(graphics.gl, layout.window, detail::Sampling::nearest);
    parts_->stats = parts_->compositor.draw(list, layout, &window);

    const glm::ivec2 corner(layout.picture.min), size(layout.picture.size());
    Image image{size.x, size.y};
    image.pixels.resize(static_cast<std::size_t>(size.x) * size.y);
    graphics.gl.ReadPixels(corner.x, corner.y, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE,
                           image.pixels.data());
    for (int y = 0; y < size.y / 2; ++y)
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + size.x, &image.at(0, size.y - 1 - y));
    for (Pixel& pixel : image.pixels) pixel.alpha = 255;
    return image;
}

Result<void> App::save_screenshot(const FilePath& path) {
    return save_png(path, screenshot());
}

}  // namespace shmup

#include "app/app_parts.hpp"

namespace shmup {

Image App::screenshot() {
    detail::Graphics& graphics = parts_->graphics;
    const Vektor2D size =
        graphics.frame_list.ordered().empty() ? graphics.picture_size : graphics.list_picture;
    Image image{static_cast<int>(size.x), static_cast<int>(size.y)};
    image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
    const std::span bytes(reinterpret_cast<std::uint8_t*>(image.pixels.data()), 4 * image.pixels.size());
    parts_->stats = parts_->renderer.capture(graphics.frame_list, size, parts_->background, bytes);
    return image;
}

Result<void> App::save_screenshot(const FilePath& path) {
    return save_png(path, screenshot());
}

}  // namespace shmup

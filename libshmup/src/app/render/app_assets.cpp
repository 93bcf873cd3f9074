#include <algorithm>

#include <shmup/formats/level_sprites.hpp>

#include "app/app_parts.hpp"
#include "app/render/quads.hpp"

namespace shmup {
namespace {

static_assert(sizeof(Pixel) == 4);

bool lies_inside(const AtlasSprite& sprite, const Image& image) {
    const PixelRect& rect = sprite.rect;
    return std::min(rect.x, rect.y) >= 0 && std::min({rect.width, rect.height, sprite.frames}) > 0 &&
           rect.x + std::int64_t{rect.width} * sprite.frames <= image.width &&
           std::int64_t{rect.y} + rect.height <= image.height;
}

}  // namespace

Result<detail::SharedTexture> App::Parts::upload(const Image& image, detail::Sampling sampling) const {
    if (std::min(image.width, image.height) < 1 ||
        image.pixels.size() != static_cast<std::size_t>(image.width) * image.height)
        return failure({.cause = "the picture is empty, or its pixels do not match its size"});
    if (const int most = detail::largest_texture(graphics.gl); std::max(image.width, image.height) > most)
        return failure({.cause = "this graphics driver takes pictures of at most " + std::to_string(most) +
                                 " pixels a side"});
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(image.pixels.data()),
                          4 * image.pixels.size());
    if (graphics.screen.whole_pixels) sampling = detail::Sampling::nearest;
    return std::make_shared<const detail::Texture>(window->gl(), image.width, image.height, bytes, sampling);
}

Result<void> App::load_atlas(const FilePath& path) {
    const Result<Atlas> atlas = shmup::load_atlas(path);
    if (!atlas) return failure(atlas.error());
    return in_file(path, add_atlas(*atlas));
}

Result<void> App::add_atlas(const Atlas& atlas) {
    if (!(atlas.pixels_per_unit > 0)) return failure({.cause = "pixels_per_unit must be above 0"});
    const auto texture =
        parts_->upload(atlas.image, atlas.smooth ? detail::Sampling::mipmapped : detail::Sampling::nearest);
    if (!texture) return failure(texture.error());
    for (const AtlasSprite& sprite : atlas.sprites) {
        if (sprite.name.empty()) return failure({.cause = "a sprite has no name"});
        if (!lies_inside(sprite, atlas.image) || sprite.ticks_per_frame < 1)
            return failure({.cause = "sprite '" + sprite.name +
                                     "' needs frames that lie inside the picture and last a tick or more"});
    }
    for (const AtlasSprite& sprite : atlas.sprites) {
        const Vektor2D size = Vektor2D(sprite.rect.width, sprite.rect.height) / atlas.pixels_per_unit;
        detail::LoadedSprite loaded{*texture, sprite};
        for (int frame = 0; frame < sprite.frames; ++frame)
            loaded.frames.push_back({uv_of(sprite.frame_rect(frame), **texture), size, sprite.origin});
        parts_->graphics.sprites[Name(sprite.name).bits()] = std::move(loaded);
        parts_->graphics.targets.erase(Name(sprite.name).bits());
    }
    return {};
}

Result<void> App::add_sprite(std::string_view look, Image image) {
    const AtlasSprite sprite{.name = std::string(look), .rect = {0, 0, image.width, image.height}};
    return add_atlas({.image = std::move(image), .sprites = {sprite}});
}

Result<void> App::load_pictures(const Level& level, bool smooth) {
    for (const LevelPicture& picture : level.pictures) {
        const Result<Image> image = load_level_picture(picture);
        if (!image) return failure(image.error());
        // There are no mipmaps, since they would mix neighbouring tiles.
        const auto texture =
            in_file(picture.path,
                    parts_->upload(*image, smooth ? detail::Sampling::smooth : detail::Sampling::nearest));
        if (!texture) return failure(texture.error());
        parts_->graphics.level_pictures[picture.path.text()] = *texture;
    }
    return {};
}

}  // namespace shmup

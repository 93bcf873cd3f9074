#include <algorithm>

#include <shmup/formats/level_sprites.hpp>

#include "app/app_parts.hpp"
#include "app/render/quads.hpp"
#include "app/render/sheet_packing.hpp"

namespace shmup {
namespace {

static_assert(sizeof(Pixel) == 4);

bool lies_inside(const PixelRect& rect, std::int64_t copies, const Image& image) {
    return std::min({rect.x, rect.y, rect.width, rect.height}) >= 0 &&
           rect.x + rect.width * copies <= image.width && std::int64_t{rect.y} + rect.height <= image.height;
}

bool is_drawable(const AtlasSprite& sprite, const Image& image) {
    if (sprite.packed_frames.empty())
        return lies_inside(sprite.rect, sprite.frames, image) &&
               std::min({sprite.rect.width, sprite.rect.height, sprite.frames, sprite.ticks_per_frame}) > 0;
    constexpr int longest_side = 1 << 20;  // Keeps sums of sides from overflowing.
    const auto fits = [&](const AtlasSprite::Frame& frame) {
        return lies_inside(frame.rect, 1, image) && std::min(frame.width, frame.height) > 0 &&
               std::max({frame.width, frame.height, frame.trimmed_left, frame.trimmed_top}) <= longest_side &&
               std::min(frame.trimmed_left, frame.trimmed_top) >= -longest_side;
    };
    return sprite.frames == std::ssize(sprite.packed_frames) &&
           std::all_of(sprite.packed_frames.begin(), sprite.packed_frames.end(), fits);
}

Result<void> check_picture(const Image& image) {
    if (std::min(image.width, image.height) < 1 ||
        image.pixels.size() != static_cast<std::size_t>(image.width) * image.height)
        return failure({.cause = "the picture is empty, or its pixels do not match its size"});
    return {};
}

}  // namespace

Result<detail::SharedTexture> App::Parts::upload(const Image& image, detail::Sampling sampling) const {
    if (const Result<void> checked = check_picture(image); !checked) return failure(checked.error());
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
    if (Result<void> checked = check_picture(atlas.image); !checked) return checked;
    for (const AtlasSprite& sprite : atlas.sprites) {
        if (sprite.name.empty()) return failure({.cause = "a sprite has no name"});
        if (!is_drawable(sprite, atlas.image))
            return failure({.cause = "sprite '" + sprite.name +
                                     "' needs frames that lie inside the picture and last a tick or more"});
    }
    detail::Graphics& graphics = parts_->graphics;
    const bool smooth = atlas.smooth && !graphics.screen.whole_pixels;
    const auto sheet = detail::pack_sheet(atlas, smooth, detail::largest_texture(graphics.gl));
    if (!sheet) return failure(sheet.error());
    const auto smoothing = sheet->mipmaps ? detail::Sampling::mipmapped : detail::Sampling::smooth;
    const auto texture = parts_->upload(sheet->image ? *sheet->image : atlas.image,
                                        smooth ? smoothing : detail::Sampling::nearest);
    if (!texture) return failure(texture.error());

    const auto size_of = [&](const AtlasSprite::Frame& frame) {
        return Vektor2D(frame.width, frame.height) / atlas.pixels_per_unit;
    };
    for (std::size_t i = 0; i < atlas.sprites.size(); ++i) {
        const AtlasSprite& sprite = atlas.sprites[i];
        detail::LoadedSprite loaded{*texture, sprite, size_of(sprite.frame(0))};
        for (const AtlasSprite::Frame& frame : sheet->frames[i])
            loaded.frames.push_back({uv_of(frame.rect, **texture), size_of(frame), frame.origin});
        graphics.sprites[Name(sprite.name).bits()] = std::move(loaded);
        graphics.targets.erase(Name(sprite.name).bits());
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

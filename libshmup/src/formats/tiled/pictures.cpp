#include "formats/text_values.hpp"
#include "formats/tiled/map_reader.hpp"

namespace shmup::detail {
namespace {

constexpr int largest_picture_side = 16384;

/// The size of a picture, or zero if it cannot be read. A PNG states it at its start, and needs no decoding.
glm::ivec2 size_of_picture(std::string_view bytes, const TiledElement& image) {
    image.count_memory(bytes.size() / 16);
    if (bytes.starts_with("\x89PNG") && bytes.size() >= 24 && bytes.substr(12, 4) == "IHDR") {
        glm::uvec2 size(0, 0);
        for (int byte = 0; byte < 8; ++byte)
            size[byte / 4] = size[byte / 4] << 8U | static_cast<unsigned char>(bytes[16 + byte]);
        const bool fits = size.x <= largest_picture_side && size.y <= largest_picture_side;
        return fits ? glm::ivec2(size) : glm::ivec2(0, 0);
    }
    const Result<Image> decoded = parse_image(bytes);
    if (!decoded) return {0, 0};
    image.count_memory(decoded->pixels.size() / 4);
    return {decoded->width, decoded->height};
}

}  // namespace

TileFrame TiledPictures::whole(const TiledElement& image) {
    const std::string_view source = image.text("source");
    const bool embedded = source.empty() || source.starts_with("data:");
    const FilePath& holder = image.file().path;
    LevelPicture picture{embedded
                             ? holder.with_text(holder.text() + "#" + std::to_string(image.spot().offset))
                             : image.file_named("source"),
                         image.colour("trans")};
    const auto [place, added] =
        frames_.try_emplace(picture.path.text() + '\n' + std::string(image.text("trans")));
    TileFrame& frame = place->second;
    if (!added) return frame;

    if (embedded) {
        const TiledElement data = source.empty() ? image.child("data") : image;
        picture.embedded =
            bytes_from_base64(source.empty() ? data.content() : source.substr(source.find(',') + 1), data);
    }
    // A picture that cannot be read is reported by `load_pictures`, so a game's rules run without the art.
    glm::ivec2 size =
        size_of_picture(embedded ? picture.embedded : read_file(picture.path).value_or(""), image);
    if (size.x == 0 || size.y == 0) {
        size = {image.integer("width", 0, 0, largest_picture_side),
                image.integer("height", 0, 0, largest_picture_side)};
    }
    frame = {{0, 0, size.x, size.y}, pictures_.size()};
    image.count_memory(sizeof picture + 2 * picture.path.text().size());
    pictures_.push_back(std::move(picture));
    return frame;
}

}  // namespace shmup::detail

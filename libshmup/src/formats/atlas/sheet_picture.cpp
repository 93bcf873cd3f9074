#include <algorithm>

#include "formats/atlas/json_sheet.hpp"
#include "formats/file/virtual_files.hpp"
#include "formats/image/stb.hpp"

namespace shmup::detail {

Image load_sheet_picture(const JsonValue& page) {
    const FilePath& sheet = page.path();
    const FilePath namesake = sheet.beside(sheet.stem() + ".png");
    const std::string_view written = page["image"].text("");
    if (written.empty() && sheet.text().empty()) page["image"].refuse("the sheet names no picture");
    FilePath path = written.empty() ? namesake : sheet.beside(written);
    // Aseprite up to 1.2 writes where the picture was on the artist's machine.
    const FilePath local = sheet.beside(written.substr(written.find_last_of("/\\") + 1));
    if (!written.empty() && (is_absolute_name(written) || !file_exists(path)) && file_exists(local))
        path = local;

    Result<Image> picture = load_image(path);
    if (picture) return std::move(*picture);
    // A sheet and its picture that were renamed together. Many engines never read the name inside.
    if (!file_exists(path) && page["size"]) {
        Result<Image> renamed = load_image(namesake);
        if (renamed && renamed->width == page["size"]["w"].integer() &&
            renamed->height == page["size"]["h"].integer())
            return std::move(*renamed);
    }
    page["image"].refuse(to_string(picture.error()));
}

void append_sheet_picture(const JsonValue& page, const Image& picture, Image& all) {
    const int width = std::max(all.width, picture.width);
    const int height = all.height + picture.height;
    if (const auto fits = check_image_size(width, height); !fits)
        page.refuse("with its pages one below another, " + fits.error().cause);
    Image joined{width, height, std::vector(static_cast<std::size_t>(width) * height, Pixel{0, 0, 0, 0})};
    for (int row = 0; row < all.height; ++row) std::copy_n(&all.at(0, row), all.width, &joined.at(0, row));
    for (int row = 0; row < picture.height; ++row)
        std::copy_n(&picture.at(0, row), picture.width, &joined.at(0, all.height + row));
    all = std::move(joined);
}

}  // namespace shmup::detail

#include "app/app_parts.hpp"
#include "formats/internal.hpp"

namespace shmup {
namespace {

using LoadedFace = Result<std::unique_ptr<detail::Typeface>>;
using PageUploader = FunctionRef<Result<detail::SharedTexture>(const Image&, detail::Sampling)>;

LoadedFace load_bitmap_font(std::string_view bytes, const FilePath& path, const FontOptions& options,
                            PageUploader upload) {
    Result<detail::BmFont> font =
        detail::parse_bmfont(bytes, [&](std::string_view page) { return load_image(path.beside(page)); });
    if (!font) return failure(font.error());
    font->smooth = options.smooth.value_or(font->smooth);
    std::vector<detail::SharedTexture> pages;
    for (const Image& image : font->pages) {
        // There are no mipmaps, since they would mix neighbouring letters.
        const auto page = upload(image, font->smooth ? detail::Sampling::smooth : detail::Sampling::nearest);
        if (!page) return failure(page.error());
        pages.push_back(*page);
    }
    return detail::make_bitmap_font(std::move(*font), std::move(pages));
}

}  // namespace

Result<void> App::load_font(Name font, const FilePath& path) {
    return load_font(font, path, {});
}

Result<void> App::load_font(Name font, const FilePath& path, const FontOptions& options) {
    if (!font) return failure({.cause = "a font needs a name", .file = path.text()});
    Result<std::string> bytes = read_file(path);
    if (!bytes) return failure(bytes.error());
    const auto upload = [&](const Image& image, detail::Sampling sampling) {
        return parts_->upload(image, sampling);
    };
    const bool bitmap =
        !detail::is_truetype(*bytes) && (detail::is_bmfont(*bytes) || path.extension() == ".fnt");
    LoadedFace face = in_file(path, bitmap ? load_bitmap_font(*bytes, path, options, upload)
                                           : detail::parse_truetype(std::move(*bytes), options.index));
    if (!face) return failure(face.error());
    parts_->graphics.fonts.add(font, std::move(*face));
    return {};
}

Result<void> App::set_font_fallbacks(Name font, const std::vector<Name>& fallbacks) {
    detail::Fonts& fonts = parts_->graphics.fonts;
    if (!fonts.contains(font)) return failure({.cause = "the font has not been loaded"});
    for (std::size_t i = 0; i < fallbacks.size(); ++i)
        if (!fonts.contains(fallbacks[i]))
            return failure({.cause = std::string("the fallback font at index ")
                                         .append(std::to_string(i))
                                         .append(" has not been loaded")});
    fonts.set_fallbacks(font, fallbacks);
    return {};
}

}  // namespace shmup

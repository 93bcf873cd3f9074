#include <shmup/formats/level.hpp>

#include "base/internal.hpp"
#include "formats/level/level_grid.hpp"

// Decides which format a level is in, from its bytes and its extension, and calls that format's reader.
// A new level format adds its test here. Text grids come last, since almost any text is one.

namespace shmup {
namespace {

Result<Level> parse_any_level(std::string_view bytes, const FilePath& path, const LevelOptions& options) {
    const auto refuse = [](std::string cause) { return failure({.cause = std::move(cause)}); };
    const std::string type = path.extension();
    const std::string_view start = detail::trimmed(detail::without_bom(bytes));
    const bool binary = bytes.find('\0') != std::string_view::npos;

    if (bytes.size() > detail::largest_level_file)
        return refuse("the level is larger than the limit of 128 MiB");
    if (start.empty()) return refuse("the file is empty");
    if (bytes.starts_with("\xFF\xD8"))
        return refuse("a JPEG blurs the colours that mark cells: save the level as a PNG or BMP");
    if (type == ".png" || type == ".bmp" || bytes.starts_with("\x89PNG") ||
        (binary && bytes.starts_with("BM"))) {
        return parse_image(bytes).and_then(
            [&](const Image& image) { return level_from_image(image, options); });
    }
    if (type == ".tmj" || type == ".json")
        return refuse("a map in JSON cannot be read: save it from Tiled as .tmx");
    if (type == ".tmx" || type == ".tsx" || type == ".xml" || start.starts_with("<?xml") ||
        start.starts_with("<map")) {
        return parse_tiled_level(bytes, path, options);
    }
    if (detail::is_utf16(bytes)) return refuse(detail::utf16_refusal);
    if (binary) return refuse("the file is not a PNG or BMP image, a text grid or a Tiled map");
    return parse_text_level(bytes, options);
}

}  // namespace

Result<Level> parse_level(std::string_view bytes, const LevelOptions& options, const FilePath& file) {
    return in_file(file, parse_any_level(bytes, file, options));
}

Result<Level> load_level(const FilePath& path, const LevelOptions& options) {
    const Result<std::string> bytes = read_file(path, detail::largest_level_file);
    if (!bytes) return failure(bytes.error());
    Result<Level> level = parse_level(*bytes, options, path);
    if (level) level->files.insert(level->files.begin(), path);
    return level;
}

}  // namespace shmup

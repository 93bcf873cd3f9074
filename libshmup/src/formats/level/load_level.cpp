#include <algorithm>

#include <shmup/formats/level.hpp>
#include <shmup/formats/toml.hpp>
#include <shmup/script/pattern_language.hpp>

#include "base/internal.hpp"
#include "formats/level/level_grid.hpp"
#include "formats/level/level_log.hpp"
#include "formats/level/readers.hpp"
#include "formats/level/wall_rules.hpp"

// Decides which format a level is in, from its bytes and its extension, and calls that format's reader.
// A new level format adds its test here. Text grids come last. Almost any text is one, so a text is first
// refused if it is plainly a file of another kind.

namespace shmup {
namespace {

using Levels = std::vector<Level>;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// Whether a text that has no blanks at its ends is XML, rather than a grid whose first cell is `<`.
bool looks_like_xml(std::string_view text) {
    for (const std::string_view start : {"<?xml", "<map", "<!--", "<!DOCTYPE"}) {
        if (text.starts_with(start)) return true;
    }
    if (!text.starts_with('<')) return false;
    const std::string_view name = text.substr(1, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1) - 1);
    return name.size() >= 3 && (text.ends_with("/>") || text.ends_with(std::string("</").append(name) + ">"));
}

bool looks_like_json_list(std::string_view text) {
    if (!text.starts_with('[') || !text.ends_with(']') || text.find_first_of(",\"") == std::string_view::npos)
        return false;
    return detail::catching_level_faults(
               [&]() -> Result<bool> { return static_cast<bool>(detail::JsonDocument(text, {}).root()); })
        .has_value();
}

/// What a text is, if it is surely not a grid. Otherwise null.
const char* other_kind_of_text(std::string_view text, std::string_view extension) {
    constexpr auto none = std::string_view::npos;
    if (is_one_of(extension, {".lua", ".js"}) || text.starts_with("return {") ||
        text.starts_with("(function"))
        return "a script (from Tiled, save .tmx or .tmj)";
    if (text.find('{') != none && text.find("\":") != text.rfind("\":"))
        return "JSON with other text before it";
    const bool only_numbers = text.find_first_not_of("0123456789-,; \r\n") == none;
    if (only_numbers && text.find_first_of(",;") != none && text.find_first_of("0123456789") != none)
        return "a table of numbers (from Tiled, save .tmx or .tmj)";
    if (text.size() > mebibyte) return nullptr;
    if (text.find('=') != none) {
        const Result<TomlTable> table = parse_toml(text);
        if (table && !table->keys().empty() && !table->has("legend")) return "TOML";
    }
    return extension == ".pattern" || compile_pattern(text) ? "a bullet pattern" : nullptr;
}

Result<Levels> only_level(Result<Level> level, const LevelOptions& options, const FilePath& path) {
    if (!level) return failure(std::move(level.error()));
    if (!options.name.empty()) {
        level->warnings.push_back({.cause = "no level is named " + detail::in_quotes(options.name) +
                                            ": only an LDtk project has several",
                                   .file = path.text()});
    }
    Levels levels;
    levels.push_back(std::move(*level));
    return levels;
}

Result<Levels> parse_json_levels(std::string_view bytes, const FilePath& path, const LevelOptions& options,
                                 bool every_level) {
    const detail::JsonDocument document(bytes, path, detail::level_json_limits);
    const detail::JsonValue root = document.root();
    if (detail::is_ldtk_json(root)) return detail::read_ldtk(document, options, every_level);
    if (!detail::tiled_json_kind(root).empty())
        return only_level(detail::read_tiled_json(document, options), options, path);
    if (root.has("frames") || root.has("textures"))
        root.refuse("the file is a sprite sheet, and not a level");
    root.refuse("the JSON is neither a Tiled map nor an LDtk project");
}

Result<Levels> parse_any_levels(std::string_view bytes, const FilePath& path, const LevelOptions& options,
                                bool every_level) {
    const auto refuse = [](std::string cause) { return failure({.cause = std::move(cause)}); };
    const auto from_grid = [&](Result<Level> level) {
        if (level) detail::warn_of_missing_layers(*level, options, {}, path);
        return only_level(std::move(level), options, path);
    };
    const std::string type = path.extension();
    const std::string_view text = detail::trimmed(detail::without_bom(bytes));
    const bool binary = bytes.find('\0') != std::string_view::npos;

    if (bytes.size() > detail::largest_level_file)
        return refuse("the level is larger than the limit of 128 MiB");
    if (text.empty()) return refuse("the file is empty");
    if (bytes.starts_with("\xFF\xD8"))
        return refuse("a JPEG blurs the colours that mark cells: save the level as a PNG or BMP");
    if (type == ".png" || type == ".bmp" || bytes.starts_with("\x89PNG") ||
        (binary && bytes.starts_with("BM"))) {
        return from_grid(parse_image(bytes).and_then(
            [&](const Image& image) { return level_from_image(image, options); }));
    }
    if (detail::is_utf16(bytes)) return refuse(detail::utf16_refusal);
    if (looks_like_xml(text)) return only_level(parse_tiled_level(bytes, path, options), options, path);
    if (is_one_of(type, {".json", ".tmj", ".tsj", ".tj", ".ldtk", ".ldtkl"}) ||
        detail::starts_as_json(bytes) || looks_like_json_list(text)) {
        return parse_json_levels(bytes, path, options, every_level);
    }
    if (is_one_of(type, {".tmx", ".tsx", ".tx", ".xml"}))
        return only_level(parse_tiled_level(bytes, path, options), options, path);
    if (binary)
        return refuse("the file is not a PNG or BMP image, a text grid, a Tiled map or an LDtk project");
    if (const char* kind = other_kind_of_text(text, type))
        return refuse(std::string("the file is not a level, but ").append(kind));
    return from_grid(parse_text_level(bytes, options));
}

Result<Levels> parse_levels(std::string_view bytes, const FilePath& path, const LevelOptions& options,
                            bool every_level) {
    return in_file(path, detail::catching_level_faults(
                             [&] { return parse_any_levels(bytes, path, options, every_level); }));
}

Result<Levels> read_levels(const FilePath& path, const LevelOptions& options, bool every_level) {
    const Result<std::string> bytes = read_file(path, detail::largest_level_file);
    if (!bytes) return failure(bytes.error());
    Result<Levels> levels = parse_levels(*bytes, path, options, every_level);
    if (!levels) return levels;
    for (Level& level : *levels) level.files.insert(level.files.begin(), path);
    return levels;
}

Result<Level> first_level(Result<Levels> levels) {
    if (!levels) return failure(std::move(levels.error()));
    return std::move(levels->front());
}

}  // namespace

Result<Level> parse_level(std::string_view bytes, const LevelOptions& options, const FilePath& file) {
    return first_level(parse_levels(bytes, file, options, false));
}

Result<Level> load_level(const FilePath& path, const LevelOptions& options) {
    return first_level(read_levels(path, options, false));
}

Result<std::vector<Level>> load_levels(const FilePath& path, const LevelOptions& options) {
    return read_levels(path, options, true);
}

}  // namespace shmup

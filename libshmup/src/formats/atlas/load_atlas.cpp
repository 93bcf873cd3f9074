#include <shmup/formats/atlas.hpp>

#include "base/internal.hpp"
#include "formats/atlas/json_sheet.hpp"

namespace shmup {

Result<Atlas> parse_atlas(std::string_view text, const FilePath& file) {
    // No TOML starts with a brace. A table loads whatever its file is called.
    const bool json =
        detail::starts_as_json(text) || detail::trimmed(detail::without_bom(text)).starts_with('{');
    if (json) return detail::parse_json_atlas(text, file);
    if (text.size() >= 6 && text.substr(4, 2) == "\xE0\xA5")
        return failure({"this is Aseprite's own file: export a sprite sheet with JSON data", file.text()});
    if (file.extension() == ".json" && detail::trimmed(detail::without_bom(text)).empty())
        return failure({"the file is empty", file.text()});
    return detail::parse_toml_atlas(text, file);
}

Result<Atlas> load_atlas(const FilePath& path) {
    return read_file(path, 16 * mebibyte).and_then([&](const std::string& text) {
        return parse_atlas(text, path);
    });
}

}  // namespace shmup

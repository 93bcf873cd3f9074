#include "file_kind.hpp"

#include <algorithm>
#include <initializer_list>

#include <shmup/formats/pattern_file.hpp>
#include <shmup/formats/toml.hpp>

// Only chooses a loader, which then judges the file. Almost any text loads as a text grid, so a text counts
// as one only if it looks like one: otherwise a broken pattern under another name would pass.

namespace lab {
namespace {

using namespace shmup;
using Words = std::initializer_list<std::string_view>;

bool is_among(std::string_view word, Words words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

bool starts_with_any(std::string_view bytes, Words starts) {
    return std::any_of(starts.begin(), starts.end(), [&](auto start) { return bytes.starts_with(start); });
}

/// The text from its first visible character, after any byte-order mark.
std::string_view visible_start(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

/// The name of the first element, after any declarations and comments.
std::string_view root_element(std::string_view xml) {
    for (std::size_t at = xml.find('<'); at != std::string_view::npos; at = xml.find('<', at + 1)) {
        const std::string_view tag = xml.substr(at + 1);
        if (!starts_with_any(tag, {"?", "!"})) return tag.substr(0, tag.find_first_of(" \t\r\n/>"));
        if (tag.starts_with("!--")) at = std::min(xml.find("-->", at), xml.size());
    }
    return {};
}

Result<FileKind> kind_of_xml(std::string_view xml) {
    const std::string_view root = root_element(xml);
    if (is_among(root, {"tileset", "template"}))
        return failure({.cause = "a Tiled tileset or template is not read alone: check a map that uses it"});
    return root == "map" ? FileKind::level : FileKind::pattern;
}

Result<FileKind> kind_of_toml(const TomlTable& root) {
    if (root.has("actors") || root.has("shots")) return FileKind::actor_table;
    if (root.has("image") || root.has("sprites")) return FileKind::atlas;
    for (const std::string& key : root.keys()) {
        if (key == "version") continue;
        root.refuse(key,
                    "this is neither an actor table, which has 'actors' or 'shots', nor an atlas, which "
                    "has 'image'");
        return failure(root.finish().error());
    }
    return FileKind::actor_table;
}

/// Whether it has a legend, or else mostly walls and floor.
bool looks_like_grid(std::string_view text) {
    const auto count = [&](std::string_view marks) {
        return std::count_if(text.begin(), text.end(),
                             [&](char mark) { return marks.find(mark) != std::string_view::npos; });
    };
    const auto has_line = [&](std::string_view line) { return text.find(line) != std::string_view::npos; };
    return has_line("\n[legend]") || has_line("\n[Legend]") || has_line("\n[LEGEND]") ||
           2 * count("#.-/\\") > std::ssize(text) - count(" \t\r\n");
}

Result<FileKind> kind_of_contents(const FilePath& path, std::string_view bytes) {
    const bool binary = bytes.find('\0') != std::string_view::npos;
    const std::string_view text = visible_start(bytes);
    if (text.empty()) return failure({.cause = "the file is empty"});
    if (binary && starts_with_any(bytes, {"\x89PNG", "\xFF\xD8", "BM"})) return FileKind::picture;
    if (binary && starts_with_any(bytes, {"RIFF", "OggS", "fLaC"})) return FileKind::sound;
    if (text.starts_with('<') || path.extension() == ".xml") return kind_of_xml(text);
    if (!binary && looks_like_grid(text)) return FileKind::level;
    if (parse_pattern(bytes, {}, path)) return FileKind::pattern;
    if (Result<FileKind> kind = parse_toml(bytes).and_then(kind_of_toml)) return kind;
    return failure(
        {.cause = std::string("this is no kind of file that the lab knows by its name or contents: "
                              "if it is one, give --as ")
                      .append(file_kind_words)});
}

}  // namespace

Result<FileKind> file_kind_named(std::string_view word) {
    if (word == "pattern") return FileKind::pattern;
    if (word == "level") return FileKind::level;
    if (word == "atlas") return FileKind::atlas;
    if (word == "actors") return FileKind::actor_table;
    if (word == "picture") return FileKind::picture;
    if (word == "sound") return FileKind::sound;
    return failure(
        {.cause = std::string("--as takes ").append(file_kind_words).append(", not '").append(word) + "'"});
}

Result<FileKind> kind_of_file(const FilePath& path) {
    const std::string extension = path.extension();
    if (extension == ".pattern") return FileKind::pattern;
    if (is_among(extension, {".tmx", ".tmj"})) return FileKind::level;
    if (is_among(extension, {".png", ".bmp", ".jpg", ".jpeg"})) return FileKind::picture;
    if (is_among(extension, {".wav", ".ogg", ".opus", ".flac", ".mp3"})) return FileKind::sound;
    if (extension == ".toml") return load_toml(path).and_then(kind_of_toml);
    return in_file(path, read_file(path, 128 * mebibyte).and_then([&](const std::string& bytes) {
        return kind_of_contents(path, bytes);
    }));
}

}  // namespace lab

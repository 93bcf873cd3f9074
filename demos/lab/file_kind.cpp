#include "file_kind.hpp"

#include <algorithm>
#include <initializer_list>
#include <vector>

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

FileKind kind_of_xml(std::string_view xml) {
    const std::string_view root = root_element(xml);
    if (root == "tileset") return FileKind::tileset;
    if (root == "template") return FileKind::object_template;
    return root == "map" ? FileKind::level : FileKind::pattern;
}

/// The keys of the outermost object, in the file's order. It does not check the text, so that a damaged file
/// still reaches the loader that can say what is wrong with it.
std::vector<std::string_view> outer_keys(std::string_view json) {
    std::vector<std::string_view> keys;
    std::string_view last_text;
    int depth = 0;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char letter = json[at];
        if (letter == '{' || letter == '[') ++depth;
        if (letter == '}' || letter == ']') --depth;
        if (letter == ':' && depth == 1) keys.push_back(last_text);
        if (letter != '"') continue;
        const std::size_t start = ++at;
        while (at < json.size() && json[at] != '"') at += json[at] == '\\' ? 2 : 1;
        last_text = json.substr(start, at - start);
    }
    return keys;
}

FileKind kind_of_json(std::string_view json) {
    const std::vector<std::string_view> keys = outer_keys(json);
    const auto has_any = [&](Words words) {
        return std::any_of(keys.begin(), keys.end(),
                           [&](std::string_view key) { return is_among(key, words); });
    };
    if (has_any({"layers", "levels", "layerInstances"})) return FileKind::level;
    if (has_any({"frames", "textures"})) return FileKind::atlas;
    if (has_any({"object"})) return FileKind::object_template;
    return has_any({"tilewidth", "tilecount"}) ? FileKind::tileset : FileKind::level;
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
    if (binary && starts_with_any(bytes, {"RIFF", "OggS", "fLaC", "ID3", "\xFF\xFB", "\xFF\xFA", "\xFF\xF3",
                                          "\xFF\xF2", "\xFF\xE3", "\xFF\xE2"}))
        return FileKind::sound;
    if (text.starts_with('<') || path.extension() == ".xml") return kind_of_xml(text);
    if (path.extension() == ".json" ||
        (text.starts_with('{') && visible_start(text.substr(1)).starts_with('"')))
        return kind_of_json(text);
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
    if (is_among(extension, {".tmx", ".tmj", ".ldtk", ".ldtkl"})) return FileKind::level;
    if (is_among(extension, {".png", ".bmp", ".jpg", ".jpeg"})) return FileKind::picture;
    if (is_among(extension, {".wav", ".ogg", ".opus", ".flac", ".mp3"})) return FileKind::sound;
    if (extension == ".toml") return load_toml(path).and_then(kind_of_toml);
    return in_file(path, read_file(path, 128 * mebibyte).and_then([&](const std::string& bytes) {
        return kind_of_contents(path, bytes);
    }));
}

}  // namespace lab

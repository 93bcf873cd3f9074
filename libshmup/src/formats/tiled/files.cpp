#include <algorithm>

#include "formats/level/readers.hpp"
#include "formats/text_values.hpp"
#include "formats/tiled/element.hpp"

namespace shmup::detail {
namespace {

TiledElement root_tagged(const TiledFile& file, std::string_view tag) {
    const TiledElement root(&file, file.document.document_element());
    if (root.tag() != tag) {
        const std::string found(root.tag().substr(0, 40));
        root.refuse("the file is not a Tiled " + std::string(tag) + ": it holds a " +
                    (file.json_offsets.empty() ? "<" + found + ">" : found));
    }
    return root;
}

/// Tiled writes UTF-8, but opens what other programs save as Latin-1.
std::string xml_in_utf8(std::string_view text) {
    const std::string declaration = lower_case(text.substr(0, std::min<std::size_t>(text.find("?>"), 100)));
    if (!declaration.starts_with("<?xml") || declaration.find("iso-8859-1") == std::string::npos)
        return std::string(without_bom(text));
    std::string converted;
    for (const char byte : text) append_character(converted, static_cast<unsigned char>(byte));
    return converted;
}

}  // namespace

TiledFile& TiledFiles::add(const FilePath& path, std::string_view text) {
    TiledFile& file = files_[path.text()];
    file.log = &log_;
    file.path = path;
    file.text = text;
    return file;
}

TiledElement TiledFiles::adopt(const JsonDocument& document, std::string_view tag) {
    const JsonValue root = document.root();
    if (tiled_json_kind(root).empty()) root.refuse("the JSON is not a Tiled " + std::string(tag));
    TiledFile& file = add(root.path(), document.text());
    translate_tiled_json(root, file);
    return root_tagged(file, tag);
}

TiledElement TiledFiles::parse(std::string_view text, const FilePath& path, std::string_view tag) {
    if (is_utf16(text)) throw LevelFault{{.cause = utf16_refusal, .file = path.text()}};
    if (trimmed(without_bom(text)).starts_with('{'))
        return adopt(JsonDocument(text, path, level_json_limits), tag);
    TiledFile& file = add(path, xml_in_utf8(text));

    // The parsed tree takes about this much for each element and attribute.
    const auto parts = std::count_if(file.text.begin(), file.text.end(),
                                     [](char byte) { return byte == '<' || byte == '='; });
    file.spot(0).count_memory(48 * static_cast<std::size_t>(parts));
    // Line ends are left alone, so that an offset in an element's content is one in the file.
    const pugi::xml_parse_result parsed = file.document.load_buffer(
        file.text.data(), file.text.size(), pugi::parse_default & ~pugi::parse_eol, pugi::encoding_utf8);
    if (!parsed) {
        const bool closed = file.text.find("</" + std::string(tag)) != std::string::npos;
        file.spot(parsed.offset)
            .refuse((closed ? "the XML is damaged: " : "the XML is truncated or damaged: ") +
                    lower_case(parsed.description()));
    }
    return root_tagged(file, tag);
}

TiledElement TiledFiles::follow(const TiledElement& from, const char* attribute, std::string_view tag) {
    const FilePath path = from.file_named(attribute);
    if (const auto known = files_.find(path.text()); known != files_.end())
        return root_tagged(known->second, tag);

    const std::string subject = "the " + std::string(tag) + " " + in_quotes(from.text(attribute));
    if (!file_exists(path))
        from.refuse(subject + " is missing: there is no file " + path.text().substr(0, 1024));
    const Result<std::string> text = read_file(path, 16 * mebibyte);
    if (!text) from.refuse(subject + ": " + text.error().cause);
    from.count_memory(2 * text->size() + 65536);  // A document takes memory a page at a time.
    followed_.push_back(path);
    const TiledElement root = parse(*text, path, tag);

    std::string name(from.text(attribute));
    std::replace(name.begin(), name.end(), '\\', '/');
    name = from.name_from_map(name.starts_with("./") ? name.substr(2) : name);
    files_[path.text()].folder = name.substr(0, name.rfind('/') + 1);
    return root;
}

}  // namespace shmup::detail

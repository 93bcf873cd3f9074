#include "formats/tiled/xml_element.hpp"

#include <algorithm>
#include <cmath>

#include "formats/level/level_grid.hpp"
#include "formats/text_values.hpp"

namespace shmup::detail {
namespace {

[[noreturn]] void refuse_in(const TiledFile& file, std::ptrdiff_t offset, std::string cause) {
    Error error = error_at_offset(file.text, std::max<std::ptrdiff_t>(offset, 0), std::move(cause));
    error.file = file.path.text();
    throw TiledFault{std::move(error)};
}

TiledElement root_tagged(const TiledFile& file, std::string_view tag) {
    const TiledElement root(&file, file.document.document_element());
    if (root.tag() != tag) {
        root.refuse("the file is not a Tiled " + std::string(tag) + ": it holds a <" +
                    std::string(root.tag()) + ">");
    }
    return root;
}

}  // namespace

void TiledElement::refuse(std::string cause) const {
    refuse_in(*file_, node_.offset_debug() - 1, std::move(cause));
}

void TiledElement::refuse_content(std::size_t offset, std::string cause) const {
    if (content().empty()) refuse(std::move(cause));
    refuse_in(*file_, node_.first_child().offset_debug() + static_cast<std::ptrdiff_t>(offset),
              std::move(cause));
}

void TiledElement::refuse_attribute(const char* name, const std::string& needed) const {
    const std::string subject = in_quotes(name) + " of <" + std::string(tag()) + ">";
    refuse(has(name) ? subject + " must be " + needed + ", not " + in_quotes(text(name))
                     : subject + " is missing");
}

void TiledElement::count_memory(std::size_t bytes) const {
    if (bytes > file_->owner->bytes_left_) refuse("the map's contents are over the limit of 256 MiB");
    file_->owner->bytes_left_ -= bytes;
}

bool TiledElement::flag(const char* name, bool fallback) const {
    const std::optional<bool> value = has(name) ? flag_from(text(name)) : fallback;
    if (!value) refuse_attribute(name, "0 or 1");
    return *value;
}

int TiledElement::integer(const char* name, std::optional<int> fallback, int low, int high) const {
    if (fallback && !has(name)) return *fallback;
    const std::optional<std::int64_t> number = integer_from(text(name));
    if (!number || *number < low || *number > high) {
        refuse_attribute(name, "a whole number from " + std::to_string(low) + " to " + std::to_string(high));
    }
    return static_cast<int>(*number);
}

std::uint32_t TiledElement::gid() const {
    const std::optional<std::int64_t> number = has("gid") ? integer_from(text("gid")) : 0;
    if (!number || *number < 0 || *number > 0xFFFFFFFF) refuse_attribute("gid", "a tile's number");
    return static_cast<std::uint32_t>(*number);
}

double TiledElement::real(const char* name, double fallback) const {
    const std::optional<double> number = has(name) ? real_from(text(name)) : fallback;
    if (!number || std::abs(*number) > 1e9) refuse_attribute(name, "a number no larger than 1e9");
    return *number;
}

std::optional<Pixel> TiledElement::colour(const char* name) const {
    if (text(name).empty()) return std::nullopt;
    const std::optional<Pixel> value = colour_from(text(name));
    if (!value) refuse_attribute(name, "a colour such as '#ff0000'");
    return value;
}

FilePath TiledElement::file_named(const char* name) const {
    return path().beside(text(name));
}

Properties TiledElement::properties(const Properties& inherited) const {
    Properties all = inherited;
    add_properties(all, "", 0);
    for (const Properties::Entry& entry : all.entries())
        count_memory(sizeof entry + entry.name.size() + entry.value.size());
    return all;
}

void TiledElement::add_properties(Properties& properties, const std::string& prefix, int depth) const {
    if (depth > 16) refuse("properties are nested more than 16 deep");
    for (TiledElement property = child("properties").child("property"); property;
         property = property.next()) {
        const std::string name = prefix + std::string(property.text("name"));
        if (name.size() > 1024) property.refuse("a property's name is longer than the limit of 1024 bytes");
        if (property.child("properties")) {
            property.add_properties(properties, name + ".", depth + 1);
            continue;
        }
        // Text of several lines is the element's content.
        std::string value(property.has("value") ? property.text("value") : property.content());
        std::erase(value, '\r');
        properties.set(name, std::move(value));
        if (properties.entries().size() > 1024)
            property.refuse("one thing has more than the limit of 1024 properties");
    }
}

TiledElement TiledFiles::parse(std::string text, const FilePath& path, std::string_view tag) {
    if (is_utf16(text)) throw TiledFault{{.cause = utf16_refusal, .file = path.text()}};
    TiledFile& file = files_[path.text()];
    file.owner = this;
    file.path = path;
    text.erase(0, text.size() - without_bom(text).size());
    file.text = std::move(text);

    // The parsed tree takes about this much for each element and attribute.
    const auto parts = std::count_if(file.text.begin(), file.text.end(),
                                     [](char byte) { return byte == '<' || byte == '='; });
    TiledElement(&file, {}).count_memory(48 * static_cast<std::size_t>(parts));
    // Line ends are left alone, so that an offset in an element's content is one in the file.
    const pugi::xml_parse_result parsed = file.document.load_buffer(
        file.text.data(), file.text.size(), pugi::parse_default & ~pugi::parse_eol, pugi::encoding_utf8);
    if (!parsed) {
        const bool closed = file.text.find("</" + std::string(tag)) != std::string::npos;
        refuse_in(file, parsed.offset,
                  (closed ? "the XML is damaged: " : "the XML is truncated or damaged: ") +
                      lower_case(parsed.description()));
    }
    return root_tagged(file, tag);
}

TiledElement TiledFiles::follow(const TiledElement& from, const char* attribute, std::string_view tag) {
    const FilePath path = from.file_named(attribute);
    if (const auto known = files_.find(path.text()); known != files_.end())
        return root_tagged(known->second, tag);

    const std::string subject = "the " + std::string(tag) + " " + in_quotes(from.text(attribute));
    if (!file_exists(path)) from.refuse(subject + " is missing: there is no file " + path.text());
    Result<std::string> text = read_file(path, 16 * mebibyte);
    if (!text) from.refuse(subject + ": " + text.error().cause);
    if (trimmed(without_bom(*text)).starts_with('{'))
        from.refuse(subject + " is JSON: save it from Tiled as XML");
    from.count_memory(2 * text->size() + 65536);  // A document takes memory a page at a time.
    followed_.push_back(path);
    return parse(std::move(*text), path, tag);
}

}  // namespace shmup::detail

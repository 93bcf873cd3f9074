#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <pugixml.hpp>

#include <shmup/formats/level.hpp>

#include "formats/level/level_grid.hpp"
#include "formats/level/level_log.hpp"

// The Tiled reader's view of a file: a tree of the elements of Tiled's XML. A file in JSON is translated to
// the same tree (json_elements.cpp), so that one reader builds the level from either.

namespace shmup::detail {

struct TiledFile {
    LevelLog* log = nullptr;
    FilePath path;
    std::string folder;  ///< Its folder, from the map's, ending in '/'. Empty if they are the same.
    std::string text;
    pugi::xml_document document;
    /// For JSON, where each element's value starts in `text`.
    std::unordered_map<const void*, std::size_t> json_offsets;

    FileSpot spot(std::size_t offset) const { return {log, &path, text, offset}; }
};

/// An element that can report an error at its line and column. A missing element converts to false, and
/// its getters give their fallbacks.
class TiledElement {
public:
    TiledElement() = default;
    TiledElement(const TiledFile* file, pugi::xml_node node) : file_(file), node_(node) {}

    explicit operator bool() const { return !node_.empty(); }
    bool operator<(const TiledElement& other) const { return node_ < other.node_; }
    std::string_view tag() const { return node_.name(); }
    std::string_view content() const { return node_.child_value(); }
    const TiledFile& file() const { return *file_; }
    FileSpot spot() const;

    TiledElement child(const char* tag) const { return {file_, node_.child(tag)}; }
    /// The next sibling that has the same tag.
    TiledElement next() const { return {file_, node_.next_sibling(node_.name())}; }
    /// A missing element that belongs to the same file.
    TiledElement absent() const { return {file_, {}}; }
    TiledElement first_child() const { return {file_, node_.first_child()}; }
    TiledElement next_sibling() const { return {file_, node_.next_sibling()}; }

    bool has(const char* name) const { return !node_.attribute(name).empty(); }
    std::string_view text(const char* name) const { return node_.attribute(name).value(); }
    /// The attribute `type`, which Tiled 1.9 alone calls `class`.
    std::string_view type() const { return text(text("type").empty() ? "class" : "type"); }
    bool flag(const char* name, bool fallback) const;
    /// With no fallback, the attribute must be there.
    int integer(const char* name, std::optional<int> fallback, int low = -1'000'000'000,
                int high = 1'000'000'000) const;
    std::uint32_t gid() const;
    double real(const char* name, double fallback = 0) const;
    std::optional<Pixel> colour(const char* name) const;
    /// The file that an attribute names.
    FilePath file_named(const char* name) const { return file_->path.beside(text(name)); }
    /// Makes a name that is written in this element's file relative to the map's folder.
    std::string name_from_map(std::string_view name) const;

    /// The inherited properties, overridden by the element's own.
    Properties properties(const Properties& inherited = {}) const;

    void count_memory(std::size_t bytes) const { spot().count_memory(bytes); }
    void warn(std::string cause) const { spot().warn(std::move(cause)); }
    [[noreturn]] void refuse(std::string cause) const { spot().refuse(std::move(cause)); }
    /// Throws an error that points at an offset in `content()`.
    [[noreturn]] void refuse_content(std::size_t offset, std::string cause) const;

private:
    [[noreturn]] void refuse_attribute(const char* name, const std::string& needed) const;
    /// Adds this <property> or <item>, with its members or items.
    void add_property(PropertyMap& properties, const std::string& name, int depth) const;

    const TiledFile* file_ = nullptr;
    pugi::xml_node node_;
};

/// Holds a map's files, so that each is read once.
class TiledFiles {
public:
    explicit TiledFiles(LevelLog& log) : log_(log) {}

    /// Each returns the file's root element, which must have that tag.
    TiledElement parse(std::string_view text, const FilePath& path, std::string_view tag);
    TiledElement adopt(const JsonDocument& document, std::string_view tag);
    /// Reads the file that an element's attribute names.
    TiledElement follow(const TiledElement& from, const char* attribute, std::string_view tag);

    /// The files that `follow` has read, in order.
    const std::vector<FilePath>& followed() const { return followed_; }

private:
    TiledFile& add(const FilePath& path, std::string_view text);

    LevelLog& log_;
    std::map<std::string, TiledFile> files_;
    std::vector<FilePath> followed_;
};

/// Builds the file's tree of elements from its JSON. The root must be of a kind that `tiled_json_kind` knows.
void translate_tiled_json(JsonValue root, TiledFile& file);

/// Decodes text from `holder`, which is its content or one of its attributes.
std::string bytes_from_base64(std::string_view text, const TiledElement& holder);

/// The `count` global tile ids, flip bits included, that `holder` holds. It is `data` itself, or one of its
/// <chunk>s.
std::vector<std::uint32_t> decode_tiled_cells(const TiledElement& data, const TiledElement& holder,
                                              std::size_t count);

}  // namespace shmup::detail

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include <shmup/formats/level.hpp>

// The Tiled reader's view of XML. Inside that reader an error is a thrown TiledFault, which parse_tiled_level
// catches.

namespace shmup::detail {

struct TiledFault {
    Error error;
};

class TiledFiles;

struct TiledFile {
    TiledFiles* owner = nullptr;
    FilePath path;
    std::string text;
    pugi::xml_document document;
};

/// An XML element that can report an error at its line and column. A missing element converts to false, and
/// its getters give their fallbacks.
class TiledElement {
public:
    TiledElement() = default;
    TiledElement(const TiledFile* file, pugi::xml_node node) : file_(file), node_(node) {}

    explicit operator bool() const { return !node_.empty(); }
    bool operator<(const TiledElement& other) const { return node_ < other.node_; }
    std::string_view tag() const { return node_.name(); }
    std::string_view content() const { return node_.child_value(); }
    const FilePath& path() const { return file_->path; }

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
    std::string_view type() const { return text(has("type") ? "type" : "class"); }
    bool flag(const char* name, bool fallback) const;
    /// With no fallback, the attribute must be there.
    int integer(const char* name, std::optional<int> fallback, int low = -1'000'000'000,
                int high = 1'000'000'000) const;
    std::uint32_t gid() const;
    double real(const char* name, double fallback = 0) const;
    std::optional<Pixel> colour(const char* name) const;
    /// The file that an attribute names.
    FilePath file_named(const char* name) const;

    /// The inherited properties, overridden by the element's own.
    Properties properties(const Properties& inherited = {}) const;

    /// Counts memory against the map's limit, and throws when the limit is passed.
    void count_memory(std::size_t bytes) const;
    [[noreturn]] void refuse(std::string cause) const;
    /// Throws an error that points at an offset in `content()`.
    [[noreturn]] void refuse_content(std::size_t offset, std::string cause) const;

private:
    [[noreturn]] void refuse_attribute(const char* name, const std::string& needed) const;
    void add_properties(Properties& properties, const std::string& prefix, int depth) const;

    const TiledFile* file_ = nullptr;
    pugi::xml_node node_;
};

/// Holds a map's files, so that each is read once, and counts the memory that the map may still use.
class TiledFiles {
public:
    /// Parses a file and returns its root element, which must have that tag.
    TiledElement parse(std::string text, const FilePath& path, std::string_view tag);
    /// Reads the file that an element's attribute names, and returns its root element.
    TiledElement follow(const TiledElement& from, const char* attribute, std::string_view tag);

    /// The files that `follow` has read, in order.
    const std::vector<FilePath>& followed() const { return followed_; }

private:
    friend class TiledElement;

    std::map<std::string, TiledFile> files_;
    std::vector<FilePath> followed_;
    std::size_t bytes_left_ = 256 * mebibyte;
};

/// The `count` global tile ids, flip bits included, that `holder` holds. It is `data` itself, or one of its
/// <chunk>s.
std::vector<std::uint32_t> decode_tiled_cells(const TiledElement& data, const TiledElement& holder,
                                              std::size_t count);

}  // namespace shmup::detail

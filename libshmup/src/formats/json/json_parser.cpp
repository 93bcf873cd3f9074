#include <algorithm>

#include "base/internal.hpp"
#include "formats/json/json.hpp"

// The namespace is renamed so that a user's own copy, of another version, is not linked in its place.
#define nlohmann shmup_nlohmann  // NOLINT(readability-identifier-naming)
#define JSON_NO_IO
#include <nlohmann/json.hpp>
#undef nlohmann

// nlohmann-json checks the grammar and resolves escapes, and reports each token in turn, but not its place.
// So a cursor follows it through the text: all that lies between two reported tokens is blanks, commas and
// colons. Numbers are kept as text, and read by fast_float when they are asked for. This is the only file
// that includes nlohmann-json, which is slow to compile.

namespace shmup::detail {
namespace {

/// Receives the tokens, as nlohmann-json's SAX interface names them.
class JsonTreeBuilder {
public:
    JsonTreeBuilder(JsonTree& tree, const JsonLimits& limits) : tree_(tree), limits_(limits) {}

    bool null() { return add_word(JsonType::null); }
    bool boolean(bool /*value*/) { return add_word(JsonType::flag); }
    bool number_integer(std::int64_t /*value*/) { return add_word(JsonType::number); }
    bool number_unsigned(std::uint64_t /*value*/) { return add_word(JsonType::number); }
    bool number_float(double /*value*/, const std::string& /*text*/) { return add_word(JsonType::number); }
    static bool binary(shmup_nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool string(const std::string& text) {
        count_value();
        return key(text);
    }
    bool key(const std::string& text) {
        JsonNode& node = add_node(JsonType::text);
        node.link = static_cast<std::uint32_t>(tree_.strings.size());
        node.size = static_cast<std::uint32_t>(text.size());
        tree_.strings += text;
        for (++cursor_; tree_.text[cursor_] != '"'; ++cursor_) cursor_ += tree_.text[cursor_] == '\\' ? 1 : 0;
        ++cursor_;
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(JsonType::object); }
    bool start_array(std::size_t /*size*/) { return open(JsonType::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    /// `bytes_read` includes the faulty byte, and counts the text's end as one.
    bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                     const std::exception& fault) const {
        const std::size_t size = tree_.text.size();
        if (bytes_read > size) tree_.refuse(size, "the JSON is truncated");
        // The message is "PREAMBLE - CAUSE; last read: 'TOKEN'; expected TOKENS", less any of the last two.
        std::string_view cause = fault.what();
        if (cause.find("number overflow") != std::string_view::npos)
            tree_.refuse(next_token(), "the number is too large");
        if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos)
            cause.remove_prefix(dash + 3);
        cause = cause.substr(0, cause.find("; last read"));
        const bool inside_text = cause.starts_with("invalid string");
        tree_.refuse(inside_text ? bytes_read - 1 : std::min(next_token(), bytes_read - 1),
                     std::string("the JSON is damaged: ").append(cause));
    }

    /// nlohmann-json takes a zero byte for the end of the text.
    void finish() const {
        if (next_token() < tree_.text.size())
            tree_.refuse(next_token(), "the JSON is damaged: there are bytes after its end");
    }

private:
    std::size_t next_token() const { return tree_.text.find_first_not_of(" \t\r\n,:", cursor_); }

    void count_value() {
        if (!open_.empty()) ++tree_.nodes[open_.back()].size;
    }

    JsonNode& add_node(JsonType type) {
        cursor_ = next_token();
        if (tree_.nodes.size() == limits_.values) {
            tree_.refuse(cursor_,
                         "the JSON has more than the limit of " + std::to_string(limits_.values) + " values");
        }
        return tree_.nodes.emplace_back(JsonNode{type, static_cast<std::uint32_t>(cursor_)});
    }

    bool add_word(JsonType type) {
        count_value();
        JsonNode& node = add_node(type);
        const std::size_t end = type == JsonType::number
                                    ? tree_.text.find_first_not_of("0123456789-+.eE", cursor_)
                                    : cursor_ + (tree_.text[cursor_] == 'f' ? 5 : 4);
        cursor_ = std::min(end, tree_.text.size());
        node.size = static_cast<std::uint32_t>(cursor_ - node.offset);
        return true;
    }

    bool open(JsonType type) {
        count_value();
        add_node(type);
        if (open_.size() == limits_.depth) {
            tree_.refuse(cursor_,
                         "the JSON is nested deeper than the limit of " + std::to_string(limits_.depth));
        }
        open_.push_back(tree_.nodes.size() - 1);
        ++cursor_;
        return true;
    }

    bool close() {
        tree_.nodes[open_.back()].link = static_cast<std::uint32_t>(tree_.nodes.size());
        open_.pop_back();
        cursor_ = next_token() + 1;
        return true;
    }

    JsonTree& tree_;
    JsonLimits limits_;
    std::vector<std::size_t> open_;  ///< The nodes of the lists and objects that have not ended.
    std::size_t cursor_ = 0;         ///< The byte after the last token.
};

}  // namespace

JsonDocument::JsonDocument(std::string_view bytes, const FilePath& path, const JsonLimits& limits) {
    const auto refuse = [&](std::string cause) { throw JsonFault{{std::move(cause), path.text()}}; };
    if (bytes.size() > limits.mebibytes * mebibyte)
        refuse("the file is larger than the limit of " + std::to_string(limits.mebibytes) + " MiB");
    if (is_utf16(bytes)) refuse(utf16_refusal);
    // A tool that adds a byte order mark may add it to a file that has one.
    while (without_bom(bytes).size() < bytes.size()) bytes = without_bom(bytes);
    if (trimmed(bytes).empty()) refuse("the file is empty");
    tree_.path = path;
    tree_.text = bytes;
    JsonTreeBuilder builder(tree_, limits);
    shmup_nlohmann::json::sax_parse(bytes.data(), bytes.data() + bytes.size(), &builder);
    builder.finish();
}

}  // namespace shmup::detail

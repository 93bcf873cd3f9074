#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/formats/file.hpp>

// JSON for the readers of levels and sprite sheets. Every value knows its place in the file. An error is a
// thrown JsonFault, which each reader catches before it returns.

namespace shmup::detail {

struct JsonFault {
    Error error;
};

enum class JsonType : std::uint8_t { missing, null, flag, number, text, list, object };

/// A value, or the key of an object's member. Nodes lie in the file's order, each key before its value.
struct JsonNode {
    JsonType type = JsonType::null;
    std::uint32_t offset = 0;  ///< Of its first byte in the file's text.
    std::uint32_t size = 0;    ///< The values of a list or an object, or the bytes of a text or a token.
    /// For a list or an object, the node after its last. For a text, its start in `JsonTree::strings`.
    std::uint32_t link = 0;
};

struct JsonTree {
    FilePath path{};
    std::string text{};     ///< The file, less any byte order mark.
    std::string strings{};  ///< Every text and key, with its escapes resolved.
    std::vector<JsonNode> nodes{};

    [[noreturn]] void refuse(std::size_t offset, std::string cause) const;
};

class JsonRange;

/// A handle to a value, good for as long as its `JsonDocument`. A getter throws for a value of another type.
/// For one that is missing or null it gives its fallback, or throws if it was given none.
class JsonValue {
public:
    /// A missing value of no file.
    JsonValue() = default;

    JsonType type() const { return missing_ ? JsonType::missing : node().type; }
    /// False for a value that is missing or null.
    explicit operator bool() const { return type() > JsonType::null; }
    /// The name of an object's member, or of the list that an item is in. Errors call the value by it.
    std::string_view key() const { return key_; }
    const FilePath& path() const { return tree_->path; }
    /// Its first byte in `JsonDocument::text`. A missing value has that of the object that lacks it.
    std::size_t offset() const { return node().offset; }

    /// An object's member, found by a linear search. Of two with one name it is the last, as in JavaScript.
    /// A missing or null value has no members. `key` must outlive the result.
    JsonValue operator[](std::string_view key) const;
    /// Whether this is an object with such a member that is not null. It never throws.
    bool has(std::string_view key) const { return type() == JsonType::object && (*this)[key]; }
    /// This value, unless it is missing or null.
    JsonValue required() const;
    /// The values of a list, or of an object, in the file's order. Empty for a missing or null value.
    JsonRange items() const;
    JsonRange members() const;

    bool flag(std::optional<bool> fallback = {}) const;
    /// Takes `16.0` and `1e2` too.
    int integer(std::optional<int> fallback = {}, int low = -1'000'000'000, int high = 1'000'000'000) const;
    /// The bounds must lie within 2^53, past which a double misses whole numbers.
    std::int64_t integer64(std::optional<std::int64_t> fallback, std::int64_t low, std::int64_t high) const;
    double real(std::optional<double> fallback = {}, double low = -1e9, double high = 1e9) const;
    std::string_view text(std::optional<std::string_view> fallback = {}) const;
    /// A text's content, or a number, `true` or `false` as the file spells it. Empty for any other value.
    std::string_view spelling() const;

    [[noreturn]] void refuse(std::string cause) const;
    /// Throws "'key' must be `needed`, not ...", or "'key' is missing".
    [[noreturn]] void refuse_needing(std::string_view needed) const;

private:
    friend class JsonDocument;
    friend class JsonRange;

    JsonValue(const JsonTree* tree, std::uint32_t index, std::string_view key)
        : tree_(tree), key_(key), index_(index), missing_(false) {}
    const JsonNode& node() const { return tree_->nodes[index_]; }
    std::optional<double> number() const;

    const JsonTree* tree_ = nullptr;
    std::string_view key_;
    std::uint32_t index_ = 0;  ///< For a missing value, that of the nearest value that is there.
    bool missing_ = true;
    bool in_list_ = false;
};

/// The values of a list or an object. It is its own iterator, for a range-based `for`.
class JsonRange {
public:
    JsonRange() = default;
    explicit JsonRange(const JsonValue& parent)
        : parent_(parent), index_(parent.index_ + 1), left_(parent.node().size) {}

    std::size_t size() const { return left_; }
    bool empty() const { return left_ == 0; }
    JsonRange begin() const { return *this; }
    JsonRange end() const { return {}; }
    bool operator==(const JsonRange& other) const { return left_ == other.left_; }
    JsonValue operator*() const;
    JsonRange& operator++();

private:
    JsonValue parent_;
    std::uint32_t index_ = 0;
    std::uint32_t left_ = 0;
};

struct JsonLimits {
    std::size_t mebibytes = 128;
    std::size_t values = 16'000'000;  ///< Keys count too. Each takes 16 bytes of memory.
    std::size_t depth = 200;
};

/// A parsed file. It cannot move, since its values point to it.
class JsonDocument {
public:
    /// Throws for text that is not JSON in UTF-8, or is over a limit. `path` is only used in errors.
    JsonDocument(std::string_view bytes, const FilePath& path, const JsonLimits& limits = {});
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;

    JsonValue root() const { return {&tree_, 0, {}}; }
    const std::string& text() const { return tree_.text; }
    /// About how many bytes it holds, for a reader that limits the sum over many files.
    std::size_t memory() const {
        return tree_.text.size() + tree_.strings.size() + tree_.nodes.size() * sizeof(JsonNode);
    }

private:
    JsonTree tree_;
};

/// Whether the bytes, in UTF-8 or UTF-16, start as a JSON object with a member does: `{`, then `"`.
bool starts_as_json(std::string_view bytes);

}  // namespace shmup::detail

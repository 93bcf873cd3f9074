#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/base/result.hpp>
#include <shmup/formats/file.hpp>
#include <shmup/math/vektor2d.hpp>

namespace shmup {

/// A table of a TOML file. Read every key, then check once for errors:
///
///     Tank tank{.name = table.text("name"), .lives = table.integer("lives", 3, 1, 9)};
///     if (auto read = table.finish(); !read) return failure(read.error());
///
/// A getter gives its fallback for a missing key. For a value of the wrong type, or outside
/// [low, high], it does so too, and records an error. A table is a handle: its copies and the tables
/// inside it share the file and its errors, so keep them on one thread.
class TomlTable {
public:
    enum class Type { missing, flag, number, text, list, table, date };

    bool has(std::string_view key) const { return type_of(key) != Type::missing; }
    /// The type of the key's value, for a key that may be written in several ways.
    Type type_of(std::string_view key) const;
    /// This table's keys, in the file's order.
    std::vector<std::string> keys() const;

    bool flag(std::string_view key, bool fallback = false) const;
    int integer(std::string_view key, int fallback = 0, int low = (std::numeric_limits<int>::min)(),
                int high = (std::numeric_limits<int>::max)()) const;
    std::int64_t integer64(std::string_view key, std::int64_t fallback = 0) const;
    /// Takes whole numbers too. Never NaN or infinite.
    float real(std::string_view key, float fallback = 0, float low = std::numeric_limits<float>::lowest(),
               float high = (std::numeric_limits<float>::max)()) const;
    /// The file writes it as `[x, y]`.
    Vektor2D vektor(std::string_view key, Vektor2D fallback = {0, 0}) const;
    std::string text(std::string_view key, std::string_view fallback = {}) const;
    /// The index of the key's text among `words`.
    int choice(std::string_view key, std::initializer_list<std::string_view> words, int fallback = 0) const;

    /// These are empty for a missing key.
    std::vector<int> integers(std::string_view key) const;
    std::vector<float> reals(std::string_view key) const;
    std::vector<std::string> texts(std::string_view key) const;
    TomlTable table(std::string_view key) const;
    std::vector<TomlTable> tables(std::string_view key) const;

    /// Whether the key is there. Records an error when it is not.
    bool require(std::string_view key) const;
    /// Records an error of your own at the key's value, or at this table when the key is missing.
    void refuse(std::string_view key, std::string cause) const;
    /// Records an error from parsing the key's text, such as a script. Its line and column become the TOML
    /// file's.
    void refuse_text(std::string_view key, const Error& fault) const;
    /// Stops `finish` from reporting the key, or anything inside it, as unknown.
    void ignore(std::string_view key) const;

    /// Fails with the first error recorded anywhere in the file, or else at the first key that nothing read.
    /// An unread key that looks like a missing one is reported as its misspelling.
    Result<void> finish() const;

private:
    struct Document;
    struct Reader;
    friend Result<TomlTable> parse_toml(std::string_view text, const FilePath& file);

    TomlTable(std::shared_ptr<Document> document, const void* table)
        : document_(std::move(document)), table_(table) {}

    std::shared_ptr<Document> document_;
    const void* table_;  ///< Null for a table that the file lacks.
};

/// A file may have at most 4 MiB, 100,000 keys, tables and lists, 16 parts in a dotted key, and 32 nested
/// values.
Result<TomlTable> load_toml(const FilePath& path);
/// Reads the same from text. `file` is only used in errors.
Result<TomlTable> parse_toml(std::string_view text, const FilePath& file = {});

/// UTF-8 text as a TOML string, quotes included. To write a whole file, use `TomlWriter`.
/// A byte that is not UTF-8 becomes U+FFFD.
std::string toml_quoted(std::string_view text);

}  // namespace shmup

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

/// A table of a TOML file. Read every key, then ask once whether all was well:
///
///     Tank tank{.name = table.text("name"), .lives = table.integer("lives", 3, 1, 9)};
///     if (auto read = table.finish(); !read) return failure(read.error());
///
/// A getter gives its fallback for a missing key. For a value of the wrong type, or outside
/// [low, high], it does so too, and notes the fault. A table is a handle: its copies and the tables
/// inside it share the file and its notes, so keep them on one thread.
class TomlTable {
public:
    enum class Type { missing, flag, number, text, list, table, date };

    bool has(std::string_view key) const { return type_of(key) != Type::missing; }
    /// For a key that may be written in several ways.
    Type type_of(std::string_view key) const;
    /// In the file's order.
    std::vector<std::string> keys() const;

    bool flag(std::string_view key, bool fallback = false) const;
    int integer(std::string_view key, int fallback = 0, int low = std::numeric_limits<int>::min(),
                int high = std::numeric_limits<int>::max()) const;
    std::int64_t integer64(std::string_view key, std::int64_t fallback = 0) const;
    /// Takes whole numbers too. Never NaN or infinite.
    float real(std::string_view key, float fallback = 0, float low = std::numeric_limits<float>::lowest(),
               float high = std::numeric_limits<float>::max()) const;
    /// Written `[x, y]`.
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

    /// Whether the key is there. Notes a fault when it is not.
    bool require(std::string_view key) const;
    /// Notes a fault of your own at the key's value, or at this table when the key is missing.
    void refuse(std::string_view key, std::string cause) const;
    /// The same for a fault inside the key's text, such as a script's: its place becomes the file's.
    void refuse_text(std::string_view key, const Error& fault) const;
    /// Accepts whatever the key holds, unread.
    void ignore(std::string_view key) const;

    /// The first fault noted anywhere in the file, or else the first key that nothing read.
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

/// At most 4 MiB, 100,000 keys, tables and lists, 16 parts in a dotted key, and 32 nested values.
Result<TomlTable> load_toml(const FilePath& path);
/// `file` is only for errors to name.
Result<TomlTable> parse_toml(std::string_view text, const FilePath& file = {});

/// UTF-8 text as a TOML string, quotes included, for writing a file that reads back the same.
/// A byte that is not UTF-8 becomes U+FFFD.
std::string toml_quoted(std::string_view text);

}  // namespace shmup

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/math/vektor2d.hpp>

namespace shmup {

/// Builds a TOML file, such as settings or high scores. Each setter writes what the `TomlTable` getter of
/// the same name reads back:
///
///     TomlWriter file;
///     file.integer("version", 1);
///     for (const Best& best : scores) {
///         file.add_table("best").text("name", best.name).integer("score", best.score);
///     }
///     require_success(write_file("scores.toml", file.to_string()));
///
/// Keys are written in the order in which they were first given. Setting a key again replaces what it held.
/// A key or a text may hold anything, but a byte that is not UTF-8 becomes U+FFFD.
///
/// A writer is a handle to one table, which its copies share. Each setter returns it, so calls can be
/// chained.
class TomlWriter {
public:
    /// An empty file.
    TomlWriter();

    TomlWriter flag(std::string_view key, bool value);
    TomlWriter integer(std::string_view key, std::int64_t value);
    /// Reads back exactly. NaN and infinities are written too, but `TomlTable` refuses them.
    TomlWriter real(std::string_view key, float value);
    TomlWriter vektor(std::string_view key, Vektor2D value);
    TomlWriter text(std::string_view key, std::string_view value);

    TomlWriter integers(std::string_view key, const std::vector<int>& values);
    TomlWriter reals(std::string_view key, const std::vector<float>& values);
    TomlWriter texts(std::string_view key, const std::vector<std::string>& values);

    /// The table `[key]`, which is made if it is not there. It is written even when it is empty.
    TomlWriter table(std::string_view key);
    /// A new table at the end of the list `[[key]]`, which `TomlTable::tables` reads.
    TomlWriter add_table(std::string_view key);

    /// This table and all that is inside it, as the text of a file.
    std::string to_string() const;

private:
    struct Table;

    std::shared_ptr<Table> table_;
};

}  // namespace shmup

#include <algorithm>
#include <map>
#include <sstream>

#include <toml++/toml.h>

#include <shmup/formats/toml.hpp>
#include <shmup/formats/toml_writer.hpp>

#include "base/internal.hpp"

// toml++ spells every value. Its own tables sort their keys, so the order and the headings are kept
// here.

namespace shmup {
namespace {

std::string toml_spelling(const toml::node& node, toml::format_flags flags = {}) {
    std::ostringstream text;
    text << toml::toml_formatter(node, flags | toml::format_flags::allow_unicode_strings);
    return text.str();
}

/// The key, in quotes if it needs them. toml++ 3.3 would leave a key with an apostrophe or a tab unquoted.
std::string toml_key(std::string_view key) {
    constexpr std::string_view bare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
    return !key.empty() && key.find_first_not_of(bare) == std::string_view::npos ? std::string(key)
                                                                                 : toml_quoted(key);
}

std::string toml_integer(std::int64_t number) {
    return toml_spelling(toml::value(number));
}

/// Six digits if they give the same float back, as for 0.1, and otherwise all the digits.
std::string toml_real(float number) {
    const toml::value<double> value(number);
    std::string brief = toml_spelling(value, toml::format_flags::relaxed_float_precision);
    return static_cast<float>(detail::real_from(brief).value_or(0)) == number ? brief : toml_spelling(value);
}

template <class Items, class Spell>
std::string comma_separated(const Items& items, Spell spell) {
    std::string text;
    for (const auto& item : items) text += (text.empty() ? "" : ", ") + spell(item);
    return text;
}

}  // namespace

struct TomlWriter::Table {
    enum class Holds { value, table, list_of_tables };

    struct Entry {
        std::string key{};  ///< As spelt in the file, and so is `value`.
        Holds holds = Holds::value;
        std::string value{};
        std::vector<TomlWriter> tables{};
    };

    std::vector<Entry> entries;
    std::map<std::string, std::size_t> index_of_key;

    /// The key's entry, which is emptied if it held another kind of thing.
    Entry& entry_for(std::string_view key, Holds holds) {
        const auto [found, is_new] = index_of_key.emplace(toml_key(key), entries.size());
        if (is_new) entries.push_back({found->first, holds});
        Entry& entry = entries[found->second];
        if (entry.holds != holds) entry = {found->first, holds};
        return entry;
    }

    void set(std::string_view key, std::string value) {
        entry_for(key, Holds::value).value = std::move(value);
    }

    /// `key = value`, with any tables in braces.
    static std::string on_one_line(const Entry& entry) {
        const std::string tables = comma_separated(entry.tables, [](const TomlWriter& inner) {
            return "{" + comma_separated(inner.table_->entries, on_one_line) + "}";
        });
        return entry.key + " = " + entry.value +
               (entry.holds == Holds::list_of_tables ? "[" + tables + "]" : tables);
    }

    /// `path` is the dotted key of this table, with a dot at its end.
    void append_to(std::string& text, const std::string& path) const {
        // No value can follow a heading and stay in this table, so tables before the last value go in braces.
        const auto is_value = [](const Entry& entry) { return entry.holds == Holds::value; };
        const auto first_heading = std::find_if(entries.rbegin(), entries.rend(), is_value).base();
        for (auto entry = entries.begin(); entry != first_heading; ++entry)
            text += on_one_line(*entry) + "\n";
        for (auto entry = first_heading; entry != entries.end(); ++entry) {
            const std::string name = path + entry->key;
            for (const TomlWriter& inner : entry->tables) {
                if (!text.empty()) text += '\n';
                text += entry->holds == Holds::table ? "[" + name + "]\n" : "[[" + name + "]]\n";
                inner.table_->append_to(text, name + ".");
            }
        }
    }
};

TomlWriter::TomlWriter() : table_(std::make_shared<Table>()) {}

TomlWriter TomlWriter::flag(std::string_view key, bool value) {
    table_->set(key, toml_spelling(toml::value(value)));
    return *this;
}

TomlWriter TomlWriter::integer(std::string_view key, std::int64_t value) {
    table_->set(key, toml_integer(value));
    return *this;
}

TomlWriter TomlWriter::real(std::string_view key, float value) {
    table_->set(key, toml_real(value));
    return *this;
}

TomlWriter TomlWriter::vektor(std::string_view key, Vektor2D value) {
    return reals(key, {value.x, value.y});
}

TomlWriter TomlWriter::text(std::string_view key, std::string_view value) {
    table_->set(key, toml_quoted(value));
    return *this;
}

TomlWriter TomlWriter::integers(std::string_view key, const std::vector<int>& values) {
    table_->set(key, "[" + comma_separated(values, toml_integer) + "]");
    return *this;
}

TomlWriter TomlWriter::reals(std::string_view key, const std::vector<float>& values) {
    table_->set(key, "[" + comma_separated(values, toml_real) + "]");
    return *this;
}

TomlWriter TomlWriter::texts(std::string_view key, const std::vector<std::string>& values) {
    table_->set(key, "[" + comma_separated(values, toml_quoted) + "]");
    return *this;
}

TomlWriter TomlWriter::table(std::string_view key) {
    std::vector<TomlWriter>& tables = table_->entry_for(key, Table::Holds::table).tables;
    return tables.empty() ? tables.emplace_back() : tables.front();
}

TomlWriter TomlWriter::add_table(std::string_view key) {
    return table_->entry_for(key, Table::Holds::list_of_tables).tables.emplace_back();
}

std::string TomlWriter::to_string() const {
    std::string text;
    table_->append_to(text, "");
    return text;
}

std::string toml_quoted(std::string_view text) {
    return toml_spelling(toml::value(detail::valid_utf8(text, "\xEF\xBF\xBD")));
}

}  // namespace shmup

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>

#include <toml++/toml.h>

#include <shmup/formats/toml.hpp>

#include "formats/text_values.hpp"
#include "formats/toml/toml_limits.hpp"

// toml++ parses the file. The getters then record which keys were read, and which were asked for but missing.
// `finish` reports a key that nothing read as unknown, and compares it with the missing ones to suggest a
// spelling.

namespace shmup {

using detail::in_quotes;

struct TomlTable::Document {
    /// A key that nothing read.
    struct UnreadKey {
        const toml::key* key = nullptr;
        std::string meant{};  ///< The missing key that it looks like, if any.
    };

    std::string file;
    std::string text;
    toml::table root;
    std::set<const toml::node*> read;
    std::set<const toml::node*> ignored;
    std::map<const toml::table*, std::set<std::string, std::less<>>> missed;
    std::optional<Error> fault;
    bool fault_is_absence = false;

    std::size_t offset_of(const toml::source_position& place) const {
        return detail::offset_of(text, static_cast<int>(place.line), static_cast<int>(place.column));
    }

    Error error_at(std::size_t offset, std::string cause) const {
        Error error = detail::error_at_offset(text, offset, std::move(cause));
        error.file = file;
        return error;
    }

    void record_error(const toml::node* node, std::string cause) {
        if (!fault) fault = error_at(node != nullptr ? offset_of(node->source().begin) : 0, std::move(cause));
    }

    std::string likely_meaning(const toml::table& table, std::string_view key) const {
        const auto wanted = missed.find(&table);
        if (wanted == missed.end()) return {};
        for (const std::string& meant : wanted->second) {
            if (detail::is_likely_spelling_of(key, meant)) return meant;
        }
        return {};
    }

    void find_unread_keys(const toml::node& node, std::vector<UnreadKey>& unread_keys) const {
        if (ignored.contains(&node)) return;
        if (const toml::array* list = node.as_array()) {
            for (const toml::node& item : *list) find_unread_keys(item, unread_keys);
        } else if (const toml::table* table = node.as_table()) {
            for (const auto& [key, value] : *table) {
                if (read.contains(&value)) {
                    find_unread_keys(value, unread_keys);
                } else {
                    unread_keys.push_back({&key, likely_meaning(*table, key.str())});
                }
            }
        }
    }
};

/// Converts the value of one key, and records any error.
struct TomlTable::Reader {
    Reader(const TomlTable& owner, std::string_view name) : document(*owner.document_), key(name) {
        const auto* table = static_cast<const toml::table*>(owner.table_);
        if (table == nullptr) return;
        value = table->get(key);
        if (value != nullptr) {
            document.read.insert(value);
        } else {
            document.missed[table].emplace(key);
        }
    }

    std::nullopt_t needs(const toml::node* node, const std::string& what) const {
        if (node != nullptr) {
            document.record_error(
                node, (node == value ? "" : "each item of ") + in_quotes(key) + " must be " + what);
        }
        return std::nullopt;
    }

    template <class T>
    std::optional<T> exactly(const toml::node* node, const std::string& what) const {
        if (node == nullptr || !node->is<T>()) return needs(node, what);
        return node->as<T>()->get();
    }

    template <class T>
    std::optional<T> number(const toml::node* node, T low = std::numeric_limits<T>::lowest(),
                            T high = std::numeric_limits<T>::max()) const {
        if (node == nullptr) return std::nullopt;
        const std::string kind = std::is_integral_v<T> ? "a whole number" : "a number";
        if (!node->is_number()) return needs(node, kind);
        const double written = node->is_integer() ? static_cast<double>(node->as_integer()->get())
                                                  : node->as_floating_point()->get();
        if (!(std::abs(written) <= std::numeric_limits<T>::max())) {
            return needs(node, kind + " no larger than " + detail::text_from(std::numeric_limits<T>::max()));
        }
        if (std::is_integral_v<T> && written != std::floor(written)) return needs(node, kind);
        const auto converted = static_cast<T>(written);
        if (converted < low) return needs(node, "at least " + detail::text_from(low));
        if (converted > high) return needs(node, "at most " + detail::text_from(high));
        return converted;
    }

    template <class T, class Convert>
    std::vector<T> list(Convert convert) const {
        std::vector<T> items;
        if (value == nullptr || !value->is_array()) {
            needs(value, "a list");
            return items;
        }
        for (const toml::node& node : *value->as_array()) {
            if (std::optional<T> item = convert(&node)) items.push_back(std::move(*item));
        }
        return items;
    }

    Document& document;
    std::string_view key;
    const toml::node* value = nullptr;
};

TomlTable::Type TomlTable::type_of(std::string_view key) const {
    const auto* table = static_cast<const toml::table*>(table_);
    if (table == nullptr) return Type::missing;
    const toml::node* value = table->get(key);
    if (value == nullptr) {
        document_->missed[table].emplace(key);
        return Type::missing;
    }
    if (value->is_boolean()) return Type::flag;
    if (value->is_number()) return Type::number;
    if (value->is_string()) return Type::text;
    if (value->is_array()) return Type::list;
    return value->is_table() ? Type::table : Type::date;
}

std::vector<std::string> TomlTable::keys() const {
    if (table_ == nullptr) return {};
    std::multimap<toml::source_position, std::string_view> placed;
    for (const auto& [key, value] : *static_cast<const toml::table*>(table_)) {
        placed.emplace(key.source().begin, key.str());
    }
    std::vector<std::string> ordered;
    ordered.reserve(placed.size());
    for (const auto& [place, key] : placed) ordered.emplace_back(key);
    return ordered;
}

bool TomlTable::flag(std::string_view key, bool fallback) const {
    const Reader reader(*this, key);
    return reader.exactly<bool>(reader.value, "true or false").value_or(fallback);
}

int TomlTable::integer(std::string_view key, int fallback, int low, int high) const {
    const Reader reader(*this, key);
    return reader.number(reader.value, low, high).value_or(fallback);
}

std::int64_t TomlTable::integer64(std::string_view key, std::int64_t fallback) const {
    const Reader reader(*this, key);
    return reader.exactly<std::int64_t>(reader.value, "a whole number").value_or(fallback);
}

float TomlTable::real(std::string_view key, float fallback, float low, float high) const {
    const Reader reader(*this, key);
    return reader.number(reader.value, low, high).value_or(fallback);
}

Vektor2D TomlTable::vektor(std::string_view key, Vektor2D fallback) const {
    const Reader reader(*this, key);
    if (reader.value == nullptr || !reader.value->is_array() || reader.value->as_array()->size() != 2) {
        reader.needs(reader.value, "two numbers, [x, y]");
        return fallback;
    }
    const std::vector<float> parts = reals(key);
    return parts.size() == 2 ? Vektor2D(parts[0], parts[1]) : fallback;
}

std::string TomlTable::text(std::string_view key, std::string_view fallback) const {
    const Reader reader(*this, key);
    return reader.exactly<std::string>(reader.value, "text in quotes").value_or(std::string(fallback));
}

int TomlTable::choice(std::string_view key, std::initializer_list<std::string_view> words,
                      int fallback) const {
    const Reader reader(*this, key);
    const auto written = reader.exactly<std::string>(reader.value, "text in quotes");
    if (!written) return fallback;
    const auto* found = std::find(words.begin(), words.end(), *written);
    if (found != words.end()) return static_cast<int>(found - words.begin());
    std::string known;
    for (const std::string_view word : words) known += (known.empty() ? "" : ", ") + in_quotes(word);
    reader.needs(reader.value, "one of " + known + ", not " + in_quotes(*written));
    return fallback;
}

std::vector<int> TomlTable::integers(std::string_view key) const {
    const Reader reader(*this, key);
    return reader.list<int>([&](const toml::node* node) { return reader.number<int>(node); });
}

std::vector<float> TomlTable::reals(std::string_view key) const {
    const Reader reader(*this, key);
    return reader.list<float>([&](const toml::node* node) { return reader.number<float>(node); });
}

std::vector<std::string> TomlTable::texts(std::string_view key) const {
    const Reader reader(*this, key);
    return reader.list<std::string>(
        [&](const toml::node* node) { return reader.exactly<std::string>(node, "text in quotes"); });
}

TomlTable TomlTable::table(std::string_view key) const {
    const Reader reader(*this, key);
    const toml::table* inner = reader.value != nullptr ? reader.value->as_table() : nullptr;
    if (inner == nullptr) reader.needs(reader.value, "a table");
    return {document_, inner};
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) const {
    const Reader reader(*this, key);
    return reader.list<TomlTable>([&](const toml::node* node) -> std::optional<TomlTable> {
        if (!node->is_table()) return reader.needs(node, "a table");
        return TomlTable(document_, node->as_table());
    });
}

bool TomlTable::require(std::string_view key) const {
    if (has(key)) return true;
    refuse(key, "the key " + in_quotes(key) + " is missing");
    return false;
}

void TomlTable::refuse(std::string_view key, std::string cause) const {
    const Reader reader(*this, key);
    if (!document_->fault) document_->fault_is_absence = reader.value == nullptr;
    document_->record_error(reader.value != nullptr ? reader.value : static_cast<const toml::table*>(table_),
                            std::move(cause));
}

void TomlTable::refuse_text(std::string_view key, const Error& fault) const {
    const Reader reader(*this, key);
    if (document_->fault) return;
    if (reader.value != nullptr && reader.value->is_string() && fault.column > 0) {
        const std::string& inner = reader.value->as_string()->get();
        const std::string_view outer = document_->text;
        std::size_t start = document_->offset_of(reader.value->source().begin);
        const std::string_view fence = outer.substr(start, 3);
        start += fence == R"(""")" || fence == "'''" ? 3 : 1;
        if (outer.substr(start).starts_with('\r')) ++start;
        if (outer.substr(start).starts_with('\n')) ++start;
        // Escapes shift the columns, so for a string that has them the error points at the string's start.
        const std::size_t end = document_->offset_of(reader.value->source().end);
        const std::string_view written = outer.substr(start, end - start);
        if (written.starts_with(inner) || written.find('\\') == std::string_view::npos) {
            const std::size_t offset = start + detail::offset_of(written, fault.line, fault.column);
            document_->fault = document_->error_at(offset, fault.cause);
            return;
        }
    }
    refuse(key, fault.cause);
}

void TomlTable::ignore(std::string_view key) const {
    document_->ignored.insert(Reader(*this, key).value);
}

Result<void> TomlTable::finish() const {
    const Document& document = *document_;
    if (document.fault && !document.fault_is_absence) return failure(*document.fault);

    std::vector<Document::UnreadKey> unread_keys;
    document.find_unread_keys(document.root, unread_keys);
    // A reader that gave up at a missing key left good keys unread, so report one only if it is a likely
    // misspelling.
    if (document.fault) std::erase_if(unread_keys, [](const auto& unread) { return unread.meant.empty(); });
    if (unread_keys.empty()) return document.fault ? failure(*document.fault) : Result<void>();

    const auto first = std::min_element(
        unread_keys.begin(), unread_keys.end(),
        [](const auto& a, const auto& b) { return a.key->source().begin < b.key->source().begin; });
    std::string cause = "unknown key " + in_quotes(first->key->str());
    if (!first->meant.empty()) cause += "; did you mean " + in_quotes(first->meant) + "?";
    return failure(document.error_at(document.offset_of(first->key->source().begin), cause));
}

Result<TomlTable> parse_toml(std::string_view text, const FilePath& file) {
    if (detail::is_utf16(text)) return failure({.cause = detail::utf16_refusal, .file = file.text()});
    auto document = std::make_shared<TomlTable::Document>();
    document->file = file.text();
    document->text = detail::without_bom(text);
    if (auto fits = in_file(file, detail::check_toml_limits(document->text)); !fits) {
        return failure(fits.error());
    }
    try {
        document->root = toml::parse(document->text);
    } catch (const toml::parse_error& fault) {
        // In TOML a lone CR ends no line, and is itself the error, so it must not be counted as a line end.
        std::replace(document->text.begin(), document->text.end(), '\r', ' ');
        return failure(
            document->error_at(document->offset_of(fault.source().begin), std::string(fault.description())));
    }
    const toml::table* root = &document->root;
    return TomlTable(std::move(document), root);
}

Result<TomlTable> load_toml(const FilePath& path) {
    return read_file(path, detail::largest_toml_file).and_then([&](const std::string& text) {
        return parse_toml(text, path);
    });
}

}  // namespace shmup

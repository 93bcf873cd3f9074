#include "pattern.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include <shmup/formats/actor_table.hpp>
#include <shmup/formats/pattern_file.hpp>
#include <shmup/timeline/replay.hpp>

namespace lab {
namespace {

using namespace shmup;

bool in_word(char byte) {
    return byte == '_' || std::isalnum(static_cast<unsigned char>(byte)) != 0;
}

/// What a pattern will fire or spawn is known only as it runs, but it is a word or a quoted text of its
/// files.
std::vector<Name> words_of(std::string_view text) {
    std::set<Name> words;
    for (std::size_t start = 0; start < text.size(); ++start) {
        const std::string_view rest = text.substr(start);
        if (rest[0] == '"') {
            words.emplace(rest.substr(1, rest.find_first_of("\"\n", 1) - 1));
        } else if (in_word(rest[0]) && (start == 0 || !in_word(text[start - 1]))) {
            words.emplace(rest.substr(0, std::find_if_not(rest.begin(), rest.end(), in_word) - rest.begin()));
        }
    }
    words.erase(Name());
    return {words.begin(), words.end()};
}

std::map<std::string, std::uint64_t> hash_files(const PatternSource& source, const Script& script) {
    std::map<std::string, std::uint64_t> hashes;
    if (const auto text = read_file(source.file)) hashes["pattern file"] = hash_of_bytes(*text);
    if (!source.actor_table.empty())
        hashes["actor table"] = hash_of_bytes(read_file(source.actor_table).value_or(""));
    int count = 0;
    for (const std::string& path : script.imports())
        hashes[std::string("import ").append(std::to_string(++count))] =
            hash_of_bytes(read_file(path).value_or(""));
    return hashes;
}

}  // namespace

Result<Pattern> read_pattern(const PatternSource& source) {
    Pattern pattern{.name = source.name};
    if (!source.actor_table.empty()) {
        Result<Catalogue> catalogue = load_actor_table(source.actor_table, {.factions = source.factions});
        if (!catalogue) return failure(catalogue.error());
        pattern.catalogue = std::move(*catalogue);
    }
    const Result<Script> script =
        load_pattern(source.file, pattern.catalogue ? vocabulary_of(*pattern.catalogue) : Vocabulary());
    if (!script) return failure(script.error());
    pattern.file_hashes = hash_files(source, *script);
    pattern.script = source.name.empty() ? *script : script->find(source.name);
    if (!pattern.script) return failure({"it has no pattern called '" + source.name + "'", source.file});
    if (pattern.catalogue) return pattern;
    std::string text = read_file(source.file).value_or("");
    for (const std::string& path : script->imports()) text.append("\n").append(read_file(path).value_or(""));
    pattern.words = words_of(text);
    return pattern;
}

Result<Pattern> pattern_of_text(std::string_view text, const Catalogue& table) {
    const Result<Script> script = parse_pattern(text);
    if (!script) return failure(script.error());
    return Pattern{.script = *script, .catalogue = table, .words = words_of(text)};
}

}  // namespace lab

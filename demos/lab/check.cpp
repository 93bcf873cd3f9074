#include "check.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include <shmup/app/audio.hpp>
#include <shmup/app/sound.hpp>
#include <shmup/formats/actor_table.hpp>
#include <shmup/formats/atlas.hpp>
#include <shmup/formats/level_sprites.hpp>
#include <shmup/formats/pattern_file.hpp>
#include <shmup/formats/toml.hpp>

namespace lab {
namespace {

using namespace shmup;

template <class T>
Result<void> outcome_of(const Result<T>& loaded) {
    return loaded ? Result<void>() : failure(loaded.error());
}

/// Adds the names of factions that an actor and its parts use. The loader reports whatever is malformed.
void collect_factions(const TomlTable& actor, std::vector<std::string>& factions) {
    std::vector<std::string> names = actor.texts("prey");
    names.push_back(actor.text("faction"));
    for (const std::string& name : names) {
        const bool is_number = name.find_first_not_of("-0123456789") == std::string::npos;
        const bool is_new = std::find(factions.begin(), factions.end(), name) == factions.end();
        if (!is_number && is_new && std::ssize(factions) < max_factions) factions.push_back(name);
    }
    for (const TomlTable& part : actor.tables("parts")) collect_factions(part, factions);
}

Result<Catalogue> read_table(const std::string& file, ActorTableOptions options) {
    if (options.factions.empty()) {
        const Result<TomlTable> root = load_toml(file);
        if (!root) return failure(root.error());
        const TomlTable actors = root->table("actors");
        for (const std::string& name : actors.keys()) collect_factions(actors.table(name), options.factions);
    }
    return load_actor_table(file, options);
}

Result<CommandSpec> command_from(const std::string& text) {
    const std::size_t equals = text.find('=');
    CommandSpec command{text.substr(0, equals)};
    if (equals == std::string::npos) return command;
    const char* end = text.data() + text.size();
    const std::from_chars_result read = std::from_chars(text.data() + equals + 1, end, command.arguments);
    if (read.ec == std::errc() && read.ptr == end && command.arguments >= 0) return command;
    return failure(
        {.cause = std::string("--commands takes NAME=ARGUMENTS, such as shake=2, not '").append(text) + "'"});
}

Result<Vocabulary> vocabulary_from(const CheckRequest& request) {
    Vocabulary vocabulary{.values = request.values};
    for (const std::string& text : request.commands) {
        const Result<CommandSpec> command = command_from(text);
        if (!command) return failure(command.error());
        vocabulary.commands.push_back(*command);
    }
    if (request.actor_table.empty()) return vocabulary;
    return read_table(request.actor_table, {request.factions, vocabulary})
        .map([&](const Catalogue& catalogue) { return vocabulary_of(catalogue, vocabulary); });
}

/// Whether there is a word outside the comments.
bool has_code(std::string_view text) {
    bool in_comment = false;
    return std::any_of(text.begin(), text.end(), [&](char letter) {
        in_comment = letter == '#' || (in_comment && letter != '\n' && letter != '\r');
        return !in_comment && letter >= 'a' && letter <= 'z';
    });
}

/// A file of only constants, commands and values has nothing to run, but is good to import.
Result<void> check_pattern(const std::string& file, const Vocabulary& vocabulary) {
    const Result<Script> script = load_pattern(file, vocabulary);
    if (script || !script.error().cause.starts_with("there is no pattern and no statement"))
        return outcome_of(script);
    const std::string text = read_file(file).value_or("");
    return outcome_of(has_code(text) ? parse_pattern(text + "\nstop", vocabulary, file) : script);
}

/// A sound whose loop is wrong still plays as an effect, so that is only a warning.
Result<void> check_sound(const FilePath& file) {
    if (const auto sound = load_sound(file); !sound) return failure(sound.error());
    Audio audio({.output = AudioOutput::none});
    if (const Result<void> music = audio.load_music("music", file); !music) print_warnings({music.error()});
    return {};
}

Result<void> check_levels(const Result<std::vector<Level>>& levels) {
    if (!levels) return failure(levels.error());
    std::set<std::string> seen;
    std::vector<Error> warnings;
    Result<void> outcome;
    for (const Level& level : *levels) {
        warnings.insert(warnings.end(), level.warnings.begin(), level.warnings.end());
        for (const LevelPicture& picture : level.pictures) {
            if (outcome && seen.insert(picture.path.text()).second)
                outcome = outcome_of(load_level_picture(picture));
        }
    }
    print_warnings(warnings);
    return outcome;
}

/// A tileset or a template is read only as part of a map, so this makes up a map that uses all of it.
Result<void> check_map_part(const FilePath& file, FileKind kind) {
    std::string name;
    for (const char letter : file.text())
        name += letter == '&'   ? "&amp;"
                : letter == '"' ? "&quot;"
                : letter == '<' ? "&lt;"
                                : std::string(1, letter);
    std::string map = R"(<map width="256" height="256" tilewidth="16" tileheight="16">)";
    if (kind == FileKind::tileset) {
        map.append(R"(<tileset firstgid="1" source=")")
            .append(name)
            .append(R"("/><layer><data encoding="csv">)");
        for (int tile = 1; tile <= 256 * 256; ++tile) map.append(std::to_string(tile)).append(",");
        map.append("</data></layer></map>");
    } else {
        map.append(R"(<objectgroup><object template=")").append(name).append(R"("/></objectgroup></map>)");
    }
    Result<Level> level = parse_tiled_level(map, {});
    if (!level)
        return failure(level.error().file.empty() ? Error{level.error().cause, file.text()} : level.error());
    std::erase_if(level->warnings, [](const Error& warning) { return warning.file.empty(); });
    return check_levels(std::vector{std::move(*level)});
}

}  // namespace

Result<void> check(const CheckRequest& request) {
    const std::string& file = request.file;
    const Result<FileKind> kind = request.kind.empty() ? kind_of_file(file) : file_kind_named(request.kind);
    if (!kind) return failure(kind.error());
    const Result<Vocabulary> vocabulary = vocabulary_from(request);
    if (!vocabulary) return failure(vocabulary.error());
    switch (*kind) {
        case FileKind::pattern: return check_pattern(file, *vocabulary);
        case FileKind::actor_table: return outcome_of(read_table(file, {request.factions, *vocabulary}));
        case FileKind::atlas: return outcome_of(load_atlas(file));
        case FileKind::sound: return check_sound(file);
        case FileKind::picture:
            if (request.level.legend.empty()) return outcome_of(load_image(file));
            break;
        case FileKind::tileset:
        case FileKind::object_template: return check_map_part(file, *kind);
        case FileKind::level: break;
    }
    return check_levels(read_levels(file, request.level, true));
}

}  // namespace lab

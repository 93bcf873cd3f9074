#include "level_file.hpp"

#include <cstdio>
#include <set>

namespace lab {
namespace {

using namespace shmup;

WallRule rule_from(const std::string& text, Solidity solidity) {
    const std::string name = text.substr(text.find('=') + 1);
    if (text.starts_with("class=")) return {.type = name, .tile = {solidity}};
    if (text.starts_with("property=")) return {.property = name, .tile = {solidity}};
    return {.layer = text, .tile = {solidity}};
}

Result<LevelOptions> options_from(const LevelFlags& flags) {
    LevelOptions options{.name = flags.name};
    for (const std::string& entry : flags.legend) {
        const std::size_t equals = entry.find('=', 1);  // The mark may itself be '='.
        if (equals == std::string::npos) {
            return failure(
                {.cause = "--legend takes MARK=TYPE, such as '#ff0000=start', not '" + entry + "'"});
        }
        options.legend.push_back({entry.substr(0, equals), entry.substr(equals + 1)});
    }
    for (const std::string& layer : flags.shapes) options.walls.push_back({.layer = layer, .shapes = true});
    for (const std::string& text : flags.solid) options.walls.push_back(rule_from(text, Solidity::solid));
    for (const std::string& text : flags.one_way) options.walls.push_back(rule_from(text, Solidity::one_way));
    for (const std::string& text : flags.ladder) options.walls.push_back(rule_from(text, Solidity::ladder));
    return options;
}

}  // namespace

Result<std::vector<Level>> read_levels(const std::string& file, const LevelFlags& flags, bool all) {
    const Result<LevelOptions> options = options_from(flags);
    if (!options) return failure(options.error());
    const auto alone = [](Level level) {
        std::vector<Level> levels;
        levels.push_back(std::move(level));
        return levels;
    };
    Result<std::vector<Level>> levels =
        all && flags.name.empty() ? load_levels(file, *options) : load_level(file, *options).map(alone);
    if (!levels) return levels;
    // A game may give one set of options to many maps, so to the library these are only warnings.
    for (const Error& warning : levels->front().warnings) {
        if (warning.cause.starts_with("no layer is named") || warning.cause.starts_with("no level is named"))
            return failure(warning);
    }
    return levels;
}

void print_warnings(const std::vector<Error>& warnings) {
    std::set<std::string> printed;
    for (const Error& warning : warnings) {
        const std::string line =
            to_string({"warning: " + warning.cause, warning.file, warning.line, warning.column});
        if (printed.insert(line).second) std::fprintf(stderr, "%s\n", line.c_str());
    }
}

}  // namespace lab

// A run's set-up and files: what a header notes of them and restores, and which must not be overwritten.

#include <algorithm>
#include <filesystem>
#include <set>

#include "flags.hpp"

namespace demo {
namespace {

namespace fs = std::filesystem;

fs::path absolute_path(const std::string& name) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(std::u8string(name.begin(), name.end()), ignored), ignored);
}

std::string portable(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

bool is_noted(const fs::path& file, Assets noted) {
    const std::string extension = shmup::FilePath(file).extension();
    if (noted == Assets::all_but_art_and_sound)
        return !std::set<std::string>{".png", ".wav", ".ogg", ".ttf"}.contains(extension);
    // A TOML file with a picture of the same name is that picture's atlas.
    if (extension == ".toml") return !shmup::file_exists(fs::path(file).replace_extension(".png"));
    return std::set<std::string>{".pattern", ".xml", ".tmx", ".tsx", ".bmp"}.contains(extension);
}

/// Returns false, with no change, if the option does not take that value.
bool set_option(const Option& option, std::string text) {
    if (bool* const* flag = std::get_if<bool*>(&option.value)) {
        if (text != "true" && text != "false") return false;
        **flag = text == "true";
    } else if (int* const* number = std::get_if<int*>(&option.value)) {
        if (!check_whole_number(text, option.high).empty() || std::stoi(text) < option.low) return false;
        **number = std::stoi(text);
    } else {
        const std::vector<std::string>& choices = option.choices;
        if (!choices.empty() && std::count(choices.begin(), choices.end(), text) == 0) return false;
        *std::get<std::string*>(option.value) = std::move(text);
    }
    return true;
}

}  // namespace

std::string text_of(const Option& option) {
    if (bool* const* flag = std::get_if<bool*>(&option.value)) return **flag ? "true" : "false";
    if (int* const* number = std::get_if<int*>(&option.value)) return std::to_string(**number);
    return *std::get<std::string*>(option.value);
}

shmup::ReplayHeader replay_header(const Flags& flags, int players, Assets noted) {
    shmup::ReplayHeader header{.game = flags.game, .players = players, .seed = flags.seed};
    const auto note_hash = [&](const fs::path& name, const fs::path& file) {
        if (const auto bytes = shmup::read_file(file))
            header.assets[portable(name)] = shmup::hash_of_bytes(*bytes);
    };
    const fs::path assets = absolute_path(flags.assets.text());
    std::error_code ignored;
    for (const auto& entry : fs::recursive_directory_iterator(assets, ignored)) {
        if (!entry.is_regular_file() || !is_noted(entry.path(), noted)) continue;
        note_hash(entry.path().lexically_relative(assets), entry.path());
    }
    for (const Option& option : flags.options) {
        if (!option.recorded) continue;
        std::string& text = header.setup[option.name] = text_of(option);
        if (!option.file || text.empty()) continue;
        const fs::path file = absolute_path(text), relative = file.lexically_relative(assets);
        const bool is_asset = !relative.empty() && *relative.begin() != "..";
        note_hash(is_asset ? relative : file.filename(), file);
        text = is_asset ? std::string(assets_prefix) + portable(relative) : portable(file);
    }
    return header;
}

shmup::Result<void> restore_setup(Flags& flags, const shmup::ReplayHeader& header) {
    flags.seed = header.seed;
    for (const Option& option : flags.options) {
        if (!option.recorded || !header.setup.contains(option.name)) continue;
        std::string text = header.setup.at(option.name);
        if (option.file && text.starts_with(assets_prefix))
            text = (flags.assets / text.substr(assets_prefix.size())).text();
        if (set_option(option, text)) continue;
        return shmup::failure(
            {"it was made with --" + option.name + " " + text.append(", which this game does not take")});
    }
    return {};
}

shmup::Result<void> check_output(const std::string& output, const std::vector<std::string>& others) {
    for (const std::string& other : others) {
        if (output.empty() || other.empty() || absolute_path(output) != absolute_path(other)) continue;
        return shmup::failure({"this run uses the file for something else, and would overwrite it", output});
    }
    return {};
}

}  // namespace demo

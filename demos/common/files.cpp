// The files that a run names: which of them a replay's header notes, and which must not be overwritten.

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

}  // namespace

std::string text_of(const Option& option) {
    if (bool* const* flag = std::get_if<bool*>(&option.value)) return **flag ? "true" : "false";
    if (int* const* number = std::get_if<int*>(&option.value)) return std::to_string(**number);
    return *std::get<std::string*>(option.value);
}

shmup::ReplayHeader replay_header(const Flags& flags, int players) {
    shmup::ReplayHeader header{.game = flags.game, .players = players, .seed = flags.seed};
    const auto note_hash = [&](const fs::path& name, const fs::path& file) {
        if (const auto bytes = shmup::read_file(file))
            header.assets[portable(name)] = shmup::hash_of_bytes(*bytes);
    };
    const fs::path assets = absolute_path(flags.assets.text());
    const std::set<std::string> art_and_sound{".png", ".wav", ".ogg", ".ttf"};
    std::error_code ignored;
    for (const auto& entry : fs::recursive_directory_iterator(assets, ignored)) {
        if (!entry.is_regular_file() || art_and_sound.contains(shmup::FilePath(entry.path()).extension()))
            continue;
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

shmup::Result<void> check_output(const std::string& output, const std::vector<std::string>& others) {
    for (const std::string& other : others) {
        if (output.empty() || other.empty() || absolute_path(output) != absolute_path(other)) continue;
        return shmup::failure({"this run uses the file for something else, and would overwrite it", output});
    }
    return {};
}

}  // namespace demo

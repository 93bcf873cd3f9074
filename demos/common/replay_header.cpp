#include "replay_header.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>

namespace demo {
namespace {

namespace fs = std::filesystem;
using shmup::FilePath;

/// Stands for the assets' folder, which lies elsewhere on each machine.
constexpr std::string_view assets_prefix = "assets:";

fs::path native(const FilePath& path) {
    return std::u8string(path.text().begin(), path.text().end());
}

std::string portable(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

template <class Range, class T>
bool contains(const Range& range, const T& item) {
    return std::find(range.begin(), range.end(), item) != range.end();
}

void note_hash(const std::string& name, const FilePath& file, shmup::ReplayHeader& header) {
    if (const auto bytes = shmup::read_file(file)) header.assets[name] = shmup::hash_of_bytes(*bytes);
}

/// Returns the name by which a replay finds the file from any folder.
std::string note_file(const FilePath& file, const FilePath& assets, shmup::ReplayHeader& header) {
    std::error_code ignored;
    const fs::path whole = fs::weakly_canonical(fs::absolute(native(file), ignored), ignored);
    const fs::path inside = whole.lexically_relative(native(assets));
    if (!inside.empty() && *inside.begin() != "..") {
        note_hash(portable(inside), file, header);
        return std::string(assets_prefix) + portable(inside);
    }
    note_hash(portable(whole.filename()), file, header);
    return portable(whole);
}

bool restore_option(const Option& option, const std::string& text, const FilePath& assets) {
    if (bool* const* flag = std::get_if<bool*>(&option.value)) {
        **flag = text == "true";
        return **flag || text == "false";
    }
    if (int* const* number = std::get_if<int*>(&option.value)) {
        const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), **number);
        return fault == std::errc() && end == text.data() + text.size() && **number >= option.low &&
               **number <= option.high;
    }
    const bool in_assets = option.file && text.starts_with(assets_prefix);
    *std::get<std::string*>(option.value) =
        in_assets ? (assets / text.substr(assets_prefix.size())).text() : text;
    return option.choices.empty() || contains(option.choices, text);
}

}  // namespace

std::string text_of(const Option& option) {
    if (bool* const* flag = std::get_if<bool*>(&option.value)) return **flag ? "true" : "false";
    if (int* const* number = std::get_if<int*>(&option.value)) return std::to_string(**number);
    return *std::get<std::string*>(option.value);
}

void note_setup(const std::vector<Option>& options, const FilePath& assets, shmup::ReplayHeader& header) {
    constexpr std::array only_seen_or_heard{".png", ".wav", ".ogg", ".ttf"};
    std::error_code ignored;
    for (const auto& entry : fs::recursive_directory_iterator(native(assets), ignored)) {
        if (entry.is_regular_file() && !contains(only_seen_or_heard, FilePath(entry.path()).extension())) {
            note_hash(portable(entry.path().lexically_relative(native(assets))), entry.path(), header);
        }
    }
    for (const Option& option : options) {
        if (!option.recorded) continue;
        const std::string text = text_of(option);
        header.setup[option.name] = option.file && !text.empty() ? note_file(text, assets, header) : text;
    }
}

shmup::Result<void> restore_setup(const std::vector<Option>& options, const std::vector<std::string>& given,
                                  const FilePath& assets, const shmup::ReplayHeader& header) {
    for (const Option& option : options) {
        const auto recorded = header.setup.find(option.name);
        if (!option.recorded || recorded == header.setup.end()) continue;
        if (option.file && contains(given, option.name)) continue;
        if (!restore_option(option, recorded->second, assets)) {
            return shmup::failure({.cause = "the replay was made with --" + option.name + " " +
                                            recorded->second + ", which this game does not take"});
        }
    }
    return {};
}

}  // namespace demo

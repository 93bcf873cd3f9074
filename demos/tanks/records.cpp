#include "records.hpp"

#include <algorithm>

#include <shmup/formats/toml.hpp>

namespace tanks {
using namespace shmup;
namespace {

constexpr int save_version = 1;
constexpr int largest_count = 1'000'000'000;
constexpr std::size_t scores_kept = 10;

Result<Records> read_records(const TomlTable& file) {
    Records records;
    const auto count = [](const TomlTable& entry, const char* key) {
        return entry.integer(key, 0, 0, largest_count);
    };
    file.require("version");
    file.integer("version", save_version, 1, save_version);
    for (const TomlTable& entry : file.tables("profile")) {
        entry.require("name");
        records.profiles.push_back(
            {entry.text("name"), count(entry, "matches"), count(entry, "wins"), count(entry, "seat")});
    }
    for (const auto& [key, table] : {std::pair{"duel", &records.duels}, {"siege", &records.sieges}}) {
        for (const TomlTable& entry : file.tables(key)) {
            enter_score(*table, {entry.text("name"), count(entry, "score"), count(entry, "ticks")});
        }
    }
    if (!file.has("end")) file.refuse("end", "the file is cut short: its last line, [end], is missing");
    file.ignore("end");
    return file.finish().map([&] { return records; });
}

std::string text_of(const Records& records) {
    const auto line = [](const char* key, int value) { return key + (" = " + std::to_string(value) + "\n"); };
    const auto entry = [](const std::string& key, const std::string& name) {
        return "\n[[" + key + "]]\nname = " + toml_quoted(name) + "\n";
    };
    std::string text = line("version", save_version);
    for (const Profile& profile : records.profiles) {
        text += entry("profile", profile.name) + line("matches", profile.matches) +
                line("wins", profile.wins) + line("seat", profile.seat);
    }
    for (const auto& [key, table] : {std::pair{"duel", &records.duels}, {"siege", &records.sieges}}) {
        for (const HighScore& high : *table) {
            text += entry(key, high.name) + line("score", high.score) + line("ticks", high.ticks);
        }
    }
    return text + "\n[end]\n";
}

}  // namespace

Profile* Records::driver_of(int tank) {
    const auto found = std::ranges::find(profiles, tank + 1, &Profile::seat);
    return found == profiles.end() ? nullptr : &*found;
}

std::string Records::name_of(int tank) {
    const Profile* driver = driver_of(tank);
    return driver != nullptr ? driver->name : "Tank " + std::to_string(tank + 1);
}

bool Records::create(int tank, const std::string& name) {
    if (std::ranges::count(profiles, name, &Profile::name) > 0) return false;
    profiles.push_back({name});
    seat(tank, name);
    return true;
}

void Records::seat(int tank, const std::string& name) {
    while (Profile* driver = driver_of(tank)) driver->seat = 0;
    const auto found = std::ranges::find(profiles, name, &Profile::name);
    if (found != profiles.end()) found->seat = tank + 1;
}

void enter_score(std::vector<HighScore>& table, HighScore score) {
    const auto beaten = std::find_if(table.begin(), table.end(), [&](const HighScore& other) {
        return score.score != other.score ? score.score > other.score : score.ticks < other.ticks;
    });
    table.insert(beaten, std::move(score));
    if (table.size() > scores_kept) table.pop_back();
}

SaveFile::SaveFile(Result<SaveFolder> folder) {
    if (folder) folder_ = *folder;
    if (folder) load();
    if (!folder) trouble = to_string(folder.error());
    if (!folder_) trouble += "\nNothing will be saved.";
}

void SaveFile::load() {
    const auto leave_alone = [&](std::string why) {
        trouble = std::move(why);
        folder_.reset();
    };
    const auto bytes = folder_->read(name);
    if (!bytes) return leave_alone(to_string(bytes.error()));
    if (!*bytes) return;

    const FilePath path = folder_->path() / name;
    const Result<TomlTable> file = parse_toml(**bytes, path);
    if (file && file->integer("version") > save_version) {
        return leave_alone(path.text() + ": written by a newer version of the game");
    }
    Result<Records> read = file.and_then(read_records);
    if (read) {
        records = *read;
        return;
    }
    read.error().excerpt.clear();
    trouble = "The save file is damaged: " + to_string(read.error());
    const Result<FilePath> kept = folder_->set_aside(name);
    if (!kept) return leave_alone(trouble + "\n" + to_string(kept.error()));
    trouble += "\nIt is kept as " + kept->text();
}

void SaveFile::save() {
    if (!folder_) return;
    const Result<void> written = folder_->write(name, text_of(records));
    if (!written) trouble = "Could not save: " + to_string(written.error());
}

}  // namespace tanks

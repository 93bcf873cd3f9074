#include "records.hpp"

#include <algorithm>

namespace tanks {
namespace {

constexpr int largest_count = 1'000'000'000;
constexpr std::size_t scores_kept = 10;

Records read_records(const TomlTable& file) {
    Records records;
    const auto count = [](const TomlTable& entry, const char* key) {
        return entry.integer(key, 0, 0, largest_count);
    };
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
    return records;
}

void write_records(const Records& records, TomlWriter& file) {
    for (const auto& [name, matches, wins, seat] : records.profiles) {
        file.add_table("profile")
            .text("name", name)
            .integer("matches", matches)
            .integer("wins", wins)
            .integer("seat", seat);
    }
    for (const auto& [key, table] : {std::pair{"duel", &records.duels}, {"siege", &records.sieges}}) {
        for (const HighScore& high : *table) {
            file.add_table(key)
                .text("name", high.name)
                .integer("score", high.score)
                .integer("ticks", high.ticks);
        }
    }
}

template <class T>
Profile* find_profile(std::vector<Profile>& profiles, T Profile::*field, const T& value) {
    for (Profile& profile : profiles) {
        if (profile.*field == value) return &profile;
    }
    return nullptr;
}

}  // namespace

Profile* Records::driver_of(int tank) {
    return find_profile(profiles, &Profile::seat, tank + 1);
}

std::string Records::name_of(int tank) {
    const Profile* driver = driver_of(tank);
    return driver != nullptr ? driver->name : "Tank " + std::to_string(tank + 1);
}

bool Records::create(int tank, const std::string& name) {
    if (find_profile(profiles, &Profile::name, name) != nullptr) return false;
    profiles.push_back({name});
    seat(tank, name);
    return true;
}

void Records::seat(int tank, const std::string& name) {
    while (Profile* driver = driver_of(tank)) driver->seat = 0;
    if (Profile* found = find_profile(profiles, &Profile::name, name)) found->seat = tank + 1;
}

bool enter_score(std::vector<HighScore>& table, HighScore score) {
    const auto beaten = std::find_if(table.begin(), table.end(), [&](const HighScore& other) {
        return score.score != other.score ? score.score > other.score : score.ticks < other.ticks;
    });
    if (beaten == table.end() && table.size() == scores_kept) return false;
    table.insert(beaten, std::move(score));
    if (table.size() > scores_kept) table.pop_back();
    return true;
}

SaveFile::SaveFile(Result<SaveFolder> folder) : file_(std::move(folder), name, 1) {
    const Result<Records> loaded = file_.load(read_records);
    records = loaded.value_or(Records());
    if (!loaded) trouble = to_string(loaded.error());
}

void SaveFile::save() {
    const Result<void> saved = file_.save([&](TomlWriter& file) { write_records(records, file); });
    if (!saved) trouble = "Could not save: " + to_string(saved.error());
}

}  // namespace tanks

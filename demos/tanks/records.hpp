#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/app/save_folder.hpp>

namespace tanks {

struct Profile {
    std::string name{};  ///< UTF-8, as typed.
    int matches = 0;
    int wins = 0;
    int seat = 0;  ///< The tank that it drives, from 1; 0 for none.
    bool operator==(const Profile&) const = default;
};

struct HighScore {
    std::string name{};
    int score = 0;
    int ticks = 0;  ///< Of two equal scores, the quicker is higher.
    bool operator==(const HighScore&) const = default;
};

/// What outlasts a restart.
struct Records {
    std::vector<Profile> profiles{};
    std::vector<HighScore> duels{};
    std::vector<HighScore> sieges{};

    /// Who drives a tank, counted from 0; null for nobody.
    Profile* driver_of(int tank);
    /// The driver's name, or "Tank 1".
    std::string name_of(int tank);
    /// Makes a profile, and seats it. False, with no change, if there is one of that name.
    bool create(int tank, const std::string& name);
    /// Puts the profile of that name in the tank. With no such profile, the seat is left empty.
    void seat(int tank, const std::string& name);

    bool operator==(const Records&) const = default;
};

/// Keeps the table in order, and to its best ten.
void enter_score(std::vector<HighScore>& table, HighScore score);

/// The records, and their file. A file that cannot be understood is never written over.
class SaveFile {
public:
    static constexpr std::string_view name = "records.toml";

    explicit SaveFile(shmup::Result<shmup::SaveFolder> folder);
    void save();

    Records records;
    std::string trouble;  ///< For the player: what went wrong, and what was done about it.

private:
    void load();

    std::optional<shmup::SaveFolder> folder_;  ///< Nothing when saving would do harm.
};

}  // namespace tanks

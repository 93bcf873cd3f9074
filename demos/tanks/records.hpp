#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <shmup/app/toml_save_file.hpp>

namespace tanks {

using namespace shmup;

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

/// What the save file holds.
struct Records {
    std::vector<Profile> profiles{};
    std::vector<HighScore> duels{};
    std::vector<HighScore> sieges{};

    /// Who drives a tank, counted from 0; null for nobody.
    Profile* driver_of(int tank);
    /// The driver's name, or "Tank 1".
    std::string name_of(int tank);
    /// Makes a profile, which drives that tank. Returns false, with no change, if the name is taken.
    bool create(int tank, const std::string& name);
    /// Puts the profile of that name in the tank. With no such profile, the seat is left empty.
    void seat(int tank, const std::string& name);

    bool operator==(const Records&) const = default;
};

/// Keeps the table in order, and to its best ten. Returns whether the score got into it.
bool enter_score(std::vector<HighScore>& table, HighScore score);

/// The records, and the file that they are loaded from and saved to.
class SaveFile {
public:
    static constexpr std::string_view name = "records.toml";

    explicit SaveFile(Result<SaveFolder> folder);
    void save();

    Records records;
    std::string trouble;  ///< For the player: what went wrong, and what was done about it.

private:
    TomlSaveFile file_;
};

}  // namespace tanks

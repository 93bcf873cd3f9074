#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <shmup/formats/file.hpp>
#include <shmup/math/vektor2d.hpp>
#include <shmup/timeline/replay.hpp>

namespace demo {

/// Prints `file:line:column: cause` on standard error.
void report(const shmup::Error& error);
inline void report_failure(const shmup::Result<void>& result) {
    if (!result) report(result.error());
}
/// Reports the error, and ends the program with status 1.
[[noreturn]] void exit_with(const shmup::Error& error);

template <class T>
T or_exit(shmup::Result<T> result) {
    if (!result) exit_with(result.error());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// A flag that only one game has. Its variable must outlive the `Flags`.
struct Option {
    std::string name{};  ///< "level" is `--level`.
    std::variant<bool*, int*, std::string*> value{};
    std::string help{};
    int low = 0;  ///< A number must be from `low` to `high`.
    int high = 1'000'000;
    std::vector<std::string> choices{};  ///< If there are any, a text must be one of them.
    bool file = false;     ///< The text names a file that the rules read, so a replay notes its hash.
    bool recorded = true;  ///< A recording keeps its value at the match's start, and `--replay` restores it.
    std::string placeholder{};  ///< What `--help` shows for a text, which then may not be empty.
};

/// What the command line asks for. docs/games/flags.md describes each flag.
struct Flags {
    std::string game{};
    std::vector<Option> options{};
    shmup::FilePath assets{};  ///< The game's folder of assets, found from where the program lies.
    bool autopilot = false, headless = false, mute = false, rollback_test = false;
    std::optional<std::int64_t> ticks{};
    std::uint64_t seed = 1;  ///< The next match's seed. A game may change it between matches.
    std::string screenshot{}, record{}, replay_file{}, save{};
    std::optional<shmup::Replay> replay{};
    /// What the next match starts from: the game of `--load`, or else the replay's start.
    std::optional<shmup::SavedGame> loaded{};
    std::string loaded_file{};
    std::optional<shmup::Vektor2D> window{};  ///< In pixels.
    std::optional<int> rotation{};            ///< In degrees, anticlockwise.
};

/// Takes the seed and options from the saved game or replay, if any. Exits after `--help` or bad input.
Flags read_flags(const std::string& game, const std::string& description, int argc, char** argv,
                 std::vector<Option> options);

/// Which assets a header notes. A change to one of them refuses a saved game or an online peer.
enum class Assets { all_but_art_and_sound, of_the_rules };
/// The header of a match that starts now: the seed, the options' values and the hashes of its files.
shmup::ReplayHeader replay_header(const Flags& flags, int players,
                                  Assets noted = Assets::all_but_art_and_sound);
/// Gives the seed and the options the values that a header has for them.
shmup::Result<void> restore_setup(Flags& flags, const shmup::ReplayHeader& header);
/// The option's value, as a replay's header stores it.
std::string text_of(const Option& option);
/// In a header, this stands for the assets' folder, which lies elsewhere on each machine.
inline constexpr std::string_view assets_prefix = "assets:";

/// Refuses an output file that is also one of the others. An empty name means no file.
shmup::Result<void> check_output(const std::string& output, const std::vector<std::string>& others);
/// A CLI11 validator: returns why the text is not a whole number up to `most`, or else strips its leading
/// zeros and returns nothing. CLI11 by itself would read 010 as octal, and -1 as the largest number.
std::string check_whole_number(std::string& text, std::uint64_t most);

}  // namespace demo

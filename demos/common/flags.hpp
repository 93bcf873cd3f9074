#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <shmup/base/result.hpp>

namespace demo {

/// What every game takes on its command line.
struct Flags {
    bool autopilot = false;
    bool headless = false;
    bool mute = false;
    bool rollback_test = false;
    std::optional<std::int64_t> ticks{};
    std::uint64_t seed = 1;
    std::string screenshot{};
    std::string record{};
    std::string replay{};
};

/// A flag of one game's own, tied to a variable that outlives the `Demo`.
struct Option {
    std::string name{};  ///< "level" is `--level`.
    std::variant<bool*, int*, std::string*> value{};
    std::string help{};
    int low = 0;  ///< A number's range.
    int high = 1'000'000;
    std::vector<std::string> choices{};  ///< If there are any, a text must be one of them.
    /// The text is the name of a file that the rules read, or empty. A replay notes its hash.
    bool file = false;
    /// Whether it is part of the set-up. A recording keeps the value that the variable has when the session
    /// starts, which a menu may have changed, and `--replay` puts it back.
    bool recorded = true;
};

/// Returns the names of the options that were given, and "seed" if that was. Ends the program after `--help`
/// or a bad flag.
std::vector<std::string> parse_flags(int argc, char** argv, const std::string& program,
                                     const std::string& description, Flags& flags,
                                     const std::vector<Option>& options);

/// Refuses a file to be written that is one of the others. An empty name is no file.
shmup::Result<void> check_output(const std::string& output, const std::vector<std::string>& others);

/// Why an argument is not a whole number up to `most`; or nothing, and then it is left without leading
/// zeros. CLI11 by itself would read 010 as octal, and -1 as the largest number.
std::string check_whole_number(std::string& text, std::uint64_t most);

}  // namespace demo

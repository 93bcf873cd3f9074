#include "flags.hpp"

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include <CLI/CLI.hpp>

namespace demo {
namespace {

CLI::Validator whole_number(std::uint64_t most) {
    return {[most](std::string& text) { return check_whole_number(text, most); }, ""};
}

// An unset variable of a script gives an empty one, which would otherwise mean that there is no such flag.
CLI::Option* as_file(CLI::Option* option) {
    return option->type_name("FILE")->check(
        [](const std::string& name) { return name.empty() ? "the file's name is empty" : ""; });
}

void add_own_option(CLI::App& command, const Option& option) {
    const std::string name = "--" + option.name;
    if (bool* const* flag = std::get_if<bool*>(&option.value)) {
        command.add_flag(name, **flag, option.help);
    } else if (int* const* number = std::get_if<int*>(&option.value)) {
        command.add_option(name, **number, option.help)
            ->type_name("N")
            ->check(CLI::Range(option.low, option.high).description(""));
    } else {
        CLI::Option* text = command.add_option(name, *std::get<std::string*>(option.value), option.help);
        if (option.file) as_file(text);
        if (!option.choices.empty()) text->check(CLI::IsMember(option.choices));
    }
}

void add_shared_options(CLI::App& command, Flags& flags) {
    command.add_flag("--autopilot", flags.autopilot, "Let a bot play");
    command.add_flag("--headless", flags.headless,
                     "No window or sound, at full speed; a bot plays unless replaying");
    command.add_option("--ticks", flags.ticks, "Stop after this many ticks, 60 a second")
        ->type_name("N")
        ->transform(whole_number(INT64_MAX));
    command.add_option("--seed", flags.seed, "Seed the random numbers (default 1)")
        ->type_name("N")
        ->transform(whole_number(UINT64_MAX));
    as_file(command.add_option("--screenshot", flags.screenshot,
                               "Save the last frame; with --ticks, at full speed"));
    command.add_flag("--mute", flags.mute, "Play no sound");
    CLI::Option* record = as_file(command.add_option("--record", flags.record, "Record a replay"));
    as_file(command.add_option("--replay", flags.replay, "Play a replay, set up as it was recorded"))
        ->excludes(record);
    command.add_flag("--rollback-test", flags.rollback_test,
                     "Repeat the last 8 ticks on every tick, and name any field that differs");
}

}  // namespace

std::string check_whole_number(std::string& text, std::uint64_t most) {
    std::uint64_t number = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (fault != std::errc() || end != text.data() + text.size() || number > most) {
        return text + " is not a whole number from 0 to " + std::to_string(most);
    }
    text = std::to_string(number);
    return {};
}

shmup::Result<void> check_output(const std::string& output, const std::vector<std::string>& others) {
    const auto place = [](const std::string& name) {
        std::error_code ignored;
        const std::u8string text(name.begin(), name.end());
        return std::filesystem::weakly_canonical(std::filesystem::absolute(text, ignored), ignored);
    };
    for (const std::string& other : others) {
        if (!output.empty() && !other.empty() && place(output) == place(other))
            return shmup::failure(
                {"this run uses the file for something else, and would overwrite it", output});
    }
    return {};
}

std::vector<std::string> parse_flags(int argc, char** argv, const std::string& program,
                                     const std::string& description, Flags& flags,
                                     const std::vector<Option>& options) {
    CLI::App command(description, program);
    command.option_defaults()->take_last();
    for (const Option& option : options) add_own_option(command, option);
    add_shared_options(command, flags);
    try {
        command.parse(argc, argv);
    } catch (const CLI::Success& help) {
        std::exit(command.exit(help));
    } catch (const CLI::ParseError& error) {
        std::fprintf(stderr, "%s: %s (--help lists the flags)\n", program.c_str(), error.what());
        std::exit(1);
    }
    std::vector<std::string> given;
    for (const Option& option : options) {
        if (command.count("--" + option.name) > 0) given.push_back(option.name);
    }
    if (command.count("--seed") > 0) given.emplace_back("seed");
    return given;
}

}  // namespace demo

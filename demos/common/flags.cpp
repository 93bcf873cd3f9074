#include "flags.hpp"

#include <charconv>
#include <cstdio>
#include <cstdlib>

#include <CLI/CLI.hpp>

#include <shmup/formats/program_folder.hpp>
#include <shmup/formats/replay_file.hpp>
#include <shmup/formats/saved_game_file.hpp>

namespace demo {
namespace {

CLI::Validator whole_number(std::uint64_t most) {
    return {[most](std::string& text) { return check_whole_number(text, most); }, ""};
}

// An empty name usually comes from an unset shell variable, and would otherwise be taken for no flag at all.
CLI::Option* as_file(CLI::Option* option) {
    return option->type_name("FILE")->check(
        [](const std::string& name) { return name.empty() ? "the file's name is empty" : ""; });
}

shmup::Vektor2D window_size_from(const std::string& text) {
    const std::size_t cross = text.find_first_of("xX");
    const auto pixels = [&](std::string side) {
        if (cross == std::string::npos || !check_whole_number(side, 16384).empty() || side == "0") {
            throw CLI::ValidationError("--window",
                                       text + " is not a size such as 1280x720, with sides from 1 to 16384");
        }
        return std::stof(side);
    };
    return {pixels(text.substr(0, cross)), pixels(text.substr(cross + 1))};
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
        if (!option.placeholder.empty())
            text->type_name(option.placeholder)->check([](const std::string& given) {
                return given.empty() ? "it is empty" : "";
            });
        if (!option.choices.empty()) text->check(CLI::IsMember(option.choices));
    }
}

void add_shared_options(CLI::App& command, Flags& flags) {
    command.add_flag("--autopilot", flags.autopilot, "Let a bot play");
    command.add_flag("--headless", flags.headless,
                     "No window or sound, at full speed; a bot plays unless replaying");
    command
        .add_option("--ticks", flags.ticks, "Stop after this many ticks from the game's start, 60 a second")
        ->type_name("N")
        ->transform(whole_number(INT64_MAX));
    command.add_option("--seed", flags.seed, "Seed the random numbers (default 1)")
        ->type_name("N")
        ->transform(whole_number(UINT64_MAX));
    as_file(command.add_option("--screenshot", flags.screenshot,
                               "Save the last frame; with --ticks, at full speed"));
    command
        .add_option_function<std::string>(
            "--window", [&](const std::string& text) { flags.window = window_size_from(text); },
            "The window's size, in pixels")
        ->type_name("WxH");
    command.add_option("--rotate", flags.rotation, "Turn the picture anticlockwise")
        ->type_name("DEGREES")
        ->check(CLI::IsMember({"0", "90", "180", "270"}));
    command.add_flag("--mute", flags.mute, "Play no sound");
    CLI::Option* record = as_file(command.add_option("--record", flags.record, "Record a replay"));
    as_file(command.add_option("--replay", flags.replay_file, "Play a replay, set up as it was recorded"))
        ->excludes(record);
    as_file(command.add_option("--save", flags.save, "Save the game as the run ends"));
    as_file(
        command.add_option("--load", flags.loaded_file, "Go on from a saved game, set up as it was saved"));
    command.add_flag("--rollback-test", flags.rollback_test,
                     "Repeat the last 8 ticks on every tick, and name any field that differs");
}

/// Takes the seed and the options from a file's header. A file that is named on the command line stays, so
/// that a replay or a saved game can follow a level that has moved.
void take_setup(const CLI::App& command, Flags& flags, shmup::ReplayHeader header, const std::string& file,
                const std::string& kind) {
    if (header.game != flags.game)
        exit_with(
            {"the " + kind + " is of the game \"" + header.game + "\", not \"" + flags.game + '"', file});
    const auto note_overruled = [&](const std::string& flag) {
        if (command.count(flag) > 0)
            report({flag + " is left out: the " + kind + " brings its own", command.get_name()});
    };
    if (flags.seed != header.seed) note_overruled("--seed");
    for (const Option& option : flags.options) {
        const std::string flag = "--" + option.name;
        if (option.file && command.count(flag) > 0) header.setup.erase(option.name);
        const auto text = header.setup.find(option.name);
        if (option.recorded && text != header.setup.end() && text->second != text_of(option))
            note_overruled(flag);
    }
    or_exit(shmup::in_file(file, restore_setup(flags, header)));
}

void load_start(const CLI::App& command, Flags& flags) {
    if (!flags.replay_file.empty()) flags.replay = or_exit(shmup::load_replay(flags.replay_file));
    if (!flags.loaded_file.empty()) flags.loaded = or_exit(shmup::load_saved_game(flags.loaded_file));
    if (!flags.replay) {
        if (flags.loaded) take_setup(command, flags, flags.loaded->header(), flags.loaded_file, "saved game");
        return;
    }
    const shmup::Replay& replay = *flags.replay;
    take_setup(command, flags, replay.header(), flags.replay_file, "replay");
    if (!flags.loaded) {
        flags.loaded = replay.start();
        flags.loaded_file = flags.replay_file;
    } else if (const std::int64_t tick = flags.loaded->tick();
               tick < replay.first_tick() || tick > replay.ticks()) {
        exit_with({"it was saved at tick " + std::to_string(tick) + ", and the replay holds only ticks " +
                       std::to_string(replay.first_tick()) + " to " + std::to_string(replay.ticks()),
                   flags.loaded_file});
    } else if (flags.loaded->header().seed != replay.header().seed) {
        exit_with({"it was saved with another seed than the replay's", flags.loaded_file});
    }
}

}  // namespace

void report(const shmup::Error& error) {
    std::fprintf(stderr, "%s\n", to_string(error).c_str());
}

void exit_with(const shmup::Error& error) {
    report(error);
    std::exit(1);
}

std::string check_whole_number(std::string& text, std::uint64_t most) {
    std::uint64_t number = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (fault != std::errc() || end != text.data() + text.size() || number > most) {
        return text + " is not a whole number from 0 to " + std::to_string(most);
    }
    text = std::to_string(number);
    return {};
}

Flags read_flags(const std::string& game, const std::string& description, int argc, char** argv,
                 std::vector<Option> options) {
    Flags flags{game, std::move(options),
                or_exit(shmup::program_folder()).beside("share") / "libshmup" / game};
    CLI::App command(description, "shmup-" + game);
    command.option_defaults()->take_last();
    for (const Option& option : flags.options) add_own_option(command, option);
    add_shared_options(command, flags);
    try {
        command.parse(argc, argv);
    } catch (const CLI::Success& help) {
        std::exit(command.exit(help));
    } catch (const CLI::ParseError& error) {
        exit_with({error.what() + std::string(" (--help lists the flags)"), command.get_name()});
    }
    load_start(command, flags);
    std::vector<std::string> files{flags.replay_file};
    for (const Option& option : flags.options) {
        if (option.file) files.push_back(text_of(option));
    }
    or_exit(check_output(flags.save, files));  // It may replace the save that was loaded.
    files.insert(files.end(), {flags.save, flags.loaded_file});
    or_exit(check_output(flags.record, files));
    files.push_back(flags.record);
    or_exit(check_output(flags.screenshot, files));
    return flags;
}

}  // namespace demo

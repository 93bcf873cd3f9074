#include <array>
#include <cstdio>
#include <new>

#include <CLI/CLI.hpp>

#include "check.hpp"
#include "commands.hpp"
#include "common/flags.hpp"
#include "reports.hpp"

namespace {

/// Unlike CLI11's own range, it refuses NaN.
CLI::Validator between(double low, double high) {
    const auto check = [=](const std::string& text) -> std::string {
        double number = 0;
        if (CLI::detail::lexical_cast(text, number) && number >= low && number <= high) return {};
        return text + " is not a number from " + CLI::detail::to_string(low) + " to " +
               CLI::detail::to_string(high);
    };
    return {check, ""};
}

template <class Whole>
void add_whole(CLI::App& command, const std::string& name, Whole& value, const std::string& help,
               std::int64_t most = INT64_MAX) {
    const auto check = [most](std::string& text) { return demo::check_whole_number(text, most); };
    command.add_option(name, value, help)->type_name("N")->capture_default_str()->transform({check, ""});
}

void add_list(CLI::App& command, const std::string& name, std::vector<std::string>& items,
              const std::string& form, const std::string& help) {
    command.add_option(name, items, help)->type_name(form)->delimiter(',')->allow_extra_args(false);
}

void add_level_flags(CLI::App& command, lab::LevelFlags& flags) {
    const auto add = [&](const char* name, std::vector<std::string>& items, const char* form,
                         const char* help) {
        command.add_option(name, items, help)->type_name(form)->allow_extra_args(false);
    };
    command.add_option("--name", flags.name, "Which level of an LDtk project")->type_name("LEVEL");
    add("--solid", flags.solid, "LAYER", "Make walls of a layer, or of class=NAME or property=NAME");
    add("--one-way", flags.one_way, "LAYER", "The same, for one-way platforms");
    add("--ladder", flags.ladder, "LAYER", "The same, for ladders");
    add("--shapes", flags.shapes, "LAYER", "Make walls of the collision shapes of a Tiled layer's tiles");
    add("--legend", flags.legend, "MARK=TYPE", "What a colour or a character places: '#ff0000=start'");
}

void add_check(CLI::App& program, lab::CheckRequest& request) {
    CLI::App& command =
        *program.add_subcommand("check", "Load a file and those it names, and print what is wrong");
    command.add_option("FILE", request.file, "A pattern, level, atlas, actor table, picture or sound")
        ->required();
    command.add_option("--as", request.kind, "Its kind: " + std::string(lab::file_kind_words))
        ->type_name("KIND");
    command.add_option("--actors", request.actor_table, "Allow only this table's shots and actors")
        ->type_name("FILE");
    add_list(command, "--factions", request.factions, "A,B", "Allow only these names of factions");
    add_list(command, "--commands", request.commands, "NAME=N,...",
             "The game's commands, and how many arguments each takes");
    add_list(command, "--values", request.values, "A,B", "The values that the game declares");
    add_level_flags(command, request.level);
    command.callback([&] { demo::or_exit(lab::check(request)); });
}

void add_moves(CLI::App& program, lab::MovesRequest& request) {
    CLI::App& command = *program.add_subcommand("moves", "Print where a move string leads, as CSV");
    command.add_option("SCRIPT", request.moves, "A move string, such as E030D020")->required();
    add_whole(command, "--ticks", request.ticks, "How many ticks, 60 a second");
    command.callback([&] { demo::or_exit(lab::print_moves(request)); });
}

void add_shots(CLI::App& program, lab::ShotsRequest& request) {
    CLI::App& command = *program.add_subcommand("shots", "Print every shot that a pattern fires, as CSV");
    command.add_option("FILE", request.file, "A pattern or BulletML file")->required();
    add_whole(command, "--ticks", request.ticks, "How many ticks, 60 a second");
    add_whole(command, "--seed", request.seed, "Seed the random numbers");
    command.add_option("--rank", request.rank, "Difficulty, by custom from 0 to 1")
        ->capture_default_str()
        ->check(between(-1000, 1000));
    command.add_option("--rand", request.pinned_random, "What every random draw gives")->check(between(0, 1));
    const auto set_target = [&](const std::array<float, 2>& place) { request.target = {place[0], place[1]}; };
    command.add_option_function<std::array<float, 2>>("--target", set_target, "Aim here, not straight down")
        ->type_name("X,Y")
        ->delimiter(',')
        ->check(between(-1'000'000, 1'000'000));
    command.callback([&] { demo::or_exit(lab::print_shots(request)); });
}

void add_level(CLI::App& program, lab::LevelRequest& request) {
    CLI::App& command = *program.add_subcommand("level", "Print what a level holds, as JSON");
    command.add_option("FILE", request.file, "An image, a text grid, a Tiled map or an LDtk project")
        ->required();
    add_level_flags(command, request.flags);
    command.callback([&] { demo::or_exit(lab::print_level(request)); });
}

void add_scene(CLI::App& command, lab::PatternSource& source, lab::SceneOptions& options) {
    using Limits = lab::SceneOptions;
    const auto add_number = [&](const char* name, auto& value, const char* help, double low, double high) {
        command.add_option(name, value, help)->capture_default_str()->check(between(low, high));
    };
    command.add_option("FILE", source.file, "A pattern or BulletML file")->required();
    command.add_option("--pattern", source.name, "Which of the file's patterns")->type_name("NAME");
    command.add_option("--actors", source.actor_table, "A table of its shots and enemies")->type_name("FILE");
    add_list(command, "--factions", source.factions, "A,B",
             "What the table calls the ship's and the emitter's");
    add_whole(command, "--seed", options.seed, "Seed the random numbers");
    add_number("--rank", options.rank, "Difficulty, by custom from 0 to 1", -1000, 1000);
    add_number("--power", options.power, "The emitter's power", 1, 1e6);
    add_number("--speed", options.ship_speed, "The ship's, a tick", Limits::min_speed, Limits::max_speed);
    add_number("--radius", options.ship_radius, "The ship's", 0, Limits::max_radius);
    add_number("--bullet-radius", options.bullet_radius, "Of shots that no table describes", 0,
               Limits::max_radius);
}

void add_view(CLI::App& program, lab::ViewRequest& request) {
    CLI::App& command = *program.add_subcommand("view", "Play a pattern, and reload it when it is saved");
    add_scene(command, request.source, request.options);
    command.add_option("--replay", request.replay, "Play a way that dodge recorded")->type_name("FILE");
    command.add_option("--atlas", request.atlas, "Draw with these sprites")->type_name("FILE");
    command.add_flag("--hitboxes", request.hitboxes, "Start with hitboxes shown");
    add_whole(command, "--length", request.length, "Of the timeline, in ticks", lab::max_length);
    add_whole(command, "--ticks", request.ticks, "Close after this many ticks", lab::max_length);
    command.add_option("--screenshot", request.screenshot, "Save the last frame; with --ticks, at once")
        ->type_name("FILE");
    command.callback([&] {
        demo::or_exit(demo::check_output(request.screenshot, {request.source.file, request.source.actor_table,
                                                              request.replay, request.atlas}));
        demo::or_exit(lab::view(request));
    });
}

void add_dodge(CLI::App& program, lab::DodgeRequest& request) {
    CLI::App& command = *program.add_subcommand("dodge", "Search for a way through a pattern");
    add_scene(command, request.source, request.options);
    add_whole(command, "--ticks", request.ticks, "How long the way must last", lab::max_length);
    command.add_option("--record", request.record, "Save the way, for view --replay")->type_name("FILE");
    command.callback([&] {
        demo::or_exit(demo::check_output(request.record, {request.source.file, request.source.actor_table}));
        demo::or_exit(lab::print_dodge(request));
    });
}

}  // namespace

int main(int argc, char** argv) {
    CLI::App program("Inspects move strings, bullet patterns, levels and other files.", "shmup-lab");
    program.require_subcommand(0, 1);
    lab::MovesRequest moves;
    lab::ShotsRequest shots;
    lab::LevelRequest level;
    lab::ViewRequest view;
    lab::DodgeRequest dodge;
    lab::CheckRequest check;
    add_view(program, view);
    add_check(program, check);
    add_dodge(program, dodge);
    add_moves(program, moves);
    add_shots(program, shots);
    add_level(program, level);
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& help) {
        return program.exit(help);
    } catch (const CLI::ParseError& error) {
        std::fprintf(stderr, "shmup-lab: %s (--help lists the commands and flags)\n", error.what());
        return 1;
    } catch (const std::bad_alloc&) {
        std::fputs("shmup-lab: there is not enough memory for this file\n", stderr);
        return 1;
    }
    if (!program.get_subcommands().empty()) return 0;
    std::fputs(program.help().c_str(), stderr);
    return 1;
}

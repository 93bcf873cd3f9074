#include <array>
#include <cstdio>

#include <CLI/CLI.hpp>

#include "common/demo.hpp"
#include "reports.hpp"

namespace {

/// Unlike CLI11's own range, it refuses NaN.
CLI::Validator between(int low, int high) {
    const auto check = [=](const std::string& text) -> std::string {
        double number = 0;
        if (CLI::detail::lexical_cast(text, number) && number >= low && number <= high) return {};
        return text + " is not a number from " + std::to_string(low) + " to " + std::to_string(high);
    };
    return {check, ""};
}

template <class Whole>
void add_whole(CLI::App& command, const std::string& name, Whole& value, const std::string& help) {
    const auto check = [](std::string& text) { return demo::check_whole_number(text, INT64_MAX); };
    command.add_option(name, value, help)->type_name("N")->capture_default_str()->transform({check, ""});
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
    command.add_option("FILE", request.file, "A BMP or PNG image, a text grid or a Tiled map")->required();
    command.add_option("--legend", request.legend, "What a colour or a character places: '#ff0000=start'")
        ->type_name("MARK=TYPE")
        ->allow_extra_args(false);
    command.callback([&] { demo::or_exit(lab::print_level(request)); });
}

}  // namespace

int main(int argc, char** argv) {
    CLI::App program("Inspects move strings, bullet patterns and levels.", "shmup-lab");
    program.require_subcommand(0, 1);
    lab::MovesRequest moves;
    lab::ShotsRequest shots;
    lab::LevelRequest level;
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
    }
    if (!program.get_subcommands().empty()) return 0;
    std::fputs(program.help().c_str(), stderr);
    return 1;
}

#include <cstdio>
#include <iostream>

#include <shmup/timeline/saved_game.hpp>

#include "scenes.hpp"

namespace shmup::cross {
namespace {

constexpr int saved_tick = 130, last_tick = 200;
constexpr std::string_view hex_digits = "0123456789abcdef";

std::map<std::string, World> worlds_to_save() {
    Random random(16);
    return {{"boss", boss_world()},
            {"turning", turning_world()},
            {"spell_cards", spell_cards_world(true)},
            {"actions", actions_world(random)}};
}

World played_to(World world, int tick) {
    while (world.tick() < tick) world.step();
    return world;
}

Result<std::uint64_t> last_hash_from(std::string_view hex, World world) {
    std::string bytes;
    for (std::size_t at = 0; at + 1 < hex.size(); at += 2)
        bytes += static_cast<char>(hex_digits.find(hex[at]) * 16 + hex_digits.find(hex[at + 1]));
    return parse_saved_game(bytes)
        .and_then([&](const SavedGame& saved) { return saved.restore(world); })
        .map([&] { return world.tick() == saved_tick ? hash_of(played_to(world, last_tick)) : 0; });
}

}  // namespace

void print_saves() {
    for (const auto& [name, world] : worlds_to_save()) {
        std::string hex;
        for (const unsigned char byte : to_bytes(SavedGame(played_to(world, saved_tick))))
            hex.append(1, hex_digits[byte / 16]).append(1, hex_digits[byte % 16]);
        std::printf("%s %s\n", name.c_str(), hex.c_str());
    }
}

bool check_saves() {
    const std::map<std::string, World> worlds = worlds_to_save();
    std::map<std::string, std::uint64_t> unbroken;
    for (const auto& [name, world] : worlds) unbroken[name] = hash_of(played_to(world, last_tick));
    int line = 0, good = 0;
    for (std::string name, hex; std::cin >> name >> hex;) {
        ++line;
        const Result<std::uint64_t> hash = last_hash_from(hex, worlds.at(name));
        if (hash && *hash == unbroken[name]) {
            ++good;
        } else {
            std::printf("line %d, %s: %s\n", line, name.c_str(),
                        hash ? "it ends differently" : hash.error().cause.c_str());
        }
    }
    std::printf("loads %d of %d saves\n", good, line);
    return line > 0 && good == line;
}

}  // namespace shmup::cross

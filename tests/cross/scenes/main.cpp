#include <cinttypes>
#include <cstdio>
#include <string_view>
#include <utility>

#include <shmup/projectiles/projectiles.hpp>

#include "scenes.hpp"

// With no argument it prints each scene's hash. `save` and `load` pass saved games between platforms.
int main(int argc, char** argv) {
    using namespace shmup::cross;
    const std::string_view command = argc > 1 ? argv[1] : "";
    if (command == "load") return check_saves() ? 0 : 1;
    if (command == "save") {
        print_saves();
        return 0;
    }
    const std::pair<const char*, void (*)(Digest&)> scenes[] = {
        {"math", math_scene},       {"collision", collision_scene},
        {"terrain", terrain_scene}, {"platformer", platformer_scene},
        {"ai", ai_scene},           {"projectiles", projectiles_scene},
        {"script", script_scene},   {"world", world_scene},
        {"turning", turning_scene}, {"spell_cards", spell_cards_scene},
        {"actions", actions_scene}, {"timeline", timeline_scene}};
    std::fprintf(stderr, "instruction set: %s\n", shmup::instruction_set());
    int status = 0;
    for (const auto& [name, play] : scenes) {
        Digest digest;
        play(digest);
        std::printf("%-12s %016" PRIx64, name, digest.hash);
        for (const auto& [what, times] : digest.counts) {
            std::printf("  %s=%d", what.c_str(), static_cast<int>(times));
            if (times > 0) continue;
            std::fprintf(stderr, "the %s scene has no %s\n", name, what.c_str());
            status = 1;
        }
        std::printf("\n");
    }
    return status;
}

#include "fuzz/targets/targets.hpp"

#include <map>

#include "fuzz/targets/invariants.hpp"
#include "fuzz/targets/pictures.hpp"

namespace shmup::fuzz {

Target find_target(const char* name) {
    std::map<std::string_view, Target> targets{
        {"moves", try_moves},   {"pattern", try_pattern}, {"bulletml", try_bulletml}, {"grid", try_grid},
        {"actors", try_actors}, {"replay", try_replay},   {"tiled", try_tiled},       {"ldtk", try_ldtk},
        {"online", try_online}, {"sheet", try_sheet},     {"bmp", try_bmp},           {"bmfont", try_bmfont},
        {"save", try_save}};
#ifdef FUZZ_SOUND
    targets["sound"] = try_sound;
#endif
#ifdef FUZZ_NET
    targets["handshake"] = try_handshake;
#endif
    const auto found = targets.find(name != nullptr ? name : "");
    require(found != targets.end(), "SHMUP_FUZZ_TARGET names a folder of tests/fuzz/seeds");
    return found->second;
}

}  // namespace shmup::fuzz

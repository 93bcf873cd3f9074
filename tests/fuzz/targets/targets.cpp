#include "fuzz/targets/targets.hpp"

#include <map>

#include "fuzz/targets/invariants.hpp"

namespace shmup::fuzz {

Target find_target(const char* name) {
    const std::map<std::string_view, Target> targets{
        {"moves", try_moves},   {"pattern", try_pattern}, {"bulletml", try_bulletml}, {"grid", try_grid},
        {"actors", try_actors}, {"replay", try_replay},   {"bmfont", try_bmfont}};
    const auto found = targets.find(name != nullptr ? name : "");
    require(found != targets.end(), "SHMUP_FUZZ_TARGET names a folder of tests/fuzz/seeds");
    return found->second;
}

}  // namespace shmup::fuzz

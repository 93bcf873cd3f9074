// The sentences in which replays and rollback checks say what went wrong.

#include <algorithm>

#include <shmup/timeline/playback.hpp>
#include <shmup/timeline/rollback_check.hpp>

namespace shmup {

std::vector<std::string> differences(const ReplayHeader& recorded, const ReplayHeader& present) {
    std::vector<std::string> found;
    const auto compare = [&](const std::string& what, const std::string& then, const std::string& now) {
        if (then != now) found.push_back(what + " was " + then + " and is now " + now);
    };
    compare("the game", '"' + recorded.game + '"', '"' + present.game + '"');
    compare("the rules' version", std::to_string(recorded.rules_version),
            std::to_string(present.rules_version));
    compare("libshmup's simulation version", std::to_string(recorded.simulation_version),
            std::to_string(present.simulation_version));
    for (const auto& [name, hash] : recorded.assets) {
        const auto now = present.assets.find(name);
        if (now == present.assets.end()) {
            found.push_back("the asset " + name + " is gone");
        } else if (now->second != hash) {
            found.push_back("the asset " + name + " has changed");
        }
    }
    for (const auto& [name, hash] : present.assets) {
        if (recorded.assets.count(name) == 0) found.push_back("the asset " + name + " is new");
    }
    return found;
}

bool detail::only_simulation_is_earlier(const ReplayHeader& recorded, const ReplayHeader& present) {
    return recorded.simulation_version < present.simulation_version && recorded.game == present.game &&
           recorded.rules_version == present.rules_version &&
           std::includes(present.assets.begin(), present.assets.end(), recorded.assets.begin(),
                         recorded.assets.end());
}

std::string detail::describe_ticks_of(const Replay& replay) {
    return "the replay holds only ticks " + std::to_string(replay.first_tick()) + " to " +
           std::to_string(replay.ticks());
}

std::string to_string(const Divergence& divergence) {
    std::string text = "the replay diverges at tick " + std::to_string(divergence.tick);
    if (divergence.last_match) text += " (it matched at tick " + std::to_string(*divergence.last_match) + ")";
    if (divergence.causes.empty()) return text + ", though every version and asset is as recorded";
    const char* separator = ": ";
    for (const std::string& cause : divergence.causes)
        text.append(std::exchange(separator, "; ")).append(cause);
    return text;
}

std::string to_string(const RollbackFault& fault) {
    const std::string how = fault.tick == fault.restored_tick
                                ? " once restored"
                                : " when repeated from tick " + std::to_string(fault.restored_tick);
    return "at tick " + std::to_string(fault.tick) + ", " + fault.difference.path + " was " +
           fault.difference.left + " at first and is " + fault.difference.right + how;
}

}  // namespace shmup

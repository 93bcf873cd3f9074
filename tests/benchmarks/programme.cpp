#include "benchmarks/programme.hpp"

namespace bench {

std::vector<Contest> contests() {
    std::vector<Contest> all;
    for (const std::vector<Contest>& some : {
             bullet_contests(),
             state_contests(),
             script_contests(),
             frame_contests(),
             body_contests(),
         }) {
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

}  // namespace bench

#include "benchmarks/suite.hpp"

namespace bench {

std::vector<Comparison> comparisons() {
    std::vector<Comparison> all;
    for (const std::vector<Comparison>& some : {
             scene_comparisons(),
             bullet_comparisons(),
             state_comparisons(),
             script_comparisons(),
             drawing_comparisons(),
             body_comparisons(),
         }) {
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

}  // namespace bench

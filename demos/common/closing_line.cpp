#include "closing_line.hpp"

#include <array>
#include <cinttypes>
#include <cstdio>

#include <nlohmann/json.hpp>

namespace demo {

std::string closing_line(const Summary& summary) {
    constexpr std::array outcomes{"running", "won", "lost"};
    std::array<char, 17> hash{};
    std::snprintf(hash.data(), hash.size(), "%016" PRIx64, summary.hash);
    return nlohmann::ordered_json{{"ticks", summary.ticks},
                                  {"score", summary.status.score},
                                  {"outcome", outcomes[static_cast<std::size_t>(summary.status.outcome)]},
                                  {"hash", hash.data()}}
        .dump();
}

}  // namespace demo

#include "level_file.hpp"

namespace lab {

using namespace shmup;

Result<Level> read_level(const std::string& file, const std::vector<std::string>& legend) {
    LevelOptions options;
    for (const std::string& entry : legend) {
        const std::size_t equals = entry.find('=', 1);  // The mark may itself be '='.
        if (equals == std::string::npos) {
            return failure(
                {.cause = "--legend takes MARK=TYPE, such as '#ff0000=start', not '" + entry + "'"});
        }
        options.legend.push_back({entry.substr(0, equals), entry.substr(equals + 1)});
    }
    return load_level(file, options);
}

}  // namespace lab

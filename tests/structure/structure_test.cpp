#include <map>
#include <sstream>

#include <gtest/gtest.h>

#include "support/scratch_folder.hpp"

namespace shmup::test {
namespace {

namespace fs = std::filesystem;

const fs::path headers = SOURCE_FOLDER "/libshmup/include/shmup";
const fs::path sources = SOURCE_FOLDER "/libshmup/src";
const std::map<std::string, int> floors = {
    {"base", 1},       {"math", 2},        {"collision", 3}, {"script", 3},   {"input", 3},
    {"platformer", 4}, {"projectiles", 4}, {"ai", 4},        {"timeline", 4}, {"patterns", 5},
    {"world", 6},      {"formats", 7},     {"app", 8}};

// The modules that a file includes, as <shmup/MODULE/...>, <shmup/MODULE.hpp> or "MODULE/...".
std::vector<std::string> modules_included_by(const fs::path& file) {
    std::vector<std::string> modules;
    std::istringstream text(contents_of(file));
    for (std::string line; std::getline(text, line);) {
        for (const std::string_view start : {"#include <shmup/", "#include \""}) {
            if (!line.starts_with(start)) continue;
            const std::string name =
                line.substr(start.size(), line.find_first_of("/.", start.size()) - start.size());
            if (floors.contains(name)) modules.push_back(name);
        }
    }
    return modules;
}

TEST(Structure, AModuleIncludesOnlyLowerFloors) {
    int crossings = 0;
    for (const fs::path& root : {headers, sources}) {
        for (const auto& entry : fs::recursive_directory_iterator(root)) {
            if (entry.is_directory() || entry.path().parent_path() == root) continue;
            const std::string module = entry.path().lexically_relative(root).begin()->string();
            for (const std::string& included : modules_included_by(entry.path())) {
                if (included == module) continue;
                ++crossings;
                EXPECT_LT(floors.at(included), floors.at(module)) << entry.path() << " includes " << included;
            }
        }
    }
    EXPECT_GT(crossings, 100);
}

TEST(Structure, EachModulesHeaderIncludesAllOfIt) {
    const std::string everything = contents_of(headers / "shmup.hpp");
    for (const auto& [module, floor] : floors) {
        EXPECT_NE(everything.find("<shmup/" + module + ".hpp>"), std::string::npos) << module;
        const std::string umbrella = contents_of(headers / (module + ".hpp"));
        for (const auto& entry : fs::directory_iterator(headers / module)) {
            const std::string header = entry.path().lexically_relative(headers).generic_string();
            EXPECT_NE(umbrella.find(header), std::string::npos) << module << ".hpp lacks " << header;
        }
    }
}

}  // namespace
}  // namespace shmup::test

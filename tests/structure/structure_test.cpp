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
    {"online", 5},     {"world", 6},       {"formats", 7},   {"net", 7},      {"app", 8}};

// One module's inclusion of another's header.
struct Dependency {
    fs::path file;
    std::string from, to;
    std::string private_header;  ///< Empty when the header is public.
};

// Public headers are included as <shmup/MODULE/...> or <shmup/MODULE.hpp>, and private ones as "MODULE/...".
void add_dependencies_of(const fs::path& file, const std::string& module, std::vector<Dependency>& found) {
    std::istringstream text(contents_of(file));
    for (std::string line; std::getline(text, line);) {
        for (const std::string_view start : {"#include <shmup/", "#include \""}) {
            if (!line.starts_with(start)) continue;
            const std::string header =
                line.substr(start.size(), line.find_first_of(">\"", start.size()) - start.size());
            const std::string other = header.substr(0, header.find_first_of("/."));
            EXPECT_TRUE(floors.contains(other) || other == "shmup")
                << file << " must name the module of " << header;
            if (other != module && floors.contains(other))
                found.push_back({file, module, other, start.ends_with('"') ? header : ""});
        }
    }
}

std::vector<Dependency> dependencies() {
    std::vector<Dependency> found;
    for (const fs::path& root : {headers, sources}) {
        for (const auto& entry : fs::recursive_directory_iterator(root)) {
            if (entry.is_directory() || entry.path().parent_path() == root) continue;
            add_dependencies_of(entry.path(), entry.path().lexically_relative(root).begin()->string(), found);
        }
    }
    return found;
}

TEST(Structure, AModuleIncludesOnlyLowerFloors) {
    const std::vector<Dependency> all = dependencies();
    EXPECT_GT(all.size(), 100U);
    for (const Dependency& one : all)
        EXPECT_LT(floors.at(one.to), floors.at(one.from)) << one.file << " includes " << one.to;
}

TEST(Structure, AModuleSeesOnlyTheInternalHeaderOfAnother) {
    int uses = 0;
    for (const Dependency& one : dependencies()) {
        if (one.private_header.empty()) continue;
        ++uses;
        EXPECT_EQ(one.private_header, one.to + "/internal.hpp") << one.file;
    }
    EXPECT_GT(uses, 10);
}

TEST(Structure, EachModulesHeaderIncludesAllOfIt) {
    const std::string everything = contents_of(headers / "shmup.hpp");
    for (const auto& [module, floor] : floors) {
        // Net is only for those who ask for it.
        EXPECT_EQ(everything.find("<shmup/" + module + ".hpp>") == std::string::npos, module == "net")
            << module;
        const std::string umbrella = contents_of(headers / (module + ".hpp"));
        for (const auto& entry : fs::directory_iterator(headers / module)) {
            const std::string header = entry.path().lexically_relative(headers).generic_string();
            EXPECT_NE(umbrella.find(header), std::string::npos) << module << ".hpp lacks " << header;
        }
    }
}

}  // namespace
}  // namespace shmup::test

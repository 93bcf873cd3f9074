#include <map>

#include "script/script_runner.hpp"

namespace shmup::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Folder = std::map<std::string, std::string>;

Result<Script> compiled_with(std::string_view text, const Folder& folder, int* reads = nullptr) {
    const auto read = [&](const std::string& path) -> Result<std::string> {
        if (reads != nullptr) ++*reads;
        if (!folder.contains(path)) return failure({"no such file", path});
        return folder.at(path);
    };
    return compile_pattern_with_imports(text, {.commands = {{"say", 1}}}, "game/boss.pattern", read);
}

Numbers said_with(std::string_view text, const Folder& folder) {
    return ScriptRunner(compiled_with(text, folder).value()).play(9).said;
}

std::string error_with(std::string_view text, const Folder& folder) {
    const Result<Script> script = compiled_with(text, folder);
    return script ? "compiles" : to_string(script.error());
}

TEST(Imports, ComeFromTheImportersFolderAndAreReadOnce) {
    const Folder folder = {
        {"game/kit/three.pattern", "import \"base\"\nimport \"../top\"\npattern three { say(triple(one)) }"},
        {"game/kit/base",
         "let one = 1; let ways = 10 * rank; value level\nfunction triple(a) { return 3 * a }"},
        {"game/kit/../top", "import \"kit\\base\"\nlet two = 2 * one"}};
    int reads = 0;
    const Script script = compiled_with(
                              "import \"kit/three.pattern\"; import \"./top\"; import \"kit/three.pattern\"\n"
                              "three(); say(two); say(ways + level); fire with { say(ways) }",
                              folder, &reads)
                              .value();
    EXPECT_EQ(ScriptRunner(script).play(1).said, (Numbers{3, 2, 5}));
    EXPECT_EQ(reads, 3);
    EXPECT_THAT(script.imports(),
                testing::ElementsAre("game/kit/three.pattern", "game/kit/base", "game/kit/../top"));
    EXPECT_TRUE(script.find("three"));
}

TEST(Imports, KeepTheirOwnMeaningAndRunNothing) {
    const Folder folder = {{"game/kit",
                            "let n = 5\nsay(-1)\npattern first { say(x + n) }\npattern main { say(-2) "
                            "}\npattern run(p) { p() }"}};
    EXPECT_EQ(said_with("let x = 9; let n = 1\nimport \"kit\"\npattern main { first(); say(n); run(q) }\n"
                        "pattern p { say(-3) }\npattern q { say(7) }",
                        folder),
              (Numbers{5, 1, 7}));
    EXPECT_EQ(said_with("import \"kit\"\npattern own { say(n) }", folder), Numbers{5});
    EXPECT_EQ(said_with("import \"kit\"", folder), Numbers{});
    EXPECT_THAT(error_with("import \"kit\"\npattern first { }", folder),
                StartsWith("game/boss.pattern:2:9: 'first' is already"));
}

TEST(Imports, ErrorsAndFaultsNameTheImportedFile) {
    for (const auto& [text, error] :
         Folder{{"\nwiat 3", "2:1: unknown statement"},
                {"\n\n @", "3:2: unexpected '@'"},
                {"pattern p {\n q() }", "2:2: there is no pattern"},
                {"wait (1", "1:8: expected ')', not the end of the file"},
                {"\nimport \"gone\"", "2:8: cannot import 'gone': no such file"}}) {
        EXPECT_THAT(error_with("import \"kit\"\nfire", {{"game/kit", text}}),
                    StartsWith("game/kit:" + error));
    }
    EXPECT_THAT(error_with("import \"kit\"\nwiat 1", {{"game/kit", "\n\n\n"}}),
                StartsWith("game/boss.pattern:2:1:"));
    EXPECT_THAT(error_in("import \"kit\""), HasSubstr("no way to read other files"));
    EXPECT_THAT(error_in("loop { import \"kit\" }"), HasSubstr("outside all blocks"));

    const Script script = compiled_with("import \"kit\"\ntask { wait 1; bad() }\n\tlet a = \"é\"; wait 1 / y",
                                        {{"game/kit", "\n\npattern bad { wait 1 / x }"}})
                              .value();
    EXPECT_THAT(to_string(error_of(ScriptRunner(script).play(1).faults.at(0))),
                StartsWith("game/boss.pattern:3:15:"));
    EXPECT_THAT(to_string(error_of(ScriptRunner(script.find("bad")).play(1).faults.at(0))),
                StartsWith("game/kit:3:15:"));
}

TEST(Imports, ACycleIsOneErrorThatNamesItsFiles) {
    EXPECT_THAT(error_with("import \"kit/a\"", {{"game/kit/a", "\nimport \"../boss.pattern\""}}),
                StartsWith("game/kit/a:2:8: the imports form a cycle: game/boss.pattern imports game/kit/a "
                           "imports game/boss.pattern\n"));
    EXPECT_THAT(error_with("import \"boss.pattern\"", {}), HasSubstr("cycle"));
}

TEST(Imports, HaveLimits) {
    const auto chain = [](int files, bool nested, std::size_t padding) {
        Folder folder;
        std::string all;
        for (int file = 0; file < files; ++file) {
            const std::string next = "import \"" + std::to_string(file + 1) + "\"\n";
            folder["game/" + std::to_string(file)] =
                (nested && file + 1 < files ? next : "") + std::string(padding, '#');
            all += "import \"" + std::to_string(file) + "\"\n";
        }
        return error_with(all, folder);
    };
    EXPECT_EQ(chain(16, true, 0), "compiles");
    EXPECT_THAT(chain(17, true, 0), HasSubstr("more than 16 deep"));
    EXPECT_EQ(chain(100, false, 0), "compiles");
    EXPECT_THAT(chain(101, false, 0), HasSubstr("at most 100"));
    EXPECT_THAT(chain(1, false, (1 << 20) + 1), HasSubstr("longer than 1 MiB"));
    EXPECT_THAT(chain(4, false, 1 << 20), HasSubstr("4 MiB together"));
}

TEST(Imports, IdentityIsThatOfTheSourceThatIsReached) {
    const std::string kit = "let n = 2 * rank\npattern used { wait n }\npattern unused { wait 1 }\n";
    const auto hash = [](const std::string& text, const Folder& folder) {
        return hash_of(
            ScriptRunner(compiled_with(text + "\npattern main { used() }", folder).value()).play(1).scripts);
    };
    const std::uint64_t pasted = hash(kit, {});
    EXPECT_EQ(hash("import \"a\"", {{"game/a", kit}}), pasted);
    EXPECT_EQ(hash("import \"b\"", {{"game/b", "# More.\nfire\npattern more { }\n" + kit}}), pasted);
    EXPECT_NE(hash("import \"a\"", {{"game/a", "let n = 2 * rank + 0\npattern used { wait n }"}}), pasted);
}

}  // namespace
}  // namespace shmup::test

#include "tanks/records.hpp"

#include <gmock/gmock.h>

#include "support/scratch_folder.hpp"

namespace tanks {
namespace {

using shmup::test::contents_of;
using testing::HasSubstr;

struct Saving : testing::Test {
    shmup::test::ScratchFolder folder;
    std::filesystem::path file = folder.path() / SaveFile::name;
    std::string first_version = contents_of(TEST_FOLDER "/records_v1.toml");

    SaveFile start() const { return SaveFile(shmup::SaveFolder(folder.path())); }
};

TEST_F(Saving, TheFirstVersionOfTheFileOpens) {
    folder.write(SaveFile::name, first_version);
    const SaveFile saved = start();
    EXPECT_EQ(saved.trouble, "");
    const std::string name = "Zoë \"Ж\" 戦車";
    EXPECT_EQ(saved.records,
              (Records{{{name, 7, 3, 2}, {" spare "}}, {{name, 5, 4100}}, {{"Tank 1", 1250, 9000}}}));
}

TEST_F(Saving, TheFileThatTheFirstReleaseWroteOpensWhole) {
    folder.write(SaveFile::name, contents_of(SOURCE_FOLDER "/tests/released/cf4b7c4/records.toml"));
    const SaveFile saved = start();
    EXPECT_EQ(saved.trouble, "");
    const std::string first = "Zoë \"Ж\" 戦車", second = "back\\slash # 'x'";
    EXPECT_EQ(saved.records, (Records{{{first, 12, 5, 1}, {second, 1, 0, 2}, {" spaced ", 0, 0, 4}},
                                      {{first, 5, 6320}, {"Tank 3", 2, 4100}},
                                      {{second, 475, 6911}}}));
    const std::string released = contents_of(file);
    start().save();
    EXPECT_EQ(contents_of(file), released);
}

TEST_F(Saving, NamesComeBackAsTyped) {
    SaveFile first = start();
    EXPECT_EQ(first.trouble, "");
    for (const char* name : {"e\xCC\x81", "é", " a  b ", "'''\"\\n", "../..", "[end]", "🚀"}) {
        EXPECT_TRUE(first.records.create(0, name));
        enter_score(first.records.sieges, {name, 10, 20});
    }
    first.save();
    EXPECT_EQ(start().records, first.records);
    EXPECT_EQ(start().records.profiles.size(), 7U);
    EXPECT_THAT(contents_of(file), HasSubstr("🚀"));
}

TEST_F(Saving, AFileCutAnywhereIsReportedAndKept) {
    for (std::size_t size = 0; size + 1 < first_version.size(); size += 3) {
        const std::string damaged = first_version.substr(0, size);
        folder.write(SaveFile::name, damaged);
        SaveFile saved = start();
        ASSERT_THAT(saved.trouble, HasSubstr("damaged")) << size;
        ASSERT_EQ(saved.records, Records());
        const std::filesystem::path kept = file.string() + ".damaged";
        ASSERT_EQ(contents_of(kept), damaged);
        std::filesystem::remove(kept);
    }
}

TEST_F(Saving, EveryDamagedFileOutlastsLaterSaves) {
    for (const char* damaged : {"\xFF\xFE junk", "version = 1\n[[profile]]\nname = 4\n[end]\n"}) {
        folder.write(SaveFile::name, damaged);
        start().save();
    }
    EXPECT_EQ(contents_of(file.string() + ".damaged"), "\xFF\xFE junk");
    EXPECT_THAT(contents_of(file.string() + ".damaged-2"), HasSubstr("name = 4"));
    EXPECT_EQ(start().trouble, "");
}

TEST_F(Saving, ANewerVersionsFileIsLeftAlone) {
    folder.write(SaveFile::name, "version = 2\nmedals = 3\n");
    SaveFile saved = start();
    saved.save();
    EXPECT_THAT(saved.trouble, HasSubstr("newer"));
    EXPECT_EQ(contents_of(file), "version = 2\nmedals = 3\n");
}

TEST(Records, TheScoreLineShowsTheProfilesNameOrTheTanks) {
    Records records;
    EXPECT_EQ(records.name_of(0), "Tank 1");
    records.create(0, "Zoë");
    EXPECT_EQ(records.name_of(0), "Zoë");
    records.seat(1, "Zoë");
    EXPECT_EQ(records.name_of(0), "Tank 1");
    EXPECT_EQ(records.name_of(1), "Zoë");
    records.seat(1, "");
    EXPECT_EQ(records.name_of(1), "Tank 2");
    EXPECT_EQ(records.profiles.size(), 1U);
}

TEST(Records, ANameThatIsTakenIsRefusedAndNobodyLosesASeat) {
    Records records;
    ASSERT_TRUE(records.create(0, "Zoë"));
    ASSERT_TRUE(records.create(1, "Max"));
    const Records before = records;
    EXPECT_FALSE(records.create(1, "Zoë"));
    EXPECT_FALSE(records.create(0, "Zoë"));
    EXPECT_EQ(records, before);
}

TEST(Records, ATableKeepsTheBestTenAndTheQuickerOfEquals) {
    std::vector<HighScore> table;
    for (int entry = 0; entry < 30; ++entry) enter_score(table, {"", entry % 5, 100 - entry});
    ASSERT_EQ(table.size(), 10U);
    EXPECT_EQ(table.front(), (HighScore{"", 4, 71}));
    EXPECT_EQ(table.back(), (HighScore{"", 3, 87}));
    EXPECT_FALSE(enter_score(table, {"", 3, 87}));
    EXPECT_TRUE(enter_score(table, {"", 3, 86}));
}

}  // namespace
}  // namespace tanks

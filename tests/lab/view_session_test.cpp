#include "lab/view_session.hpp"

#include <gmock/gmock.h>

#include "patterns.hpp"

namespace lab {
namespace {

using namespace shmup;

constexpr const char* single_shots = "loop { fire speed 1; wait 10 }";
constexpr const char* triple_shots = "loop { fan 3 spread 10 speed 1; wait 10 }";

struct Viewing : PatternFiles {
    ViewSession open(const std::string& text) const {
        return ViewSession::open(save(text), {}, HotReload(0)).value();
    }

    static void play(ViewSession& session, int ticks) {
        while (session.tick() < ticks) session.step(Vektor2D(session.tick(), -200));
    }
    static std::size_t bullets(const ViewSession& session) {
        return session.scene().world().projectiles().bullet_count();
    }
    void change(ViewSession& session, const std::string& text) const {
        save(text);
        EXPECT_FALSE(session.reload_if_changed());
        EXPECT_TRUE(session.reload_if_changed());
        EXPECT_FALSE(session.reload_if_changed());
    }
};

TEST_F(Viewing, ShotsAreAimedAtThePointer) {
    ViewSession session = open("fire speed 5");
    session.step(Vektor2D(240, 200));
    session.seek(60);
    const auto& stats = session.stats();
    EXPECT_TRUE(std::any_of(stats.begin(), stats.end(), [](auto tick_stats) { return tick_stats.hit; }));
}

TEST_F(Viewing, SeekingKeepsThePointersPast) {
    ViewSession session = open(single_shots);
    play(session, 95);
    const std::uint64_t seen = hash_of(session.scene());
    for (const int tick : {33, 400, 0}) {
        session.seek(tick);
        EXPECT_EQ(session.tick(), tick);
        session.seek(95);
        EXPECT_EQ(hash_of(session.scene()), seen);
    }
}

TEST_F(Viewing, AReloadComesToTheSameTickByTheSameFlight) {
    ViewSession expected = open(triple_shots);
    play(expected, 95);
    ViewSession session = open(single_shots);
    play(session, 95);
    EXPECT_EQ(bullets(session), 10U);
    change(session, triple_shots);
    EXPECT_EQ(session.tick(), 95);
    EXPECT_EQ(bullets(session), 30U);
    EXPECT_EQ(hash_of(session.scene()), hash_of(expected.scene()));
}

TEST_F(Viewing, TheLastGoodVersionPlaysOnUntilTheFileIsMended) {
    ViewSession session = open(single_shots);
    play(session, 45);
    change(session, "loop {\n    fire speed\n}");
    EXPECT_EQ(session.error().value().line, 2);
    session.seek(0);
    session.seek(95);
    EXPECT_EQ(bullets(session), 10U);

    std::filesystem::remove(session.source().file);
    session.reload_if_changed();
    session.reload_if_changed();
    EXPECT_EQ(session.error().value().line, 0);

    change(session, single_shots);
    EXPECT_FALSE(session.error());
    EXPECT_EQ(session.tick(), 95);
}

TEST_F(Viewing, SavingAnImportReloadsThePattern) {
    folder.write("kit.pattern", "let ways = 2");
    ViewSession session = open("import \"kit.pattern\"\nring ways speed 1");
    session.seek(5);
    const auto hashes = session.pattern().file_hashes;
    folder.write("kit.pattern", "let ways = 7");
    EXPECT_FALSE(session.reload_if_changed());
    EXPECT_TRUE(session.reload_if_changed());
    EXPECT_EQ(bullets(session), 7U);
    EXPECT_NE(session.pattern().file_hashes, hashes);
}

TEST_F(Viewing, AHalfWrittenFileIsNotTaken) {
    ViewSession session = open(single_shots);
    session.seek(95);
    save("");
    EXPECT_FALSE(session.reload_if_changed());
    change(session, "loop {");
    EXPECT_EQ(bullets(session), 10U);
}

TEST_F(Viewing, AnotherRankReplaysThePast) {
    ViewSession session = open("ring 10 * rank speed 1");
    session.seek(20);
    EXPECT_EQ(bullets(session), 5U);
    session.set_options({.rank = 1});
    EXPECT_EQ(session.tick(), 20);
    EXPECT_EQ(bullets(session), 10U);
}

TEST_F(Viewing, PoolsGrowWithoutLosingAShotOrTheShipsPast) {
    ViewSession session = open("wait 1100; fire speed 0; wait 9; ring 9000 speed 0 with { wait 99 }");
    session.step(Vektor2D(240, 0));
    session.seek(1112);
    EXPECT_EQ(bullets(session), 9001U);
    EXPECT_EQ(session.scene().ship().position.y, 0);
    EXPECT_TRUE(session.faults().empty());
    const std::uint64_t grown = hash_of(session.scene());
    session.seek(1105);
    EXPECT_EQ(bullets(session), 1U);
    session.seek(1112);
    EXPECT_EQ(hash_of(session.scene()), grown);
}

TEST_F(Viewing, AnyNameFiresOrSpawnsAPlaceholderAndAFaultIsListedOnce) {
    ViewSession session =
        open("fire rice\nlet big = \"big orb\"; fire big\nspawn grunt\nring 4 with { speed 1 / (x - x) }");
    session.seek(5);
    EXPECT_EQ(bullets(session), 6U);
    EXPECT_EQ(session.scene().world().actor_count(), 3U);
    EXPECT_THAT(session.faults(), testing::ElementsAre(testing::Field(&Error::line, 4)));
}

TEST_F(Viewing, ADodgePathIgnoresThePointerAndIsJudgedAgainAfterAReload) {
    ViewSession session = open(wall(-150, 14));
    const DodgePath dodge_path = find_dodge_path(session.scene(), 100).value().dodge_path;
    session.set_dodge_path(dodge_path.inputs);
    play(session, 90);
    EXPECT_EQ(session.scene().ship().position, dodge_path.places.at(90));
    EXPECT_GT(session.dodge_path()->narrowest->width, 0);
    change(session, wall(150, 14));
    EXPECT_LT(session.dodge_path()->narrowest->width, 0);
}

}  // namespace
}  // namespace lab

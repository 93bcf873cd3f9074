#include "lab/theatre.hpp"

#include <gmock/gmock.h>

#include "patterns.hpp"

namespace lab {
namespace {

using namespace shmup;

constexpr const char* single_shots = "loop { fire speed 1; wait 10 }";
constexpr const char* triple_shots = "loop { fan 3 spread 10 speed 1; wait 10 }";

struct Viewing : PatternFiles {
    Theatre open(const std::string& text) const { return {save(text), compiled(text), {}}; }

    static void play(Theatre& theatre, int ticks) {
        while (theatre.tick() < ticks) theatre.step(Vektor2D(theatre.tick(), -200));
    }
    static std::size_t bullets(const Theatre& theatre) {
        return theatre.scene().world().projectiles().bullet_count();
    }
    void change(Theatre& theatre, const std::string& text) const {
        save(text);
        EXPECT_FALSE(theatre.watch_files());
        EXPECT_TRUE(theatre.watch_files());
        EXPECT_FALSE(theatre.watch_files());
    }
};

TEST_F(Viewing, ShotsAreAimedAtThePointer) {
    Theatre theatre = open("fire speed 5");
    theatre.step(Vektor2D(240, 200));
    theatre.seek(60);
    const auto& readings = theatre.readings();
    EXPECT_TRUE(std::any_of(readings.begin(), readings.end(), [](auto reading) { return reading.hit; }));
}

TEST_F(Viewing, SeekingKeepsThePointersPast) {
    Theatre theatre = open(single_shots);
    play(theatre, 95);
    const std::uint64_t seen = hash_of(theatre.scene());
    for (const int tick : {33, 400, 0}) {
        theatre.seek(tick);
        EXPECT_EQ(theatre.tick(), tick);
        theatre.seek(95);
        EXPECT_EQ(hash_of(theatre.scene()), seen);
    }
}

TEST_F(Viewing, AReloadComesToTheSameTickByTheSameFlight) {
    Theatre expected = open(triple_shots);
    play(expected, 95);
    Theatre theatre = open(single_shots);
    play(theatre, 95);
    EXPECT_EQ(bullets(theatre), 10U);
    change(theatre, triple_shots);
    EXPECT_EQ(theatre.tick(), 95);
    EXPECT_EQ(bullets(theatre), 30U);
    EXPECT_EQ(hash_of(theatre.scene()), hash_of(expected.scene()));
}

TEST_F(Viewing, TheLastGoodVersionPlaysOnUntilTheFileIsMended) {
    Theatre theatre = open(single_shots);
    play(theatre, 45);
    change(theatre, "loop {\n    fire speed\n}");
    EXPECT_EQ(theatre.error().value().line, 2);
    theatre.seek(0);
    theatre.seek(95);
    EXPECT_EQ(bullets(theatre), 10U);

    std::filesystem::remove(theatre.source().file);
    theatre.watch_files();
    theatre.watch_files();
    EXPECT_EQ(theatre.error().value().line, 0);

    change(theatre, single_shots);
    EXPECT_FALSE(theatre.error());
    EXPECT_EQ(theatre.tick(), 95);
}

TEST_F(Viewing, AHalfWrittenFileIsNotTaken) {
    Theatre theatre = open(single_shots);
    theatre.seek(95);
    save("");
    EXPECT_FALSE(theatre.watch_files());
    change(theatre, "loop {");
    EXPECT_EQ(bullets(theatre), 10U);
}

TEST_F(Viewing, AnotherRankReplaysThePast) {
    Theatre theatre = open("ring 10 * rank speed 1");
    theatre.seek(20);
    EXPECT_EQ(bullets(theatre), 5U);
    theatre.set_options({.rank = 1});
    EXPECT_EQ(theatre.tick(), 20);
    EXPECT_EQ(bullets(theatre), 10U);
}

TEST_F(Viewing, AnyNameFiresOrSpawnsAStandInAndAFaultIsListedOnce) {
    Theatre theatre =
        open("fire rice\nlet big = \"big orb\"; fire big\nspawn grunt\nring 4 with { speed 1 / (x - x) }");
    theatre.seek(5);
    EXPECT_EQ(bullets(theatre), 6U);
    EXPECT_EQ(theatre.scene().world().actor_count(), 3U);
    EXPECT_THAT(theatre.faults(), testing::ElementsAre(testing::Field(&Error::line, 4)));
}

TEST_F(Viewing, AWayIgnoresThePointerAndIsJudgedAgainAfterAReload) {
    Theatre theatre = open(wall(-150, 14));
    const Way way = find_way(theatre.scene(), 100).value().way;
    theatre.set_way(way.inputs);
    play(theatre, 90);
    EXPECT_EQ(theatre.scene().ship().position, way.places.at(90));
    EXPECT_GT(theatre.way()->narrowest->width, 0);
    change(theatre, wall(150, 14));
    EXPECT_LT(theatre.way()->narrowest->width, 0);
}

}  // namespace
}  // namespace lab

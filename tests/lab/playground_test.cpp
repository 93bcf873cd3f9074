#include "lab/playground.hpp"

#include <gmock/gmock.h>

#include <shmup/formats/actor_table.hpp>

namespace lab {
namespace {

using namespace shmup;

constexpr const char* aimed_stream = "loop { fan 1 + 4 * rank spread 9 speed random(1, 2); wait 10 }";

struct InThePlayground : testing::Test {
    double time = 0;
    double seconds_per_reading = 0;  ///< The clock moves on only when it is read.
    Playground playground{
        parse_actor_table("[shots]\nbeam = { speed = 0, laser = { length = 700, width = 8 } }").value(),
        [this] { return time += seconds_per_reading; }};

    std::int64_t tick() const { return playground.session().tick(); }
    const Projectiles& shots() const { return playground.session().scene().world().projectiles(); }
    std::uint64_t hash() const { return hash_of(playground.session().scene()); }

    void play(int ticks) { playground.advance(ticks, {100, -200}); }
    void start(const std::string& text) {
        ASSERT_TRUE(playground.set_text(text)) << to_string(*playground.error());
        playground.seek(0);
    }
    /// Runs paused frames until the goal is reached, and returns the most ticks that one of them played.
    std::int64_t catch_up() {
        std::int64_t most = 0;
        while (tick() != playground.goal()) {
            const std::int64_t before = playground.goal() < tick() ? 0 : tick();
            play(0);
            most = std::max(most, tick() - before);
        }
        return most;
    }
};

TEST_F(InThePlayground, TheLastGoodVersionPlaysOnDuringAnError) {
    play(5);
    start(aimed_stream);
    play(15);
    EXPECT_FALSE(playground.set_text("fire\nlet word = \"弾幕\" +* 2"));
    EXPECT_EQ(playground.error().value().line, 2);
    EXPECT_EQ(playground.error().value().column, 18);
    play(10);
    EXPECT_EQ(tick(), 25);
    EXPECT_EQ(shots().bullet_count(), 9U);
    start("fire");
    EXPECT_FALSE(playground.error());
}

TEST_F(InThePlayground, NamesThatTheTableLacksArePlaceholders) {
    start("fire beam; ring 5 pellet; spawn grunt");
    play(2);
    EXPECT_EQ(shots().laser_count(), 1U);
    EXPECT_EQ(shots().bullet_count(), 5U);
    EXPECT_EQ(playground.session().scene().world().actor_count(), 3U);
    EXPECT_TRUE(playground.session().faults().empty());
}

TEST_F(InThePlayground, NoFileCanBeImported) {
    EXPECT_FALSE(playground.set_text("import \"" SOURCE_FOLDER "/demos/lab/flower.pattern\"\nfire"));
    EXPECT_THAT(playground.error().value().cause, testing::HasSubstr("cannot import"));
}

TEST_F(InThePlayground, SlowSeeksAndChangesAreSpreadOverFramesAndGiveTheSameState) {
    start(aimed_stream);
    play(150);
    const std::uint64_t at_150 = hash();
    playground.seek(149);
    EXPECT_EQ(catch_up(), 149) << "a quick pattern goes back in one frame";

    seconds_per_reading = Playground::frame_budget / 2;
    playground.set_chance(1, 2);
    EXPECT_EQ(catch_up(), 1);
    playground.set_chance(0.5, 1);
    ASSERT_TRUE(playground.set_text(aimed_stream));
    playground.seek(200);
    EXPECT_EQ(catch_up(), 1);
    playground.seek(150);
    EXPECT_EQ(catch_up(), 1);
    EXPECT_EQ(hash(), at_150);
}

TEST_F(InThePlayground, ALongFrameIsFollowedByARestAsLong) {
    start(aimed_stream);
    seconds_per_reading = 0.02;
    for (int frame = 0; frame < 5; ++frame) {
        EXPECT_FALSE(playground.slow());
        play(15);
        play(15);
        EXPECT_EQ(tick(), frame + 1);
        time += 0.1;
    }
    EXPECT_TRUE(playground.slow());
}

TEST_F(InThePlayground, TicksThatStallThePageStopThePatternUntilItChanges) {
    start(aimed_stream);
    seconds_per_reading = 0.2;
    for (int frame = 0; frame < 10; ++frame, time += 2) play(1);
    EXPECT_EQ(tick(), 3);
    EXPECT_EQ(playground.stop(), Playground::Stop::stalls);
    seconds_per_reading = 0;
    start("wait 99");
    play(10);
    EXPECT_EQ(tick(), 10);
}

TEST_F(InThePlayground, SlowDrawingHidesManyShotsButNotAFew) {
    for (const auto& [text, hidden] : {std::pair{"ring 8000 speed 0", true}, {"ring 1000 speed 0", false}}) {
        start(text);
        for (const double wait : {0.02, 0.02, 60.0, 0.02, 0.3, 0.3}) {
            play(1);
            EXPECT_FALSE(playground.too_much_to_draw()) << "one long wait may be a hidden tab";
            time += wait;
        }
        play(1);
        time += 0.3;
        play(1);
        EXPECT_EQ(playground.too_much_to_draw(), hidden) << text;
    }
}

TEST_F(InThePlayground, APatternStartsAgainAtItsEndUnlessAFaultEndedIt) {
    playground.set_length(40);
    start(aimed_stream);
    play(45);
    EXPECT_EQ(tick(), 4);
    start("wait 10");
    play(15);
    EXPECT_LT(tick(), 5);
    start("wait 10\nloop { }");
    play(30);
    EXPECT_EQ(tick(), 11);
    EXPECT_EQ(playground.session().faults().at(0).line, 2);
}

TEST_F(InThePlayground, AnExplosionStopsWhereAPoolIsFull) {
    for (const char* text :
         {"loop { ring 3000 speed 0.1; wait 1 }", "loop { repeat 400 { spawn a }; wait 1 }",
          "pattern split { ring 20 with split }"}) {
        start(text);
        play(100);
        EXPECT_EQ(playground.stop(), Playground::Stop::overflow) << text;
        EXPECT_FALSE(playground.session().faults().empty());
        EXPECT_LE(shots().bullet_count(), 16384U);
        const std::int64_t last = tick();
        EXPECT_LT(last, 10);
        playground.seek(1000);
        catch_up();
        EXPECT_EQ(tick(), last);
        playground.seek(last - 1);
        catch_up();
        EXPECT_EQ(playground.stop(), Playground::Stop::none);
    }
}

TEST_F(InThePlayground, OnlyShotsThatAreScaledUpCanBeTooMuchToDraw) {
    for (const auto& [text, too_much] : {std::pair{"ring 16000; ring 100 beam", false},
                                         {"ring 5 set scale = 1000", false},
                                         {"ring 100 set scale = 1000", true},
                                         {"ring 100 beam set scale = 1000", true}}) {
        start(text);
        play(2);
        EXPECT_GE(shots().bullet_count() + shots().laser_count(), 5U) << text;
        EXPECT_EQ(playground.too_much_to_draw(), too_much) << text;
    }
}

}  // namespace
}  // namespace lab

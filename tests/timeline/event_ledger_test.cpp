#include <string>

#include <gtest/gtest.h>

#include <shmup/timeline/event_ledger.hpp>
#include <shmup/timeline/rollback.hpp>

#include "toy_games.hpp"

namespace shmup::test {
namespace {

/// Steps from `tick` on, with a word of events for each tick. Returns the new ones, a slash, and the
/// retracted ones.
std::string heard(EventLedger<char>& ledger, int tick, const std::vector<std::string>& ticks) {
    std::string fresh;
    for (const std::string& events : ticks) {
        ledger.begin_tick(tick++);
        for (const char event : events) {
            if (ledger.note(event)) fresh += event;
        }
    }
    const auto retracted = ledger.settle(0);
    return fresh + "/" + std::string(retracted.begin(), retracted.end());
}

TEST(EventLedger, TellsNewFromRepeatedAndRetracted) {
    EventLedger<char> ledger({.tolerance = 0});
    EXPECT_EQ(heard(ledger, 0, {"a", "bc", "d"}), "abcd/");
    EXPECT_EQ(heard(ledger, 1, {"cx", "d", "a"}), "xa/b");
    EXPECT_EQ(heard(ledger, 1, {"cx", "d", "a"}), "/");
}

TEST(EventLedger, CountsEqualEvents) {
    EventLedger<char> ledger;
    EXPECT_EQ(heard(ledger, 0, {"aa", "a"}), "aaa/");
    EXPECT_EQ(heard(ledger, 0, {"aaa", "a"}), "a/");
    EXPECT_EQ(heard(ledger, 0, {"a", "", "", "", ""}), "/aaa");
}

TEST(EventLedger, AnEventThatMovesALittleIsNotPlayedAgain) {
    EventLedger<char> ledger({.tolerance = 2});
    EXPECT_EQ(heard(ledger, 0, {"", "", "", "ab", "c"}), "abc/");
    EXPECT_EQ(heard(ledger, 0, {"b", "a", "", "", ""}), "b/");
    EXPECT_EQ(heard(ledger, 5, {""}), "/b");
    EXPECT_EQ(heard(ledger, 6, {"c", "c"}), "c/");
}

TEST(EventLedger, ARetractedEventCarriesWhatItsFirstHearingWroteIntoIt) {
    struct Duel {
        int tick = 0;
        bool hit = false;
        void step(Input input) { hit = ++tick == 3 && !input.held(Action::special); }
        void fields(Fields& field) const { field("tick", tick)("hit", hit); }
    } game;
    Rollback session(game, {.players = 1});
    EventLedger<Bang> ledger({.tolerance = 0});
    const auto stepper = [&](Duel& duel, std::span<const Input> inputs, std::int64_t tick) {
        duel.step(inputs[0]);
        ledger.begin_tick(tick);
        if (Bang* fresh = duel.hit ? ledger.note({}) : nullptr) fresh->id = 77;
    };
    for (int tick = 0; tick < 4; ++tick) session.step(game, stepper);
    session.add_input(0, 0, Input().hold(Action::jump));
    session.step(game, stepper);
    EXPECT_TRUE(ledger.settle(session.confirmed_tick()).empty());

    session.add_input(0, 1, Input().hold(Action::special));
    session.step(game, stepper);
    const auto retracted = ledger.settle(session.confirmed_tick());
    ASSERT_EQ(retracted.size(), 1U);
    EXPECT_EQ(retracted[0].id, 77U);
}

TEST(EventLedger, NewLessRetractedIsWhatFinallyHappened) {
    Random random(2);
    EventLedger<char> ledger;
    std::vector<std::string> history;
    std::string standing;
    for (int frame = 0; frame < 400; ++frame) {
        const bool quiet = frame >= 396;
        const int undone = quiet ? 0 : random.integer(0, std::min(frame, 8));
        std::vector<std::string> ticks(undone + 1);
        for (std::string& events : ticks) {
            while (!quiet && random.chance(0.5)) events += static_cast<char>(random.integer('a', 'e'));
        }
        history.resize(frame - undone);
        history.insert(history.end(), ticks.begin(), ticks.end());
        const std::string news = heard(ledger, frame - undone, ticks);
        standing += news.substr(0, news.find('/'));
        for (const char event : news.substr(news.find('/') + 1)) standing.erase(standing.find(event), 1);
    }
    std::string happened;
    for (const std::string& events : history) happened += events;
    std::sort(happened.begin(), happened.end());
    std::sort(standing.begin(), standing.end());
    EXPECT_EQ(standing, happened);
}

}  // namespace
}  // namespace shmup::test

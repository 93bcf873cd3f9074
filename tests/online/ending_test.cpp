#include <gtest/gtest.h>

#include "online/simulated_match.hpp"

namespace shmup::test {
namespace {

TEST(OnlineEndings, AGuestThatIsCutOffAroundTheLastTickStillFinishesOnIt) {
    for (const int cut_at : {100, 200, 295}) {
        SimulatedMatch match;
        match.options.input_delay = 30;
        match.last_tick = 300;
        match.add(0);
        match.add(1);
        ASSERT_TRUE(match.run_until(20, [&] { return match[0].status().tick >= cut_at; }));
        match.network.cut(1, true);
        match.run(8);
        match.network.cut(1, false);
        ASSERT_TRUE(match.run_to_end(30));
        EXPECT_EQ(match[1].status().phase, OnlineStatus::Phase::finished) << cut_at;
        EXPECT_EQ(hash_of(match[1].game), hash_of(match[0].game)) << cut_at;
    }
}

TEST(OnlineLobby, ASeatWhoseGuestGaveUpBeforeItsWelcomeGoesToTheNext) {
    SimulatedMatch match;
    match.add(0);
    match.network.links[1].down_cut = true;
    match.add(1);
    match.run(0.3);
    match.crash(1);
    match.add(2);
    EXPECT_TRUE(match.run_until(5, [&] { return match[2].status().phase == OnlineStatus::Phase::playing; }));
}

TEST(OnlineRejoining, AMachineWithEverySeatIsNotDroppedBeforeItsInputsAreDue) {
    SimulatedMatch match;
    match.options.drop_timeout_seconds = 0.4;
    match.add(0, 0);
    match.add(1, 2);
    match.run(2);
    match.network.cut(1, true);
    match.run(1);
    match.network.cut(1, false);
    match.run(4);
    const OnlineStatus::Player back = match[0].status().players[0];
    match.run(4);
    EXPECT_TRUE(back.present);
    EXPECT_EQ(match[0].status().players[0].since_tick, back.since_tick);
}

}  // namespace
}  // namespace shmup::test

// Runs the rollback loop of docs/timeline.md between two peers. The loop is in manual_rollback_loop.inc.

#include <deque>

#include <gmock/gmock.h>

#include <shmup/timeline/rollback.hpp>

#include "support/scratch_folder.hpp"

namespace shmup::test {
namespace {

// Each frame has an input of its own, so that a tick's input tells when it was read.
Input input_of_frame(int frame) {
    return Input().set_stick({static_cast<float>(frame % 100) / 100, 0});
}

struct InputRecorder {
    std::vector<Input> first_players{};
    int steps = 0;

    void step(std::span<const Input> inputs) {
        first_players.push_back(inputs[0]);
        ++steps;
    }
    std::vector<Input> save() const { return first_players; }
    void restore(const std::vector<Input>& saved) { first_players = saved; }
    std::uint64_t hash() const { return hash_of(first_players); }
};

// Supplies the names that the manual's loop uses. Its packets take `latency` frames to arrive.
struct ManualPeer {
    struct Received {
        int player;
        std::int64_t tick;
        Input input;
        int arrival;
    };
    struct App {
        int frame = 0;
        Input input() const { return input_of_frame(frame); }
    };
    static constexpr int latency = 3;

    int me = 0;
    int input_delay = 0;
    int other = 1 - me;
    App app{};
    InputRecorder game{};
    Rollback<InputRecorder> session{game};
    std::deque<Received> inbox{};
    std::int64_t acknowledged = 0;

    void play_frame(ManualPeer& remote) {
        const auto send = [&](std::int64_t first_missing, std::vector<Received> inputs) {
            remote.acknowledged = first_missing;
            remote.inbox.insert(remote.inbox.end(), inputs.begin(), inputs.end());
        };
#include "manual_rollback_loop.inc"
        ++app.frame;
    }

    std::vector<Received> receive() {
        std::vector<Received> arrived;
        for (; !inbox.empty() && inbox.front().arrival <= app.frame; inbox.pop_front())
            arrived.push_back(inbox.front());
        return arrived;
    }

    std::vector<Received> unacknowledged_inputs() const {
        std::vector<Received> inputs;
        for (std::int64_t tick = acknowledged; const auto input = session.find_input(me, tick); ++tick)
            inputs.push_back({me, tick, *input, app.frame + latency});
        return inputs;
    }
};

TEST(ManualRollbackLoop, IsTheOneInTheManual) {
    EXPECT_THAT(contents_of(SOURCE_FOLDER "/docs/timeline.md"),
                testing::HasSubstr("\n\n" + contents_of(TEST_FOLDER "/manual_rollback_loop.inc") + "```"));
}

TEST(ManualRollbackLoop, DelaysEachInputAndSoSparesRollbacks) {
    constexpr int frames = 90;
    for (const int delay : {0, 1, ManualPeer::latency, 30}) {
        SCOPED_TRACE(delay);
        ManualPeer first{.me = 0, .input_delay = delay};
        ManualPeer second{.me = 1, .input_delay = delay};
        for (int frame = 0; frame < frames; ++frame) {
            first.play_frame(second);
            second.play_frame(first);
        }
        ASSERT_EQ(first.session.tick(), frames);
        for (int tick = delay; tick < frames - ManualPeer::latency; ++tick) {
            ASSERT_EQ(first.game.first_players[tick], input_of_frame(tick - delay)) << tick;
            ASSERT_EQ(second.game.first_players[tick], input_of_frame(tick - delay)) << tick;
        }
        EXPECT_EQ(first.game.steps == frames, delay >= ManualPeer::latency);
    }
}

}  // namespace
}  // namespace shmup::test

#include <shmup/timeline/playback.hpp>

#include "fuzz/targets/invariants.hpp"
#include "fuzz/targets/targets.hpp"

namespace shmup::fuzz {
namespace {

/// A game in which every input counts.
struct Tally {
    std::uint64_t sum = 0;

    void step(std::span<const Input> inputs) {
        for (const Input input : inputs) {
            require(
                input.stick().x >= -1 && input.stick().y >= -1 && input.aim().x >= -1 && input.aim().y >= -1,
                "an axis is in its range");
            const Input::Packed packed = input.packed();
            sum = 31 * sum + packed.axes + packed.held + packed.pressed;
        }
    }
    std::uint64_t hash() const { return sum; }
};

}  // namespace

bool try_replay(std::string_view bytes) {
    const Result<Replay> replay = parse_replay(bytes);
    if (!replay) {
        check_error(replay.error(), bytes);
        return false;
    }
    const Result<Replay> again = parse_replay(to_bytes(*replay));
    require(again && *again == *replay, "a replay that is written reads back the same");

    Tally game;
    Playback playback(game, *replay, {.game = "tally"}, {.memory_budget = 256});
    const std::int64_t middle = playback.seek(game, replay->ticks() / 2);
    const Tally in_the_middle = game;
    while (playback.step(game)) continue;
    playback.seek(game, middle);
    require(game.sum == in_the_middle.sum, "seeking back gives the same state");
    if (playback.divergence()) require(!to_string(*playback.divergence()).empty(), "a divergence has words");

    Replay rewound = *replay;
    rewound.truncate(middle);
    rewound.record(std::vector<Input>(replay->header().players), game);
    const Result<Replay> resumed = parse_replay(to_bytes(rewound));
    require(resumed && *resumed == rewound, "a recording can go on from any replay");
    return true;
}

}  // namespace shmup::fuzz

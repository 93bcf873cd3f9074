#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/base/scratch.hpp>
#include <shmup/input/input.hpp>
#include <shmup/math/random.hpp>

namespace shmup::test {

struct Bang {
    int player = 0;
    std::uint64_t id = 0;
    bool operator==(const Bang& other) const { return player == other.player; }
};

/// A copyable game whose hash depends on every input that it was ever given.
struct Toy {
    Random random{1};
    std::uint64_t memory = 0;
    std::uint64_t next_id = 1;
    BoundedVector<double> load{4096};
    Scratch<Bang> bangs{16};

    void step(std::span<const Input> inputs) {
        bangs.clear();
        for (std::size_t player = 0; player < inputs.size(); ++player) {
            memory = memory * 31 + hash_of(inputs[player]) + random.bits();
            if (inputs[player].pressed(Action::fire)) bangs.push_back({static_cast<int>(player), next_id++});
        }
    }
    void fields(Fields& field) const {
        field("random", random)("memory", memory)("next_id", next_id)("load", load);
    }
};

/// A game of one player that cannot be copied, and has a hash of its own and no fields.
class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;

    void step(Input input) { memory_ = memory_ * 31 + hash_of(input); }
    std::uint64_t hash() const { return memory_; }
    std::vector<std::uint64_t> save() const { return {memory_}; }
    void restore(const std::vector<std::uint64_t>& saved) { memory_ = saved[0]; }

private:
    std::uint64_t memory_ = 0;
};

/// For each tick, each player's input. Like a person's inputs, they stay the same for a few ticks at a time.
using InputLog = std::vector<std::vector<Input>>;

inline InputLog random_inputs(int ticks, int players, std::uint64_t seed = 1) {
    Random random(seed);
    InputLog log;
    std::vector<Input> inputs(players);
    for (int tick = 0; tick < ticks; ++tick) {
        for (Input& input : inputs) {
            input = input.continued();
            if (random.chance(0.1)) input.set_stick(random.point_in({{-1, -1}, {1, 1}}));
            if (random.chance(0.02)) input.set_aim(random.point_in({{-1, -1}, {1, 1}}));
            if (random.chance(0.1)) input.press(Action::fire, !input.held(Action::fire));
            if (random.chance(0.02)) input.press(custom_action(random.integer(0, 23)));
        }
        log.push_back(inputs);
    }
    return log;
}

/// The hash of every tick, from 0, when the inputs are simply played.
inline std::vector<std::uint64_t> straight_hashes(const InputLog& log, Toy game = {}) {
    std::vector<std::uint64_t> hashes{hash_of(game)};
    for (const auto& inputs : log) {
        game.step(inputs);
        hashes.push_back(hash_of(game));
    }
    return hashes;
}

}  // namespace shmup::test

#include <array>
#include <cmath>

#include <shmup/base/version.hpp>

#include "shooter/view.hpp"
#include "stages.hpp"

namespace shooter {
namespace {

using namespace shmup;

struct ShooterSound : testing::Test {
    void SetUp() override {
        ASSERT_TRUE(audio.has_output());
        for (const char* name : {"shot", "explosion"}) {
            ASSERT_TRUE(audio.load(name, FilePath(assets_folder) / (std::string(name) + ".wav")));
        }
    }

    /// The peaks of the left and right channels, over a sixth of a second of play.
    std::array<float, 2> listen(Input input) {
        std::array<float, 2> peaks{};
        for (int tick = 0; tick < 10; ++tick) {
            game.step(input);
            effects.react(game, audio);
            const std::vector<float> samples = audio.render(Audio::loopback_rate / ticks_per_second);
            for (std::size_t i = 0; i < samples.size(); ++i) {
                peaks[i % 2] = std::max(peaks[i % 2], std::abs(samples[i]));
            }
        }
        return peaks;
    }

    Audio audio{{.output = AudioOutput::loopback}};
    Game game{empty_stage(), 1};
    Effects effects;
};

TEST_F(ShooterSound, AShotIsHeardFromTheShipsSide) {
    game.world.teleport(game.ship, {-220, -260});
    EXPECT_LT(listen({})[0], 1e-4F);
    const auto [left, right] = listen(Input().hold(Action::fire));
    EXPECT_GT(left, 0.02F);
    EXPECT_GT(left, 1.5F * right);
}

TEST_F(ShooterSound, AKillIsHeardFromWhereItHappens) {
    game.world.damage(game.world.spawn("dart", {220, 100}), 1000);
    const auto [left, right] = listen({});
    EXPECT_GT(right, 0.05F);
    EXPECT_GT(right, 1.5F * left);
}

}  // namespace
}  // namespace shooter

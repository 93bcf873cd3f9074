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

TEST_F(ShooterSound, TheMusicCrossFadesToTheBossAndOutWhenItIsBeaten) {
    // The stage's music is a level on the left channel alone, and the boss's on the right.
    ASSERT_TRUE(
        audio.load("music", Sound{.channels = 2, .samples = std::vector<std::int16_t>{8000, 0, 8000, 0}}));
    ASSERT_TRUE(audio.load("boss_music",
                           Sound{.channels = 2, .samples = std::vector<std::int16_t>{0, 8000, 0, 8000}}));
    const auto levels_after = [&](int ticks) {
        std::vector<float> samples;
        for (int tick = 0; tick < ticks; ++tick) {
            play_music(game, audio);
            samples = audio.render(Audio::loopback_rate / ticks_per_second);
        }
        return Vektor2D(samples[samples.size() - 2], samples.back());
    };
    const float full = levels_after(5).x;
    ASSERT_GT(full, 0.1F);
    game.fight.boss = game.ship;
    const Vektor2D half_way = levels_after(60) / full;
    EXPECT_GT(std::min(half_way.x, half_way.y), 0.3F);
    EXPECT_LT(std::max(half_way.x, half_way.y), 0.85F);
    EXPECT_LT(glm::distance(levels_after(70), Vektor2D(0, full)), 0.01F);
    game.boss_beaten = true;
    EXPECT_GT(levels_after(10).y, 0.3F * full);
    EXPECT_LT(glm::length(levels_after(45)), 0.01F);
}

}  // namespace
}  // namespace shooter

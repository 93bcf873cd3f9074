#include "sidescroller/view.hpp"

#include <gtest/gtest.h>

#include "playing.hpp"

namespace sidescroller {
namespace {

TEST(View, OnlyAHardLandingHasTheThud) {
    for (const float drop : {427.0F, 428.0F}) {
        Audio audio({.output = AudioOutput::loopback});
        ASSERT_TRUE(audio.load("hard_landing", FilePath(assets) / "hard_landing.wav"));
        View view(audio);
        Game game(own_stages(), 1);
        game.world.teleport(game.hero, {450, -400 + drop + 125});
        for (int tick = 0; tick < 50; ++tick) {
            game.step({});
            view.react(game);
        }
        EXPECT_TRUE(hero_of(game).body().standing());
        EXPECT_EQ(audio.voice_count(), drop > 427.5F ? 1 : 0);
    }
}

}  // namespace
}  // namespace sidescroller

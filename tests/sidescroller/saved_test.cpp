#include <gmock/gmock.h>

#include "playing.hpp"
#include "support/near.hpp"
#include "support/saving.hpp"

namespace sidescroller {
namespace {

TEST(Saved, EachStageLoadsIntoAGameThatIsOnAnother) {
    for (int stage = 0; stage < 3; ++stage) {
        Game game(own_stages(), 4, stage), loaded(own_stages(), 1, (stage + 2) % 3);
        const Input input = rolling(1).press(Action::jump).hold(Action::fire);
        for (int jumps = 0; jumps < 5; ++jumps) play(game, input, 50);
        ASSERT_TRUE(test::succeeded(SavedGame(game).restore(loaded, {}, loaded.assets())));
        for (int jumps = 0; jumps < 8; ++jumps) {
            ASSERT_EQ(hash_of(loaded), hash_of(game));
            play(game, input, 50);
            play(loaded, input, 50);
        }
    }
}

TEST(Saved, RefusesWhatTheRulesCouldNotRunOn) {
    using test::refusal_of;
    using testing::HasSubstr;
    const Game game(own_stages(), 1);
    EXPECT_EQ(refusal_of(game, [](Game&) {}), "");
    EXPECT_THAT(refusal_of(game, [](Game& bad) { bad.stage_number = 3; }), HasSubstr("no such stage"));
    EXPECT_NE(refusal_of(game, [](Game& bad) { bad.stage_number = 1; }), "");
    EXPECT_THAT(refusal_of(game, [](Game& bad) { bad.world.spawn({.tag = 9999}); }), HasSubstr("no spawn"));
    EXPECT_THAT(refusal_of(game, [](Game& bad) { bad.checkpoint.x = 1e20F; }), HasSubstr("checkpoint"));
}

}  // namespace
}  // namespace sidescroller

#include <gmock/gmock.h>

#include "shooter/bot.hpp"
#include "stages.hpp"
#include "support/near.hpp"
#include "support/saving.hpp"

namespace shooter {
namespace {

TEST(ShooterSave, LoadsIntoAFreshGameInEveryPhaseOfTheBoss) {
    const Game first(shipped_content({.boss_only = true}), 3);
    Game game = first, loaded = first;
    for (int tick = 0; !game.status().decided(); ++tick) {
        if (tick % 397 == 0) {
            ASSERT_EQ(hash_of(loaded), hash_of(game)) << tick;
            loaded = first;
            ASSERT_TRUE(test::succeeded(SavedGame(game).restore(loaded, {}, first.assets())));
        }
        const Input input = bot_input(game);
        game.step(input);
        loaded.step(input);
    }
    EXPECT_EQ(loaded.fight.phase, 3);
    EXPECT_EQ(hash_of(loaded), hash_of(game));
}

TEST(ShooterSave, RefusesWhatTheRulesCouldNotRunOn) {
    using test::refusal_of;
    using testing::HasSubstr;
    const Game game(shipped_content(), 1);
    EXPECT_EQ(refusal_of(game, [](Game&) {}), "");
    EXPECT_THAT(refusal_of(game, [](Game& bad) { bad.fight.phase = 4; }), HasSubstr("no such phase"));
    EXPECT_THAT(refusal_of(game, [](Game& bad) { bad.options = 1000; }), HasSubstr("stock"));
    EXPECT_THAT(refusal_of(game, [](Game& bad) { bad.blast = Blast{.age = -5}; }), HasSubstr("timer"));
    EXPECT_NE(refusal_of(game, [](Game& bad) { bad.world = World(); }), "");
}

}  // namespace
}  // namespace shooter

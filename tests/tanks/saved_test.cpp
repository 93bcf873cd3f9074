#include <gmock/gmock.h>

#include "matches.hpp"
#include "support/near.hpp"
#include "support/saving.hpp"

namespace tanks {
namespace {

TEST(Saved, ASiegeWithBrokenWallsHasTheSameFuture) {
    const Game first = game_in(assets_folder / "arenas/brickyard.bmp", 3, Mode::siege);
    Game game = first, loaded = first;
    play(game, 1500);
    ASSERT_NE(hash_of(game.world.terrain()), hash_of(first.world.terrain()));
    ASSERT_TRUE(test::succeeded(SavedGame(game).restore(loaded)));
    play(game, 600);
    play(loaded, 600);
    EXPECT_EQ(hash_of(loaded), hash_of(game));
}

TEST(Saved, RefusesWhatTheRulesCouldNotRunOn) {
    using test::refusal_of;
    using testing::HasSubstr;
    const Game game = game_on("1..2\n");
    EXPECT_EQ(refusal_of(game, [](Game&) {}), "");
    EXPECT_THAT(refusal_of(game, [](Game& bad) { bad.wave = 4; }), HasSubstr("no such wave"));
    EXPECT_THAT(refusal_of(game, [](Game& bad) { bad.tanks[1].speed = 1e30F; }), HasSubstr("speed"));
    EXPECT_THAT(refusal_of(game, [](Game& bad) { bad.world.spawn({.faction = Faction{2}}); }),
                HasSubstr("nobody drives"));
}

}  // namespace
}  // namespace tanks

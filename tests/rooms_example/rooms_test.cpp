// A bot plays the rooms example through its inputs, with no window.

#include <gtest/gtest.h>

#include <shmup/shmup.hpp>

namespace rooms {
#include "../../demos/examples/rooms.cpp"
}

namespace shmup::test {
namespace {

/// Heads right and jumps over spikes. Each of its other skills can be taken away.
struct RoomsBot {
    bool climbs = true, wall_jumps = true, throws = true;
    float way = 1;

    Input choose(const rooms::Game& game) {
        const World& world = game.world;
        const Actor& hero = *world.find(game.hero);
        const PlatformBody& body = hero.body();
        const bool off_wall = wall_jumps && game.room == 1 && body.wall_slide_side != 0;
        if (off_wall) way = -static_cast<float>(body.wall_slide_side);
        if (body.standing() || body.position.y > 260) way = 1;

        const auto wall = world.terrain().ray(hero.position, hero.position + Vektor2D(130, 0));
        if (wall && wall->piece.power != unbreakable && body.standing()) {
            const bool is_waiting = world.projectiles().bullet_count() > 0;
            return Input().hold(Action::fire, throws && !is_waiting);
        }
        const bool at_wall = wall && wall->time < 0.1F && game.room == 1;
        const bool spikes_ahead = world.find_nearest(hero.position + Vektor2D(40, -16), 32, {rooms::hazards});
        return Input()
            .set_stick({way, climbs && game.room == 0 && body.position.x > 600 ? 1 : 0})
            .press(Action::jump, off_wall || (body.standing() && (at_wall || spikes_ahead)))
            .hold(Action::jump);
    }

    rooms::Game play() {
        rooms::Game game;
        for (int tick = 0; tick < 1800 && !game.won(); ++tick) game.step(choose(game));
        return game;
    }
};

TEST(RoomsExample, ABotGetsOutUnhurt) {
    const rooms::Game game = RoomsBot().play();
    EXPECT_TRUE(game.won()) << game.room << ' ' << game.world.find(game.hero)->position.x;
    EXPECT_EQ(game.world.find(game.hero)->power_share(), 1);
}

TEST(RoomsExample, EachRoomNeedsItsMove) {
    EXPECT_EQ(RoomsBot{.climbs = false}.play().room, 0U);
    EXPECT_EQ(RoomsBot{.wall_jumps = false}.play().room, 1U);
    EXPECT_EQ(RoomsBot{.throws = false}.play().room, 2U);
}

TEST(RoomsExample, SpikesHurtAgainAndAgainAndDeathStartsTheRoomAfresh) {
    rooms::Game game;
    const auto hero = [&] { return *game.world.find(game.hero); };
    const Vektor2D start = hero().position;
    for (int tick = 0; tick < 200 && hero().power == 3; ++tick) game.step(Input().set_stick({1, 0}));
    ASSERT_EQ(hero().power, 2);
    for (int tick = 0; tick < 60; ++tick) game.step(Input());
    EXPECT_EQ(hero().power, 1);
    for (int tick = 0; tick < 60; ++tick) game.step(Input());
    EXPECT_EQ(hero().power, 3);
    EXPECT_EQ(hero().position, start);
}

}  // namespace
}  // namespace shmup::test

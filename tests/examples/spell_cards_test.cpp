// Plays the boss of five spell cards with no window. Every header that it includes must be included here
// first.

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <set>

#include <gtest/gtest.h>

#include <shmup/shmup.hpp>

namespace spell_cards {
#include "../../demos/examples/spell_cards.cpp"
}

namespace shmup::test {
namespace {

using spell_cards::Game;

constexpr Faction invaders{1};
constexpr int ticks_before_attack = 100;
enum Card { rainbow_rings, freeze_and_release, orbit, wrap_and_bounce, shatter_at_the_edge, card_count };

void play_cards(Game& game, int ticks, Input input = {}) {
    for (int tick = 0; tick < ticks; ++tick) {
        game.step(input);
        for (const ScriptFault& fault : game.world.events().faults)
            ADD_FAILURE() << to_string(error_of(fault));
    }
}

// A fight in which that card is about to attack a ship that nothing hits.
Game fight_at(int card, int difficulty) {
    Game game(spell_cards::load_catalogue().value(), difficulty);
    game.world.find(game.ship)->invulnerable_ticks = unlimited;
    play_cards(game, ticks_before_attack);
    while (game.cards_left > card_count - 1 - card && game.world.tick() < 1000) {
        game.world.damage(game.boss, 1000);
        play_cards(game, 1);
    }
    return game;
}

std::vector<Bullet> hostile_bullets(Game& game) {
    std::vector<Bullet> bullets;
    for (const BulletInfo& info : game.world.projectiles().query({.factions = invaders})) {
        const Bullet bullet = game.world.projectiles().find(info.id).value();
        if (bullet.kind.damage > 0) bullets.push_back(bullet);
    }
    return bullets;
}

std::vector<Bullet> bullets_tinted(Game& game, std::uint32_t tint) {
    std::vector<Bullet> bullets = hostile_bullets(game);
    std::erase_if(bullets, [&](const Bullet& bullet) { return bullet.tint != tint; });
    return bullets;
}

template <class Condition>
bool play_cards_until(Game& game, Condition condition) {
    for (int tick = 0; tick < 600 && !condition(); ++tick) play_cards(game, 1);
    return condition();
}

class SpellCard : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(EachDifficulty, SpellCard, testing::Range(0, 4));

TEST_P(SpellCard, ARingFadesInWithAColourForEachBulletAndCurls) {
    Game game = fight_at(rainbow_rings, GetParam());
    ASSERT_TRUE(play_cards_until(game, [&] { return !hostile_bullets(game).empty(); }));
    const std::vector<Bullet> ring = hostile_bullets(game);
    std::set<std::uint32_t> tints;
    for (const Bullet& bullet : ring) tints.insert(bullet.tint);
    EXPECT_GE(ring.size(), 12U);
    EXPECT_EQ(tints.size(), ring.size());

    play_cards(game, 10);
    EXPECT_EQ(game.world.projectiles().position(ring[0].id), ring[0].position);
    play_cards(game, 30);
    EXPECT_GT(
        std::abs(angle_between(game.world.projectiles().velocity(ring[0].id).value(), ring[0].velocity)), 10);
}

TEST_P(SpellCard, OnlyTheBlueRiceFreezesAndThenComesForTheShip) {
    constexpr std::uint32_t blue = 0x40A0FF, red = 0xFF5070, frost = 0xE0F0FF;
    Game game = fight_at(freeze_and_release, GetParam());
    ASSERT_TRUE(play_cards_until(game, [&] { return !bullets_tinted(game, frost).empty(); }));
    play_cards(game, 10);
    const std::vector<Bullet> frozen = bullets_tinted(game, frost);
    EXPECT_GE(frozen.size(), 30U);
    EXPECT_TRUE(bullets_tinted(game, blue).empty());
    EXPECT_FALSE(bullets_tinted(game, red).empty());
    for (const Bullet& bullet : bullets_tinted(game, red)) EXPECT_GT(glm::length(bullet.velocity), 1);
    play_cards(game, 50);
    for (const Bullet& bullet : frozen)
        EXPECT_EQ(game.world.projectiles().position(bullet.id), bullet.position);

    play_cards(game, 70);
    for (const Bullet& bullet : frozen) {
        const Vektor2D velocity = game.world.projectiles().velocity(bullet.id).value();
        EXPECT_GT(glm::length(velocity), 0.5F);
        EXPECT_LT(std::abs(angle_between(velocity, game.world.find(game.ship)->position - bullet.position)),
                  26);
    }
}

TEST_P(SpellCard, OrbsCircleTheBossAsSheMovesAndThenFlyOff) {
    Game game = fight_at(orbit, GetParam());
    const auto orbs = [&] { return game.world.projectiles().query({.look = "orb"}); };
    ASSERT_TRUE(play_cards_until(game, [&] { return !orbs().empty(); }));
    const BulletId orb = orbs()[0].id;
    const auto boss = [&] { return game.world.find(game.boss)->position; };
    const auto offset = [&] { return game.world.projectiles().position(orb).value() - boss(); };
    play_cards(game, 70);
    const Vektor2D first_offset = offset();
    const Vektor2D first_place = boss();
    play_cards(game, 50);
    EXPECT_GT(glm::distance(boss(), first_place), 5);
    EXPECT_NEAR(glm::length(first_offset), 150, 2);
    EXPECT_NEAR(glm::length(offset()), 150, 2);
    EXPECT_NEAR(std::abs(angle_between(first_offset, offset())), 60, 2);
    play_cards(game, 20);
    EXPECT_FALSE(game.world.projectiles().find(orb).value().orbit);
}

TEST_P(SpellCard, RiceWrapsAndPelletsBounceOnceIntoOrbs) {
    Game game = fight_at(wrap_and_bounce, GetParam());
    std::map<AtEdge, int> meetings;
    for (int tick = 0; tick < 500; ++tick) {
        play_cards(game, 1);
        for (const EdgeHit& hit : game.world.events().edges) {
            ++meetings[hit.action];
            if (hit.action == AtEdge::leaves) continue;
            const Bullet after = game.world.projectiles().find(hit.bullet.id).value();
            if (hit.action == AtEdge::wraps) {
                EXPECT_EQ(after.kind.look, Name("rice"));
                EXPECT_NEAR(after.position.x, -hit.bullet.position.x, 3);
            } else {
                EXPECT_EQ(after.kind.look, Name("pellet"));
                EXPECT_GT(glm::dot(after.velocity, hit.normal), 0);
            }
        }
    }
    EXPECT_GT(meetings[AtEdge::wraps], 20);
    EXPECT_GT(meetings[AtEdge::bounces], 20);
    EXPECT_FALSE(game.world.projectiles().query({.look = "orb"}).empty());
}

TEST_P(SpellCard, ACometShattersWhereItMeetsTheEdge) {
    Game game = fight_at(shatter_at_the_edge, GetParam());
    const auto comet_meets_edge = [&] {
        const auto hits = game.world.events().edges;
        return !hits.empty() && game.world.projectiles().find(hits[0].bullet.id)->kind.look == Name("comet");
    };
    ASSERT_TRUE(play_cards_until(game, comet_meets_edge));
    const Bullet comet = game.world.projectiles().find(game.world.events().edges[0].bullet.id).value();
    EXPECT_FALSE(game.world.playfield().rect().grown(-1).contains(comet.position));
    EXPECT_TRUE(game.world.projectiles().query({.look = "rice"}).empty());
    play_cards(game, 1);
    EXPECT_FALSE(game.world.projectiles().contains(comet.id));
    const Selection shards{.region = Collider{Circle{1}, comet.position}, .look = "rice", .tint = comet.tint};
    EXPECT_GE(game.world.projectiles().query(shards).size(), 20U);
}

TEST(SpellCards, EachHarderDifficultyIsDenserOnEveryCard) {
    for (int card = 0; card < card_count; ++card) {
        std::size_t easier = 0;
        for (int difficulty = 0; difficulty < 4; ++difficulty) {
            Game game = fight_at(card, difficulty);
            std::size_t bullets = 0;
            for (int sample = 0; sample < 20; ++sample) {
                play_cards(game, 40);
                bullets += game.world.projectiles().bullet_count();
            }
            EXPECT_GT(bullets, easier * 6 / 5) << game.card << ", difficulty " << difficulty;
            easier = bullets;
        }
    }
}

TEST(SpellCards, CardsTimeOutAndTheLastLeavesNoBullet) {
    Game game = fight_at(rainbow_rings, 3);
    std::set<std::string> names;
    while (!game.won() && game.world.tick() < 20000) {
        names.insert(game.card);
        play_cards(game, 1);
    }
    EXPECT_EQ(names.size(), 5U);
    EXPECT_NEAR(static_cast<double>(game.world.tick()), card_count * (ticks_before_attack + 45 * 60), 20);
    play_cards(game, 30);
    EXPECT_EQ(game.world.projectiles().bullet_count(), 0U);
}

TEST(SpellCards, AShipThatKeepsStillLoses) {
    Game game(spell_cards::load_catalogue().value(), 1);
    while (!game.lost() && !game.won()) play_cards(game, 1);
    play_cards(game, 60, Input().hold(Action::fire));
    EXPECT_TRUE(game.lost());
    EXPECT_FALSE(game.won());
}

// What a player can tell from the screen: it takes each bullet to fly straight on, and keeps under the boss.
Input dodge_and_fire(const Game& game) {
    const Vektor2D ship = game.world.find(game.ship)->position;
    const Vektor2D home{game.world.find(game.boss)->position.x, -220};
    std::vector<BulletView> nearby;
    game.world.projectiles().read_bullets([&](std::span<const BulletView> bullets) {
        for (const BulletView& bullet : bullets) {
            if (bullet.faction == invaders && glm::distance(bullet.position, ship) < 90)
                nearby.push_back(bullet);
        }
    });
    const auto cost_of = [&](Vektor2D velocity) {
        float cost = glm::distance(ship + 8.0F * velocity, home) / 400;
        for (const BulletView& bullet : nearby) {
            const Vektor2D offset = bullet.position - ship;
            const Vektor2D closing = bullet.velocity - velocity;
            const float when =
                std::clamp(-glm::dot(offset, closing) / (glm::dot(closing, closing) + 1e-6F), 1.0F, 14.0F);
            const float threat = std::max(16 - glm::length(offset + when * closing), 0.0F);
            cost += threat * threat * threat / (20 * (when + 3));
        }
        return cost;
    };
    Input best;
    float least = cost_of({0, 0});
    for (int choice = 0; choice < 16; ++choice) {
        const bool slow = choice < 8;
        const Vektor2D way = from_angle(45.0F * static_cast<float>(choice));
        const float cost = cost_of(way * (slow ? spell_cards::slow_speed : spell_cards::full_speed));
        if (cost >= least) continue;
        least = cost;
        best = Input().set_stick(way).hold(Action::focus, slow);
    }
    return best.hold(Action::fire);
}

TEST_P(SpellCard, TheFightCanBeWonByBreakingEveryCard) {
    Game game(spell_cards::load_catalogue().value(), GetParam());
    play_cards(game, 1);
    while (!game.lost() && !game.won()) {
        ASSERT_GT(game.world.scripts().value("seconds"), 1) << game.card;
        play_cards(game, 1, dodge_and_fire(game));
    }
    EXPECT_TRUE(game.won()) << game.card;
}

}  // namespace
}  // namespace shmup::test

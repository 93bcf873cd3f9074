#include <shmup/math/random.hpp>

#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

class PlayfieldEdges : public ProjectileFixture {
protected:
    BulletId fire(Vektor2D position, Vektor2D velocity, BulletEdges sides,
                  BulletKind kind = {.shape = Point{}}) {
        kind.edges = sides;
        return launch(position, velocity, kind);
    }
    void play(int ticks = 1) {
        for (int tick = 0; tick < ticks; ++tick) {
            const Rect before = std::exchange(field, field.moved(scroll));
            const ProjectileEvents& events =
                shots.step({targets, field.grown(20), &terrain, {}, field, before});
            hits.insert(hits.end(), events.hits.begin(), events.hits.end());
            walls.insert(walls.end(), events.walls.begin(), events.walls.end());
            ends.insert(ends.end(), events.bullet_ends.begin(), events.bullet_ends.end());
            met.insert(met.end(), events.edges.begin(), events.edges.end());
        }
    }

    Rect field{{-100, -50}, {100, 50}};
    Vektor2D scroll{0, 0};
    std::vector<EdgeHit> met;
};

constexpr BulletEdges bouncing = BulletEdges::all(AtEdge::bounces),
                      wrapping = BulletEdges::all(AtEdge::wraps);

TEST_F(PlayfieldEdges, ABounceIsSweptAlongItsTruePath) {
    add_target({.key = 1, .shape = Circle{1}, .position = {90, 30}});  // On the way back.
    add_target(
        {.key = 2, .shape = Circle{1}, .position = {80, 20}});  // On the straight line from end to end.
    add_target({.key = 3, .shape = Circle{1}, .position = {110, 30}});
    const BulletId id = fire({80, 0}, {40, 40}, bouncing, {.shape = Point{}, .pierces = 9});
    play();
    ASSERT_EQ(met.size(), 1U);
    EXPECT_EQ(met[0].time, 0.5F);
    EXPECT_EQ(met[0].normal, Vektor2D(-1, 0));
    EXPECT_EQ(met[0].action, AtEdge::bounces);
    EXPECT_EQ(met[0].bullet.position, Vektor2D(100, 20));
    EXPECT_EQ(met[0].bullet.velocity, Vektor2D(40, 40));
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].target.key, 1U);
    EXPECT_EQ(bullet(id).position, Vektor2D(80, 40));
    EXPECT_EQ(bullet(id).velocity, Vektor2D(-40, 40));
    EXPECT_EQ(views()[0].previous, Vektor2D(80, 0));
    EXPECT_EQ(shots.edge_hits(id), 1);
    EXPECT_EQ(bullet(id).bounces, 0);
}

TEST_F(PlayfieldEdges, AWrapHitsOnBothSidesAndNothingBetween) {
    for (const float x : {95.0F, 0.0F, 110.0F, -95.0F}) add_target({.shape = Circle{1}, .position = {x, 0}});
    const BulletId id = fire({90, 0}, {30, 0}, wrapping, {.shape = Point{}, .pierces = 9});
    play();
    ASSERT_EQ(hits.size(), 2U);
    EXPECT_EQ(hits[0].target.index, 0U);
    EXPECT_EQ(hits[1].target.index, 3U);
    EXPECT_NEAR(bullet(id).position.x, -80, 1e-4);
    EXPECT_NEAR(views()[0].previous.x, -110, 1e-4);
}

TEST_F(PlayfieldEdges, ABulletThatWrapsCannotBeShotDownBetween) {
    fire({90, 0}, {30, 0}, wrapping, {.shape = Circle{2}, .power = 1});
    const auto mine = [&](float x) { return shots.spawn(Shot{}, {invaders, {x, 0}}); };
    shots.set_frozen(heroes, true);
    mine(0);
    const BulletId beyond = mine(-85);
    play();
    shots.set_frozen(heroes, false);
    play();
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].bullet.id, beyond);
}

TEST_F(PlayfieldEdges, ABulletThatIsShotDownAsItArrivesHasWrapped) {
    shots.spawn(Shot{}, {invaders, {-100, 0}});
    fire({90, 0}, {30, 0}, wrapping, {.shape = Circle{2}, .power = 1});
    play();
    ASSERT_EQ(hits.size(), 1U);
    ASSERT_EQ(met.size(), 1U);
    EXPECT_EQ(met[0].action, AtEdge::wraps);
    EXPECT_NEAR(hits[0].time, met[0].time, 1e-6);
}

TEST_F(PlayfieldEdges, ABulletThatIsShotDownAsItLeavesHasNotWrapped) {
    const BulletId id = shots.spawn(
        {.speed = 30, .kind = {.shape = Circle{2}, .power = 1, .edges = wrapping}}, {heroes, {100, 0}});
    shots.spawn({.kind = {.pierces = 1}}, {invaders, {100, 0}});
    play(2);
    ASSERT_EQ(ends.size(), 1U);
    EXPECT_EQ(ends[0].bullet.id, id);
    EXPECT_EQ(ends[0].bullet.position, Vektor2D(100, 0));
    EXPECT_TRUE(met.empty());
}

TEST_F(PlayfieldEdges, ABulletThatIsShotDownAsItTurnsInACornerHasNotWrapped) {
    const BulletEdges sides{.right = AtEdge::bounces, .top = AtEdge::wraps};
    const BulletId id =
        shots.spawn({.kind = {.shape = Capsule{10, 0.5F}, .power = 1, .edges = sides}}, {heroes, {90, 40}});
    shots.spawn({.kind = {.shape = Point{}, .pierces = 1}}, {invaders, {95, 55}});
    shots.set_velocity(id, {20, 20});
    play(2);
    ASSERT_EQ(ends.size(), 1U);
    EXPECT_EQ(ends[0].bullet.position, Vektor2D(100, 50));
    ASSERT_EQ(met.size(), 1U);
    EXPECT_EQ(met[0].action, AtEdge::bounces);
}

TEST_F(PlayfieldEdges, ASideThatScrollsOverABulletWithNoRoomMeetsIt) {
    build_walls({{{-200, -20}, {0, -4}}, {{-200, 4}, {0, 20}}});
    scroll = {10, 0};
    for (const AtEdge action : {AtEdge::leaves, AtEdge::wraps}) {
        const BulletId id = fire({field.min.x + 5, 0}, {1, 0}, {.left = action}, {.shape = Circle{5}});
        met.clear();
        play();
        ASSERT_EQ(met.size(), 1U);
        EXPECT_EQ(met[0].action, action);
        EXPECT_EQ(met[0].time, 0.5F);
        EXPECT_EQ(bullet(id).position.x > 0, action == AtEdge::wraps);
    }
}

TEST_F(PlayfieldEdges, ASpentBulletMeetsNoEdge) {
    add_target({.shape = Circle{1}, .position = {95, 0}});
    add_target({.shape = Circle{1}, .position = {100, 20}});
    fire({90, 0}, {30, 0}, bouncing);
    shots.set_frozen(heroes, true);
    shots.spawn({.speed = 30, .kind = {.edges = wrapping}},
                {heroes, {100, 20}});  // It hits as it would wrap.
    play();
    shots.set_frozen(heroes, false);
    play();
    EXPECT_EQ(hits.size(), 2U);
    EXPECT_TRUE(met.empty());
}

TEST_F(PlayfieldEdges, AfterSoManyTimesItLeavesAndSaysSoOnce) {
    fire({0, 0}, {7, 0}, {.left = AtEdge::wraps, .right = AtEdge::bounces, .times = 2});
    play(200);
    ASSERT_EQ(met.size(), 3U);
    EXPECT_EQ(met[0].action, AtEdge::bounces);
    EXPECT_EQ(met[1].action, AtEdge::wraps);
    EXPECT_EQ(met[2].action, AtEdge::leaves);
    EXPECT_EQ(met[2].normal, Vektor2D(1, 0));
    ASSERT_EQ(ends.size(), 1U);
    EXPECT_EQ(ends[0].cause, EndCause::left);
}

TEST_F(PlayfieldEdges, AKindWithoutEdgesMakesNoEvent) {
    fire({0, 0}, {0, 0}, bouncing);
    launch({0, 0}, {7, 0});
    play(30);
    EXPECT_TRUE(met.empty());
    EXPECT_EQ(ends.size(), 1U);
}

TEST_F(PlayfieldEdges, AFountainLivesOnAboveTheTopAndLeavesByTheBottom) {
    const BulletId id = fire({0, 0}, {0, 20}, {.top = AtEdge::lives_on});
    shots.set_motion(id, {.gravity = {0, -1}});
    play(20);
    EXPECT_GT(bullet(id).position.y, 150);
    play(40);
    ASSERT_EQ(met.size(), 2U);
    EXPECT_EQ(met[0].action, AtEdge::lives_on);
    EXPECT_EQ(met[1].normal, Vektor2D(0, 1));
    EXPECT_FALSE(shots.contains(id));
}

TEST_F(PlayfieldEdges, OneBornOutsideFliesInBeforeItBounces) {
    const BulletId id = shots.spawn({.speed = 10, .kind = {.edges = bouncing}}, {heroes, {-300, 0}});
    const BulletId away = shots.spawn({.speed = -1, .kind = {.edges = wrapping}}, {heroes, {-300, 0}});
    play(42);
    ASSERT_EQ(met.size(), 1U);
    EXPECT_EQ(met[0].normal, Vektor2D(-1, 0));
    EXPECT_EQ(bullet(id).position.x, 90);
    EXPECT_LT(bullet(away).position.x, -300);
}

TEST_F(PlayfieldEdges, AScrollingSideThrowsBackWhatItOvertakes) {
    const BulletId id = fire({-98, 0}, {0, 0}, bouncing);
    scroll = {4, 0};
    play();
    EXPECT_EQ(bullet(id).velocity, Vektor2D(8, 0));
    EXPECT_EQ(bullet(id).position, Vektor2D(-94, 0));
}

TEST_F(PlayfieldEdges, AScrollingSidePushesNoGrenadeIntoAWall) {
    build_walls({{{-90, -50}, {-80, 50}}});
    const BulletId id =
        fire({-94, 0}, {0, 0}, bouncing, {.shape = Circle{4}, .physics = BulletPhysics{.restitution = 0}});
    scroll = {4, 0};
    play(3);
    EXPECT_FALSE(met.empty());
    EXPECT_NEAR(bullet(id).position.x, -94, 0.01);
}

TEST_F(PlayfieldEdges, ABulletThatIsReflectedWhereTheScrollThenLeavesItIsCulled) {
    add_target({.shape = Circle{5}, .position = {-80, 0}});
    launch({-90, 0}, {100, 0});
    bounds = field.moved({50, 0});
    const auto parry = [](Hit& hit) {
        hit.fate = Fate::reflected;
        return true;
    };
    ASSERT_EQ(step(parry).hits.size(), 1U);
    ASSERT_EQ(ends.size(), 1U);
    EXPECT_EQ(ends[0].cause, EndCause::left);
}

TEST_F(PlayfieldEdges, NoneEscapesAPlayfieldThatShrinksBetweenSteps) {
    const BulletId id = fire({99, 0}, {1, 0}, bouncing);
    field.max.x = 95;
    play(10);
    EXPECT_EQ(met.size(), 1U);
    EXPECT_EQ(bullet(id).position.x, 89);
}

TEST_F(PlayfieldEdges, WallsAndSidesComeInOrderOfTime) {
    build_walls({{{40, -50}, {50, 50}}});
    const BulletId id = fire({60, 0}, {-100, 0}, bouncing, {.shape = Point{}, .bounces = 1});
    play();
    ASSERT_EQ(walls.size(), 1U);
    ASSERT_EQ(met.size(), 1U);
    EXPECT_NEAR(met[0].time, 0.6, 1e-3);
    EXPECT_NEAR(bullet(id).position.x, 60, 0.1);
}

TEST_F(PlayfieldEdges, ACurvedLaserBouncesButNoLaserWraps) {
    const auto laser = [&](LaserType type, BulletEdges sides) {
        return shots.spawn({.speed = 30, .kind = {.edges = sides}, .laser = {.type = type}},
                           {heroes, {90, 0}});
    };
    const BulletId curved = laser(LaserType::curved, bouncing);
    laser(LaserType::curved, wrapping);
    laser(LaserType::straight, bouncing);
    play(2);
    ASSERT_EQ(met.size(), 3U);
    EXPECT_EQ(bullet(curved).velocity, Vektor2D(-30, 0));
    EXPECT_EQ(met[1].action, AtEdge::leaves);
    EXPECT_EQ(met[2].action, AtEdge::leaves);
}

// Seen from the playfield, a bouncing bullet is a straight flight folded up, and a wrapping one is rolled up.
TEST_F(PlayfieldEdges, FlightsMatchFoldedAndRolledLines) {
    Random random(15);
    scroll = {0.7F, -1.3F};
    play();
    std::vector<Bullet> starts;
    for (int count = 0; count < 600; ++count) {
        const float speed = count % 5 == 0 ? random.real(100, 900) : random.real(0, 9);
        const BulletKind kind{.edges = std::array{bouncing, wrapping, BulletEdges()}[count % 3]};
        const Vektor2D place = field.centre() + Vektor2D(random.real(-90, 90), random.real(-40, 40));
        starts.push_back(bullet(shots.spawn({speed, random.real(0, 360), kind}, {heroes, place})));
    }
    play();
    const Rect first = field;
    constexpr int ticks = 60;
    play(ticks);
    for (const Bullet& start : starts) {
        const glm::dvec2 size(first.size());
        const glm::dvec2 straight =
            glm::dvec2(start.position - first.min) + double{ticks} * glm::dvec2(start.velocity - scroll);
        const glm::dvec2 laps = glm::floor(straight / size), rolled = straight - laps * size;
        const auto own =
            std::count_if(met.begin(), met.end(), [&](auto& hit) { return hit.bullet.id == start.id; });
        if (start.kind.edges == BulletEdges()) {
            EXPECT_EQ(own, laps == glm::dvec2(0, 0) ? 0 : 1);
            continue;
        }
        const glm::dvec2 odd = start.kind.edges == bouncing ? glm::mod(laps, 2.0) : glm::dvec2(0, 0);
        const glm::dvec2 expected = glm::mix(rolled, size - rolled, odd);
        EXPECT_LT(glm::distance(glm::dvec2(bullet(start.id).position - field.min), expected), 0.1);
        EXPECT_EQ(own, std::abs(laps.x) + std::abs(laps.y));
    }
}

}  // namespace
}  // namespace shmup::test

#include "tables.hpp"

namespace shmup::test {
namespace {

TEST(ActorKeys, GiveAShotPhysics) {
    Catalogue catalogue = catalogue_of(table_of(R"(
        shots.plain = {}
        shots.stone = { physics = {} }
        shots.ball = { physics = { restitution = 0.75, friction = 2, lands_on_one_way = false } }
        shots.puck = { like = "ball", physics.friction = 0 })"));
    EXPECT_FALSE(catalogue.shots["plain"].kind.physics);
    EXPECT_EQ(catalogue.shots["stone"].kind.physics, BulletPhysics());
    EXPECT_EQ(catalogue.shots["ball"].kind.physics, (BulletPhysics{0.75F, 2, false}));
    EXPECT_EQ(catalogue.shots["puck"].kind.physics, (BulletPhysics{0.75F, 0, false}));
}

TEST(ActorErrors, OfPhysicsNameTheKey) {
    EXPECT_THAT(error_of(table_of("shots.a.physics.restitution = 1.5")),
                testing::HasSubstr("1:31: 'restitution' must"));
    EXPECT_THAT(error_of(table_of("shots.a.physics.friction = -1")),
                testing::HasSubstr("1:28: 'friction' must"));
    EXPECT_THAT(error_of(table_of("shots.a.physics.fricton = 1")),
                testing::HasSubstr("did you mean 'friction'?"));
}

}  // namespace
}  // namespace shmup::test

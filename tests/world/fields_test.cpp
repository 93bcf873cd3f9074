#include "fixtures.hpp"
#include "support/listed_members.hpp"
#include "world/world_state.hpp"

namespace shmup::test {
namespace {

TEST(Hashes, EveryMemberOfAWorldIsListed) {
    EXPECT_TRUE(lists_every_member(Animation()));
    EXPECT_TRUE(lists_every_member(Mount()));
    EXPECT_TRUE(lists_every_member(ActorArguments()));
    EXPECT_TRUE(lists_every_member(Actor()));
    EXPECT_TRUE(lists_every_member(ActorType()));
    EXPECT_TRUE(lists_every_member(Catalogue()));
    EXPECT_TRUE(lists_every_member(Playfield()));
    EXPECT_TRUE(lists_every_member(detail::ExtraWeapon()));
    EXPECT_TRUE(lists_every_member(detail::ScriptedPlatform()));
    EXPECT_TRUE(lists_every_member(detail::TargetTrail()));
    EXPECT_TRUE(lists_every_member(detail::TouchingPair()));
    EXPECT_TRUE(lists_every_member(detail::PendingWound()));
    EXPECT_TRUE(lists_every_member(detail::SensorVisit()));
    EXPECT_TRUE(lists_every_member(detail::ClipProgress()));
    EXPECT_TRUE(lists_every_member(SpriteClip()));
    EXPECT_TRUE(lists_every_member(SpriteClips()));
    EXPECT_TRUE(lists_every_member(ActorInfo()));
    EXPECT_TRUE(lists_every_member(CameraFollower()));
    EXPECT_TRUE(lists_every_member(CameraFollower::Progress()));
    EXPECT_TRUE(lists_every_member(detail::WorldState({})));
}

TEST(Hashes, CoverTheCatalogue) {
    const auto hash_with = [](auto change) {
        Catalogue catalogue{.actors = {{"boss", {.more_weapons = {Weapon()}, .parts = {ActorType()}}}},
                            .shots = {{"rice", {}}}};
        change(catalogue);
        return hash_of(World({.catalogue = catalogue}));
    };
    const std::uint64_t plain = hash_with([](Catalogue& /*unchanged*/) {});
    EXPECT_NE(plain, hash_with([](Catalogue& changed) { changed.shots["rice"].speed = 2; }));
    EXPECT_NE(plain, hash_with([](Catalogue& changed) { changed.actors["boss"].parts[0].actor.power = 2; }));
    EXPECT_NE(plain, hash_with([](Catalogue& changed) { changed.actors["boss"].more_weapons[0].count = 2; }));
}

}  // namespace
}  // namespace shmup::test

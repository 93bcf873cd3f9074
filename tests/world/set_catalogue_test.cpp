#include <algorithm>

#include <gtest/gtest.h>

#include <shmup/world.hpp>

namespace shmup {
namespace {

/// A type that fires every tick, and a shot, whose power and speed are `version`.
Catalogue catalogue_of_version(float version) {
    Catalogue catalogue;
    catalogue.actors["grunt"].actor = {
        .faction = Faction{1},
        .power = version,
        .script = compile_pattern(version == 1 ? "loop { fire rice; wait 1 }" : "wait 99").value()};
    catalogue.shots["rice"] = {.speed = version};
    return catalogue;
}

TEST(SetCatalogue, ChangesWhatIsSpawnedAndFiredButNothingThatLives) {
    World world({.catalogue = catalogue_of_version(1)});
    const ActorId old = world.spawn("grunt", {0, 0});
    world.step();
    world.set_catalogue(catalogue_of_version(2));
    const ActorId fresh = world.spawn("grunt", {50, 0});
    world.start(compile_pattern("spawn grunt").value());
    world.step();

    EXPECT_EQ(world.actor_count(), 3U);
    for (const Actor& actor : world.actors()) EXPECT_EQ(actor.power, actor.id() == old ? 1 : 2);
    EXPECT_TRUE(world.find(fresh));
    std::vector<float> speeds;
    world.projectiles().read_bullets([&](std::span<const BulletView> bullets) {
        for (const BulletView& bullet : bullets) speeds.push_back(glm::length(bullet.velocity));
    });
    std::sort(speeds.begin(), speeds.end());
    EXPECT_EQ(speeds, (std::vector<float>{1, 2}));
}

TEST(SetCatalogue, ANameThatHasGoneIsAFault) {
    World world({.catalogue = catalogue_of_version(1)});
    const ActorId old = world.spawn("grunt", {0, 0});
    world.step();
    world.set_catalogue({});
    EXPECT_FALSE(world.spawn("grunt", {0, 0}));
    ASSERT_EQ(world.step().faults.size(), 1U);
    EXPECT_EQ(world.events().faults[0].cause, FaultCause::unknown_shot);
    EXPECT_TRUE(world.find(old));
}

TEST(SetCatalogue, CopiesKeepTheirsAndTheHashCoversOnlyThePresentOne) {
    World world({.catalogue = catalogue_of_version(1)});
    const World saved = world;
    world.set_catalogue(catalogue_of_version(2));
    EXPECT_EQ(hash_of(world), hash_of(World({.catalogue = catalogue_of_version(2)})));
    EXPECT_NE(hash_of(world), hash_of(saved));
    EXPECT_EQ(saved.catalogue().shots.at("rice").speed, 1);

    world = saved;
    world.set_catalogue(world.catalogue());
    EXPECT_EQ(hash_of(world), hash_of(saved));
    EXPECT_EQ(world.find(world.spawn("grunt", {0, 0}))->power, 1);
}

}  // namespace
}  // namespace shmup

#include <shmup/world/world.hpp>

#include "tables.hpp"

namespace shmup::test {
namespace {

constexpr Faction heroes{0};

/// The example table in docs/formats/actors.md, which defines the classic grunt.
std::string manual_table() {
    const std::string page = contents_of(SOURCE_FOLDER "/docs/formats/actors.md");
    const std::size_t start = page.find('\n', page.find("```toml")) + 1;
    return page.substr(start, page.find("```", start) - start);
}

World world_of(std::string_view table) {
    return World({.catalogue = catalogue_of(table_of(table)), .projectiles = {.max_bullets = 64}});
}

TEST(ClassicGrunt, StartsOutsideLivesOnThereAndComesBack) {
    World world = world_of(manual_table());
    const ActorId grunt = world.spawn("grunt", {0, 400});
    const auto expect_after = [&](int tick, float y, float angle) {
        while (world.tick() < tick) world.step();
        const Actor* actor = world.find(grunt);
        ASSERT_NE(actor, nullptr) << tick;
        EXPECT_EQ(actor->position, Vektor2D(0, 400 + y)) << tick;
        EXPECT_EQ(actor->angle, angle) << tick;
        EXPECT_EQ(actor->frame(), tick / 5 % 4) << tick;
    };
    expect_after(500, -2000, 0);
    expect_after(506, -2000, -90);
    expect_after(513, -1996, -180);
    expect_after(1024, 0, -360);
    expect_after(1025, -4, -360);
}

TEST(ClassicGrunt, RamsFor100AndScores50AtPower0) {
    World world = world_of(manual_table());
    const ActorId ship =
        world.spawn({.shape = Circle{28}, .faction = heroes, .power = 1000, .contact_damage = 499});
    const ActorId grunt = world.spawn("grunt", {0, 64});
    EXPECT_TRUE(world.step().touches.empty());
    EXPECT_EQ(world.step().touches.size(), 2U);
    EXPECT_EQ(world.find(ship)->power, 900);
    ASSERT_NE(world.find(grunt), nullptr);

    world.damage(grunt, 1);
    const auto deaths = world.step().deaths;
    ASSERT_EQ(deaths.size(), 1U);
    EXPECT_EQ(deaths[0].score, 50);
    EXPECT_EQ(deaths[0].actor.look, "grunt");
}

TEST(ManualGunboat, FiresAFanFromItsTurretAndBearsItsDamage) {
    World world = world_of(manual_table());
    world.spawn({.faction = heroes, .position = {200, 24}});
    const ActorId boat = world.spawn("gunboat", {0, 200});
    while (world.tick() < 41) world.step();
    ASSERT_EQ(world.events().volleys.size(), 1U);
    const Volley volley = world.events().volleys[0];
    EXPECT_EQ(volley.count, 3);
    EXPECT_EQ(volley.look, "pellet");
    EXPECT_EQ(volley.position, Vektor2D(0, 24));
    EXPECT_EQ(volley.angle, 0);

    world.damage(world.find_part(boat, "turret")->id(), 100);
    EXPECT_EQ(world.find(boat)->power, 800);
}

TEST(ActorTable, HowItWasSavedChangesNothing) {
    const auto hash_of_play = [](std::string_view table) {
        World world = world_of(table);
        EXPECT_TRUE(world.spawn("grunt", {0, 0}) && world.spawn("gunboat", {100, 200}));
        while (world.tick() < 45) world.step();
        return hash_of(world);
    };
    const std::string clean = manual_table();
    std::string saved = "\xEF\xBB\xBF";
    for (const char byte : clean.substr(0, clean.size() - 1))
        saved += byte == '\n' ? " \t\r\n" : std::string(1, byte);
    EXPECT_EQ(hash_of_play(saved), hash_of_play(clean));
}

}  // namespace
}  // namespace shmup::test

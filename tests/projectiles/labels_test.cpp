#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

using BulletLabels = ProjectileFixture;

TEST_F(BulletLabels, AnyNumberOfTintsAndScalesTakesOneKind) {
    shots = Projectiles({.max_kinds = 1});
    for (std::uint32_t index = 0; index < 9000; ++index)
        ASSERT_TRUE(shots.spawn({.tag = index % 3, .tint = index, .scale = static_cast<float>(index % 7)},
                                {.owner = 5}));
    step();
    const std::vector<BulletView> all = views();
    for (std::uint32_t index = 0; index < all.size(); ++index) {
        const BulletView& view = all[index];
        ASSERT_EQ(std::tuple(view.owner, view.tag, view.tint, view.scale),
                  std::tuple(5, index % 3, index, index % 7));
    }
}

TEST_F(BulletLabels, EachPartChangesAloneAndDefaultsLeaveNoTraceInTheHash) {
    const BulletId id = shots.spawn({.tag = 4}, {.owner = 5});
    const std::uint64_t plain = hash_of(shots);
    EXPECT_TRUE(shots.set_tint(id, 0xFF0000) && shots.set_scale(id, 2) && shots.set_tag(id, 6));
    const Bullet changed = bullet(id);
    EXPECT_EQ(std::tuple(changed.owner, changed.tag, changed.tint, changed.scale),
              std::tuple(5, 6, 0xFF0000, 2));
    EXPECT_EQ(shots.query({})[0].tint, 0xFF0000U);
    EXPECT_TRUE(shots.set_orbit(id, BulletOrbit()) && shots.set_orbit(id, std::nullopt));
    EXPECT_TRUE(shots.set_tint(id, no_tint) && shots.set_scale(id, 1) && shots.set_tag(id, 4));
    EXPECT_EQ(hash_of(shots), plain);
}

TEST_F(BulletLabels, ATintBeyondSixDigitsOrAScaleThatIsNoNumberIsRefused) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_FALSE(shots.spawn({.tint = 0x1000000}, {}));
    EXPECT_FALSE(shots.spawn({.kind = shots.add_kind({}), .scale = nan}));
    const BulletId id = shots.spawn({}, {});
    EXPECT_FALSE(shots.set_tint(id, 0x1000000) || shots.set_scale(id, nan));
}

TEST_F(BulletLabels, ASelectionTakesThoseThatPassEveryTest) {
    const BulletKind rice{.look = "rice"}, heavy_rice{.damage = 5, .look = "rice"};
    for (const BulletKind& kind : {rice, heavy_rice, BulletKind{.look = "orb"}}) {
        for (const std::uint32_t tint : {0x0000FFU, no_tint}) {
            shots.spawn({.kind = kind, .tint = tint}, {});
            shots.spawn({.kind = kind, .tag = 3, .tint = tint}, {.owner = 8});
            shots.spawn({.kind = kind, .laser = {.type = LaserType::curved}, .tag = 3, .tint = tint},
                        {.owner = 9});
        }
    }
    EXPECT_EQ(shots.query({.look = "rice"}).size(), 12U);
    EXPECT_EQ(shots.query({.kind = heavy_rice}).size(), 6U);
    EXPECT_EQ(shots.query({.tag = 0}).size(), 6U);
    EXPECT_EQ(shots.query({.owner = 9}).size(), 6U);
    EXPECT_EQ(shots.query({.tint = no_tint}).size(), 9U);
    EXPECT_EQ(shots.cancel({.lasers = false, .look = "rice", .tag = 3, .tint = 0x0000FF}).size(), 2U);
    EXPECT_EQ(shots.bullet_count(), 10U);
}

}  // namespace
}  // namespace shmup::test

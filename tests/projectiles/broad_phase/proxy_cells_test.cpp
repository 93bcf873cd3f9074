#include "projectiles/broad_phase/proxy_cells.hpp"

#include <gtest/gtest.h>

#include <shmup/math/random.hpp>

namespace shmup::test {
namespace {

// A few are large or far off, and with a small spread the rest crowd too much for cells.
std::vector<detail::Proxy> scattered_proxies(Random& random, const Rect& spread) {
    std::vector<detail::Proxy> proxies(1500);
    for (detail::Proxy& proxy : proxies) {
        proxy.position = random.point_in(random.chance(0.02) ? spread.grown(1e4F) : spread);
        const float most = random.chance(0.03) ? 200 : 6;
        proxy.bounds = Rect::around(proxy.position, random.point_in({{0.1F, 0.1F}, {most, most}}));
        proxy.attackers = Faction(random.integer(0, 1));
    }
    return proxies;
}

TEST(ProxyCells, FindEveryProxyThatTouchesARegionOnceAndInOrder) {
    Random random(8);
    detail::ProxyCells cells;
    for (const Rect& spread : {Rect{{-900, 0}, {900, 700}}, Rect{{5, 5}, {9, 9}}, Rect{{0, 3}, {9000, 3}}}) {
        const std::vector<detail::Proxy> proxies = scattered_proxies(random, spread);
        cells.build(proxies);
        for (int query = 0; query < 300; ++query) {
            const Vektor2D near = proxies[query].position + random.point_in({{-15, -15}, {15, 15}});
            const float most = query % 20 == 0 ? 500 : 10;
            const Rect region = Rect::around(near, random.point_in({{0, 0}, {most, most}}));
            const Faction attacker(query % 2);
            std::vector<std::uint32_t> expected, found;
            for (std::uint32_t index = 0; index < proxies.size(); ++index) {
                if (proxies[index].attackers.contains(attacker) && proxies[index].bounds.touches(region))
                    expected.push_back(index);
            }
            cells.find(region, attacker, found);
            std::erase_if(found, [&](std::uint32_t index) { return !proxies[index].bounds.touches(region); });
            ASSERT_EQ(found, expected) << query;
        }
    }
}

}  // namespace
}  // namespace shmup::test

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <shmup/base/function_ref.hpp>
#include <shmup/base/scratch.hpp>

#include "projectiles/broad_phase/proxy.hpp"

namespace shmup::detail {

/// A bounding volume hierarchy, for steps with thousands of proxies. A query of the `ProxyIndex` is cheaper,
/// but its cost grows with the number of proxies, and this one's only with the logarithm of that.
class ProxyTree {
public:
    enum class Extent : std::uint8_t {
        bounds,    ///< For `find`.
        position,  ///< For `nearest`.
    };

    static constexpr std::size_t fan_out = 8;
    template <class T>
    using Children = std::array<T, fan_out>;

    /// Its children are proxies on level 0, and otherwise nodes of the level below. An absent child has no
    /// attackers.
    struct alignas(32) Node {
        Children<float> left{}, bottom{}, right{}, top{};
        Children<std::uint32_t> attackers{};
        Children<std::uint32_t> first{};  ///< The least index of a proxy within the child.

        void set(std::size_t child, const Rect& box, std::uint32_t its_attackers, std::uint32_t its_first);
    };
    /// Where each level starts among the nodes, from level 0 up.
    using LevelStarts = std::array<std::uint32_t, 12>;

    /// There must be at least one proxy.
    void build(std::span<const Proxy> proxies, Extent extent);

    /// Appends the indices of the proxies that the faction can hit and that touch the region, in rising
    /// order. It is defined in simd/proxy_search.cpp.
    void find(const Rect& region, Faction attacker, std::vector<std::uint32_t>& found) const;
    /// The index of the nearest proxy that the faction can hit and that is `wanted`, and of equally near ones
    /// the first.
    std::optional<std::uint32_t> nearest(Vektor2D position, Faction attacker,
                                         FunctionRef<bool(std::uint32_t)> wanted) const;

private:
    struct NearestSearch;

    void sort_along_curve(std::span<const Proxy> proxies);
    void add_level(std::size_t children);
    void search_below(std::size_t level, std::size_t place, NearestSearch& search) const;

    Scratch<Node> nodes_;
    LevelStarts level_starts_{};
    std::uint32_t levels_ = 0;
    /// Each entry has a proxy's sort key in its upper half, and its index in its lower.
    Scratch<std::uint64_t> order_, half_sorted_;
};

}  // namespace shmup::detail

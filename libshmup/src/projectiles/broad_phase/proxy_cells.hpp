#pragma once

#include "projectiles/broad_phase/proxy_tree.hpp"

namespace shmup::detail {

/// Finds proxies among thousands. Those of the usual size are sorted into a uniform grid by their centres,
/// and a query is grown by that size. The larger ones are in a `ProxyTree`, and so are all if they crowd in
/// few cells.
class ProxyCells {
public:
    /// There must be at least one proxy.
    void build(std::span<const Proxy> proxies);
    /// Appends the indices of the proxies that the faction can hit and that may touch the region, in rising
    /// order.
    void find(const Rect& region, Faction attacker, std::vector<std::uint32_t>& found) const;

private:
    struct Entry {
        Vektor2D centre{0, 0};
        std::uint32_t attackers = 0, index = 0;
    };

    void lay_out(std::span<const Proxy> proxies);
    /// Returns false if the cells are too crowded to be of use.
    bool count_by_cell(std::span<const Proxy> proxies);
    glm::ivec2 cell_at(Vektor2D place) const;

    Vektor2D origin_{0, 0}, last_cell_{0, 0};
    Vektor2D reach_{0, 0};  ///< No entry's bounds reach further from its centre.
    float scale_ = 1;       ///< Cells to a unit.
    int columns_ = 0;
    Scratch<std::uint32_t> cell_of_;  ///< For each proxy. A large one has the number after the last cell's.
    Scratch<std::uint32_t>
        starts_;  ///< Cell n has the entries from [n] to [n + 1]. Empty if there is no grid.
    Scratch<Entry> entries_;
    Scratch<Proxy>
        large_;  ///< Copies, each with its index as its `source`. Empty if all or none are in the tree.
    ProxyTree tree_;
};

}  // namespace shmup::detail

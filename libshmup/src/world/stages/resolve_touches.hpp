#pragma once

#include "world/world_state.hpp"

namespace shmup::detail {

/// Turns the contacts that `find_contacts` has listed into touches and their damage. It lasts for one tick.
class TouchResolver {
public:
    TouchResolver(WorldState& world, FunctionRef<bool(Touch&)> rule);

    /// Resolves the listed contacts that are earlier than this share of the tick, and have not been resolved
    /// yet.
    void resolve_before(float time);
    /// Resolves the rest and then the piles, and records which pairs are still touching.
    void finish();

private:
    void resolve(const ActorContact& pair);
    bool keep_unless_due(TouchingPair pair, const Actor& attacker);
    bool report_touch(const Actor& attacker, Actor& victim, const Contact& contact);
    bool can_touch(Actor& one, Actor& other) const;
    bool has_room() const { return world_.work.touching.size() < world_.touching.capacity(); }

    std::optional<Contact> contact_in(const Pile& pile, std::uint32_t first, std::uint32_t second) const;
    void keep_touching_pairs(const Pile& pile);
    void resolve_pile(const Pile& pile);
    template <class Visit>
    void for_each_attacker(std::uint32_t victim, std::span<PileMember>& attackers, Visit visit);

    WorldState& world_;
    FunctionRef<bool(Touch&)> rule_;
    std::size_t contacts_resolved_ = 0;
    /// How many pairs `work.touching` had before the piles were resolved. They are sorted, and a pile skips
    /// them.
    std::size_t pairs_before_piles_ = 0;
};

}  // namespace shmup::detail

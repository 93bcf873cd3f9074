#pragma once

#include <array>
#include <cassert>
#include <compare>
#include <cstdint>
#include <initializer_list>

#include <shmup/base/fields.hpp>

namespace shmup {

inline constexpr int max_factions = 32;

/// A team, which is also a collision layer. A game names its own: `constexpr Faction heroes{0}, invaders{1};`
class Faction {
public:
    constexpr Faction() = default;
    /// From 0 to `max_factions - 1`.
    constexpr explicit Faction(int index) : index_(static_cast<std::uint8_t>(index & (max_factions - 1))) {
        assert(index >= 0 && index < max_factions);
    }

    constexpr int index() const { return index_; }
    constexpr auto operator<=>(const Faction&) const = default;
    void fields(StateFields& field) {
        field("", index_).check(index_ < max_factions, "there is no such faction");
    }
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    std::uint8_t index_ = 0;
};

/// A set of factions, or a collision mask: `invaders`, `{invaders, items}` or
/// `FactionSet::all().without(heroes)`.
class FactionSet {
public:
    constexpr FactionSet() = default;
    constexpr FactionSet(Faction faction) : bits_(std::uint32_t{1} << faction.index()) {}
    constexpr FactionSet(std::initializer_list<Faction> factions) {
        for (const Faction faction : factions) bits_ |= FactionSet(faction).bits_;
    }
    static constexpr FactionSet all() { return from_bits(~std::uint32_t{0}); }

    constexpr bool contains(Faction faction) const { return ((bits_ >> faction.index()) & 1U) != 0; }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr FactionSet with(FactionSet others) const { return from_bits(bits_ | others.bits_); }
    constexpr FactionSet without(FactionSet others) const { return from_bits(bits_ & ~others.bits_); }
    /// Bit n is faction n.
    constexpr std::uint32_t bits() const { return bits_; }

    constexpr bool operator==(const FactionSet&) const = default;
    void fields(StateFields& field) { field("", bits_); }
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    static constexpr FactionSet from_bits(std::uint32_t bits) {
        FactionSet set;
        set.bits_ = bits;
        return set;
    }

    std::uint32_t bits_ = 0;
};

enum class Response : std::uint8_t {
    ignore,  ///< Passes through, with no event.
    report,  ///< A hit that does no damage, even to the invulnerable: pickups and triggers.
    damage,
};

/// Who hits whom. At first each faction damages all others, and ignores itself.
class FactionTable {
public:
    FactionTable();

    Response response(Faction attacker, Faction victim) const {
        if (!attackers_of(victim).contains(attacker)) return Response::ignore;
        return damaging_[victim.index()].contains(attacker) ? Response::damage : Response::report;
    }
    /// The factions that do not ignore the victim.
    FactionSet attackers_of(Faction victim) const { return attackers_[victim.index()]; }

    /// Sets what the attackers do to the victims. What the victims do to the attackers does not change.
    FactionTable& set(FactionSet attackers, FactionSet victims, Response response);
    /// Makes the items pickups: nothing hits or hunts them, and they hit only the collectors, without damage.
    FactionTable& set_pickups(FactionSet items, FactionSet collectors) {
        set(FactionSet::all(), items, Response::ignore).set(items, FactionSet::all(), Response::ignore);
        return set(items, collectors, Response::report);
    }

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    std::array<FactionSet, max_factions> attackers_{}, damaging_{};  ///< Indexed by the faction that is hit.
};

}  // namespace shmup

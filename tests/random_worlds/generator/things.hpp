// Random descriptions of the things in a world. Round numbers and multiples of 45 degrees are made common,
// because faults gather where edges line up exactly.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "generator.hpp"

namespace shmup::test {

/// How many of each the catalogue has. They are named `shot0`, `actor0` and so on.
inline constexpr int catalogue_size = 4;

/// Make one draw a statement, or draw within braces, which fix the order.
class Dice : public Random {
public:
    explicit Dice(std::uint64_t seed, Features features = 0) : Random(seed), features_(features) {}

    /// Dice for a feature, if the world has it. Using them leaves the draws of these as they are.
    std::optional<Dice> aside(Feature feature) const;

    template <class Item>
    Item pick(std::initializer_list<Item> items) {
        return items.begin()[integer(0, static_cast<int>(items.size()) - 1)];
    }
    template <class Item>
    const Item& pick(const std::vector<Item>& items) {
        return items[integer(0, static_cast<int>(items.size()) - 1)];
    }
    /// A whole number half of the time.
    float number(float low, float high);
    /// A `number` with that probability, and otherwise 0.
    float maybe(double probability, float low, float high) {
        return chance(probability) ? number(low, high) : 0;
    }
    float angle();
    Vektor2D vector(float longest);
    Vektor2D place_in(const Rect& region);
    Faction faction() { return Faction(integer(0, 3)); }

private:
    Features features_;
};

Shape random_shape(Dice& dice, float largest, bool may_turn = true);
Motion random_motion(Dice& dice);
BulletOrbit random_orbit(Dice& dice);
BulletKind random_kind(Dice& dice);
Shot random_shot(Dice& dice, float pace);
Weapon random_weapon(Dice& dice, float pace);
Mount random_mount(Dice& dice);
ActorType random_actor(Dice& dice, const Scenario& scenario);

/// Each of these does nothing in a world without its feature.
void add_physics(const Dice& main, BulletKind& kind);
void make_grenade(const Dice& main, Shot& shot, float pace);
void vary_tile(const Dice& main, Tile& tile);
void add_moves(const Dice& main, PlatformTuning& tuning, float pace);
void add_options(const Dice& main, ActorSpec& spec);
void make_optional_changes(const Dice& main, const Scenario& scenario, GameState& state,
                           GameChanges& changes);

PieceSpec random_piece(Dice& dice, const Rect& arena);
Terrain random_terrain(Dice& dice, const Rect& arena);

Script random_moves(Dice& dice);
Script random_actor_pattern(Dice& dice);
Script random_stage_pattern(Dice& dice);

}  // namespace shmup::test

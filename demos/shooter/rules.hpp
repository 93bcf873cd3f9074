#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <shmup/input/input.hpp>
#include <shmup/world/world.hpp>

#include "boss.hpp"
#include "common/status.hpp"
#include "content.hpp"

namespace shooter {

inline constexpr Vektor2D field_half_size{240, 320};
inline constexpr float full_speed = 4.4F;
inline constexpr float focus_speed = 2;
inline constexpr float collection_line = 130;  ///< From above it, the ship pulls in every item.
inline constexpr int max_options = 4;
inline constexpr int max_stock = 6;  ///< The most lives, and the most bombs, that a player can hold.

/// A bomb's blast: a ring that spreads from where the ship was, and clears every bullet inside it.
struct Blast {
    static constexpr int duration = 70;

    Vektor2D centre{0, 0};
    int age = 0;

    float radius() const { return 12.0F * static_cast<float>(age); }
    void fields(StateFields& field) { field("centre", centre)("age", age); }
};

/// The whole game, as a value.
struct Game {
    Game(std::shared_ptr<const Content> loaded, std::uint64_t seed);

    void step(Input input);
    demo::Status status() const;
    void fields(StateFields& field);
    const Content& assets() const { return *content; }

    std::shared_ptr<const Content> content;
    World world;
    ActorId ship{};
    BossFight fight{};
    std::optional<Blast> blast{};
    std::int64_t score = 0;
    int lives = 4;  ///< This counts the ship in play.
    int bombs = 3;
    int options = 0;  ///< How many small guns fly beside the ship.
    int grazes = 0;
    int gems = 0;
    bool focused = false;
    bool boss_beaten = false;
    int ticks_without_ship = 0;
    int ticks_since_boss = 0;

private:
    void launch_ship();
    void start_over();
    void fly(Input input);
    void arrange_options();
    void pull_items();
    void spread_blast();
    void count_death(const Death& death);
    void collect(Name item);
    void drop(Name item, Vektor2D position, int count = 1);
    void cancel_bullets(const std::optional<Collider>& region = {});
};

}  // namespace shooter

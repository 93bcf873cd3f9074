#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <shmup/input/input.hpp>
#include <shmup/world/world.hpp>

#include "boss.hpp"
#include "common/closing_line.hpp"
#include "content.hpp"

namespace shooter {

inline constexpr shmup::Vektor2D field_half_size{240, 320};
inline constexpr float full_speed = 4.4F;
inline constexpr float focus_speed = 2;
inline constexpr float collection_line = 130;  ///< From above it, the ship pulls in every item.
inline constexpr int max_options = 4;
inline constexpr int max_stock = 6;  ///< Of lives, and of bombs.

/// A ring that spreads from where the ship was, and clears all that it has passed.
struct Blast {
    static constexpr int duration = 70;

    shmup::Vektor2D centre{0, 0};
    int age = 0;

    float radius() const { return 12.0F * static_cast<float>(age); }
    void fields(shmup::Fields& field) const { field("centre", centre)("age", age); }
};

/// The whole game, as a value.
struct Game {
    Game(std::shared_ptr<const Content> loaded, std::uint64_t seed);

    void step(shmup::Input input);
    demo::Status status() const;
    void fields(shmup::Fields& field) const;

    std::shared_ptr<const Content> content;
    shmup::World world;
    shmup::ActorId ship{};
    BossFight fight{};
    std::optional<Blast> blast{};
    std::int64_t score = 0;
    int lives = 4;  ///< With the ship in play.
    int bombs = 3;
    int options = 0;
    int grazes = 0;
    int gems = 0;
    bool focused = false;
    bool boss_beaten = false;
    int ticks_without_ship = 0;
    int ticks_since_boss = 0;

private:
    void launch_ship();
    void start_over();
    void fly(shmup::Input input);
    void arrange_options();
    void pull_items();
    void spread_blast();
    void count_death(const shmup::Death& death);
    void collect(shmup::Name item);
    void drop(shmup::Name item, shmup::Vektor2D position, int count = 1);
    void cancel_bullets(const std::optional<shmup::Collider>& region = {});
};

}  // namespace shooter

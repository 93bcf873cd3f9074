// clang-format off
// NOLINTBEGIN: the yardstick stays as it was written.
// Five scenes as real games have them, each as a competent programmer would write it by hand.
// A step is the whole tick: spawning, steering, moving, hits and removal. None of them sweeps.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "baseline.hpp"

namespace scenes {

using baseline::height;
using baseline::Mover;
using baseline::width;

constexpr float degree = 3.14159265F / 180;

struct Counts { std::size_t alive = 0, hits = 0, grazes = 0, bounces = 0; };

inline bool outside(float x, float y) { return x < -3 || x > width + 3 || y < -3 || y > height + 3; }

inline void rotate(float& x, float& y, float cosine, float sine) {
    const float turned_x = x * cosine - y * sine;
    y = x * sine + y * cosine;
    x = turned_x;
}

// A boss at (960, 640) fires a ring on every tick, each 7 degrees on from the last, at a player at (960, 140)
// with a hitbox of radius 3 and a graze circle of 24. `Steer` changes a bullet before each of its moves.
template <class Steer>
class Spell {
public:
    struct Bullet { float x, y, dx, dy, speed; std::uint32_t id; std::uint16_t age; bool grazed; };
    struct Instance { float x, y, dx, dy; std::uint32_t frame; };

    explicit Spell(int ring) : ring_(ring) {}

    Counts step() {
        Counts counts;
        for (std::size_t i = 0; i < bullets_.size();) {
            Bullet& b = bullets_[i];
            steer_(b);
            ++b.age;
            b.x += b.speed * b.dx;
            b.y += b.speed * b.dy;
            const float dx = b.x - 960, dy = b.y - 140, distance_squared = dx * dx + dy * dy;
            bool hit = false;
            if (distance_squared <= 27 * 27) {
                counts.grazes += !b.grazed;
                b.grazed = true;
                hit = distance_squared <= 6 * 6;
                counts.hits += hit;
            }
            if (hit || outside(b.x, b.y)) { b = bullets_.back(); bullets_.pop_back(); }
            else ++i;
        }
        for (int i = 0; i < ring_; ++i) {
            const float angle = (angle_ + 360.F * static_cast<float>(i) / static_cast<float>(ring_)) * degree;
            bullets_.push_back({960, 640, std::cos(angle), std::sin(angle), Steer::first_speed, next_id_++, 0, false});
        }
        angle_ = std::fmod(angle_ + 7, 360.F);
        counts.alive = bullets_.size();
        return counts;
    }

    // The processor's part of drawing: one instance a bullet, half a tick back, turned and animated.
    const std::vector<Instance>& draw() {
        instances_.resize(bullets_.size());
        for (std::size_t i = 0; i < bullets_.size(); ++i) {
            const Bullet& b = bullets_[i];
            instances_[i] = {b.x - 0.5F * b.speed * b.dx, b.y - 0.5F * b.speed * b.dy, b.dx, b.dy, b.age / 4U % 4U};
        }
        return instances_;
    }

private:
    Steer steer_;
    int ring_;
    float angle_ = 0;
    std::uint32_t next_id_ = 0;
    std::vector<Bullet> bullets_;
    std::vector<Instance> instances_;
};

// {.speed = 1, .motion = {.acceleration = 0.01F, .max_speed = 4, .turn = 0.2F}}
struct Curl {
    static constexpr float first_speed = 1;
    float cosine = std::cos(0.2F * degree), sine = std::sin(0.2F * degree);
    template <class Bullet>
    void operator()(Bullet& b) const {
        rotate(b.dx, b.dy, cosine, sine);
        b.speed = std::min(b.speed + 0.01F, 4.F);
    }
};

// speed 4 with { speed 0.5 over 40; turn by 90 over 30; speed 3 over 60 }
struct Hook {
    static constexpr float first_speed = 4;
    float cosine = std::cos(3 * degree), sine = std::sin(3 * degree);
    template <class Bullet>
    void operator()(Bullet& b) const {
        if (b.age < 40) b.speed -= 3.5F / 40;
        else if (b.age < 70) rotate(b.dx, b.dy, cosine, sine);
        else if (b.age < 130) b.speed += 2.5F / 60;
    }
};

// Bullets that turn by up to 3 degrees a tick towards the nearest of 200 enemies, and are replaced when they end.
class Homing {
public:
    explicit Homing(std::size_t bullets) : count_(bullets) {
        while (enemies_.size() < 200) enemies_.push_back(spawner_.target());
    }

    Counts step() {
        Counts counts;
        baseline::move_targets(enemies_);
        sort_into_cells();
        const float cosine = std::cos(3 * degree), sine = std::sin(3 * degree);
        for (std::size_t i = 0; i < bullets_.size();) {
            Mover& b = bullets_[i];
            const Mover* nearest = &nearest_to(b);
            rotate(b.vx, b.vy, cosine, b.vx * (nearest->y - b.y) < b.vy * (nearest->x - b.x) ? -sine : sine);
            b.x += b.vx;
            b.y += b.vy;
            const bool hit = (nearest->x - b.x) * (nearest->x - b.x) + (nearest->y - b.y) * (nearest->y - b.y) <= 19 * 19;
            counts.hits += hit;
            if (hit || outside(b.x, b.y)) { b = bullets_.back(); bullets_.pop_back(); }
            else ++i;
        }
        while (bullets_.size() < count_) bullets_.push_back(spawner_.bullet());
        counts.alive = bullets_.size();
        return counts;
    }

private:
    static constexpr int columns = 16, rows = 9;
    static constexpr float cell_size = 120;
    static int column_of(float x) { return std::clamp(static_cast<int>(x * (1 / cell_size)), 0, columns - 1); }
    static int row_of(float y) { return std::clamp(static_cast<int>(y * (1 / cell_size)), 0, rows - 1); }

    void sort_into_cells() {
        starts_.assign(columns * rows + 2, 0);
        for (const Mover& e : enemies_) ++starts_[row_of(e.y) * columns + column_of(e.x) + 2];
        for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
        sorted_.resize(enemies_.size());
        for (const Mover& e : enemies_) sorted_[starts_[row_of(e.y) * columns + column_of(e.x) + 1]++] = e;
    }

    // Widens a square of cells until nothing outside it can be nearer.
    const Mover& nearest_to(const Mover& b) const {
        const int column = column_of(b.x), row = row_of(b.y);
        int nearest = 0;
        float least = std::numeric_limits<float>::max();
        for (int reach = 1;; ++reach) {
            const int left = std::max(column - reach, 0), right = std::min(column + reach, columns - 1);
            for (int r = std::max(row - reach, 0); r <= std::min(row + reach, rows - 1); ++r)
                for (int i = starts_[r * columns + left], end = starts_[r * columns + right + 1]; i < end; ++i) {
                    const float dx = sorted_[i].x - b.x, dy = sorted_[i].y - b.y, distance_squared = dx * dx + dy * dy;
                    nearest = distance_squared < least ? i : nearest;
                    least = std::min(least, distance_squared);
                }
            const float covered = cell_size * static_cast<float>(reach);
            if (least <= covered * covered) return sorted_[nearest];
        }
    }

    std::size_t count_;
    baseline::Spawner spawner_;
    std::vector<Mover> enemies_, sorted_, bullets_;
    std::vector<int> starts_;
};

// Points that bounce for ever in a closed room of 60 by 34 cells of 32, with a pillar in every sixth row and column.
class Ricochet {
public:
    static constexpr int columns = 60, rows = 34;
    static bool wall(int column, int row) {
        return column == 0 || row == 0 || column == columns - 1 || row == rows - 1 || (column % 6 == 3 && row % 6 == 3);
    }

    explicit Ricochet(std::size_t bullets) {
        for (int cell = 0; cell < columns * rows; ++cell) walls_.push_back(wall(cell % columns, cell / columns));
        baseline::Spawner spawner;
        while (bullets_.size() < bullets)
            if (const Mover b = spawner.bullet(); !solid(b.x, b.y)) bullets_.push_back(b);
    }
    const std::vector<Mover>& bullets() const { return bullets_; }

    Counts step() {
        Counts counts{.alive = bullets_.size()};
        for (Mover& b : bullets_) {
            if (solid(b.x + b.vx, b.y)) b.vx = -b.vx, ++counts.bounces; else b.x += b.vx;
            if (solid(b.x, b.y + b.vy)) b.vy = -b.vy, ++counts.bounces; else b.y += b.vy;
        }
        return counts;
    }

private:
    bool solid(float x, float y) const { return walls_[(static_cast<int>(y) >> 5) * columns + (static_cast<int>(x) >> 5)]; }
    std::vector<std::uint8_t> walls_;
    std::vector<Mover> bullets_;
};

// Enemies of radius 5 walk at 0.5 towards a hero in the middle, who fires 16 bullets a tick at speed 5, turning by 3
// degrees a tick. One hit kills, and the dead are replaced anywhere. With `apart`, overlapping enemies push each other.
class Horde {
public:
    Horde(std::size_t enemies, bool apart) : count_(enemies), apart_(apart) {}

    Counts step() {
        Counts counts;
        std::erase_if(enemies_, [](const Enemy& e) { return e.power <= 0; });
        while (enemies_.size() < count_) {
            const Mover at = spawner_.bullet();
            enemies_.push_back({at.x, at.y, 1});
        }
        for (Enemy& e : enemies_) {
            const float dx = 960 - e.x, dy = 540 - e.y, scale = 0.5F / std::max(std::sqrt(dx * dx + dy * dy), 0.5F);
            e.x += scale * dx;
            e.y += scale * dy;
        }
        sort_into_cells();
        if (apart_) push_apart();
        for (std::size_t i = 0; i < bullets_.size();) {
            Mover& b = bullets_[i];
            b.x += b.vx;
            b.y += b.vy;
            bool hit = false;
            for_each_near(b.x, b.y, [&](Enemy& e) {
                if (!hit && e.power > 0 && (e.x - b.x) * (e.x - b.x) + (e.y - b.y) * (e.y - b.y) <= 8 * 8) hit = true, e.power = 0;
            });
            counts.hits += hit;
            if (hit || outside(b.x, b.y)) { b = bullets_.back(); bullets_.pop_back(); }
            else ++i;
        }
        angle_ = std::fmod(angle_ + 3, 360.F);
        for (float step = 0; step < 360; step += 22.5F)
            bullets_.push_back({960, 540, 5 * std::cos((angle_ + step) * degree), 5 * std::sin((angle_ + step) * degree)});
        counts.alive = enemies_.size();
        return counts;
    }

private:
    struct Enemy { float x, y, power; };
    static constexpr int columns = 1920 / 12 + 3, rows = 1080 / 12 + 3;

    static int cell(float x, float y) {
        return std::clamp(static_cast<int>(y / 12) + 1, 1, rows - 2) * columns + std::clamp(static_cast<int>(x / 12) + 1, 1, columns - 2);
    }

    void sort_into_cells() {
        starts_.assign(columns * rows + 2, 0);
        for (const Enemy& e : enemies_) ++starts_[cell(e.x, e.y) + 2];
        for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
        sorted_.resize(enemies_.size());
        for (const Enemy& e : enemies_) sorted_[starts_[cell(e.x, e.y) + 1]++] = e;
        enemies_.swap(sorted_);
    }

    template <class Visit>
    void for_each_near(float x, float y, Visit visit) {
        const int middle = cell(x, y);
        for (int first = middle - columns - 1; first < middle + columns; first += columns)
            for (std::uint32_t i = starts_[first]; i < starts_[first + 3]; ++i) visit(enemies_[i]);
    }

    void push_apart() {
        sorted_ = enemies_;
        for (Enemy& e : sorted_) {
            const float x = e.x, y = e.y;
            for_each_near(x, y, [&](const Enemy& other) {
                const float dx = x - other.x, dy = y - other.y, distance_squared = dx * dx + dy * dy;
                if (distance_squared >= 10 * 10 || distance_squared == 0) return;
                const float distance = std::sqrt(distance_squared), scale = 0.25F * (10 - distance) / distance;
                e.x += scale * dx;
                e.y += scale * dy;
            });
        }
        enemies_.swap(sorted_);
    }

    std::size_t count_;
    bool apart_;
    float angle_ = 0;
    baseline::Spawner spawner_;
    std::vector<Enemy> enemies_, sorted_;
    std::vector<Mover> bullets_;
    std::vector<std::uint32_t> starts_;
};

}  // namespace scenes
// NOLINTEND

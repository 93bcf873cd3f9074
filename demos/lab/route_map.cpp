#include "route_map.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lab {
namespace {

using namespace shmup;

constexpr float gap_step = 1.0F / 16;
constexpr auto max_gap_steps = static_cast<std::uint8_t>(RouteMap::max_gap / gap_step);
constexpr std::size_t route_map_bytes = std::size_t{256} << 20;

void keep_minimum(std::uint8_t* to, const std::uint8_t* from, std::size_t count) {
    for (std::size_t cell = 0; cell < count; ++cell) to[cell] = std::min(to[cell], from[cell]);
}

void keep_maximum(std::uint8_t* to, const std::uint8_t* from, std::size_t count) {
    for (std::size_t cell = 0; cell < count; ++cell) to[cell] = std::max(to[cell], from[cell]);
}

}  // namespace

void RouteMap::start(const PatternScene& scene, float speed, bool fine) {
    ship_radius_ = scene.options().ship_radius;
    ship_speed_ = speed;
    border_ = std::clamp(static_cast<int>(std::ceil(ship_speed_ / (fine ? 1.0F : 2.0F))),
                         ship_speed_ < 1.5F ? 1 : 2, 32);
    spacing_ = ship_speed_ / static_cast<float>(border_);

    const Vektor2D ship = scene.ship().position;
    const Rect room = scene.ship_bounds().joined({ship, ship});
    const glm::ivec2 below = glm::ivec2((ship - room.min) / spacing_) + border_;
    const glm::ivec2 above = glm::ivec2((room.max - ship) / spacing_) + border_;
    columns_ = below.x + above.x + 1;
    rows_ = below.y + above.y + 1;
    origin_ = ship - spacing_ * Vektor2D(below);
    start_cell_ = below.y * columns_ + below.x;

    moves_.clear();
    for (int y = -border_; y <= border_; ++y) {
        for (int x = -border_; x <= border_; ++x) {
            if (x * x + y * y <= border_ * border_) moves_.push_back(y * columns_ + x);
        }
    }
    open_.assign(static_cast<std::size_t>(columns_) * rows_, 0);
    for (int row = border_; row < rows_ - border_; ++row) {
        std::fill_n(&open_[row * columns_ + border_], columns_ - 2 * border_, max_gap_steps);
    }
    ticks_ = 0;
}

int RouteMap::max_ticks() const {
    return static_cast<int>(route_map_bytes / open_.size());
}

void RouteMap::add_tick(std::span<const Hazard> hazards) {
    if (std::ssize(layers_) == ticks_) layers_.emplace_back();
    Layer& layer = layers_[ticks_++];
    layer = open_;
    const Rect reachable =
        Rect::around(place_of(start_cell_), Vektor2D(ship_speed_ * static_cast<float>(ticks_)));
    for (const Hazard& hazard : hazards) {
        hazard.for_each_edge([&](const Segment& edge) {
            const Rect covered{glm::min(edge.from, edge.to), glm::max(edge.from, edge.to)};
            if (covered.grown(hazard.radius + ship_radius_ + ship_speed_ + max_gap).touches(reachable)) {
                mark(layer, edge, hazard.radius + ship_radius_);
            }
        });
    }
}

/// Lowers the gaps around one edge of a hazard. A move is judged only by its two ends: if both are `d` from
/// the edge, every point between them is at least sqrt(d * d - speed * speed / 4) from it, so that distance
/// is stored.
void RouteMap::mark(Layer& layer, const Segment& edge, float radius) const {
    const float spacing = spacing_;
    const float slack = ship_speed_ * ship_speed_ / 4;
    const float reach = std::sqrt((radius + max_gap) * (radius + max_gap) + slack);
    const Vektor2D from = edge.from - origin_;
    const Vektor2D along = edge.to - edge.from;
    const Vektor2D scaled = along / std::max(length_squared(along), 1e-12F);
    const auto cells = [&](float a, float b, int count) {
        const auto last = static_cast<float>(count);
        return std::pair(static_cast<int>(std::clamp((std::min(a, b) - reach) / spacing + 1, 0.0F, last)),
                         static_cast<int>(std::clamp((std::max(a, b) + reach) / spacing + 1, 0.0F, last)));
    };
    const auto [first_row, end_row] = cells(from.y, from.y + along.y, rows_);
    for (int row = first_row; row < end_row; ++row) {
        const float y = static_cast<float>(row) * spacing - from.y;
        const auto x_at = [&](float height) {
            return from.x + along.x * std::clamp(height / along.y, 0.0F, 1.0F);
        };
        const auto [first, end] = std::abs(along.y) > reach
                                      ? cells(x_at(y - reach), x_at(y + reach), columns_)
                                      : cells(from.x, from.x + along.x, columns_);
        std::uint8_t* gaps = &layer[static_cast<std::size_t>(row) * columns_];
        for (int column = first; column < end; ++column) {
            const float x = static_cast<float>(column) * spacing - from.x;
            const float share = std::clamp(x * scaled.x + y * scaled.y, 0.0F, 1.0F);
            const float dx = x - share * along.x;
            const float dy = y - share * along.y;
            const float gap = std::sqrt(std::max(dx * dx + dy * dy - slack, 0.0F)) - radius;
            const auto steps = static_cast<std::uint8_t>(std::clamp(gap, 0.0F, max_gap) / gap_step);
            gaps[column] = std::min(gaps[column], steps);
        }
    }
}

/// Propagates each cell's best narrowest gap across one tick, forwards or backwards in time.
void RouteMap::spread(const Layer& gaps, const Layer& from, Layer& to) {
    clipped_ = from;
    keep_minimum(clipped_.data(), gaps.data(), gaps.size());
    to.assign(gaps.size(), 0);
    const std::size_t margin = moves_.back();
    // The possible moves fill a disc. Its rows are taken from the shortest up, so that each row's maximum
    // extends that of the row before.
    widened_ = clipped_;
    for (int rise = border_, reach = 0; rise >= 0; --rise) {
        while ((reach + 1) * (reach + 1) + rise * rise <= border_ * border_) {
            ++reach;
            keep_maximum(&widened_[reach], clipped_.data(), gaps.size() - reach);
            keep_maximum(widened_.data(), &clipped_[reach], gaps.size() - reach);
        }
        for (const int shift : {-rise * columns_, rise * columns_}) {
            keep_maximum(&to[margin], &widened_[margin + shift], gaps.size() - 2 * margin);
        }
    }
    keep_minimum(to.data(), gaps.data(), gaps.size());
}

int RouteMap::ticks_survived() {
    Layer alive(open_.size(), 0);
    alive[start_cell_] = 1;
    for (int tick = 0; tick < ticks_; ++tick) {
        spread(layers_[tick], alive, alive);
        if (std::find(alive.begin(), alive.end(), 1) == alive.end()) return tick;
    }
    return ticks_;
}

std::vector<Vektor2D> RouteMap::best_route(Vektor2D home) {
    ticks_ = ticks_survived();
    // From the last tick back, each cell becomes the widest narrowest gap of any route that goes on from
    // there.
    Layer ahead = open_;
    for (int tick = ticks_ - 1; tick >= 0; --tick) {
        Layer& gaps = layers_[tick];
        spread(gaps, ahead, ahead);
        std::swap(gaps, clipped_);
    }
    std::vector<Vektor2D> route;
    int cell = start_cell_;
    for (int tick = 0; tick < ticks_; ++tick) {
        const auto merit = [&](int move) {
            return std::pair(layers_[tick][cell + move], -length_squared(place_of(cell + move) - home));
        };
        cell += *std::max_element(moves_.begin(), moves_.end(),
                                  [&](int a, int b) { return merit(a) < merit(b); });
        route.push_back(place_of(cell));
    }
    return route;
}

Vektor2D RouteMap::place_of(int cell) const {
    return origin_ + spacing_ * Vektor2D(cell % columns_, cell / columns_);
}

}  // namespace lab

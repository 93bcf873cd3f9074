#include "projectiles/broad_phase/bullet_sample.hpp"

#include <algorithm>

#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

constexpr Row sample_size = 32;

Row sampled_row(const BulletStore& store, Row index) {
    return store.first_new() * index / sample_size;
}

Rect typical_region(const BulletStore& store, const Rect& bounds) {
    std::optional<Rect> region;
    for (Row index = 0; index < sample_size; ++index) {
        const Row row = sampled_row(store, index);
        const Rect place{store.position(row), store.position(row)};
        if (store.alive(row)) region = region.value_or(place).joined(place);
    }
    const Rect roomy = region ? Rect::around(region->centre(), 1.5F * region->half_size()) : Rect{};
    const auto within = [&](Vektor2D place) { return glm::max(glm::min(place, bounds.max), bounds.min); };
    return {within(roomy.min), within(roomy.max)};
}

}  // namespace

// It leaves out those far above the average, which would make the grids coarser for all the rest.
BulletSample sample_bullets(const BulletStore& store, const StepScene& scene, bool with_region) {
    if (store.first_new() == 0) return {};
    Vektor2D most(0, 0), mean(0, 0);  // Radius and speed.
    for (Row index = 0; index < sample_size; ++index) {
        const Row row = sampled_row(store, index);
        const Vektor2D own(store.kinds().of(store.flags(row)).radius, glm::length(store.velocity(row)));
        most = {std::max(most.x, own.x), std::max(most.y, own.y)};
        mean += own * (1.0F / sample_size);
    }
    const PackedFlags radius = flag::of_radius(std::min(most.x, 3 * mean.x + 0.5F * mean.y));
    return {.radius = flag::radius_of(radius),
            // The fastest projectiles leave soonest, so a sample often has none of them. The 1.25 allows for
            // that.
            .speed = std::min({1.25F * most.y, 3 * mean.y + mean.x, largest_coordinate}),
            .typical = radius | ((1U << flag::radius_shift) - 1),
            .region = with_region ? typical_region(store, scene.bounds) : Rect{},
            .count = store.first_new()};
}

}  // namespace shmup::detail

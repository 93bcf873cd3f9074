#include <shmup/collision/contact.hpp>
#include <shmup/collision/pixel_mask.hpp>
#include <shmup/collision/screen.hpp>
#include <shmup/input/input.hpp>
#include <shmup/math/angles.hpp>

#include "scenes.hpp"

namespace shmup::cross {
namespace {

Collider random_collider(Random& random, const Rect& region, float size) {
    Collider collider{random_shape(random, size)};
    collider.position = random.point_in(region);
    collider.angle = random.real(-720, 720);
    return collider;
}

}  // namespace

Shape random_shape(Random& random, float size) {
    const Vektor2D half = random.point_in({Vektor2D(size / 8), Vektor2D(size)});
    const std::array<Shape, 5> shapes{Point{}, Circle{half.x}, Box{half}, RotatedBox{half},
                                      Capsule{half.x, half.y / 2}};
    return shapes[random.integer(0, 4)];
}

Terrain room() {
    // clang-format off
    TerrainGrid grid = grid_from_rows({R"(####################)",
                                       R"(#                  #)",
                                       R"(#   ###      ##    #)",
                                       R"(#     #       #    #)",
                                       R"(#     #  ---       #)",
                                       R"(#                  #)",
                                       R"(# ---     ##    -- #)",
                                       R"(#          #       #)",
                                       R"(#                  #)",
                                       R"(#     /#\       ## #)",
                                       R"(#    /###\   #     #)",
                                       R"(####################)"},
                                      32);
    // clang-format on
    grid.outside_is_wall = true;
    return Terrain({.grid = grid,
                    .boxes = {{.bounds = {{450.3F, 170.7F}, {471.9F, 203.1F}}, .power = 40},
                              {.bounds = {{60.1F, 32}, {131.7F, 55.3F}}, .slope = {0.1F, 0.9F}}}});
}

void math_scene(Digest& digest) {
    Random random(1);
    for (int round = 0; round < 4000; ++round) {
        const double angle = (random.fraction() - 0.5) * 2000;
        const Vektor2D a = random.point_in({{-500, -500}, {500, 500}});
        const Vektor2D b = random.point_in({{-3, -3}, {3, 3}});
        digest.add(sine(angle), cosine(angle), arctangent(a.y, angle), wrapped_angle(angle));
        digest.add(from_angle(a.x, b.y), angle_between(a, b), rotated(a, a.y, b),
                   approach_angle(a.x, a.y, 7));
        digest.add(unit(a), glm::length(a), projection_scale(a, b), reflected(a, b), approach(a, b, 3.3F));
        digest.add(random.integer(-round, round), Input().set_stick(b));
    }
}

void collision_scene(Digest& digest) {
    Random random(2);
    const Rect screen{{-40, -30}, {40, 30}};
    PixelMask mask(70, 9);
    for (int column = 0; column < 70; column += 3) mask.set_opaque(column, random.integer(0, 8));
    for (int round = 0; round < 4000; ++round) {
        Collider a = random_collider(random, screen.grown(20), 25);
        const Collider b = random_collider(random, screen, 25);
        const Vektor2D move = random.point_in(screen) - a.position;
        const Separation apart = separation(a, b);
        digest.add(apart.distance, apart.normal, bounds_of(a), inside_screen(a, screen));
        digest.add(overlaps(mask, a.position / 4.0F, mask, b.position / 4.0F));
        if (const auto contact = sweep(a, move, b, 0.1F * b.position)) {
            digest.add(contact->time, contact->point, contact->normal);
        }

        // A move that only brushes past, so that the last bit decides whether it hits.
        const Vektor2D past = 60.0F * turned_left(apart.normal);
        a.position -= apart.distance * apart.normal;
        digest.add(overlaps(a, b));
        a.position -= 0.5F * past + random.real(-2e-4F, 2e-4F) * apart.normal;
        const auto graze = sweep(a, past, b);
        if (graze) digest.add(graze->time, graze->point, graze->normal);
        digest.count("grazing_hits", graze ? 1 : 0);
        digest.count("grazing_misses", graze ? 0 : 1);
    }
}

void terrain_scene(Digest& digest) {
    Random random(3);
    const Terrain terrain = room();
    for (int round = 0; round < 1500; ++round) {
        const Collider mover = random_collider(random, terrain.bounds(), 14);
        const Vektor2D goal = random.point_in(terrain.bounds());
        const Vektor2D move = 0.2F * (goal - mover.position);
        digest.count("clear_views", terrain.sees(mover.position, goal) ? 1 : 0);
        if (const auto contact = terrain.ray(mover.position, goal)) digest.add(contact->time, contact->point);
        if (const auto contact = terrain.sweep(mover, move)) {
            digest.add(contact->position, contact->normal, bounced(move, *contact), contact->piece);
        }
        const Slide slide = terrain.slide(mover, move);
        digest.add(slide.position, slide.normal);
        digest.count("slides", slide.blocked() ? 1 : 0);
    }
}

}  // namespace shmup::cross

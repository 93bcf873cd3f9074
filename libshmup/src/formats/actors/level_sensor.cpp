#include <shmup/formats/level_sensor.hpp>

#include "formats/text_values.hpp"

namespace shmup {
namespace {

std::optional<Collider> outline_collider(const LevelObject& object) {
    using Outline = LevelObject::Outline;
    const Vektor2D half = 0.5F * glm::abs(object.size);
    if (object.outline == Outline::polyline && object.points.size() == 2)
        return capsule_between(object.points[0], object.points[1], 0);
    if (object.outline == Outline::polyline || object.outline == Outline::polygon) return std::nullopt;
    if (object.outline == Outline::point) return Collider{Point{}, object.position};
    if (object.outline == Outline::rectangle)
        return Collider{object.angle == 0 ? Shape(Box{half}) : RotatedBox{half}, object.position,
                        object.angle};
    const Capsule round{std::abs(half.x - half.y), std::min(half.x, half.y)};
    return Collider{round, object.position, half.x < half.y ? object.angle + 90 : object.angle};
}

}  // namespace

Result<ActorSpec> sensor_from(const LevelObject& object, FactionSet senses) {
    const std::optional<Collider> outline = outline_collider(object);
    if (!outline) {
        return failure(
            {.cause =
                 "object " + std::to_string(object.id) + ", " +
                 detail::in_quotes(object.name.empty() ? object.type : object.name) +
                 ", cannot be a sensor: draw it as a rectangle, an ellipse, a point or one straight line"});
    }
    return ActorSpec{.type = object.type,
                     .shape = outline->shape,
                     .position = outline->position,
                     .angle = outline->angle,
                     .edge = Edge::lives_on,
                     .hittable = false,
                     .tag = static_cast<Tag>(object.id),
                     .senses = senses};
}

}  // namespace shmup

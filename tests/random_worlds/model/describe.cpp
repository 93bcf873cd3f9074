// Puts the things that a fault involves into words, with enough numbers to write a small test from.
#include "tick.hpp"

namespace shmup::test {
namespace {

template <class... Parts>
void describe_all(std::ostream& out, const Parts&... parts) {
    (describe(out, parts), ...);
}

}  // namespace

void describe(std::ostream& out, Vec vector) {
    out << '{' << vector.x << ", " << vector.y << '}';
}

void describe(std::ostream& out, Vektor2D vector) {
    describe(out, Vec(vector));
}

void describe(std::ostream& out, const Shape& shape) {
    if (std::holds_alternative<Point>(shape)) out << "Point{}";
    if (const auto* circle = std::get_if<Circle>(&shape)) out << "Circle{" << circle->radius << '}';
    if (const auto* box = std::get_if<Box>(&shape)) describe_all(out, "Box{", box->half_size, '}');
    if (const auto* box = std::get_if<RotatedBox>(&shape))
        describe_all(out, "RotatedBox{", box->half_size, '}');
    if (const auto* capsule = std::get_if<Capsule>(&shape))
        out << "Capsule{" << capsule->half_length << ", " << capsule->radius << '}';
}

void describe(std::ostream& out, const Wall& wall) {
    describe_all(out, "\n    wall ", wall.id, " with corners");
    for (int index = 0; index < wall.start.size; ++index) describe_all(out, ' ', wall.start.corners[index]);
    if (wall.moves()) describe_all(out, ", moving by ", wall.move);
}

void describe(std::ostream& out, const WallsNear& near) {
    for (const Wall& wall : near.tick.walls) {
        if (wall.bounds.grown(30).touches({near.place, near.place})) describe(out, wall);
    }
}

void describe(std::ostream& out, const ActorTrack& actor) {
    constexpr std::array movements{"free", "sliding", "platforming"};
    constexpr std::array edges{"leaves", "lives on", "confined"};
    const ActorSpec& spec = *actor.spec;
    describe_all(out, "\n    actor ", actor.id, " of faction ", actor.faction.index(), ": ", spec.shape);
    if (spec.hurt_shape) describe_all(out, ", hurt ", *spec.hurt_shape);
    if (spec.graze_shape) describe_all(out, ", graze ", *spec.graze_shape);
    describe_all(out, ", from ", actor.start.position, " to ", actor.end.position, ", turning by ",
                 actor.turn, " to ", actor.end.angle, ", spin ", spec.spin, ", doubt ", actor.doubt,
                 ", power ", spec.power);
    out << (actor.before ? "" : ", newborn") << (actor.after ? "" : ", gone")
        << (actor.frozen ? ", frozen" : "") << (spec.mind ? ", mind" : "") << (spec.script ? ", script" : "")
        << (spec.scrolls ? ", scrolls" : "") << (actor.mirrored ? ", mirrored" : "")
        << (actor.flipped ? ", flipped" : "");
    if (actor.parent) {
        describe_all(out, ", mounted at ", spec.mount.offset, " with orbit ", spec.mount.orbit, ", swing ",
                     actor.swing, " and drift ", actor.drift,
                     spec.mount.turns_with_parent ? ", turning with" : ", not turning with", *actor.parent);
        return;
    }
    describe_all(out, ", ", movements[static_cast<int>(spec.movement)], ", ",
                 edges[static_cast<int>(spec.edge)], ", velocity ", spec.velocity);
    if (actor.desired_move) describe_all(out, ", asking for ", *actor.desired_move);
    if (actor.corner_time > 0) describe_all(out, ", by ", actor.corner, " at time ", actor.corner_time);
}

void describe(std::ostream& out, const ProjectileTrack& projectile) {
    constexpr std::array types{"bullet ", "straight laser ", "curved laser "};
    const Projectile& before = *projectile.before;
    describe_all(out, "\n    ", types[static_cast<int>(before.laser.type)], before.id, " of faction ",
                 before.faction.index(), ", owner ", before.owner, ", age ", before.age, ", turn ",
                 projectile.turn, ", ");
    if (projectile.is(LaserType::none)) {
        describe_all(out, before.kind.shape, ", pierces ", before.kind.pierces, ", power ", before.power);
    } else {
        describe_all(out, "width ", before.laser.width, ", interval ", before.laser.hit_interval);
    }
    out << (projectile.frozen ? ", frozen" : "") << (before.kind.ignores_terrain ? ", ignores terrain" : "");
    if (projectile.has_physics())
        describe_all(out, ", restitution ", before.kind.physics->restitution, ", friction ",
                     before.kind.physics->friction, ", gravity ", before.motion.gravity);
    if (before.orbit) out << ", orbits " << before.orbit->target;
    if (before.kind.edges)
        out << ", has met edges " << before.edge_hits << " of " << before.kind.edges->times << " times";
    if (projectile.end) out << ", ends by cause " << static_cast<int>(projectile.end->cause);
    for (const ProjectileTrack::Leg& leg : projectile.legs) {
        describe_all(out, ", from ", leg.from, " with velocity ", leg.velocity, " to ", leg.to, " at time ",
                     leg.to_time);
    }
    if (!projectile.is(LaserType::straight)) return;
    describe_all(out, ", length ", before.laser.length, ", last angle ", projectile.end_angle,
                 before.laser.stops_at_target ? ", stops at a target" : "");
    if (projectile.carrier)
        describe_all(out, ", attached at ", projectile.muzzle, " to", *projectile.carrier);
}

}  // namespace shmup::test

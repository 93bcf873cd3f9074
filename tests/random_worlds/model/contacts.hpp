// Whether a projectile or an actor met a target, asked in two ways. `sure_contact` finds a contact so deep
// that the library must report it, and `possible_contact` one so near that it may. Between the two lie the
// tolerance and the doubts of the paths, and there either answer is right.
#pragma once

#include <map>
#include <optional>
#include <utility>

#include "tick.hpp"

namespace shmup::test {

/// One shape of an actor, or a bullet, along its path.
class Body {
public:
    Body(const ActorTrack& actor, const Shape& shape) : actor_(&actor), shape_(&shape) {}
    explicit Body(const ProjectileTrack& bullet) : bullet_(&bullet), shape_(&bullet.before->kind.shape) {}

    /// Its doubt includes the tolerance of an arc, if it follows one.
    Pose at(double time) const;
    Convex convex_at(const Pose& pose) const { return convex_of(*shape_, pose.position, pose.angle); }
    double speed() const { return actor_ ? actor_->speed_of(*shape_) : bullet_->speed; }
    const Bounds& bounds() const { return actor_ ? actor_->bounds : bullet_->bounds; }
    bool is_hurt_shape_of(const ActorTrack& actor) const {
        return actor_ == &actor && shape_ == &actor.hurt_shape();
    }
    const ActorTrack* actor() const { return actor_; }
    const ProjectileTrack* bullet() const { return bullet_; }

private:
    const ActorTrack* actor_ = nullptr;
    const ProjectileTrack* bullet_ = nullptr;
    const Shape* shape_;
};

void describe(std::ostream& out, const Body& body);

/// A stretch of the tick, ends included.
struct Period {
    double from = 0;
    double until = 1;
};

/// Each gives the first time that it finds.
std::optional<double> sure_contact(const Tick& tick, const Body& a, const Body& b, Period period);
std::optional<double> sure_contact(const Tick& tick, const ProjectileTrack& projectile, const Body& target,
                                   Period period);
/// These allow a `stride` more than the tolerance, since they must not step over a shallow contact.
bool possible_contact(const Tick& tick, const Body& a, const Body& b, Period period);
bool possible_contact(const Tick& tick, const ProjectileTrack& projectile, const Body& target, Period period);

/// Whether they can be in contact at a time that an event gives, with the point that it gives.
bool contact_at(const Tick& tick, const Body& a, const Body& b, double time);
bool contact_at(const Tick& tick, const ProjectileTrack& projectile, const Body& target, double time,
                Vec point);

/// The time until which a shot spares that actor, as its owner or a part of its owner. Negative if it does
/// not.
double spared_until(const Tick& tick, const ProjectileTrack& projectile, const ActorTrack& actor);

}  // namespace shmup::test

#include <algorithm>
#include <cmath>

#include <shmup/ai/mind.hpp>
#include <shmup/collision/terrain.hpp>
#include <shmup/math/angles.hpp>

namespace shmup {
namespace detail {

/// One enemy's thinking on one tick.
class Thought {
public:
    Thought(const MindSpec& mind, Memory& memory, const Thinker& self, const Terrain& terrain,
            Pathfinder& paths)
        : mind_(mind),
          memory_(memory),
          self_(self),
          terrain_(terrain),
          paths_(paths),
          speed_(std::isfinite(mind.speed) ? std::max(mind.speed, 0.0F) : 0) {}

    Intent about(const Trail& target) {
        const Intent intent = decide(target);
        memory_.moved_from_ = self_.position;
        memory_.meant_move_ = intent.move;
        return intent;
    }

private:
    /// A hunter that other bodies stop this many times on one stretch gives up.
    static constexpr int most_setbacks = 60;

    Intent decide(const Trail& target) {
        const Vektor2D now = target.ago(0);
        memory_.sees_target_ =
            !target.empty() && sees(terrain_, mind_.sight, self_.position, self_.angle, now);
        if (memory_.sees_target_) {
            if (mind_.behaviour != Behaviour::turret && !can_stand(now))
                return {.move = close_in(now), .angle = aim_at(target), .shoot = true};
            if (remembers()) memory_.alert(target.ago(mind_.lag));
            return {.angle = aim_at(target), .shoot = true};
        }
        if (remembers() && mind_.relentless && !target.empty()) memory_.last_seen_ = now;

        Vektor2D move{0, 0};
        if (mind_.behaviour == Behaviour::direct && !target.empty()) move = step_towards(now);
        if (remembers() && memory_.last_seen_) move = takes_paths() ? follow_path() : walk_straight();
        return {.move = move, .angle = move == Vektor2D(0, 0) ? self_.angle : angle_of(move)};
    }

    bool can_stand(Vektor2D target) const {
        if (glm::distance(self_.position, target) > mind_.standoff) return false;
        // No wider than itself, or it would find no place that suits.
        const Circle shot{std::min(self_.shot_radius, self_.radius)};
        return !(shot.radius > 0) || !terrain_.sweep({shot, self_.position}, between(self_.position, target));
    }

    /// A line of sight may be narrower than the body, so a hunter still keeps to a path.
    Vektor2D close_in(Vektor2D place) {
        if (remembers()) memory_.last_seen_ = place;
        const Vektor2D move = takes_paths() ? follow_path() : step_towards(place);
        memory_.sees_target_ = true;
        return move;
    }

    bool remembers() const {
        return mind_.behaviour == Behaviour::last_seen || mind_.behaviour == Behaviour::hunter;
    }

    bool takes_paths() const { return mind_.behaviour == Behaviour::hunter && !self_.walks; }

    float aim_at(const Trail& target) const {
        if (target.ago(0) == self_.position) return self_.angle;
        if (!mind_.lead_speed) return angle_of(between(self_.position, target.ago(0)));
        return leading_angle(self_.position, *mind_.lead_speed, target.ago(0), target.velocity());
    }

    /// As near to it as the body can head.
    Vektor2D in_reach(Vektor2D goal) const { return {goal.x, self_.walks ? self_.position.y : goal.y}; }

    Vektor2D step_towards(Vektor2D goal) const {
        const Vektor2D way = between(self_.position, in_reach(goal));
        return arrives_at(goal) ? way : speed_ * unit(way);
    }

    bool arrives_at(Vektor2D goal) const {
        return approach(self_.position, in_reach(goal), speed_) == in_reach(goal);
    }

    Vektor2D last_move() const { return between(memory_.moved_from_, self_.position) - self_.carried; }

    /// Whether the last move made less than half of the headway that it was meant to.
    bool blocked() const {
        return memory_.meant_move_ != Vektor2D(0, 0) &&
               projection_scale(last_move(), memory_.meant_move_) < 0.5F;
    }

    /// A walker may be slow without being blocked, and may stand for a tick as it turns round.
    bool halted_twice() {
        const bool halted = memory_.meant_move_.x != 0 && last_move().x == 0;
        memory_.setbacks_ = halted ? std::min(memory_.setbacks_ + 1, 2) : 0;
        return memory_.setbacks_ == 2;
    }

    Vektor2D stop() {
        memory_.forget();
        return {0, 0};
    }

    Vektor2D walk_straight() {
        if ((self_.walks ? halted_twice() : blocked()) && !mind_.relentless) return stop();
        const Vektor2D goal = *memory_.last_seen_;
        if (arrives_at(goal)) memory_.forget();
        return step_towards(goal);
    }

    Vektor2D follow_path() {
        if (blocked() && !memory_.sidestepping_) return sidestep();
        memory_.sidestepping_ = false;
        if (!waypoint_holds()) {
            memory_.bound_for_ = *memory_.last_seen_;
            memory_.walls_ = terrain_.fingerprint();
            memory_.waypoint_ =
                paths_.next_waypoint(terrain_, {self_.position, memory_.bound_for_, self_.radius});
            if (!memory_.waypoint_) return stop();
        }
        const Waypoint waypoint = *memory_.waypoint_;
        if (arrives_at(waypoint.position)) {
            memory_.waypoint_.reset();
            if (waypoint.last && memory_.bound_for_ == memory_.last_seen_) memory_.forget();
        } else if (glm::distance(self_.position, waypoint.position) < 2 * speed_) {
            memory_.setbacks_ = 0;
        }
        return step_towards(waypoint.position);
    }

    /// A far goal may drift a long way before the way to it changes; a near one may not.
    bool waypoint_holds() const {
        if (!memory_.waypoint_ || memory_.walls_ != terrain_.fingerprint()) return false;
        const float drift = glm::distance(memory_.bound_for_, *memory_.last_seen_);
        return drift <= 0.25F * glm::distance(self_.position, memory_.bound_for_);
    }

    /// Paths know nothing of other bodies, so it feels its way round them, keeping to one side.
    Vektor2D sidestep() {
        if (memory_.setbacks_ == 0) memory_.veers_left_ = cross_product(memory_.meant_move_, last_move()) > 0;
        if (++memory_.setbacks_ > most_setbacks) return stop();
        if (memory_.setbacks_ == most_setbacks / 3) memory_.veers_left_ = !memory_.veers_left_;
        memory_.waypoint_.reset();
        memory_.sidestepping_ = true;
        return (memory_.veers_left_ ? speed_ : -speed_) * turned_left(unit(memory_.meant_move_));
    }

    const MindSpec& mind_;
    Memory& memory_;
    const Thinker& self_;
    const Terrain& terrain_;
    Pathfinder& paths_;
    float speed_;
};

}  // namespace detail

void MindSpec::fields(Fields& field) const {
    field("behaviour", behaviour)("speed", speed)("sight", sight)("lead_speed", lead_speed);
    field("lag", lag)("relentless", relentless)("standoff", standoff);
}

void Memory::alert(Vektor2D place) {
    if (!is_finite(place)) return;
    const bool saw_target = sees_target_;
    forget();
    last_seen_ = place;
    sees_target_ = saw_target;
}

void Memory::fields(Fields& field) const {
    field("last_seen", last_seen_)("sees_target", sees_target_);
    field("waypoint", waypoint_)("bound_for", bound_for_)("walls", walls_);
    field("moved_from", moved_from_)("meant_move", meant_move_);
    field("setbacks", setbacks_)("sidestepping", sidestepping_)("veers_left", veers_left_);
}

Intent think(const MindSpec& mind, Memory& memory, const Thinker& self, const Trail& target,
             const Terrain& terrain, Pathfinder& paths) {
    Thinker sound = self;
    if (!std::isfinite(self.angle)) sound.angle = 0;
    if (!is_finite(self.carried)) sound.carried = {0, 0};
    if (!is_finite(self.position)) return {.angle = sound.angle};
    if (mind.behaviour == Behaviour::hunter && !self.walks) paths.reserve(terrain, self.radius);
    return detail::Thought(mind, memory, sound, terrain, paths).about(target);
}

}  // namespace shmup

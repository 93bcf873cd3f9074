#include <algorithm>
#include <cmath>

#include <shmup/ai/mind.hpp>
#include <shmup/collision/terrain.hpp>
#include <shmup/math/angles.hpp>

#include "ai/internal.hpp"
#include "ai/pathfinding/pathfinder_access.hpp"

namespace shmup {
namespace {

Journey journey_of(const Thinker& self, Vektor2D goal) {
    return {self.position, goal, self.radius, self.half_size, self.round_up_size};
}

}  // namespace

namespace detail {

/// One enemy's thinking on one tick.
class MindStep {
public:
    MindStep(const MindSpec& mind, Memory& memory, const Thinker& self, const Terrain& terrain,
             Pathfinder& paths)
        : mind_(mind),
          memory_(memory),
          self_(self),
          terrain_(terrain),
          paths_(paths),
          speed_(std::isfinite(mind.speed) ? std::max(mind.speed, 0.0F) : 0) {}

    Intent run(const Trail& target) {
        const Intent intent = decide(target);
        memory_.last_position_ = self_.position;
        memory_.intended_move_ = intent.move;
        return intent;
    }

    static void note_carried(Memory& memory, Vektor2D move) { memory.last_position_ += move; }

private:
    /// A hunter gives up when other bodies block it this many times on the way to one waypoint.
    static constexpr int max_blocked_count = 60;

    Intent decide(const Trail& target) {
        const Vektor2D now = target.ago(0);
        memory_.sees_target_ =
            !target.empty() && sees(terrain_, mind_.sight, self_.position, self_.angle, now);
        if (memory_.sees_target_) {
            if (mind_.behaviour != Behaviour::turret && !can_shoot_from_here(now))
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

    bool can_shoot_from_here(Vektor2D target) const {
        if (glm::distance(self_.position, target) > mind_.standoff) return false;
        // The shot counts as no wider than the body, or there might be no place from which it could shoot.
        const Vektor2D box = glm::abs(self_.half_size);
        const Circle shot{
            std::min(self_.shot_radius, box == Vektor2D(0, 0) ? self_.radius : std::min(box.x, box.y))};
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

    /// The point nearest the goal that the body can head for. A platform body cannot change its height.
    Vektor2D reachable_part(Vektor2D goal) const { return {goal.x, self_.walks ? self_.position.y : goal.y}; }

    Vektor2D step_towards(Vektor2D goal) const {
        const Vektor2D way = between(self_.position, reachable_part(goal));
        return arrives_at(goal) ? way : speed_ * unit(way);
    }

    bool arrives_at(Vektor2D goal) const {
        return approach(self_.position, reachable_part(goal), speed_) == reachable_part(goal);
    }

    Vektor2D last_move() const { return between(memory_.last_position_, self_.position) - self_.carried; }

    /// Whether the last move made less than half of the headway that it was meant to.
    bool blocked() const {
        return memory_.intended_move_ != Vektor2D(0, 0) &&
               projection_scale(last_move(), memory_.intended_move_) < 0.5F;
    }

    /// A platform body may be slow without being blocked, and may stand still for one tick as it turns round.
    bool stuck_for_two_ticks() {
        const bool halted = memory_.intended_move_.x != 0 && last_move().x == 0;
        memory_.blocked_count_ = halted ? std::min(memory_.blocked_count_ + 1, 2) : 0;
        return memory_.blocked_count_ == 2;
    }

    Vektor2D stop() {
        memory_.forget();
        return {0, 0};
    }

    Vektor2D walk_straight() {
        if ((self_.walks ? stuck_for_two_ticks() : blocked()) && !mind_.relentless) return stop();
        const Vektor2D goal = *memory_.last_seen_;
        if (arrives_at(goal)) memory_.forget();
        return step_towards(goal);
    }

    Vektor2D follow_path() {
        if (blocked() && !memory_.sidestepping_) return sidestep();
        memory_.sidestepping_ = false;
        if (!waypoint_is_valid() && !choose_waypoint())
            return memory_.ticks_searched_ > 0 ? Vektor2D(0, 0) : stop();
        const Waypoint waypoint = *memory_.waypoint_;
        if (arrives_at(waypoint.position)) {
            memory_.waypoint_.reset();
            if (waypoint.last && memory_.planned_goal_ == memory_.last_seen_) memory_.forget();
        } else if (glm::distance(self_.position, waypoint.position) < 2 * speed_) {
            memory_.blocked_count_ = 0;
        }
        return step_towards(waypoint.position);
    }

    /// Returns false if there is no way, or if it is still waiting for a search. The length of that wait is
    /// fixed, so that nothing depends on what the pathfinder has cached.
    bool choose_waypoint() {
        const Journey journey = journey_of(self_, *memory_.last_seen_);
        const bool waiting = memory_.ticks_searched_ > 0;
        if (!waiting || memory_.ticks_searched_ >= mind_.search_ticks) {
            FarSearch far{memory_.landmark_, waiting};
            memory_.planned_goal_ = journey.to;
            memory_.terrain_fingerprint_ = terrain_.fingerprint();
            memory_.waypoint_ = PathfinderAccess::next_waypoint(paths_, terrain_, journey,
                                                                mind_.search_ticks > 0 ? &far : nullptr);
            memory_.landmark_ = far.landmark;
            memory_.ticks_searched_ = 0;
            if (!far.put_off) return memory_.waypoint_.has_value();
        }
        const double share = static_cast<double>(++memory_.ticks_searched_) / mind_.search_ticks;
        if (memory_.landmark_)
            PathfinderAccess::search_ahead(paths_, terrain_, journey, *memory_.landmark_, share);
        return false;
    }

    /// A waypoint is kept while the goal moves by less than a quarter of its distance, since a far goal can
    /// move a long way before the path to it changes.
    bool waypoint_is_valid() const {
        if (!memory_.waypoint_ || memory_.terrain_fingerprint_ != terrain_.fingerprint()) return false;
        const float drift = glm::distance(memory_.planned_goal_, *memory_.last_seen_);
        return drift <= 0.25F * glm::distance(self_.position, memory_.planned_goal_);
    }

    /// Paths ignore other bodies, so it steps round them. It keeps to one side for a while, then tries the
    /// other.
    Vektor2D sidestep() {
        if (memory_.blocked_count_ == 0)
            memory_.sidesteps_left_ = cross_product(memory_.intended_move_, last_move()) > 0;
        if (++memory_.blocked_count_ > max_blocked_count) return stop();
        if (memory_.blocked_count_ == max_blocked_count / 3)
            memory_.sidesteps_left_ = !memory_.sidesteps_left_;
        memory_.waypoint_.reset();
        memory_.sidestepping_ = true;
        return (memory_.sidesteps_left_ ? speed_ : -speed_) * turned_left(unit(memory_.intended_move_));
    }

    const MindSpec& mind_;
    Memory& memory_;
    const Thinker& self_;
    const Terrain& terrain_;
    Pathfinder& paths_;
    float speed_;
};

void note_carried(Memory& memory, Vektor2D move) {
    MindStep::note_carried(memory, move);
}

}  // namespace detail

void MindSpec::fields(StateFields& field) {
    field("behaviour", behaviour)("speed", speed)("sight", sight)("lead_speed", lead_speed);
    field("lag", lag)("relentless", relentless)("standoff", standoff)("search_ticks", search_ticks, 0);
    field.check(behaviour <= Behaviour::hunter, "there is no such behaviour");
}

void Memory::alert(Vektor2D place) {
    if (!is_finite(place)) return;
    const bool saw_target = sees_target_;
    forget();
    last_seen_ = place;
    sees_target_ = saw_target;
}

void Memory::fields(StateFields& field) {
    field("last_seen", last_seen_)("sees_target", sees_target_);
    field("waypoint", waypoint_)("planned_goal", planned_goal_)("terrain_fingerprint", terrain_fingerprint_);
    field("last_position", last_position_)("intended_move", intended_move_);
    field("blocked_count", blocked_count_)("sidestepping", sidestepping_)("sidesteps_left", sidesteps_left_);
    field("landmark", landmark_, std::optional<Vektor2D>())("ticks_searched", ticks_searched_, 0);
    field.check(
        blocked_count_ >= 0 && blocked_count_ < std::numeric_limits<int>::max() && ticks_searched_ >= 0,
        "a count is out of range");
}

Intent think(const MindSpec& mind, Memory& memory, const Thinker& self, const Trail& target,
             const Terrain& terrain, Pathfinder& paths) {
    Thinker sanitised = self;
    if (!std::isfinite(self.angle)) sanitised.angle = 0;
    if (!is_finite(self.carried)) sanitised.carried = {0, 0};
    if (!is_finite(self.position)) return {.angle = sanitised.angle};
    if (mind.behaviour == Behaviour::hunter && !self.walks)
        paths.reserve_for(terrain, journey_of(self, self.position));
    return detail::MindStep(mind, memory, sanitised, terrain, paths).run(target);
}

}  // namespace shmup

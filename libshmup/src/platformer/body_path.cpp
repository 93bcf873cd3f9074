// The parts of BodyMover that turn its moves into the legs of a path. They run only when a path is wanted.

#include <algorithm>
#include <cmath>

#include "platformer/body_mover.hpp"

namespace shmup::detail {
namespace {

// Each level of the search along a floor can double the number of corners that it finds.
constexpr int floor_search_depth = 3;

}  // namespace

void BodyMover::record_path(PathRecorder& recorder) {
    recorder_ = &recorder;
}

void BodyMover::record_leg(double start, double end, DVec2 move) {
    const double span = 1 - move_start_time_;
    recorder_->add({move_start_time_ + start * span, move_start_time_ + std::min(end, 1.0) * span, move});
}

void BodyMover::record_walk_leg(DVec2 from, double distance) {
    const auto time_at = [&](DVec2 place) { return (place.x - last_walk_.start.x) / distance; };
    record_leg(time_at(from), time_at(centre_), centre_ - from);
    last_walk_.move = centre_ - last_walk_.start;
}

// A step takes no time, but a leg needs some.
void BodyMover::record_step_up(double height, double distance) {
    if (recorder_ == nullptr) return;
    constexpr double duration = 1.0 / 64;
    const double end = std::max((centre_.x - last_walk_.start.x) / distance, duration);
    record_leg(end - duration, end, {0, height});
    last_walk_.stepped_up = true;
}

// The walk and the lift happen at once, so the body meets a slope where their diagonal crosses it, and then
// follows the slope to where it ended.
void BodyMover::record_lift(double distance, const std::optional<CastHit>& stop) {
    const double share = stop ? std::max(stop->time, 0.0) : 1;
    double time = share;
    if (stop && stop->side.normal.x != 0) {
        const DVec2 normal = stop->side.normal;
        const double along_slope = glm::dot(normal, last_walk_.move + DVec2(0, share * distance)) /
                                   glm::dot(normal, last_walk_.move + DVec2(0, distance));
        if (along_slope >= 0 && along_slope <= 1) time = along_slope;
    }
    record_leg(0, time, {0, time * distance});
    record_leg(time, 1, {0, (share - time) * distance});
}

// The walk went level or uphill, and the body was then lowered onto the floor. Its true path follows the
// floor, so this adds the legs that take it down.
void BodyMover::record_descent(double max_drop) {
    if (last_walk_.stepped_up) return;
    const std::span<const PathRecorder::Leg> walk = recorder_->legs().subspan(last_walk_.first_leg);
    for (const PathRecorder::Leg& leg : walk) {
        const DVec2 from = last_walk_.start + PathRecorder::progress(walk, leg.start);
        const FloorSearch search{from, leg, max_drop};
        const std::optional<FloorSample> first = sample_floor(search, 0), last = sample_floor(search, 1);
        if (first && last) record_floor_between(search, *first, *last, floor_search_depth);
    }
}

std::optional<BodyMover::FloorSample> BodyMover::sample_floor(const FloorSearch& search, double share) const {
    const std::optional<CastHit> floor = cast(search.from + share * search.leg.move, {0, -search.max_drop});
    if (!floor) return std::nullopt;
    const DVec2 normal = floor->side.normal;
    return FloorSample{share, floor->time * search.max_drop, glm::dot(normal, search.leg.move) / normal.y};
}

// A corner lies where the lines of the floor at two samples cross. If there are several corners, recursion
// finds them.
void BodyMover::record_floor_between(const FloorSearch& search, const FloorSample& first,
                                     const FloorSample& last, int depth) {
    const double span = last.share - first.share, drop = last.drop - first.drop;
    const bool straight =
        std::min(std::abs(drop - first.rate * span), std::abs(drop - last.rate * span)) <= 2 * tolerance_;
    if (!straight && depth > 0) {
        double crossing = first.rate != last.rate ? (drop - last.rate * span) / (first.rate - last.rate) : 0;
        if (!(crossing > 0 && crossing < span)) crossing = span / 2;
        if (const std::optional<FloorSample> middle = sample_floor(search, first.share + crossing)) {
            record_floor_between(search, first, *middle, depth - 1);
            record_floor_between(search, *middle, last, depth - 1);
            return;
        }
    }
    const double duration = search.leg.end - search.leg.start;
    recorder_->add(
        {search.leg.start + first.share * duration, search.leg.start + last.share * duration, {0, -drop}});
}

}  // namespace shmup::detail

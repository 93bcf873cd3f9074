// The functions that move a body. Each makes a BodyMover, and a whole tick also a PlatformStep.

#include <cmath>

#include <shmup/platformer/controller.hpp>

#include "platformer/body_mover.hpp"
#include "platformer/internal.hpp"
#include "platformer/platform_step.hpp"

namespace shmup {
namespace {

std::optional<Piece> hold(PlatformBody& body, detail::BodyMover& mover) {
    std::optional<Piece> crusher = mover.ride_moving_pieces(body);
    if (!crusher) crusher = mover.leave_solids();
    std::optional<Piece> floor = body.standing() ? mover.settle() : std::nullopt;
    if (floor && floor->surface_speed != 0 && !crusher) {
        const detail::DVec2 start = mover.soles();
        mover.walk(floor->surface_speed, detail::BodyMover::unlimited, true);
        floor = mover.follow_floor(start, *floor);
    }
    body.ground = floor ? floor->id : PieceId{};
    if (is_finite(Vektor2D(mover.soles()))) body.position = mover.soles();
    return crusher;
}

// Calls `move` with a mover for the body, and sets the corners of the path that it takes.
template <class Move>
auto with_path(const PlatformBody& body, const PlatformTuning& tuning, const Terrain& terrain,
               detail::PathCorners& corners, Move move) {
    const Vektor2D start = body.position;
    detail::PathRecorder recorder;
    detail::BodyMover mover(body, tuning, terrain);
    mover.record_path(recorder);
    auto result = move(mover);
    corners = recorder.corners(start, body.position, 8 * mover.tolerance());
    return result;
}

}  // namespace

PlatformEvents step_body(PlatformBody& body, const PlatformIntent& intent, const PlatformTuning& tuning,
                         const Terrain& terrain) {
    if (!is_finite(body.bounds().size())) return {};
    detail::BodyMover mover(body, tuning, terrain);
    return detail::PlatformStep(body, intent, tuning, mover).run();
}

PlatformEvents detail::step_body(PlatformBody& body, const PlatformIntent& intent,
                                 const PlatformTuning& tuning, const Terrain& terrain, PathCorners& corners,
                                 SideLimits limits) {
    corners.clear();
    if (!is_finite(body.bounds().size())) return {};
    return with_path(body, tuning, terrain, corners, [&](BodyMover& mover) {
        mover.set_limits(limits);
        return PlatformStep(body, intent, tuning, mover).run();
    });
}

std::optional<Piece> hold_body(PlatformBody& body, const PlatformTuning& tuning, const Terrain& terrain) {
    if (!is_finite(body.bounds().size())) return std::nullopt;
    detail::BodyMover mover(body, tuning, terrain);
    return hold(body, mover);
}

std::optional<Piece> detail::hold_body(PlatformBody& body, const PlatformTuning& tuning,
                                       const Terrain& terrain, PathCorners& corners) {
    corners.clear();
    if (!is_finite(body.bounds().size())) return std::nullopt;
    return with_path(body, tuning, terrain, corners, [&](BodyMover& mover) { return hold(body, mover); });
}

std::optional<Piece> shove_to(PlatformBody& body, float x, const PlatformTuning& tuning,
                              const Terrain& terrain) {
    if (!is_finite(body.bounds().size()) || !std::isfinite(x) || x == body.position.x) return std::nullopt;
    detail::BodyMover mover(body, tuning, terrain);
    // A body with no width is padded by its rounding, which grows with its coordinates, and so perhaps into a
    // wall.
    if (std::abs(body.size.x) < 16 * mover.tolerance()) mover.leave_solids();
    const detail::DVec2 start = mover.soles();
    const std::optional<Piece> wall = mover.walk(x - start.x, detail::BodyMover::unlimited, body.standing());
    if (const std::optional<Piece> floor = terrain.find(body.ground))
        body.ground = mover.follow_floor(start, *floor).value_or(Piece{}).id;
    if (is_finite(Vektor2D(mover.soles()))) body.position = mover.soles();
    return wall;
}

bool fits(const PlatformBody& body, const Terrain& terrain) {
    return is_finite(body.bounds().size()) && !detail::BodyMover(body, {}, terrain).solid_around();
}

}  // namespace shmup

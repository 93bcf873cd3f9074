#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include <shmup/platformer/controller.hpp>

#include "collision/internal.hpp"
#include "platformer/internal.hpp"
#include "platformer/path_recorder.hpp"

namespace shmup::detail {

/// Moves one body's box through a terrain during one step, and never into a solid. The rules of walking and
/// jumping are in controller.cpp.
class BodyMover {
public:
    struct CastHit {
        double time = 0;  ///< The share of the move made.
        Obstacle::Side side{};
        Piece piece{};
    };

    BodyMover(const PlatformBody& body, const PlatformTuning& tuning, const Terrain& terrain);

    /// Has every later move recorded. The recorder must outlive the mover.
    void record_path(PathRecorder& recorder);
    double tolerance() const { return tolerance_; }

    DVec2 soles() const { return {centre_.x, centre_.y - half_size_.y}; }
    /// After this call, one-way pieces do not stop it.
    void ignore_one_way() { one_way_ = false; }
    void set_limits(SideLimits limits) { limits_ = limits; }
    /// How far its limits let it go in the direction of that sign.
    double room_towards(double way) const {
        return std::max(way > 0 ? limits_.right - centre_.x : centre_.x - limits_.left, 0.0);
    }

    /// These move it along x and along y, and return the piece that stopped it short. A walk goes up the
    /// slopes that it meets, and no further than `room`.
    std::optional<Piece> walk(double distance, double room = std::numeric_limits<double>::infinity());
    std::optional<Piece> lift(double distance);
    /// Moves it up, with corner correction: it slips sideways by up to `correction` round a ceiling's corner,
    /// but never against the sign of `heading`.
    std::optional<Piece> rise(double distance, double correction, double heading);
    /// Moves it down by a negative distance, sliding down slopes that are too steep to stand on. Returns the
    /// floor that it lands on.
    std::optional<Piece> fall(double distance);
    /// Puts it on the floor that its soles touch, if there is one. A slope that is too steep is a floor only
    /// where the body is wedged, and can slide no further.
    std::optional<Piece> settle();
    /// After a walk from `start`, puts it on the floor, down a slope if need be.
    std::optional<Piece> follow_floor(DVec2 start, const Piece& old_floor);
    /// Takes its soles just below the floor's top.
    void sink() { lift(-4 * tolerance_); }

    /// Lets the pieces that moved on this tick carry it and push it. Returns one that left it no room.
    std::optional<Piece> ride_moving_pieces(PieceId ground);
    /// Moves it out of any solids by the shortest straight move. Returns a solid that it cannot leave.
    std::optional<Piece> leave_solids();
    std::optional<Piece> solid_around() const { return solid_around(centre_); }
    /// Whether a floor, this one or its neighbour, is under the foot at `x`.
    bool has_floor_under(double x, const Piece& floor) const;

private:
    struct RecordedWalk {
        DVec2 start{0, 0}, move{0, 0};
        std::size_t first_leg = 0;
    };
    /// A search for the floor below one straight leg of a walk.
    struct FloorSearch {
        DVec2 from;
        PathRecorder::Leg leg;
        double max_drop;
    };
    struct FloorSample {
        double share;  ///< How far along the leg it was taken, from 0 to 1.
        double drop;   ///< The distance from the leg down to the floor.
        double rate;   ///< How much `drop` would grow over the whole leg, at the floor's slope here.
    };

    Rect region_of(DVec2 from, DVec2 move) const;
    Obstacle obstacle_of(const Piece& piece) const;
    std::optional<CastHit> test_piece(const Piece& piece, DVec2 from, DVec2 move) const;
    /// It ignores the too steep slopes whose normal's x has the sign of `ignored_facing`.
    std::optional<CastHit> cast(DVec2 from, DVec2 move, double ignored_facing = 0) const;
    bool is_too_steep(DVec2 normal) const;
    bool is_wall(DVec2 normal) const { return normal.y <= 0 || is_too_steep(normal); }
    std::optional<Piece> support_on_steep_slope(DVec2 centre, const CastHit& slope) const;
    std::optional<CastHit> advance(DVec2 move);
    std::optional<Piece> solid_around(DVec2 centre) const;
    std::optional<double> clearance(DVec2 from, DVec2 direction, double limit) const;
    bool pushed_clear_by(const Piece& piece, DVec2 start);

    void record_leg(double start, double end, DVec2 move);
    void record_walk_leg(DVec2 from, double distance);
    void record_lift(double distance, const std::optional<CastHit>& stop);
    void record_descent(double max_drop);
    std::optional<FloorSample> sample_floor(const FloorSearch& search, double share) const;
    void record_floor_between(const FloorSearch& search, const FloorSample& first, const FloorSample& last,
                              int depth);

    const Terrain& terrain_;
    DVec2 half_size_, centre_;
    double tolerance_;  ///< How far positions may be wrong through rounding alone.
    double steepest_slope_;
    RoundedPolygon box_, feet_;
    SideLimits limits_;
    bool one_way_ = true;
    /// While it is carried or pushed, pieces with this same move do not stop it.
    Vektor2D pushers_move_{0, 0};

    PathRecorder* recorder_ = nullptr;
    RecordedWalk last_walk_;
    /// Above 0 during a push by a piece that arrives in the course of the tick.
    double move_start_time_ = 0;
};

}  // namespace shmup::detail

#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include <shmup/platformer/controller.hpp>

#include "collision/internal.hpp"
#include "platformer/internal.hpp"
#include "platformer/path_recorder.hpp"

namespace shmup::detail {

/// Moves one body's box through a terrain during one step, and never into a solid. PlatformStep has the rules
/// of walking and jumping.
class BodyMover {
public:
    static constexpr double unlimited = std::numeric_limits<double>::infinity();

    struct CastHit {
        double time = 0;  ///< The share of the move made.
        Obstacle::Side side{};
        Piece piece{};
    };

    /// The most pieces that one move follows, or that one search passes through.
    static constexpr int max_pieces = 256;

    BodyMover(const PlatformBody& body, const PlatformTuning& tuning, const Terrain& terrain);

    /// Has every later move recorded. The recorder must outlive the mover.
    void record_path(PathRecorder& recorder);
    double tolerance() const { return tolerance_; }

    DVec2 soles() const { return {centre_.x, centre_.y - half_size_.y}; }
    /// Whether one-way pieces and the tops of ladders stop it, as they do at first.
    void heed_one_way(bool heeds) { one_way_ = heeds; }
    void set_limits(SideLimits limits) { limits_ = limits; }
    /// How far its limits let it go in the direction of that sign.
    double room_towards(double way) const {
        return std::max(way > 0 ? limits_.right - centre_.x : centre_.x - limits_.left, 0.0);
    }

    /// These move it along x and along y, and return the piece that stopped it short. A walk goes up the
    /// floor slopes and down the ceiling slopes that it meets, and no further than `room`. On foot it goes up
    /// steps too.
    std::optional<Piece> walk(double distance, double room = unlimited, bool on_foot = false);
    std::optional<Piece> lift(double distance);
    /// Moves it up, with corner correction: it slips sideways by up to `correction` round a ceiling's corner,
    /// but never against the sign of `heading`. It slides along a ceiling that is steeper than a floor may
    /// be.
    std::optional<Piece> rise(double distance, double correction, double heading);
    /// Moves it down by a negative distance, sliding down slopes that are too steep to stand on. Returns the
    /// floor that it lands on.
    std::optional<Piece> fall(double distance);
    /// Puts it on the floor that its soles touch, if there is one. A slope that is too steep is a floor only
    /// where the body is wedged, and can slide no further.
    std::optional<Piece> settle();
    /// After a walk from `start`, puts it on the floor, down a slope or a step if need be.
    std::optional<Piece> follow_floor(DVec2 start, const Piece& old_floor);
    /// Takes its soles just below the floor's top.
    void sink() { lift(-4 * tolerance_); }

    /// The upright wall that its side touches, in the direction of that sign.
    std::optional<Piece> wall_beside(double way) const;
    /// A walk's distance, cut short at a hole in the floor that the walk would step over.
    double cut_at_hole(double distance) const;
    /// If a move along y would pass a gap in the wall beside it, this moves it to the gap and `across` into
    /// it.
    bool slip_into_gap(double across, double distance);

    /// A ladder that its middle is in front of: the lowest if `way` is negative, and otherwise the highest.
    std::optional<Piece> ladder_in_reach(double way) const;
    /// How far it is from its soles to that ladder's top if `way` is positive, or else to its foot. Ladders
    /// that join count as one, and the search ends beyond `limit`.
    double ladder_length(const Piece& ladder, double way, double limit) const;
    /// Moves it sideways until it is within the ladder's width, or in the middle of a narrower one.
    void line_up_with(const Piece& ladder);
    /// Whether no solid is under it once it has lined up.
    bool fits_down(const Piece& ladder) const;

    /// Lets the pieces that moved on this tick carry it and push it. Returns one that left it no room.
    std::optional<Piece> ride_moving_pieces(const PlatformBody& body);
    /// Moves it out of any solids by the shortest straight move. Returns a solid that it cannot leave.
    std::optional<Piece> leave_solids();
    std::optional<Piece> solid_around() const { return solid_around(centre_); }
    /// Whether a floor, this one or its neighbour, is under the foot at `x`.
    bool has_floor_under(double x, const Piece& floor) const;

private:
    struct RecordedWalk {
        DVec2 start{0, 0}, move{0, 0};
        std::size_t first_leg = 0;
        bool stepped_up = false;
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
    /// Whether a piece is wholly below the soles. That spares most tests against the floor that it walks on.
    bool is_under(const Piece& piece, DVec2 centre) const {
        return piece.bounds.max.y + half_size_.y - centre.y < tolerance_ / 2;
    }
    Obstacle obstacle_of(const Piece& piece) const;
    std::optional<CastHit> test_piece(const Piece& piece, DVec2 from, DVec2 move) const;
    /// It ignores the too steep slopes whose normal's x has the sign of `ignored_facing`.
    std::optional<CastHit> cast(DVec2 from, DVec2 move, double ignored_facing = 0) const;
    bool is_too_steep(DVec2 normal) const;
    /// Whether a walk goes along a face. If not, that is a wall.
    bool can_follow(DVec2 normal) const {
        return normal.y > 0 ? !is_too_steep(normal) : is_ceiling_slope(normal) && !is_steep_ceiling(normal);
    }
    static bool is_ceiling_slope(DVec2 normal) { return normal.y < 0 && normal.x != 0; }
    bool is_steep_ceiling(DVec2 normal) const { return is_too_steep({normal.x, -normal.y}); }
    std::optional<CastHit> walk_leg(DVec2 move, double distance);
    std::optional<Piece> follow_slope(std::optional<CastHit>& stop, double goal, double distance);
    double height_to_end_of(const CastHit& slope) const;
    DVec2 along_slope(const CastHit& slope, double rest) const;
    std::optional<double> height_of_step(double way) const;
    std::optional<Piece> slide_up(CastHit ceiling, double start, double distance);
    bool slips_round_corner(double rest, double distance, double correction, double heading);
    double ladder_end(DVec2 from, int axis, double way, double limit) const;
    bool continues_above(const Piece& ladder, double x) const;
    std::optional<Piece> support_on_steep_slope(DVec2 centre, const CastHit& slope) const;
    std::optional<CastHit> advance(DVec2 move);
    std::optional<Piece> solid_around(DVec2 centre) const;
    std::optional<double> clearance(DVec2 from, DVec2 direction, double limit) const;
    bool pushed_clear_by(const Piece& piece, DVec2 start);

    void record_leg(double start, double end, DVec2 move);
    void record_walk_leg(DVec2 from, double distance);
    void record_step_up(double height, double distance);
    void record_lift(double distance, const std::optional<CastHit>& stop);
    void record_descent(double max_drop);
    std::optional<FloorSample> sample_floor(const FloorSearch& search, double share) const;
    void record_floor_between(const FloorSearch& search, const FloorSample& first, const FloorSample& last,
                              int depth);

    const Terrain& terrain_;
    DVec2 half_size_, centre_;
    double tolerance_;  ///< How far positions may be wrong through rounding alone.
    double steepest_slope_, step_height_;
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

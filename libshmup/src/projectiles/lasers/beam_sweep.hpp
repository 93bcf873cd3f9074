#pragma once

#include "projectiles/narrow_phase/sweeps.hpp"
#include "projectiles/narrow_phase/walls_in_motion.hpp"

namespace shmup::detail {

/// The target that stops a beam with `Laser::stops_at_target`, and how much of the beam's ray is left.
struct BeamStop {
    std::uint32_t proxy = 0;
    float share = 1;
    /// The beam goes so little way in that a sweep of it may miss a target that it meets at a shallow angle.
    /// This contact then stands in.
    Contact contact{};
};

/// The first target that stops a beam at a time of the tick, short of `share` of its ray. `walls` may be
/// null.
std::optional<BeamStop> first_target_in_beam(const NarrowPhase& narrow, Row row, Vektor2D source,
                                             Vektor2D ray, float share, const WallsInMotion* walls,
                                             float time);

/// A straight laser through one tick.
struct MovingBeam {
    Row row = 0;
    std::span<const TimedPose> poses{};  ///< Of its source, from time 0 to 1.
    float length = 0;                    ///< With nothing in its way.
    float radius = 0;
    bool stops_at_target = false;
    /// If set, it gives the point at which the beam starts when its muzzle is at that place at that time.
    FunctionRef<Vektor2D(Vektor2D muzzle, const WallsInMotion& walls, float time)> source_for{};

    /// Holds all that it may touch.
    Rect bounds() const;
};

/// Sweeps a beam that walls and targets cut short by different amounts as it moves and turns.
class BeamSweep {
public:
    /// `walls` is null if there are none that stop it.
    BeamSweep(const NarrowPhase& narrow, const MovingBeam& beam, const WallsInMotion* walls);

    /// A quick test, which is false only if the two certainly stay apart.
    bool may_touch(const Proxy& proxy) const;
    /// `stopper` is the index of the proxy, if `other` is the shape by which that stops beams.
    std::optional<Contact> first_contact(const ShapePath& other, std::optional<std::uint32_t> stopper);
    /// Whether a contact that was found without regard to walls is real.
    bool confirms(const Contact& contact, const ShapePath& other);

private:
    /// The beam at one moment.
    struct Cast {
        float time = 0;
        Vektor2D source{0, 0}, direction{1, 0};
        float angle = 0, length = 0;
        bool at_muzzle = true;
        std::optional<TerrainContact> wall{};  ///< What cuts it short is one of these two, or neither.
        std::optional<BeamStop> target{};

        Vektor2D tip() const { return source + length * direction; }
    };
    struct Search;

    Cast cast_at(float time);
    std::optional<Contact> contact_of(const Cast& cast, const Collider& other, const Contact& uncut) const;
    bool reaches(const Cast& cast, const Collider& other, const Contact& contact) const;
    std::span<const TimedPose> poses_between(const Cast& first, const Cast& last) const;
    float longest_between(const Cast& first, const Cast& last) const;
    ShapePath path_with_length(float length) const;
    std::optional<Contact> search_between(const Cast& first, const Cast& last, Search& search);

    const NarrowPhase& narrow_;
    const MovingBeam& beam_;
    const WallsInMotion* walls_;
    float source_travel_ = 0, radians_turned_ = 0;
    Vektor2D last_direction_{1, 0};
    std::array<std::optional<Cast>, 2> ends_{};  ///< The casts at times 0 and 1, which all targets share.
};

}  // namespace shmup::detail

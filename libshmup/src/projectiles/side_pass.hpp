#pragma once

#include "projectiles/narrow_phase/sweeps.hpp"

namespace shmup::detail {

/// Takes the projectiles that the vector loops cannot handle through a step, one at a time: those that wait
/// out a spawn delay, orbit, slow to home, have physics, or are at a side of the playfield. A step calls
/// these in order.
class SidePass {
public:
    /// Call it before homing looks for goals.
    void before_steering(ProjectileState& state, const StepScene& scene);
    void after_steering(ProjectileState& state);
    /// Takes the waiting projectiles out of a list of rows that is in order.
    void leave_out_waiting(Scratch<Row>& rows) const;
    void before_moves(ProjectileState& state, const StepScene& scene);
    void after_moves(const NarrowPhase& narrow);
    /// The rows that the move pass or this one may have taken out of the bounds, in order. One that a rule
    /// has reflected stops short, and may be outside too.
    std::span<const Row> maybe_outside(std::span<const Row> of_move_pass, std::span<const Row> reflected);

private:
    struct Course {
        Row row = 0;
        Vektor2D velocity{0, 0}, resting_heading{0, 0};
    };
    struct Hidden {
        Row row = 0;
        Vektor2D position{0, 0};
    };

    /// A bullet with physics, and its heading before it steered.
    struct Loose {
        Row row = 0;
        Vektor2D heading{0, 0};
    };

    void list_loose(const ProjectileState& state);

    Scratch<Loose> loose_{scratch_room};
    Scratch<Row> waiting_{scratch_room}, orbiting_{scratch_room};
    Scratch<Row> swept_{scratch_room};  ///< Those that this pass moves, in order.
    Scratch<Row> outside_{scratch_room};
    Scratch<Course> courses_{scratch_room};  ///< Those that steering must not change.
    Scratch<Hidden> hidden_{scratch_room};
};

}  // namespace shmup::detail

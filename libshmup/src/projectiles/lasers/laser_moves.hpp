#pragma once

#include "projectiles/narrow_phase/sweeps.hpp"

// The narrow phase for lasers. A straight laser is also called a beam.

namespace shmup::detail {

/// These move a laser from `start`, update its nodes, and list its contacts.
void move_straight_laser(const NarrowPhase& narrow, Row row, LaserBody& body, Vektor2D start);
void move_curved_laser(const NarrowPhase& narrow, Row row, LaserBody& body, Vektor2D start);

inline void move_laser(const NarrowPhase& narrow, Row row, Vektor2D start) {
    LaserBody& body = narrow.state.body(row);
    const std::size_t first = narrow.contacts.size();
    (body.straight() ? move_straight_laser : move_curved_laser)(narrow, row, body, start);
    // Its segments were tested one after another, but contacts at the same time must resolve by target.
    narrow.contacts.sort_by_proxy(first);
}

/// A new beam is harmless as yet, but it is drawn. So it too follows its owner, and is cut short by walls.
void place_new_beam(const NarrowPhase& narrow, Row row);

}  // namespace shmup::detail

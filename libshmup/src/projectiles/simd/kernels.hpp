#pragma once

#include <cstdint>
#include <vector>

#include "projectiles/broad_phase/candidate_batch.hpp"

// The loops that run on the processor's widest SIMD vectors. Only `position += velocity` and
// `nearest_homing_target` decide results, so only they must round alike on every instruction set. The rest
// picks candidates for the exact tests, and may pick too many.

namespace shmup::detail {

/// Moves the rows from `first`, which must start a vector, until it reaches `end` or has enough candidates
/// for a batch. Returns the first row that it has not moved.
Row move_and_find_candidates(const BroadPhasePlan& plan, const ColumnPointers& columns, Row first, Row end,
                             CandidateBatch& batch);

/// Moves the living rows to the front, in order.
void drop_gone_rows(const ColumnPointers& columns, Row rows);

/// Appends the rows that expire by `now`. Returns the ticks from then to the soonest expiry of the others.
std::int32_t list_expired(const ColumnPointers& columns, Row rows, std::uint32_t now,
                          std::vector<Row>& expired);

/// Puts off by a tick the expiry of those factions' projectiles.
void delay_expiry(const ColumnPointers& columns, Row rows, std::uint32_t factions);

/// The targets' positions and attackers, padded to a multiple of 16 with entries that have no attackers.
struct HomingColumns {
    const float *x = nullptr, *y = nullptr;
    const std::uint32_t* attackers = nullptr;
    std::uint32_t count = 0;
};

/// The index of the nearest target that the faction attacks, and of equally near ones the first. It is
/// `targets.count` if there is none.
std::uint32_t nearest_homing_target(const HomingColumns& targets, Vektor2D position, Faction faction);

}  // namespace shmup::detail

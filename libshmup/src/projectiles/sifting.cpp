#include <algorithm>
#include <bit>

#include "projectiles/stepper.hpp"

// Moves every projectile with the vector pass, and clears most of its suspects by a cheap second look.

namespace shmup::detail {
namespace {

void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

// A batch after the vector pass.
struct MovedRows {
    const ColumnPointers columns;
    const StoredKind* kinds;
    const Batch& batch;
    Row first;

    Vektor2D start(Row offset) const { return {batch.start_x[offset], batch.start_y[offset]}; }
    Vektor2D end(Row offset) const { return {columns.x[first + offset], columns.y[first + offset]}; }

    template <bool by_box>
    bool may_touch(Row offset, const Victim& victim) const {
        const Badge own = columns.badge[first + offset];
        const float radius = kinds[badge::kind_of(own)].radius;
        const Vektor2D from = start(offset);
        const Vektor2D to = end(offset);
        unsigned touches = victim.attackers.bits() >> (own & badge::faction_bits);
        touches &= may_meet(from - victim.position, to - from - victim.move, radius + victim.radius);
        if constexpr (by_box) {
            touches &= std::max(from.x, to.x) + radius >= victim.bounds.min.x;
            touches &= std::max(from.y, to.y) + radius >= victim.bounds.min.y;
            touches &= std::min(from.x, to.x) - radius <= victim.bounds.max.x;
            touches &= std::min(from.y, to.y) - radius <= victim.bounds.max.y;
        }
        return touches != 0;
    }
};

// Keeps the leads that stand, and returns how many.
template <bool by_box>
Row weed_leads(const MovedRows& rows, const Victim* victims, std::uint32_t* leads, Row count) {
    Row kept = 0;
    for (Row index = 0; index < count; ++index) {
        const std::uint32_t lead = leads[index];
        const std::uint32_t cell = lead >> Batch::offset_bits;
        const Victim& victim = victims[std::max(cell, VictimMap::first_victim) - VictimMap::first_victim];
        leads[kept] = lead;
        kept += static_cast<Row>(cell == VictimMap::several) |
                static_cast<Row>(rows.may_touch<by_box>(lead % Batch::most_rows, victim));
    }
    return kept;
}

// Lists the set bits with few branches that depend on how many each word has.
Row list_bits(const Batch::Bits& bits, Row rows, std::uint16_t* offsets) {
    Row count = 0;
    for (Row group = 0; group < rows; group += rows_per_group) {
        std::uint64_t left = bits[group / rows_per_group];
        do {
            for (int turn = 0; turn < 2; ++turn, left &= left - 1) {
                offsets[count] =
                    static_cast<std::uint16_t>(group + std::countr_zero(left | std::uint64_t{1} << 63));
                count += left != 0;
            }
        } while (left != 0);
    }
    return count;
}

}  // namespace

void Stepper::move_all(const Sieve& sieve) {
    work_.candidates.clear();
    work_.pieces.clear();
    work_.outside.clear();
    Batch batch;
    for (Row first = 0; first < store_.first_fresh(); first += Batch::most_rows) {
        const Row count = std::min(Batch::most_rows, store_.first_fresh() - first);
        move_and_sift(store_.columns(), first, count, sieve, batch);
        follow_up(sieve, batch, first, count);
    }
}

void Stepper::follow_up(const Sieve& sieve, Batch& batch, Row first, Row count) {
    const MovedRows rows{store_.columns(), store_.kinds().data(), batch, first};
    const Victim* const victims = work_.victims.data();
    std::uint32_t* const leads = batch.leads.data();
    if (sieve.map.cells) {
        const auto weed = terrain_ ? weed_leads<true> : weed_leads<false>;
        batch.lead_count = weed(rows, victims, leads, batch.lead_count);
    }
    std::array<std::uint16_t, Batch::most_rows + 1> flagged;
    const Row flagged_count = list_bits(batch.flagged, count, flagged.data());
    flagged[flagged_count] = Batch::most_rows;
    // Most of these are about to be named in an event.
    for (Row index = 0; index < flagged_count; ++index)
        prefetch(rows.columns.serial + first + flagged[index]);

    const auto look_again = [&](Row offset) {
        const bool calm = sieve.calm.contains(rows.end(offset));
        bool suspect = rows.columns.badge[first + offset] > sieve.usual || (terrain_ && !calm);
        for (int watch = 0; watch < sieve.watch_count; ++watch) {
            suspect |= rows.may_touch<true>(offset, victims[sieve.watches[watch].victim]);
        }
        if (suspect) return examine(first + offset, rows.start(offset));
        if (!calm) work_.outside.push_back(first + offset);
    };
    // Both lists rise, and candidates must be found in the order of their rows.
    const std::uint16_t* next = flagged.data();
    for (Row index = 0; index < batch.lead_count; ++index) {
        const Row offset = leads[index] % Batch::most_rows;
        prefetch(rows.columns.serial + first + offset);
        for (; *next <= offset; ++next) {
            if (*next < offset) look_again(*next);
        }
        examine(first + offset, rows.start(offset));
    }
    for (; *next < Batch::most_rows; ++next) look_again(*next);
}

}  // namespace shmup::detail

#pragma once

// What a saved game holds of projectiles. It says nothing of rows, slots or clocks, so equal states give
// equal bytes. What every projectile has is in columns, what volleys share is in tables, and the rest is in
// records.

#include <cstdint>
#include <vector>

#include "projectiles/storage/state.hpp"

namespace shmup::detail {

/// Whole numbers, which are saved in as few bytes as the largest needs.
using WholeColumn = std::vector<std::uint64_t>;

/// A column for each field, oldest projectile first. One that is empty stands for a column of zeros.
struct SavedBullets {
    WholeColumn id_step;  ///< Its id less the one before. There is one for each projectile.
    std::vector<float> x, y, velocity_x, velocity_y;
    WholeColumn age, faction;
    WholeColumn kind;           ///< From 0.
    WholeColumn motion, label;  ///< From 1, and 0 for none.
    WholeColumn grazed, not_entered;
    WholeColumn bounces, pierced, edge_hits;
    std::vector<float> power;
    std::vector<float> heading_x, heading_y;  ///< Only for one that is at rest.

    void fields(StateFields& field);
};

struct SavedLabels {
    WholeColumn owner, tag, tint;
    std::vector<float> scale;  ///< There is one for each label.

    void fields(StateFields& field);
};

struct SavedLaser {
    LaserBody body{};
    std::vector<float> x, y;  ///< Of the nodes that count.

    void fields(StateFields& field);
};

/// A record of a sparse table, with its id.
template <class Record>
struct SavedRecord {
    Record record{};

    void fields(StateFields& field) {
        field("id", record.id);
        record.fields(field);
    }
};

struct SavedProjectiles {
    std::uint64_t last_id = 0;
    std::uint64_t new_count = 0;    ///< So many of the newest have yet to sit out a step.
    std::uint64_t added_kinds = 0;  ///< So many of the first kinds have a `KindId`, in order.
    std::vector<BulletKind> kinds;
    std::vector<Motion> motions;  ///< With what is left of their delays and durations.
    SavedLabels labels;
    SavedBullets bullets;
    std::vector<SavedLaser> lasers;
    std::vector<SavedRecord<SpawnDelay>> spawn_delays;
    std::vector<SavedRecord<Orbiter>> orbits;
    std::vector<SavedRecord<SlowedHoming>> slowed;

    void fields(StateFields& field);
};

SavedProjectiles saved_form_of(ProjectileState& state);

/// Replaces the projectiles and kinds of `state`, unless it refuses the save through `field`.
void load_saved_form(const SavedProjectiles& saved, ProjectileState& state, StateFields& field);

/// Saves or loads the whole state.
void list_saved(ProjectileState& state, StateFields& field);

}  // namespace shmup::detail

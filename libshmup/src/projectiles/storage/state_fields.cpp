// The projectiles' state is listed in two forms that must mean the same. The slow form has a `BulletRecord`
// for each projectile, with named fields, and is what `first_difference` shows. A hash takes the quick form:
// each projectile is packed into four words, and a few more for whatever is not at its default, and these are
// hashed in blocks. A kind, a motion, and a label each count by a digest that was worked out when
// it was set. Neither form shows gaps, slots, or whether a row has a record in a side table, so storage does
// not change the hash.

#include <array>
#include <cstring>

#include "projectiles/saving/saved_form.hpp"
#include "projectiles/storage/bullet_record.hpp"
#include "projectiles/system.hpp"

namespace shmup::detail {
namespace {

std::span<Vektor2D> nodes_that_count(ProjectileState& state, Row row) {
    LaserBody& body = state.body(row);
    return std::span(body.nodes).first(body.nodes_that_count(state.age(row)));
}

template <class Record>
std::optional<Record> copy_of(const Record* record) {
    return record ? std::optional(*record) : std::nullopt;
}

// An orbit that has run out, or been ended, stays in its table until the next step.
bool still_orbits(const Orbiter& orbiter) {
    return orbiter.orbit.duration > 0;
}

BulletRecord record_of_row(ProjectileState& state, Row row) {
    const BulletStore& store = state.store;
    const BulletBehaviour& behaviour = store.behaviour(row);
    const bool laser = store.has(row, flag::laser);
    const Orbiter* orbiter = state.orbiters.find(store.id(row));
    return {.id = store.id(row),
            .position = store.position(row),
            .velocity = store.velocity(row),
            .kind = state.kind(row).kind,
            .faction = store.faction(row),
            .ticks_left = state.ticks_left(row),
            .is_new = row >= store.first_new(),
            .grazed = store.has(row, flag::grazed),
            .entered = !store.has(row, flag::not_entered),
            .owner = store.metadata(row).owner,
            .tag = store.metadata(row).tag,
            .resting_heading = store.velocity(row) == Vektor2D(0, 0) ? behaviour.heading : Vektor2D(0, 0),
            .motion = state.motion(row),
            .power = behaviour.power,
            .bounces = behaviour.bounces,
            .pierced = behaviour.pierced,
            .laser = laser ? std::optional(state.body(row)) : std::nullopt,
            .nodes = laser ? nodes_that_count(state, row) : std::span<Vektor2D>(),
            .tint = store.metadata(row).tint,
            .scale = store.metadata(row).scale,
            .edge_hits = behaviour.edge_hits,
            .spawn_delay = copy_of(state.delays.find(store.id(row))),
            .orbit = copy_of(orbiter && still_orbits(*orbiter) ? orbiter : nullptr),
            .slowed = copy_of(state.slowed.find(store.id(row)))};
}

void list_records(ProjectileState& state, StateFields& field) {
    Row size = state.store.count();
    field("size", size);
    std::size_t index = 0;
    for (Row row = 0; row < state.store.rows(); ++row) {
        if (!state.store.alive(row)) continue;
        BulletRecord record = record_of_row(state, row);
        field.element(index++, record);
    }
}

SHMUP_INLINE std::uint64_t pack(std::uint32_t low, std::uint32_t high) {
    return std::uint64_t{high} << 32 | low;
}

// Adding 0 turns -0 into 0.
SHMUP_INLINE std::uint64_t pack(Vektor2D vector) {
    vector += 0.0F;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &vector, sizeof bits);
    return bits;
}

// The first word of a packed record has the id, and below it the faction, the grazed flag and these. Each
// `with_` bit says that a word for that follows the four that every record has.
enum PackedBit : std::uint32_t {
    packed_new = 1 << 6,
    packed_not_entered = 1 << 7,
    with_timing = 1 << 8,
    with_power = 1 << 9,
    with_counts = 1 << 10,
    with_heading = 1 << 11,
    with_laser = 1 << 12,
    with_edge_hits = 1 << 13,
};
constexpr std::size_t most_words_in_a_record = 10;

std::uint64_t digest_laser(ProjectileState& state, Row row) {
    return hash_of(state.body(row)) + hash_of(nodes_that_count(state, row));
}

// What stays the same from row to row.
struct PackingContext {
    BulletStore::Tables tables;
    Row first_new;
    std::uint32_t clock;
};

// The parts of some rows' records that need no table. The compiler turns the loop that fills them into SIMD.
struct PackedRows {
    static constexpr Row most = 256;

    PackedRows(const PackingContext& context, Row first, Row count) {
        const ColumnPointers columns = context.tables.columns.from(first);
        for (std::size_t index = 0; index < count; ++index) {
            const PackedFlags flags = columns.flags[index];
            const float vx = columns.vx[index], vy = columns.vy[index];
            positions[2 * index] = columns.x[index] + 0.0F;
            positions[2 * index + 1] = columns.y[index] + 0.0F;
            velocities[2 * index] = vx + 0.0F;
            velocities[2 * index + 1] = vy + 0.0F;
            ticks_left[index] = columns.expiry[index] - context.clock;
            kinds[index] = flag::kind_of(flags);
            bits[index] = (flags & (flag::faction_bits | flag::grazed | flag::gone)) |
                          (first + static_cast<Row>(index) >= context.first_new ? packed_new : 0U) |
                          ((flags & flag::not_entered) != 0 ? packed_not_entered : 0U) |
                          ((flags & flag::laser) != 0 ? with_laser : 0U) |
                          (std::abs(vx) + std::abs(vy) == 0 ? with_heading : 0U);
        }
    }

    std::array<float, 2 * most> positions, velocities;  ///< Without -0.
    std::array<std::uint32_t, most> ticks_left, kinds;
    std::array<std::uint32_t, most> bits;  ///< The low bits of the first word, and `flag::gone`.
};

// Adds a word to the record that starts at `words`.
SHMUP_INLINE void add_word(std::uint64_t* words, std::uint64_t*& end, PackedBit bit, std::uint64_t word) {
    words[0] |= bit;
    *end++ = word;
}

// Adds what the side tables have of the row. Returns the new end of its record.
SHMUP_INLINE std::uint64_t* pack_side_tables(const BulletStore::Tables& tables, Row row,
                                             std::int32_t ticks_left, std::uint64_t* words) {
    std::uint64_t* end = words + 4;
    const BulletMetadata& metadata = tables.metadata_of(row);
    const StoredMotion& motion = tables.motions[tables.motion_numbers ? tables.motion_numbers[row] : 0];
    words[3] += metadata.digest + motion.digest;
    if (motion.has(motion_trait::timed)) {
        const auto [delay, duration] = motion.remaining(ticks_left);
        if (delay != 0 || duration != unlimited) add_word(words, end, with_timing, pack(delay, duration));
    }
    if (metadata.behaviour != 0) {
        const BulletBehaviour& own = tables.behaviours[metadata.behaviour - 1];
        if (own.power > 0) add_word(words, end, with_power, pack({own.power, 0}));
        if (const std::uint64_t counts = pack(own.bounces, own.pierced); counts != 0)
            add_word(words, end, with_counts, counts);
        if (own.edge_hits != 0) add_word(words, end, with_edge_hits, pack(own.edge_hits, 0));
    }
    return end;
}

// Returns the end of the words that it wrote.
template <bool with_side_tables>
SHMUP_INLINE std::uint64_t* pack_row(ProjectileState& state, const BulletStore::Tables& tables, Row row,
                                     const PackedRows& packed, std::size_t index, std::uint64_t* words) {
    const std::uint32_t bits = packed.bits[index], ticks_left = packed.ticks_left[index];
    words[0] = BulletStore::id_in(tables.columns.packed_id[row]).bits() << 16 | bits;
    std::memcpy(words + 1, &packed.positions[2 * index], sizeof *words);
    std::memcpy(words + 2, &packed.velocities[2 * index], sizeof *words);
    // The digests are as good as random, so no others, with any count of ticks, give the same sum.
    words[3] = tables.kinds[packed.kinds[index]].digest + ticks_left;
    std::uint64_t* end = with_side_tables
                             ? pack_side_tables(tables, row, static_cast<std::int32_t>(ticks_left), words)
                             : words + 4;
    if ((bits & (with_heading | with_laser)) != 0) [[unlikely]] {
        if ((bits & with_heading) != 0) *end++ = pack(state.store.behaviour(row).heading);
        if ((bits & with_laser) != 0) *end++ = digest_laser(state, row);
    }
    return end;
}

template <bool with_side_tables>
std::uint64_t digest_records(ProjectileState& state) {
    constexpr std::size_t words_in_a_block = 1024;
    std::array<std::uint64_t, words_in_a_block + most_words_in_a_record> block;
    const PackingContext context{state.store.tables(), state.store.first_new(), state.clock};
    std::uint64_t digest = 0;
    std::uint64_t* end = block.data();
    const auto digest_block = [&] {
        digest = digest_bytes(block.data(), (end - block.data()) * sizeof *end, digest);
        end = block.data();
    };
    for (Row first = 0, rows = state.store.rows(); first < rows; first += PackedRows::most) {
        const Row count = std::min(rows - first, PackedRows::most);
        const PackedRows packed(context, first, count);
        for (Row index = 0; index < count; ++index) {
            if ((packed.bits[index] & flag::gone) != 0) continue;
            end = pack_row<with_side_tables>(state, context.tables, first + index, packed, index, end);
            if (end >= block.data() + words_in_a_block) digest_block();
        }
    }
    if (end != block.data()) digest_block();
    return digest;
}

// Lists the records of the sparse tables that count, for a hash only.
struct SparseRecords {
    ProjectileState& state;
    bool& any;

    void fields(Fields& field) const {
        const auto add = [&](int table, const auto& record) {
            field("", table)("", record.id)("", record);
            any = true;
        };
        state.delays.for_each(state.store, [&](const SpawnDelay& delay, Row /*row*/) { add(0, delay); });
        state.orbiters.for_each(state.store, [&](const Orbiter& orbiter, Row /*row*/) {
            if (still_orbits(orbiter)) add(1, orbiter);
        });
        state.slowed.for_each(state.store, [&](const SlowedHoming& slowed, Row /*row*/) { add(2, slowed); });
    }
};

std::uint64_t digest_projectiles(ProjectileState& state) {
    const bool plain = !state.store.has_metadata() && state.store.motions().empty();
    const std::uint64_t rows = plain ? digest_records<false>(state) : digest_records<true>(state);
    if (state.delays.empty() && state.orbiters.empty() && state.slowed.empty()) return rows;
    bool any = false;
    const std::uint64_t sparse = hash_of(SparseRecords{state, any});
    return any ? rows + sparse : rows;
}

}  // namespace

void ProjectileState::fields(StateFields& field) {
    list_table(
        field, "bullets", [&] { return digest_projectiles(*this); },
        [&](StateFields& inner) { list_records(*this, inner); });
    std::uint64_t last_id = store.last_id();
    field("last_id", last_id)("overlaps", overlaps)("script_turns", script_turns)("vanished", vanished);
    field("factions", factions)("frozen", frozen)("kinds", store.kinds())("entry_ticks", options.entry_ticks);
    // The records hold what the store and its side tables mean, with the clock taken out of their times.
    not_listed(field, store, lasers, delays, orbiters, slowed, clock, ticks_to_expiry, options.max_bullets,
               options.max_lasers, options.max_kinds);
}

}  // namespace shmup::detail

void shmup::Projectiles::fields(StateFields& field) {
    if (detail::archive_of(field)) return detail::list_saved(system_->state, field);
    field("", system_->state);
    detail::not_listed(field, system_);
}

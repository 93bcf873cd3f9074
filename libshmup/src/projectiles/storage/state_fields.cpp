// The projectiles' state is listed in two forms that must mean the same. The slow form has a `BulletRecord`
// for each projectile, with named fields, and is what `first_difference` shows. A hash takes the quick form:
// each projectile is packed into four words, and a few more for whatever is not at its default, and these are
// hashed in blocks. A kind or a motion counts by a digest that was worked out when it was set. Neither form
// shows gaps, slots, or whether a row has a record in a side table, so storage does not change the hash.

#include <array>
#include <cstring>

#include "projectiles/storage/bullet_record.hpp"
#include "projectiles/system.hpp"

namespace shmup::detail {
namespace {

// A curved laser's nodes beyond its trail count too, since `set_laser` can lengthen the trail.
std::span<Vektor2D> nodes_that_count(ProjectileState& state, Row row) {
    LaserBody& body = state.body(row);
    return std::span(body.nodes).first(body.straight() ? 2 : 1 + std::min(state.age(row), max_trail_ticks));
}

BulletRecord record_of_row(ProjectileState& state, Row row) {
    const BulletStore& store = state.store;
    const BulletBehaviour& behaviour = store.behaviour(row);
    const bool laser = store.has(row, flag::laser);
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
            .motion = behaviour.motion,
            .power = behaviour.power,
            .bounces = behaviour.bounces,
            .pierced = behaviour.pierced,
            .laser = laser ? &state.body(row) : nullptr,
            .nodes = laser ? nodes_that_count(state, row) : std::span<Vektor2D>()};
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
SHMUP_INLINE std::uint32_t float_bits(float number) {
    number += 0.0F;
    std::uint32_t bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    return bits;
}

SHMUP_INLINE std::uint64_t pack(Vektor2D vector) {
    return pack(float_bits(vector.x), float_bits(vector.y));
}

// The first word of a packed record has the id, and below it the faction, the grazed flag and these. Each
// `with_` bit says that a word for that follows the four that every record has.
enum PackedBit : std::uint64_t {
    packed_new = 1 << 6,
    packed_not_entered = 1 << 7,
    with_owner = 1 << 8,
    with_tag = 1 << 9,
    with_timing = 1 << 10,
    with_power = 1 << 11,
    with_counts = 1 << 12,
    with_laser = 1 << 13,
};
constexpr std::size_t most_words_in_a_record = 11;

// Returns the end of the words that it wrote. A projectile at rest has one more, for its heading.
SHMUP_INLINE std::uint64_t* pack_row(ProjectileState& state, const ColumnPointers& columns, Row row,
                                     std::uint64_t* words) {
    const BulletStore& store = state.store;
    const PackedFlags flags = columns.flags[row];
    std::uint64_t head = BulletStore::id_in(columns.packed_id[row]).bits() << 16 |
                         (flags & (flag::faction_bits | flag::grazed));
    if (row >= store.first_new()) head |= packed_new;
    if ((flags & flag::not_entered) != 0) head |= packed_not_entered;
    // The digests are as good as random, so no other kind, motion and count of ticks give the same sum.
    std::uint64_t shared = store.kinds().of(flags).digest + (columns.expiry[row] - state.clock);
    const std::uint64_t velocity = pack({columns.vx[row], columns.vy[row]});
    std::uint64_t* end = words + 4;
    const auto add_if = [&](bool present, PackedBit bit, std::uint64_t word) {
        if (!present) return;
        head |= bit;
        *end++ = word;
    };
    const BulletMetadata& metadata = store.metadata(row);
    add_if(metadata.owner != 0, with_owner, metadata.owner);
    add_if(metadata.tag != 0, with_tag, metadata.tag);
    if (metadata.behaviour != 0) {
        const BulletBehaviour& own = store.behaviour(row);
        shared += own.motion_digest;
        add_if(own.motion.delay != 0 || own.motion.duration != unlimited, with_timing,
               pack(own.motion.delay, own.motion.duration));
        add_if(own.power != 0, with_power, float_bits(own.power));
        add_if((own.bounces | own.pierced) != 0, with_counts, pack(own.bounces, own.pierced));
    }
    if (velocity == 0) *end++ = pack(store.behaviour(row).heading);
    if ((flags & flag::laser) != 0)
        add_if(true, with_laser, hash_of(state.body(row)) + hash_of(nodes_that_count(state, row)));
    words[0] = head;
    words[1] = pack({columns.x[row], columns.y[row]});
    words[2] = velocity;
    words[3] = shared;
    return end;
}

std::uint64_t digest_records(ProjectileState& state) {
    constexpr std::ptrdiff_t words_in_a_block = 2048;
    std::array<std::uint64_t, words_in_a_block + most_words_in_a_record> block;
    std::uint64_t digest = 0;
    std::uint64_t* end = block.data();
    const auto flush = [&] {
        digest = digest_bytes(block.data(), (end - block.data()) * sizeof *end, digest);
        end = block.data();
    };
    const ColumnPointers columns = state.store.columns();
    for (Row row = 0, rows = state.store.rows(); row < rows; ++row) {
        if ((columns.flags[row] & flag::gone) != 0) continue;
        end = pack_row(state, columns, row, end);
        if (end - block.data() >= words_in_a_block) flush();
    }
    flush();
    return digest;
}

}  // namespace

void ProjectileState::fields(StateFields& field) {
    list_table(
        field, "bullets", [&] { return digest_records(*this); },
        [&](StateFields& inner) { list_records(*this, inner); });
    std::uint64_t last_id = store.last_id();
    field("last_id", last_id)("overlaps", overlaps)("script_turns", script_turns)("vanished", vanished);
    field("factions", factions)("frozen", frozen)("kinds", store.kinds())("entry_ticks", options.entry_ticks);
    // The records hold what the store and the lasers mean, with the clock taken out of their times.
    not_listed(field, store, lasers, clock, ticks_to_expiry, options.max_bullets, options.max_lasers,
               options.max_kinds);
}

}  // namespace shmup::detail

void shmup::Projectiles::fields(StateFields& field) {
    field("", system_->state);
    detail::not_listed(field, system_);
}

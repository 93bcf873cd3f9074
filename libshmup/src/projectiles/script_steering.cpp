// Scripts steer thousands of bullets in a tick, mostly in the order of their ids. So the row of each is
// guessed from the row of the one before, and a tight loop handles every run of bullets for which the guess
// holds.

#include <array>
#include <cstring>

#include <hwy/base.h>

#include "projectiles/steering.hpp"
#include "projectiles/system.hpp"

namespace shmup::detail {
namespace {

bool same_bits(const float& left, const float& right) {
    std::array<std::uint32_t, 2> bits{};
    std::memcpy(bits.data(), &left, sizeof left);
    std::memcpy(&bits[1], &right, sizeof right);
    return bits[0] == bits[1];
}

bool at_rest(const Vektor2D& velocity) {
    constexpr std::uint64_t all_but_signs = 0x7FFF'FFFF'7FFF'FFFF;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &velocity, sizeof bits);
    return (bits & all_but_signs) == 0;
}

bool sweeps_its_turns(const BulletStore& store, PackedFlags flags) {
    return (flags & flag::laser) != 0 || !store.kinds().of(flags).upright;
}

SHMUP_INLINE void note_turn(ProjectileState& state, const ScriptSteer& steer, Vektor2D from, Vektor2D to) {
    ScriptTurn& turn = state.script_turns.emplace_back();
    turn.bullet = BulletId(steer.key);
    turn.sequence = static_cast<std::uint32_t>(state.script_turns.size());
    turn.stated = steer.turn;
    turn.from = from;
    turn.to = to;
}

// Steers for as long as each bullet's row is its id minus `lag`, and nothing else has changed its velocity.
// Returns the first steer that needs the general code.
template <bool note_turns>
HWY_NOINLINE const ScriptSteer* steer_plain_ones(const ScriptSteer* steer, const ScriptSteer* end,
                                                 ProjectileState& state, std::uint64_t lag) {
    const BulletStore& store = state.store;
    const ColumnPointers columns = store.columns();
    const std::uint64_t rows = store.rows();
    for (; steer != end; ++steer) {
        const std::uint64_t row = steer->key - lag;
        if (row >= rows || BulletStore::id_in(columns.packed_id[row]) != BulletId(steer->key)) break;
        if ((columns.flags[row] & flag::gone) != 0 || at_rest(steer->velocity)) break;
        if (!same_bits(columns.vx[row], steer->from.x) || !same_bits(columns.vy[row], steer->from.y)) break;
        if (note_turns && sweeps_its_turns(store, columns.flags[row])) {
            if (at_rest(steer->from)) break;
            note_turn(state, *steer, steer->from, steer->velocity);
        }
        columns.vx[row] = steer->velocity.x;
        columns.vy[row] = steer->velocity.y;
    }
    return steer;
}

}  // namespace

bool read_position_and_velocity(const Projectiles& projectiles, BulletId id, Vektor2D& position,
                                Vektor2D& velocity) {
    const BulletStore& store = ProjectileAccess::state(projectiles).store;
    const Row row = store.find(id);
    if (row == no_row) return false;
    position = store.position(row);
    velocity = store.velocity(row);
    return true;
}

void vanish_projectile(Projectiles& projectiles, BulletId id) {
    ProjectileState& state = ProjectileAccess::state(projectiles);
    const Row row = state.store.find(id);
    if (row == no_row) return;
    state.describe(state.vanished.emplace_back().last_seen, row);
    state.remove(row);
}

void steer_bullets(Projectiles& projectiles, std::span<const ScriptSteer> steers) {
    if (steers.empty()) return;
    ProjectileState& state = ProjectileAccess::state(projectiles);
    BulletStore& store = state.store;
    const bool note_turns = state.lasers.size() > 0 || store.kinds().any_turning_in_flight();
    const ScriptSteer* const end = steers.data() + steers.size();
    Row row = 0;
    for (const ScriptSteer* steer = steers.data(); steer != end;) {
        const BulletId bullet(steer->key);
        row = store.seek(bullet, row);
        if (store.holds(row, bullet)) {
            const bool swept = note_turns && sweeps_its_turns(store, store.flags(row));
            const Vektor2D before = swept ? store.heading(row) : Vektor2D(0, 0);
            change_velocity(store, row, {bullet, steer->velocity, steer->from});
            if (at_rest(steer->velocity)) projectiles.set_heading(bullet, steer->direction);
            if (swept) note_turn(state, *steer, before, store.heading(row));
        }
        const std::uint64_t lag = steer->key - row;
        steer = (note_turns ? steer_plain_ones<true> : steer_plain_ones<false>)(steer + 1, end, state, lag);
        row = static_cast<Row>((steer - 1)->key - lag);
    }
}

}  // namespace shmup::detail

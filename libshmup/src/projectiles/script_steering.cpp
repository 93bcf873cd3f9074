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

// Steers for as long as each bullet's row is its id minus `lag`, and nothing else has changed its velocity.
// Returns the first steer that needs the general code.
HWY_NOINLINE const ScriptSteer* steer_plain_ones(const ScriptSteer* steer, const ScriptSteer* end,
                                                 BulletStore& store, std::uint64_t lag) {
    const ColumnPointers columns = store.columns();
    const std::uint64_t rows = store.rows();
    for (; steer != end; ++steer) {
        const std::uint64_t row = steer->key - lag;
        if (row >= rows || BulletStore::id_in(columns.packed_id[row]) != BulletId(steer->key)) break;
        if ((columns.flags[row] & flag::gone) != 0 || at_rest(steer->velocity)) break;
        if (!same_bits(columns.vx[row], steer->from.x) || !same_bits(columns.vy[row], steer->from.y)) break;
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

void steer_bullets(Projectiles& projectiles, std::span<const ScriptSteer> steers) {
    BulletStore& store = ProjectileAccess::state(projectiles).store;
    const ScriptSteer* const end = steers.data() + steers.size();
    Row row = 0;
    for (const ScriptSteer* steer = steers.data(); steer != end;) {
        const BulletId bullet(steer->key);
        row = store.seek(bullet, row);
        if (store.holds(row, bullet)) {
            change_velocity(store, row, {bullet, steer->velocity, steer->from});
            if (at_rest(steer->velocity)) projectiles.set_heading(bullet, steer->direction);
        }
        const std::uint64_t lag = steer->key - row;
        steer = steer_plain_ones(steer + 1, end, store, lag);
        row = static_cast<Row>((steer - 1)->key - lag);
    }
}

}  // namespace shmup::detail

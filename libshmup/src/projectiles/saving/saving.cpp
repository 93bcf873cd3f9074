// Puts the projectiles into their saved form. Each table is in the order in which its entries are first used.

#include <unordered_map>

#include "projectiles/saving/saved_form.hpp"

namespace shmup::detail {
namespace {

// Numbers a table's entries by their digests, from 1. A digest of 0 stands for no entry.
class EntryNumbers {
public:
    // Calls `add` if the entry is not yet in the table.
    template <class Add>
    std::uint64_t number_of(std::uint64_t digest, Add add) {
        if (digest == last_digest_) return last_number_;
        last_digest_ = digest;
        if (digest == 0) return last_number_ = 0;
        const auto [entry, is_new] = numbers_.try_emplace(digest, numbers_.size() + 1);
        if (is_new) add();
        return last_number_ = entry->second;
    }

private:
    std::unordered_map<std::uint64_t, std::uint64_t> numbers_;
    std::uint64_t last_digest_ = 0, last_number_ = 0;
};

class ProjectileSaver {
public:
    explicit ProjectileSaver(ProjectileState& state)
        : state_(state), store_(state.store), count_(store_.count()), kind_numbers_(store_.kinds().slots()) {}

    SavedProjectiles save() {
        saved_.last_id = store_.last_id();
        while (const StoredKind* added = state_.store.kinds().find(KindId(saved_.added_kinds + 1))) {
            kind_number_of(*added);
            ++saved_.added_kinds;
        }
        SavedBullets& bullets = saved_.bullets;
        for (std::vector<float>* column : {&bullets.x, &bullets.y, &bullets.velocity_x, &bullets.velocity_y})
            column->resize(count_);
        std::size_t index = 0;
        for (Row row = 0; row < store_.rows(); ++row) {
            if (store_.alive(row)) save_row(row, index++);
        }
        state_.delays.for_each(
            store_, [&](const SpawnDelay& delay, Row /*row*/) { saved_.spawn_delays.push_back({delay}); });
        state_.orbiters.for_each(store_, [&](const Orbiter& orbiter, Row /*row*/) {
            if (orbiter.orbit.duration > 0) saved_.orbits.push_back({orbiter});
        });
        state_.slowed.for_each(
            store_, [&](const SlowedHoming& slowed, Row /*row*/) { saved_.slowed.push_back({slowed}); });
        return std::move(saved_);
    }

private:
    // A column stays empty for as long as it has only zeros.
    template <class Item, class Value>
    SHMUP_INLINE void put(std::vector<Item>& column, std::size_t index, Value value) const {
        if (value == Value()) return;
        if (column.empty()) column.resize(count_);
        column[index] = static_cast<Item>(value);
    }

    void save_row(Row row, std::size_t index) {
        SavedBullets& bullets = saved_.bullets;
        const std::uint64_t id = store_.id(row).bits();
        const Vektor2D position = store_.position(row), velocity = store_.velocity(row);
        put(bullets.id_step, index, id - std::exchange(last_id_, id));
        bullets.x[index] = position.x;
        bullets.y[index] = position.y;
        bullets.velocity_x[index] = velocity.x;
        bullets.velocity_y[index] = velocity.y;
        put(bullets.age, index, state_.age(row));
        put(bullets.faction, index, store_.faction(row).index());
        put(bullets.kind, index, kind_number_of(state_.kind(row)));
        put(bullets.motion, index, motion_number_of(row));
        put(bullets.label, index, label_number_of(store_.metadata(row)));
        put(bullets.grazed, index, store_.has(row, flag::grazed));
        put(bullets.not_entered, index, store_.has(row, flag::not_entered));

        const BulletBehaviour& behaviour = store_.behaviour(row);
        put(bullets.bounces, index, behaviour.bounces);
        put(bullets.pierced, index, behaviour.pierced);
        put(bullets.edge_hits, index, behaviour.edge_hits);
        put(bullets.power, index, behaviour.power);
        if (velocity == Vektor2D(0, 0)) {
            // The sign of a zero is kept, since an angle may depend on it.
            bullets.heading_x.resize(count_);
            bullets.heading_y.resize(count_);
            bullets.heading_x[index] = behaviour.heading.x;
            bullets.heading_y[index] = behaviour.heading.y;
        }
        if (store_.has(row, flag::laser)) save_laser(row);
        if (row >= store_.first_new()) ++saved_.new_count;
    }

    void save_laser(Row row) {
        SavedLaser& laser = saved_.lasers.emplace_back();
        laser.body = state_.body(row);
        for (const Vektor2D node :
             std::span(laser.body.nodes).first(laser.body.nodes_that_count(state_.age(row)))) {
            laser.x.push_back(node.x);
            laser.y.push_back(node.y);
        }
    }

    std::size_t kind_number_of(const StoredKind& stored) {
        std::size_t& number = kind_numbers_[flag::kind_of(stored.flags)];
        if (number == 0) {
            saved_.kinds.push_back(stored.kind);
            number = saved_.kinds.size();
        }
        return number - 1;
    }

    std::uint64_t motion_number_of(Row row) {
        const StoredMotion& stored = store_.motion(row);
        const auto [delay, duration] = stored.remaining(state_.ticks_left(row));
        const std::uint64_t timing = std::uint64_t{static_cast<std::uint32_t>(delay)} << 32 |
                                     static_cast<std::uint32_t>(duration ^ unlimited);
        return motions_.number_of(stored.digest + timing,
                                  [&] { saved_.motions.push_back(state_.motion(row)); });
    }

    std::uint64_t label_number_of(const BulletMetadata& label) {
        return labels_.number_of(label.digest, [&] {
            saved_.labels.owner.push_back(label.owner);
            saved_.labels.tag.push_back(label.tag);
            saved_.labels.tint.push_back(label.tint);
            saved_.labels.scale.push_back(label.scale);
        });
    }

    ProjectileState& state_;
    const BulletStore& store_;
    std::size_t count_;
    std::vector<std::size_t> kind_numbers_;  // By slot: its place in the table plus 1, or 0.
    EntryNumbers motions_, labels_;
    std::uint64_t last_id_ = 0;
    SavedProjectiles saved_;
};

}  // namespace

SavedProjectiles saved_form_of(ProjectileState& state) {
    return ProjectileSaver(state).save();
}

}  // namespace shmup::detail

// Rebuilds the projectiles from their saved form. Every count, number and cross-reference is checked before
// it is used, so that whatever is accepted is a state that a step can run on.

#include <algorithm>
#include <cmath>
#include <string>

#include "projectiles/saving/saved_form.hpp"
#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

// Ids have 42 bits. This leaves as many again as have been used.
constexpr std::uint64_t largest_saved_id = std::uint64_t{1} << 41;
constexpr std::uint64_t largest_saved_age = std::uint64_t{1} << 30;

// A step can take a number some way beyond `largest_coordinate`, as a sum of several that are within it.
bool is_reachable(float number) {
    return std::abs(number) <= 100 * largest_coordinate;
}

bool is_reachable(Vektor2D vector) {
    return is_reachable(vector.x) && is_reachable(vector.y);
}

template <class Item>
Item item_of(const std::vector<Item>& column, std::size_t index) {
    return column.empty() ? Item() : column[index];
}

template <class... Columns>
bool have_length(std::size_t length, const Columns&... columns) {
    return ((columns.empty() || columns.size() == length) && ...);
}

template <class... Columns>
bool are_below(std::uint64_t limit, const Columns&... columns) {
    const auto is_below = [limit](std::uint64_t item) { return item < limit; };
    return (std::all_of(columns.begin(), columns.end(), is_below) && ...);
}

template <class List, class Test>
bool all_pass(const List& list, Test test) {
    return std::all_of(list.begin(), list.end(), test);
}

bool can_run(const SpawnDelay& delay) {
    return delay.left > 0 && delay.whole >= delay.left;
}

bool can_run(const Orbiter& orbiter) {
    return is_valid(orbiter.orbit) && orbiter.place <= Orbiter::Place::measured &&
           is_finite(orbiter.centre) && is_reachable(orbiter.angle) && std::isfinite(orbiter.distance) &&
           is_reachable(orbiter.velocity.value_or(Vektor2D(0, 0)));
}

bool can_run(const SlowedHoming& slowed) {
    return slowed.speed > 0 && slowed.full_speed > 0 && is_reachable(slowed.speed) &&
           is_reachable(slowed.full_speed);
}

bool can_run(const ScriptTurn& turn) {
    return is_reachable(turn.stated) && is_reachable(turn.from) && is_reachable(turn.to);
}

bool can_run(const SavedLaser& saved, int age) {
    const LaserBody& body = saved.body;
    const auto reachable = [](float number) { return is_reachable(number); };
    return body.laser.type != LaserType::none && is_valid(body.laser) && body.ticks_stopped >= -1 &&
           body.ticks_stopped <= max_trail_ticks && is_reachable(body.offset) &&
           is_reachable(body.owner_angle) &&
           (!body.fired_from ||
            (is_reachable(body.fired_from->first) && std::isfinite(body.fired_from->second))) &&
           saved.x.size() == body.nodes_that_count(age) && saved.y.size() == saved.x.size() &&
           all_pass(saved.x, reachable) && all_pass(saved.y, reachable);
}

class ProjectileLoader {
public:
    ProjectileLoader(const SavedProjectiles& saved, ProjectileState& state, StateFields& field)
        : saved_(saved),
          bullets_(saved.bullets),
          count_(bullets_.id_step.size()),
          state_(state),
          store_(state.store),
          field_(field),
          kinds_(saved.kinds.size()) {}

    void load() {
        if (!check_columns() || !check_tables() || !check_room()) return;
        state_.clear_projectiles();
        store_.kinds().clear();
        state_.ticks_to_expiry = unlimited;
        if (!load_added_kinds() || !load_rows()) return;
        load_records(saved_.spawn_delays, state_.delays, "a spawn delay is invalid, or names no projectile");
        load_records(saved_.orbits, state_.orbiters, "an orbit is invalid, or names no projectile");
        load_records(saved_.slowed, state_.slowed, "a slowed speed is invalid, or names no projectile");
        const auto& overlaps = state_.overlaps;
        field_.check(all_pass(overlaps, [](const LastingOverlap& overlap) { return overlap.wait > 0; }) &&
                         std::is_sorted(overlaps.begin(), overlaps.end(),
                                        [](const auto& a, const auto& b) { return a.pair() < b.pair(); }),
                     "the overlaps are invalid, or out of order");
        field_.check(all_pass(state_.script_turns, [](const ScriptTurn& turn) { return can_run(turn); }),
                     "a script's turn is invalid");
    }

private:
    bool check_columns() {
        const SavedBullets& all = bullets_;
        field_.check(have_length(count_, all.x, all.y, all.velocity_x, all.velocity_y, all.age, all.faction,
                                 all.kind, all.motion, all.label, all.grazed, all.not_entered, all.bounces,
                                 all.pierced, all.edge_hits, all.power, all.heading_x, all.heading_y) &&
                         saved_.new_count <= count_,
                     "the columns of the projectiles differ in length");
        field_.check(are_below(saved_.kinds.size(), all.kind) && (count_ == 0 || !saved_.kinds.empty()) &&
                         are_below(saved_.motions.size() + 1, all.motion) &&
                         are_below(saved_.labels.scale.size() + 1, all.label),
                     "a projectile names a kind, a motion or a label that the save lacks");
        return field_.check(are_below(max_factions, all.faction) &&
                                are_below(largest_saved_age + 1, all.age) &&
                                are_below(unlimited, all.bounces, all.pierced, all.edge_hits) &&
                                saved_.last_id <= largest_saved_id,
                            "a projectile's id, faction, age or count is out of range");
    }

    bool check_tables() {
        const SavedLabels& labels = saved_.labels;
        const auto valid = [](const auto& entry) { return is_valid(entry); };
        field_.check(all_pass(saved_.kinds, valid) && saved_.added_kinds <= saved_.kinds.size(),
                     "a kind of projectile is invalid");
        field_.check(all_pass(saved_.motions, valid), "a projectile's motion is invalid");
        return field_.check(have_length(labels.scale.size(), labels.owner, labels.tag, labels.tint) &&
                                are_below(no_tint + 1, labels.tint) && all_pass(labels.scale, valid),
                            "a projectile's label is invalid");
    }

    bool check_room() {
        const auto check_count = [&](std::size_t count, std::size_t room, std::string_view what) {
            if (count <= room) return;
            std::string cause = "the save has ";
            cause.append(std::to_string(count)).append(" ").append(what).append(", and max_").append(what);
            field_.check(false, cause.append(" is ").append(std::to_string(room)));
        };
        field_.check(saved_.lasers.size() <= count_, "a laser names no projectile");
        check_count(count_ - saved_.lasers.size(), state_.options.max_bullets, "bullets");
        check_count(saved_.lasers.size(), state_.options.max_lasers, "lasers");
        check_count(saved_.kinds.size(), store_.kinds().capacity(), "kinds");
        return field_.loading();
    }

    bool load_added_kinds() {
        for (std::size_t index = 0; index < saved_.added_kinds; ++index) {
            if (!field_.check(store_.kinds().keep(saved_.kinds[index]) == KindId(index + 1),
                              "a kind of projectile is added twice"))
                return false;
        }
        return true;
    }

    bool load_rows() {
        std::uint64_t id = 0;
        const std::size_t old = count_ - static_cast<std::size_t>(saved_.new_count);
        for (std::size_t index = 0; index < count_; ++index) {
            const std::uint64_t step = bullets_.id_step[index];
            if (step == 0 || step > saved_.last_id - id)
                return field_.check(false, "the projectiles' ids are out of order");
            id += step;
            if (!load_row(index, id, index >= old)) return false;
            if (index + 1 == old) store_.end_step();
        }
        store_.set_last_id(saved_.last_id);
        return field_.check(state_.lasers.size() == saved_.lasers.size(), "a laser names no projectile");
    }

    // A kind is stored when it is first used, since a slot that has no user is free.
    StoredKind& kind_of(std::size_t index) {
        const auto number = static_cast<std::size_t>(item_of(bullets_.kind, index));
        if (!kinds_[number]) kinds_[number] = store_.kinds().intern(saved_.kinds[number]);
        return *kinds_[number];
    }

    bool load_row(std::size_t index, std::uint64_t id, bool is_new) {
        const Vektor2D position(item_of(bullets_.x, index), item_of(bullets_.y, index));
        const Vektor2D velocity(item_of(bullets_.velocity_x, index), item_of(bullets_.velocity_y, index));
        const auto age = static_cast<std::int32_t>(item_of(bullets_.age, index));
        const bool laser = state_.lasers.size() < saved_.lasers.size() &&
                           saved_.lasers[state_.lasers.size()].body.id == BulletId(id);
        if (!is_reachable(position) || !is_reachable(velocity) || (is_new && age != 0))
            return field_.check(false, "a projectile's position, velocity or age is invalid");
        if (state_.room(laser) == 0) return field_.check(false, "a laser names no projectile");

        StoredKind& kind = kind_of(index);
        const std::int32_t moves_left = static_cast<std::int32_t>(kind.life) - age;
        store_.set_last_id(id - 1);
        const Row row =
            store_.add(kind, Faction(static_cast<int>(item_of(bullets_.faction, index))), position, velocity,
                       state_.clock + static_cast<std::uint32_t>(moves_left) + (is_new ? 1 : 0));
        state_.note_expiry(row);
        store_.set_flag(row, flag::grazed, item_of(bullets_.grazed, index) != 0);
        store_.set_flag(row, flag::not_entered, item_of(bullets_.not_entered, index) != 0);
        if (const auto motion = static_cast<std::size_t>(item_of(bullets_.motion, index)); motion != 0)
            store_.replace_motion(row, saved_.motions[motion - 1], moves_left);
        if (const auto label = static_cast<std::size_t>(item_of(bullets_.label, index)); label != 0)
            store_.set_label(row, label_at(label - 1));
        return load_behaviour(index, row, laser) && (!laser || load_laser(row, age));
    }

    BulletLabel label_at(std::size_t index) const {
        const SavedLabels& labels = saved_.labels;
        return {item_of(labels.owner, index), item_of(labels.tag, index),
                static_cast<std::uint32_t>(item_of(labels.tint, index)), labels.scale[index]};
    }

    bool load_behaviour(std::size_t index, Row row, bool laser) {
        const auto set_count = [&](int BulletBehaviour::*member, const WholeColumn& column) {
            if (const auto count = static_cast<int>(item_of(column, index)); count != 0)
                store_.edit_behaviour(row).*member = count;
        };
        set_count(&BulletBehaviour::bounces, bullets_.bounces);
        set_count(&BulletBehaviour::pierced, bullets_.pierced);
        set_count(&BulletBehaviour::edge_hits, bullets_.edge_hits);
        if (const float power = item_of(bullets_.power, index); power != 0) {
            if (!(power > 0) || laser) return field_.check(false, "a projectile's power is invalid");
            store_.set_power(row, power);
        }
        if (store_.velocity(row) != Vektor2D(0, 0)) return true;
        const Vektor2D heading(item_of(bullets_.heading_x, index), item_of(bullets_.heading_y, index));
        store_.edit_behaviour(row).heading = heading;
        return field_.check(std::abs(length_squared(heading) - 1) < 0.1F,
                            "a projectile's heading is invalid");
    }

    // The nodes that do not count are only drawn, as where it was a tick before.
    bool load_laser(Row row, int age) {
        const SavedLaser& saved = saved_.lasers[state_.lasers.size()];
        if (!field_.check(can_run(saved, age), "a laser is invalid")) return false;
        store_.set_flag(row, flag::laser, true);
        LaserBody& body = state_.lasers.add(saved.body.id, saved.body.laser) = saved.body;
        for (std::size_t node = 0; node < body.nodes.size(); ++node) {
            const std::size_t from = body.straight() ? node % 2 : std::min(node, saved.x.size() - 1);
            body.nodes[node] = {saved.x[from], saved.y[from]};
        }
        return true;
    }

    template <class Record>
    void load_records(const std::vector<SavedRecord<Record>>& saved, SparseTable<Record>& table,
                      std::string_view cause) {
        BulletId last;
        for (const SavedRecord<Record>& each : saved) {
            const Record& record = each.record;
            if (!field_.check(last < record.id && store_.find(record.id) != no_row && can_run(record), cause))
                return;
            table.set(record);
            last = record.id;
        }
    }

    const SavedProjectiles& saved_;
    const SavedBullets& bullets_;
    std::size_t count_;
    ProjectileState& state_;
    BulletStore& store_;
    StateFields& field_;
    std::vector<StoredKind*> kinds_;  // By their numbers in the save. Null until first used.
};

}  // namespace

void load_saved_form(const SavedProjectiles& saved, ProjectileState& state, StateFields& field) {
    ProjectileLoader(saved, state, field).load();
}

}  // namespace shmup::detail

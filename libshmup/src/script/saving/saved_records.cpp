#include "script/saving/saved_records.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/internal.hpp"
#include "script/saving/saved_script.hpp"

namespace shmup::detail {
namespace {

constexpr std::array<std::string_view, channel_count> motion_names = {"direction", "speed", "drift_x",
                                                                      "drift_y"};
constexpr std::int32_t most_tween_ticks = 1'000'000'000;

// Scripts set at most 1e15, and the shifts of `adopt_velocity` add to that. But a speed may be the length of
// any velocity that the game gives a projectile.
constexpr double largest_motion = 1e18;
constexpr double largest_speed = 1e40;

bool is_within(double limit, double value) {
    return std::abs(value) <= limit;
}

/// Writes the shortest form that keeps every bit.
void write_shortest(Archive& archive, double value) {
    if (!is_within(1e9, value)) return archive.real(value);
    auto whole = static_cast<std::int64_t>(value);
    auto narrow = static_cast<float>(value);
    if (static_cast<double>(whole) == value && (whole != 0 || !std::signbit(value)))
        return archive.whole(whole, whole, whole);
    narrow == value ? archive.real(narrow) : archive.real(value);
}

void list_real(Archive& archive, std::string_view name, double& value, double usual) {
    if (!archive.saving()) {
        value = usual;
        if (archive.find(name)) archive.real(value);
    } else if ((value != usual || std::signbit(value) != std::signbit(usual)) && archive.find(name)) {
        write_shortest(archive, value);
    }
}

template <class T>
void list_plain(Archive& archive, std::string_view name, T& value, std::type_identity_t<T> usual = {}) {
    if (!archive.saving()) value = usual;
    if ((!archive.saving() || value != usual) && archive.find(name)) transfer_number(archive, value);
}

void list_facing_and_velocity(StateFields& field, Archive& archive, Instance& instance) {
    const SineCosine exact = sine_cosine(instance[Channel::direction]);
    list_plain(archive, "facing_stale", instance.facing_stale);
    if (instance.facing_stale) {
        instance.facing = exact;
    } else {
        list_real(archive, "facing_x", instance.facing.cosine, exact.cosine);
        list_real(archive, "facing_y", instance.facing.sine, exact.sine);
    }
    field.check(is_within(2, instance.facing.cosine) && is_within(2, instance.facing.sine),
                "its facing is no sine and cosine");

    const glm::dvec2 own = instance.own_velocity() + 0.0;
    glm::dvec2 velocity(instance.velocity);
    list_real(archive, "velocity_x", velocity.x, bounded_float(own.x));
    list_real(archive, "velocity_y", velocity.y, bounded_float(own.y));
    constexpr double largest = std::numeric_limits<float>::max();
    if (field.check(is_within(largest, velocity.x) && is_within(largest, velocity.y),
                    "its velocity is not finite"))
        instance.velocity = Vektor2D(velocity);
}

void list_saved_tween(StateFields& field, Task& task, std::size_t channel, std::int64_t age) {
    Archive& archive = *archive_of(field);
    Tween& tween = task.tweens[channel];
    std::int32_t elapsed = tween.elapsed(age - 1);
    auto easing = static_cast<std::uint8_t>(task.easings[channel]);
    list_real(archive, "from", tween.from, 0);
    list_real(archive, "to", tween.to, 0);
    list_plain(archive, "ticks", tween.ticks);
    const double ticks = std::max(tween.ticks, 1);
    list_real(archive, "rate", tween.rate, (tween.to - tween.from) / ticks);
    list_plain(archive, "elapsed", elapsed);
    list_plain(archive, "easing", easing);
    if (!field.loading()) return;

    const double rounding = 1e3 + 1e-6 * (std::abs(tween.from) + std::abs(tween.to));
    field.check(is_within(largest_motion, tween.from) && is_within(largest_motion, tween.to) &&
                    is_within(rounding, tween.from + tween.rate * ticks - tween.to),
                "its numbers are out of range");
    field.check(std::min(tween.ticks, elapsed) >= 0 && std::max(tween.ticks, elapsed) <= most_tween_ticks,
                "its ticks are out of range");
    if (!field.check(easing <= static_cast<std::uint8_t>(Easing::in_out), "there is no such easing")) return;
    tween.began = static_cast<std::uint32_t>(age - 1 - elapsed);
    task.easings[channel] = static_cast<Easing>(easing);
    task.active_tweens = static_cast<std::uint8_t>(task.active_tweens | 1U << channel);
    if (channel == static_cast<std::size_t>(Channel::direction)) task.turn_step = sine_cosine(tween.rate);
}

struct PlaceRecord {
    std::uint64_t identity = 0;
    std::int32_t statement = 0;
    std::int32_t part = 0;
    void fields(StateFields& field) { field("identity", identity)("statement", statement)("part", part); }
};

/// The type under which the archive shares places.
struct SharedPlace {
    std::uint64_t hash = 0;
};

SharedPlace list_place(StateFields& field, SharedPlace place, const PlaceRecord& record) {
    list_shared(
        field, "place", place, place.hash, [&] { return record; },
        [](const PlaceRecord& read) {
            return SharedPlace{place_hash(read.identity, read.statement, read.part)};
        });
    return place;
}

}  // namespace

void list_saved_instance(StateFields& field, Instance& instance, std::int64_t& age) {
    Archive& archive = *archive_of(field);
    std::uint64_t id = instance.id.bits();
    list_plain(archive, "id", id);
    instance.id = ScriptId(id);
    list_plain(archive, "owner", instance.key);
    list_plain(archive, "projectile", instance.projectile);
    list_plain(archive, "age", age);
    field.check(age >= 0 && age <= std::int64_t{1} << 52, "its age is out of range");
    list_plain(archive, "tasks_made", instance.tasks_made, 1);
    for (std::size_t channel = 0; channel < channel_count; ++channel) {
        list_real(archive, motion_names[channel], instance.motion[channel], 0);
        const bool is_speed = channel == static_cast<std::size_t>(Channel::speed);
        field.check(is_within(is_speed ? largest_speed : largest_motion, instance.motion[channel]),
                    "its motion is out of range");
    }
    list_facing_and_velocity(field, archive, instance);
    list_plain(archive, "on_path", instance.on_path);
    field.check(instance.projectile || !instance.on_path, "only a projectile's velocity can include a path");
    list_plain(archive, "busy", instance.busy);
}

void list_saved_task(StateFields& field, Task& task, std::int64_t age, std::uint32_t& parent) {
    Archive& archive = *archive_of(field);
    list_plain(archive, "serial", task.serial, 1);
    list_plain(archive, "parent", parent);
    list_plain(archive, "parent_calls", task.parent_calls);
    bool ended = task.state == TaskState::finishing_tweens;
    list_plain(archive, "ended", ended);
    if (ended) {
        task.state = TaskState::finishing_tweens;
        list_plain(archive, "calls", task.calls);
    } else if (task.state == TaskState::running) {
        list_real(archive, "clock", task.clock, static_cast<double>(age));
        list_plain(archive, "progress", task.progress);
    }
    list_unless_default(field, "last_direction", task.last_direction);
    list_unless_default(field, "last_speed", task.last_speed);
    field.check(
        is_within(360, task.last_direction.value_or(0)) && is_within(1e9, task.last_speed.value_or(0)),
        "its last shot is out of range");

    if (archive.saving() ? task.active_tweens == 0 : !archive.find("tweens")) return;
    list_group(field, "tweens", [&](StateFields& tweens) {
        for (std::size_t channel = 0; channel < channel_count; ++channel) {
            if (archive.saving() ? (task.active_tweens >> channel & 1) == 0
                                 : !archive.find(motion_names[channel]))
                continue;
            list_group(tweens, motion_names[channel],
                       [&](StateFields& tween) { list_saved_tween(tween, task, channel, age); });
        }
    });
}

void save_place(StateFields& field, const Program& program, const Place& place) {
    list_place(field, {place.hash}, {program.routines[place.routine].identity, place.statement, place.part});
}

std::uint64_t load_place(StateFields& field) {
    return list_place(field, {}, {}).hash;
}

void list_saved_variable(StateFields& field, std::string_view name, double& value) {
    Archive& archive = *archive_of(field);
    if (!archive.find(name)) return archive.fail(std::string("it lacks the variable ").append(name));
    if (archive.saving()) return write_shortest(archive, value);
    archive.real(value);
    field.check(std::isfinite(value), "a variable is not finite");
}

void SavedConstants::fields(StateFields& field) {
    list_saved_script(field, "script", script);
    field("values", values);
    if (!field.check(static_cast<bool>(script), "it names no script")) return;
    const Program& program = *ScriptAccess::program(script);
    if (std::all_of(values.begin(), values.end(), [&](double value) { return has_constant(program, value); }))
        return;
    field.check(false, script_in_words(program.file, program.routines[ScriptAccess::routine(script)].label)
                           .append(" holds a text, a list or a pattern that has changed in its files"));
}

bool has_constant(const Program& program, double value) {
    return program.find_text(value) != nullptr || program.find_list(value) != nullptr ||
           program.find_pattern(value) != nullptr;
}

}  // namespace shmup::detail

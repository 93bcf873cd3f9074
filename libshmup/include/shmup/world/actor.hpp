#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

#include <shmup/math/angles.hpp>
#include <shmup/script/script_events.hpp>
#include <shmup/world/actor_spec.hpp>

namespace shmup {

namespace detail {

/// Up to this many degrees, a float holds an angle to a ten-thousandth of a degree.
inline constexpr float largest_small_angle = 720;

/// `exact` if `angle` is its rounding. Otherwise the game has set `angle`, and that counts.
inline double exact_angle(float angle, double exact) {
    return static_cast<float>(exact) == angle ? exact : angle;
}

/// The same direction as a float: a large angle is wrapped, so that it keeps its precision.
inline float reduced_angle(double degrees) {
    const bool wraps = std::abs(degrees) >= largest_small_angle && std::isfinite(degrees);
    return static_cast<float>(wraps ? wrapped_angle(degrees) : degrees);
}

/// What the world keeps of an actor besides its spec, and needs in every tick. A tick over thousands of
/// actors is limited by the cache lines that it touches, so this comes first in an `Actor`. With the fields
/// of the spec up to `lifetime`, it fills three lines exactly.
struct ActorRecord {
    // What is `settled` is as the world last left it, so any difference is a change that the game has made.
    Vektor2D settled_position{0, 0};
    double settled_angle = 0;
    ActorId settled_parent{};
    Vektor2D previous_position{0, 0};
    double previous_angle = 0;
    double exact_angle = 0;  ///< 0 while the public float is exact.
    int age = 0;
    int ticks_since_hurt = unlimited;
    std::uint32_t triggers = 0;  ///< A bit for each weapon slot.
    Faction settled_faction{};
    bool entered = false;   ///< It has been within the playfield's margin.
    bool mirrored = false;  ///< As of the last step. It decides while the angle points straight up or down.
    bool has_extra_weapons = false;

    ActorId id{};
    float full_power = 1;
    bool removed = false;     ///< It keeps its memory until the pool is compacted.
    bool has_script = false;  ///< Whether `ActorExtras::running` is one.
    /// A radius that covers all its settled shapes, as the upper half of a float.
    std::uint16_t reach = 0;
};

/// A base class, so that the record lies before the spec.
struct ActorFront {
    ActorRecord record;
};

/// How far an actor's clip has played.
struct ClipProgress {
    Name clip{};
    int ticks = 0;
    int age = 0;  ///< The actor's, when this was recorded. If it is older, it has had no clip meanwhile.

    int ticks_at(Name present_clip, int present_age) const {
        return clip == present_clip && age == present_age ? ticks : 0;
    }
    bool operator==(const ClipProgress&) const = default;
    void fields(StateFields& field);
};

/// The rest of what the world keeps, which a tick seldom needs.
struct ActorExtras {
    Script running{};  ///< What `script_id` runs.
    ScriptId script_id{};
    double exact_mount_angle = 0;
    // These are slots of the pool plus 1, or 0 for none. Each actor heads a linked list of its parts.
    std::uint32_t first_part = 0, next_sibling = 0;
    std::uint32_t trail = 0;      ///< Its index among the world's trails plus 1, or 0 for none.
    bool part_in_bounds = false;  ///< Used only within a step.
    Faction killer_faction{};
    ActorId killer{};
    ActorId quarry{};
    ClipProgress clip{};
    Memory memory{};
    PlatformBody body{};
};

struct ActorAccess;

/// The part of a world's state that an `ActorRange` reads.
struct ActorRemovals {
    bool removed_by_game = false;  ///< Whether `World::remove` has taken any actor since the last step.
};

/// Whether `World::remove` has taken an ancestor of this part since the last step.
bool has_removed_ancestor(const ActorRemovals& world, const Actor& part);

}  // namespace detail

/// An actor in a world. Change any field of its spec between two steps.
class alignas(64) Actor : private detail::ActorFront, public ActorSpec {
public:
    ActorId id() const { return record.id; }
    /// Ticks played, not counting those for which it was frozen.
    int age() const { return record.age; }
    /// For a health bar, from 0 to 1: its power divided by the most that it has had.
    float power_share() const;
    /// For a damage flash: 0 after the step that took power from it, and `unlimited` if none has.
    int ticks_since_hurt() const { return record.ticks_since_hurt; }

    /// At the start of the last tick, to interpolate from.
    Vektor2D previous_position() const { return record.previous_position; }
    float previous_angle() const { return static_cast<float>(record.previous_angle); }
    /// The frame of its look that its clip, or else its animation, has reached.
    int frame() const;

    /// Whether its picture stays level: see `side_view`.
    bool upright() const { return !mount.parent && (side_view || movement == Movement::platforming); }
    /// Whether it is upright and faces left, or is a part that turns with such an actor.
    bool mirrored() const;

    /// Their angle points the same way as `angle`, but is wrapped once that is large, and so is more precise.
    Collider collider() const { return {shape, position, shape_angle()}; }
    Collider hurt_collider() const { return {hurt_shape.value_or(shape), position, shape_angle()}; }

    /// The running instance of its `script`, to pass to `Scripts::finished`.
    ScriptId script_id() const { return extras_.script_id; }
    /// What its mind remembers.
    Memory& memory() { return extras_.memory; }
    const Memory& memory() const { return extras_.memory; }
    /// The target that its mind last chose.
    ActorId quarry() const { return extras_.quarry; }
    /// A platforming actor's body as the last step left it, with the ground that it stands on.
    const PlatformBody& body() const { return extras_.body; }

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    friend struct detail::ActorAccess;
    template <class>
    friend class ActorRange;

    float shape_angle() const {
        return detail::reduced_angle(detail::exact_angle(angle, record.exact_angle));
    }

    detail::ActorExtras extras_;
};

/// A world's actors, oldest first. It is valid until the next step or assignment. You may spawn and remove
/// while iterating: removed actors are skipped, and new ones are left out.
template <class Item>
class ActorRange {
public:
    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = Actor;
        using difference_type = std::ptrdiff_t;
        using pointer = Item*;
        using reference = Item&;

        Iterator() = default;
        Iterator(Item* at, Item* end, const detail::ActorRemovals* world = nullptr)
            : at_(at), end_(end), world_(world) {
            while (at_ != end_ && is_removed(*at_)) ++at_;
            prefetch_later_actor();
        }

        Item& operator*() const { return *at_; }
        Item* operator->() const { return at_; }
        Iterator& operator++() { return *this = Iterator(at_ + 1, end_, world_); }
        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const { return at_ == other.at_; }

    private:
        bool is_removed(const Actor& actor) const {
            return actor.record.removed || (world_ && world_->removed_by_game && actor.mount.parent &&
                                            detail::has_removed_ancestor(*world_, actor));
        }

        /// Actors lie too far apart for the processor to fetch ahead by itself.
        void prefetch_later_actor() const {
#if defined(__GNUC__)
            constexpr std::ptrdiff_t ahead = 16;
            if (end_ - at_ <= ahead) return;
            __builtin_prefetch(&at_[ahead].record.removed);
            __builtin_prefetch(&at_[ahead].position);
#endif
        }

        Item* at_ = nullptr;
        Item* end_ = nullptr;
        const detail::ActorRemovals* world_ = nullptr;
    };

    ActorRange(Item* first, Item* last, const detail::ActorRemovals* world = nullptr)
        : first_(first), last_(last), world_(world) {}
    Iterator begin() const {
        return {first_, last_, world_};
    }
    Iterator end() const {
        return {last_, last_};
    }

private:
    Item* first_;
    Item* last_;
    const detail::ActorRemovals* world_;
};

}  // namespace shmup

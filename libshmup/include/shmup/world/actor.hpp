#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

#include <shmup/script/script_events.hpp>
#include <shmup/world/actor_spec.hpp>

namespace shmup {

namespace detail {

/// What the world keeps of an actor besides its spec.
struct ActorRecord {
    ActorId id{};
    Vektor2D settled_position{0, 0};  ///< As the world last left it: a difference is the game's doing.
    float settled_angle = 0;
    ActorId settled_parent{};
    Faction settled_faction{};
    Vektor2D previous_position{0, 0};
    float previous_angle = 0;
    int age = 0;
    float full_power = 1;
    int ticks_since_hurt = unlimited;
    std::uint32_t triggers = 0;  ///< A bit for each weapon slot.
    bool removed = false;        ///< The next step frees its place.
    bool entered = false;        ///< It has been within the playfield's margin.
    bool mirrored = false;       ///< As of the last step, for an angle that points neither way.
    bool part_in_bounds = false;   ///< Only within a step.
    // These three only spare searches.
    bool has_extra_weapons = false, scripted = false, has_parts = false;
    ActorId killer{};
    Faction killer_faction{};
    ActorId quarry{};
    Script running{};  ///< What `script_id` runs.
    ScriptId script_id{};
    Memory memory{};
    PlatformBody body{};

    void fields(Fields& field) const;
};

struct ActorAccess;

}  // namespace detail

/// An actor in a world. Change any field of its spec between two steps.
class Actor : public ActorSpec {
public:
    ActorId id() const { return record_.id; }
    /// Ticks played, not counting those for which it was frozen.
    int age() const { return record_.age; }
    /// For a bar, from 0 to 1: its power over the most that it has had.
    float power_share() const;
    /// For a flash: 0 after the step that took power from it, and `unlimited` if none has.
    int ticks_since_hurt() const { return record_.ticks_since_hurt; }

    /// At the start of the last tick, to interpolate from.
    Vektor2D previous_position() const { return record_.previous_position; }
    float previous_angle() const { return record_.previous_angle; }
    /// The frame of its look that its animation has reached.
    int frame() const;

    /// Whether its picture stays level: see `side_view`.
    bool upright() const { return !mount.parent && (side_view || movement == Movement::platforming); }
    /// Whether it is level and faces left, or turns with one that does.
    bool mirrored() const;

    Collider collider() const { return {shape, position, angle}; }
    Collider hurt_collider() const { return {hurt_shape.value_or(shape), position, angle}; }

    /// The run of its `script`, for `Scripts::finished`.
    ScriptId script_id() const { return record_.script_id; }
    /// What its mind remembers, and whom it last went for.
    Memory& memory() { return record_.memory; }
    const Memory& memory() const { return record_.memory; }
    ActorId quarry() const { return record_.quarry; }
    /// When platforming: as the last step left it, with the ground that it stands on.
    const PlatformBody& body() const { return record_.body; }

    void fields(Fields& field) const;

private:
    friend struct detail::ActorAccess;
    template <class>
    friend class ActorRange;

    detail::ActorRecord record_;
};

/// A world's actors, oldest first, until its next step or assignment. Spawning and removing while walking
/// it is safe: the removed are skipped, and the new are left out.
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
        Iterator(Item* at, Item* end) : at_(at), end_(end) {
            while (at_ != end_ && at_->record_.removed) ++at_;
        }

        Item& operator*() const { return *at_; }
        Item* operator->() const { return at_; }
        Iterator& operator++() { return *this = Iterator(at_ + 1, end_); }
        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const { return at_ == other.at_; }

    private:
        Item* at_ = nullptr;
        Item* end_ = nullptr;
    };

    ActorRange(Item* first, Item* last) : first_(first), last_(last) {}
    Iterator begin() const { return {first_, last_}; }
    Iterator end() const { return {last_, last_}; }

private:
    Item* first_;
    Item* last_;
};

}  // namespace shmup

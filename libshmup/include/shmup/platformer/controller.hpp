#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <shmup/collision/terrain.hpp>
#include <shmup/input/input.hpp>
#include <shmup/platformer/tuning.hpp>

namespace shmup {

namespace detail {
class PlatformStep;
}

/// An upright box that walks, jumps and falls. You may change its position, size or velocity between steps.
/// An upward velocity takes it off the ground, and a speed above `climb_speed` takes it off a ladder. If you
/// leave it in a solid, it is moved out or crushed.
struct PlatformBody {
    Vektor2D position{0, 0};  ///< The middle of the soles.
    Vektor2D size{24, 32};
    Vektor2D velocity{0, 0};  ///< Leaves out the velocity of a platform that carries it.
    PieceId ground{};         ///< The piece that it stands on. The id is false in the air.

    /// What the controller keeps between steps.
    struct Memory {
        float drop = 0;  ///< How far it is below its highest point since it left the ground.
        int rise_ticks = 0;
        int coyote_ticks = 0;
        int buffer_ticks = 0;
        bool jumping = false;
        int air_jumps_made = 0;
        int wall_side = 0;   ///< Of the wall that it can jump from: -1 for its left, 1 for its right, or 0.
        int wall_ticks = 0;  ///< The coyote time that is left for that wall.
        int push_ticks = 0;  ///< What is left of `wall_jump_ticks`.
        Vektor2D momentum{0, 0};  ///< What it has kept of the velocity of the platform that it left.
        void fields(StateFields& field);
        void fields(Fields& field) const { detail::list_state(*this, field); }
    } memory{};

    int wall_slide_side = 0;  ///< -1 while it slides down a wall on its left, 1 on its right, or 0.
    PieceId ladder{};         ///< The ladder that it holds. The id is false if it holds none.

    bool standing() const { return static_cast<bool>(ground); }
    bool climbing() const { return static_cast<bool>(ladder); }
    Rect bounds() const;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// What a player or an AI asks of a body on one tick.
struct PlatformIntent {
    float walk = 0;          ///< From -1 for left to 1 for right.
    bool jump = false;       ///< The button went down.
    bool hold_jump = false;  ///< The button is still down, so the jump goes on to its full height.
    bool drop = false;       ///< Fall through one-way platforms, and let go of a ladder.
    float climb = 0;         ///< From -1 for down to 1 for up. Anything but 0 takes hold of a ladder.

    bool operator==(const PlatformIntent&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// The stick walks and `Action::jump` jumps; with the stick down, it drops through one-way platforms instead.
PlatformIntent platform_intent(Input input);
/// The same, and the stick climbs ladders too.
PlatformIntent climbing_intent(Input input);

/// What can happen to a body in a step. The first six are the collision conditions I to VI.
enum class Condition : std::uint8_t {
    wall_on_left,        ///< I: moving left, it met a box's right face.
    landed,              ///< II
    passed_right_ledge,  ///< III
    wall_on_right,       ///< IV: moving right, it met a box's left face.
    landed_on_left_end,  ///< V: the right foot is over the box and the left is not.
    passed_left_ledge,   ///< VI
    ceiling,
    jumped,  ///< From a floor or a ladder.
    dropped_through,
    crushed,  ///< There is no room for it. It is still kept out of solids that do not move.
    wall_jumped,
    air_jumped,
};

/// "I" to "VI", and a word for each of the rest.
std::string_view to_string(Condition condition);

struct PlatformEvent {
    Condition condition = Condition::landed;
    Piece piece{};            ///< The piece involved. Its id is false for a jump from the air.
    Vektor2D position{0, 0};  ///< Where the body was when the condition arose.
    float drop = 0;           ///< For a landing: how far it fell from its highest point.
    bool hard = false;        ///< For a landing: the drop is over the tuning's `hard_drop`.

    bool is_landing() const {
        return condition == Condition::landed || condition == Condition::landed_on_left_end;
    }
};

/// One step's events, in the order in which they arose.
class PlatformEvents {
public:
    const PlatformEvent* begin() const { return events_.data(); }
    const PlatformEvent* end() const { return events_.data() + size_; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    /// Null if it did not arise.
    const PlatformEvent* find(Condition condition) const;

private:
    friend class detail::PlatformStep;

    std::array<PlatformEvent, 6> events_{};
    std::size_t size_ = 0;
};

/// Runs one tick. Call it after the terrain's own step. Moving pieces carry and push the body, and then it
/// moves along x, and then along y.
PlatformEvents step_body(PlatformBody& body, const PlatformIntent& intent, const PlatformTuning& tuning,
                         const Terrain& terrain);

/// Call this in place of `step_body` for a frozen body. Moving pieces and conveyors carry and push it, and
/// nothing else changes. Returns the piece that crushes it, if any.
std::optional<Piece> hold_body(PlatformBody& body, const PlatformTuning& tuning, const Terrain& terrain);

/// Pushes the body sideways to that x, up and down slopes, as a scrolling edge or a wind does. Its
/// velocity does not change. Returns the wall that stopped it short, if any.
std::optional<Piece> shove_to(PlatformBody& body, float x, const PlatformTuning& tuning,
                              const Terrain& terrain);

/// Whether the body is clear of solids. Before ending a crouch, ask this about a taller copy.
bool fits(const PlatformBody& body, const Terrain& terrain);

/// The left and the right foot.
std::array<Vektor2D, 2> feet_of(const PlatformBody& body, const PlatformTuning& tuning);

}  // namespace shmup

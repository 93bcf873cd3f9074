#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include <shmup/ai/pathfinder.hpp>
#include <shmup/ai/sight.hpp>
#include <shmup/ai/trail.hpp>
#include <shmup/base/fields.hpp>
#include <shmup/math/vektor2d.hpp>

namespace shmup {

namespace detail {
class Thought;
}

/// What an enemy does while it cannot see its target. One that sees it stands and shoots.
enum class Behaviour : std::uint8_t {
    turret,     ///< Waits.
    direct,     ///< Heads straight for the target, whatever is in the way.
    last_seen,  ///< Walks straight to where it last saw the target, and gives up if blocked.
    hunter,     ///< Walks there by a path round the walls.
};

struct MindSpec {
    Behaviour behaviour = Behaviour::turret;
    float speed = 1;  ///< Units a tick.
    SightSpec sight{};
    /// With the speed of its shots, it aims where a moving target will be.
    std::optional<float> lead_speed{};
    /// What it remembers is where the target was this many ticks before it was last seen.
    int lag = 10;
    /// It needs no sight to know where the target is: a hunter then tracks it down from anywhere.
    bool relentless = false;
    /// It stands to shoot only when this near. Further off, all but a turret come on as they shoot: 0 rams.
    float standoff = std::numeric_limits<float>::infinity();

    bool operator==(const MindSpec&) const = default;
    void fields(Fields& field) const;
};

/// All that one enemy remembers, as plain data. Start with the default.
class Memory {
public:
    /// Where it means to go when it cannot see its target; nothing once it has arrived or given up.
    std::optional<Vektor2D> last_seen() const { return last_seen_; }
    /// Whether it saw its target when it last thought.
    bool sees_target() const { return sees_target_; }

    /// Gives it somewhere to go, as if it had seen the target there: a noise, an alarm, a patrol.
    void alert(Vektor2D place);
    void forget() { *this = Memory(); }

    void fields(Fields& field) const;

private:
    friend class detail::Thought;

    std::optional<Vektor2D> last_seen_;
    std::optional<Waypoint> waypoint_;
    Vektor2D bound_for_{0, 0};  ///< The goal when the waypoint was chosen.
    Vektor2D moved_from_{0, 0};
    Vektor2D meant_move_{0, 0};
    std::uint64_t walls_ = 0;  ///< The terrain's fingerprint when the waypoint was chosen.
    std::int32_t setbacks_ = 0;
    bool sees_target_ = false;
    bool sidestepping_ = false;
    bool veers_left_ = false;
};

/// An enemy's body at the start of a tick.
struct Thinker {
    Vektor2D position{0, 0};
    float angle = 0;   ///< Degrees: the middle of its cone of sight.
    float radius = 0;  ///< Paths keep this far from walls. For a box, give its `bounding_radius`.
    /// All but a turret come on while a shot this wide would clip a wall that sight clears.
    float shot_radius = 0;
    /// It walks on floors, seen from the side: it goes only left and right, and takes time to get going.
    bool walks = false;
    Vektor2D carried{0, 0};  ///< How far something else, such as a scroll, has taken it since the last call.
};

/// What an enemy would do this tick. The caller does it, sliding the body along whatever is in the way.
struct Intent {
    Vektor2D move{0, 0};
    float angle = 0;  ///< Degrees: its aim when it shoots, else the way it walks, else as it was.
    bool shoot = false;
};

/// One tick of one enemy. `target` holds this tick's position as its newest, and is empty when there is
/// nobody to hunt. The next call tells from the body's position whether this move was blocked.
Intent think(const MindSpec& mind, Memory& memory, const Thinker& self, const Trail& target,
             const Terrain& terrain, Pathfinder& paths);

}  // namespace shmup

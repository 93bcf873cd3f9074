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
class MindStep;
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
    /// Set this to the speed of its shots, and it aims where a moving target will be.
    std::optional<float> lead_speed{};
    /// When it loses sight of its target, it remembers where the target was this many ticks earlier.
    int lag = 10;
    /// It needs no sight to know where the target is: a hunter then tracks it down from anywhere.
    bool relentless = false;
    /// It stands still to shoot only when it is this near. Further off, every behaviour but `turret` advances
    /// while it shoots. With 0 it rams its target.
    float standoff = std::numeric_limits<float>::infinity();
    /// In a large level, a hunter that is far from its goal stands for this many ticks when it needs a new
    /// search, and the search is spread over them. With 0, one tick pays for all of it.
    int search_ticks = 0;

    bool operator==(const MindSpec&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// All that one enemy remembers, as plain data. Start with the default.
class Memory {
public:
    /// Where it will go when it cannot see its target. Empty once it has arrived or given up.
    std::optional<Vektor2D> last_seen() const { return last_seen_; }
    /// Whether it saw its target when it last thought.
    bool sees_target() const { return sees_target_; }

    /// Gives it somewhere to go, as if it had seen the target there: a noise, an alarm, a patrol.
    void alert(Vektor2D place);
    void forget() { *this = Memory(); }

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    friend class detail::MindStep;

    std::optional<Vektor2D> last_seen_;
    std::optional<Waypoint> waypoint_;
    Vektor2D planned_goal_{0, 0};  ///< The goal when the waypoint was chosen.
    Vektor2D last_position_{0, 0};
    Vektor2D intended_move_{0, 0};
    std::uint64_t terrain_fingerprint_ = 0;  ///< The terrain's fingerprint when the waypoint was chosen.
    std::optional<Vektor2D> landmark_;       ///< Where the last search that it waited for started.
    std::int32_t ticks_searched_ = 0;        ///< Above 0 while it waits for that search.
    std::int32_t blocked_count_ = 0;
    bool sees_target_ = false;
    bool sidestepping_ = false;
    bool sidesteps_left_ = false;
};

/// An enemy's body at the start of a tick.
struct Thinker {
    Vektor2D position{0, 0};
    float angle = 0;   ///< Degrees: the middle of its cone of sight.
    float radius = 0;  ///< Paths keep this far from walls. Give its shape's `bounding_radius`.
    /// If a shot of this radius would clip a wall, it advances although it sees its target. A turret does
    /// not.
    float shot_radius = 0;
    /// It is a platform body, seen from the side: it goes only left and right, and takes time to gain speed.
    bool walks = false;
    Vektor2D carried{0, 0};  ///< How far something else, such as a scroll, has taken it since the last call.
    Vektor2D half_size{0,
                       0};  ///< For an upright box. Unless this is zero, paths use it in place of `radius`.
    bool round_up_size = false;  ///< As in `Journey`: set it when hunters come in dozens of sizes.
};

/// What an enemy would do this tick. The caller does it, sliding the body along whatever is in the way.
struct Intent {
    Vektor2D move{0, 0};
    float angle = 0;  ///< Degrees: its aim if it shoots, or else the way that it walks, or else unchanged.
    bool shoot = false;
};

/// Runs one tick of one enemy. The newest position in `target` must be this tick's, and the trail is empty
/// when there is nobody to hunt. The next call works out from the body's position whether this move was
/// blocked.
Intent think(const MindSpec& mind, Memory& memory, const Thinker& self, const Trail& target,
             const Terrain& terrain, Pathfinder& paths);

}  // namespace shmup

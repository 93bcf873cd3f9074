#pragma once

#include <memory>
#include <string>
#include <vector>

#include <shmup/formats/level.hpp>
#include <shmup/world/world.hpp>

namespace sidescroller {

using namespace shmup;

inline constexpr Faction heroes{0}, invaders{1}, items{2};

inline Vektor2D foot_of(const Rect& bounds) {
    return {bounds.centre().x, bounds.min.y};
}

/// An actor as the map places it.
struct Placement {
    ActorType type{};
    Vektor2D position{0, 0};

    Rect bounds() const { return bounds_of({type.actor.shape, position}); }
    void stand_on(Vektor2D foot) { position = foot + Vektor2D(0, bounds_of({type.actor.shape}).max.y); }
    void fields(StateFields& field) { field("type", type); }
};

/// A platform or a block, and the move string that drives it. Its piece's tag is its place in `movers`.
struct Mover {
    PieceSpec piece{};
    Script moves{};
    Stride stride{};

    void fields(StateFields& field) { field("moves", moves); }
};

struct Stage {
    Level level{};
    bool classic = false;  ///< A classic stage has the large alien and its tuning, and is all in view.
    Terrain walls{};
    Terrain hazards{};  ///< A piece's tag is its damage.
    Vektor2D view_half_size{640, 360};
    Placement hero{};
    Rect goal{};
    std::vector<Placement> spawns{};
    std::vector<Mover> movers{};
    std::vector<std::string> notes{};  ///< They tell the map's maker what was inferred or left out.

    /// Lists the walls and the scripts that a saved game may name.
    void fields(StateFields& field) {
        field("walls", walls)("hero", hero)("spawns", spawns)("movers", movers);
    }
};

/// All that is read from files. Games share it, and it never changes.
using Stages = std::shared_ptr<const std::vector<Stage>>;

/// Loads the game's three stages or, if `own_level` names a file, only that.
Result<Stages> load_stages(const FilePath& assets, const std::string& own_level = {});

}  // namespace sidescroller

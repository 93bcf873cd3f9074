#pragma once

#include <shmup/collision/terrain_spec.hpp>

namespace shmup {

struct Piece;
using PieceId = Id<Piece>;

/// One cell or box of a terrain, as it is now.
struct Piece {
    PieceId id{};
    Rect bounds{};
    Solidity solidity = Solidity::solid;
    Slope slope{};
    float power = unbreakable;
    Tag tag = 0;
    Vektor2D velocity{0, 0};  ///< What the next step moves it by.
    Vektor2D move{0, 0};      ///< What the last step moved it by.
    float grip = 1;           ///< As in `Tile`.
    float surface_speed = 0;  ///< As in `Tile`.

    /// The ends of its top edge.
    Vektor2D top_left() const;
    Vektor2D top_right() const;
    /// The ends of its underside.
    Vektor2D bottom_left() const;
    Vektor2D bottom_right() const;

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

}  // namespace shmup

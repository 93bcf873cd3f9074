#pragma once

#include <shmup/math/vektor2d.hpp>

namespace shmup {

/// An axis-aligned region, edges included.
struct Rect {
    Vektor2D min{0, 0};
    Vektor2D max{0, 0};

    static Rect around(Vektor2D centre, Vektor2D half_size) {
        return {centre - half_size, centre + half_size};
    }

    Vektor2D centre() const { return 0.5F * (min + max); }
    Vektor2D size() const { return max - min; }
    Vektor2D half_size() const { return 0.5F * size(); }

    bool contains(Vektor2D point) const {
        return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y;
    }
    bool touches(const Rect& other) const {
        return other.max.x >= min.x && other.min.x <= max.x && other.max.y >= min.y && other.min.y <= max.y;
    }

    Rect moved(Vektor2D move) const { return {min + move, max + move}; }
    /// Larger by `margin` on every side.
    Rect grown(float margin) const { return {min - margin, max + margin}; }
    Rect joined(const Rect& other) const { return {(glm::min)(min, other.min), (glm::max)(max, other.max)}; }
    /// The bounding box of all that it covers during the move.
    Rect swept(Vektor2D move) const { return joined(moved(move)); }

    bool operator==(const Rect&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

}  // namespace shmup

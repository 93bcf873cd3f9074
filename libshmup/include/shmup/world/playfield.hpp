#pragma once

#include <shmup/base/fields.hpp>
#include <shmup/math/rect.hpp>

namespace shmup {

/// The region in play. It is state: culling and confinement follow it, never a camera or a window.
struct Playfield {
    Vektor2D centre{0, 0};  ///< Also the origin of scripts' coordinates.
    Vektor2D half_size{400, 300};
    float margin = 32;  ///< Things are culled only this far outside, so that their pictures have left too.
    Vektor2D scroll{0, 0};  ///< Units a tick.

    Rect rect() const { return Rect::around(centre, half_size); }
    /// Sets `scroll` to go `share` of the way towards centring the point, as far as `level` has room.
    void follow(Vektor2D point, const Rect& level, float share = 0.1F) {
        const Vektor2D room = (glm::max)(level.half_size() - half_size, Vektor2D(0, 0));
        scroll = share * between(centre, glm::clamp(point, level.centre() - room, level.centre() + room));
    }

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

}  // namespace shmup

#pragma once

#include <span>
#include <vector>

#include "scene.hpp"

namespace lab {

struct Segment {
    shmup::Vektor2D from{0, 0};
    shmup::Vektor2D to{0, 0};
    bool operator==(const Segment&) const = default;
};

/// Everything within `radius` of a segment that moved during one tick. A round bullet's segment is a point.
struct Hazard {
    Segment before{};
    Segment after{};
    float radius = 0;

    bool operator==(const Hazard&) const = default;
    /// Visits the edges of the area that its segment swept: one for a point, and otherwise four.
    template <class Visit>
    void for_each_edge(Visit visit) const {
        visit(Segment{before.from, after.from});
        if (before.from == before.to && after.from == after.to) return;
        for (const Segment& edge : {before, after, Segment{before.to, after.to}}) visit(edge);
    }
};

/// Lists whatever could have hit the ship in the scene's last step. A box counts as the capsule around it.
void read_hazards(const PatternScene& scene, std::vector<Hazard>& hazards);

/// The least distance from the ship's edge to a hazard's during that step; infinite when there is none.
float gap_to(const PatternScene& scene, std::span<const Hazard> hazards);

}  // namespace lab

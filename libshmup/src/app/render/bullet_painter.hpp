#pragma once

#include "app/render/graphics.hpp"

namespace shmup::detail {

/// Sorts bullets into a batch for each texture. There may be tens of thousands of bullets but few kinds, so
/// the quad for each kind, faction and frame is built once. A bullet only names its quad, which the vertex
/// shader turns and moves.
class BulletPainter {
public:
    /// With `outlines`, it draws the bullets' hitboxes.
    BulletPainter(Graphics& graphics, const Placement& place, const BulletStyle& style, bool outlines);

    void add(const Projectiles& projectiles);

private:
    BulletPicture picture_of(const BulletKind& kind, Faction faction, int age);
    BulletLook make_look(const BulletKind& kind, Faction faction);
    DrawBatch* batch_for(const SharedTexture& texture);
    void add_to_batches(const BulletInstances& bullets);

    Graphics& graphics_;
    DrawList& list_;
    Placement place_;
    BulletStyle style_;
    bool outlines_;
    std::vector<BulletLook>& looks_;    ///< Sorted by kind and faction.
    std::vector<DrawBatch*>& batches_;  ///< For each quad from `first_quad_` on.
    std::size_t first_quad_;
    bool one_batch_ = true;
};

}  // namespace shmup::detail

#pragma once

#include "app/render/graphics.hpp"

namespace shmup::detail {

/// The colour of a projectile that has no sprite.
inline Colour colour_of_projectile(const BulletStyle& style, Faction faction, std::uint32_t tint) {
    return tint != no_tint ? rgb(tint) : style.colour.value_or(faction_colour(faction));
}

/// How the shape of a bullet of that colour is drawn.
inline Paint bullet_paint(Colour colour, const Placement& place) {
    return {.colour = colour.mixed({1, 1, 1, colour.alpha}, 0.3F), .glow = 4 / place.scale};
}

/// Sorts bullets into a batch for each texture. There may be tens of thousands of bullets but few kinds, so
/// the quad for each kind, faction and frame is built once. A bullet only names its quad, which the vertex
/// shader turns and moves. One with its own tint, scale or fade gets an altered copy, which its like share.
class BulletPainter {
public:
    /// With `outlines`, it draws the bullets' hitboxes.
    BulletPainter(Graphics& graphics, const Placement& place, const BulletStyle& style, bool outlines);

    void add(const Projectiles& projectiles);

private:
    struct AlteredQuad {
        std::uint32_t plain = ~std::uint32_t{0}, number = 0;
        OwnLook own{};
    };

    BulletPicture picture_of(const BulletKind& kind, Faction faction, int age);
    BulletPicture altered(BulletPicture plain, const OwnLook& own);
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
    std::array<AlteredQuad, 512> altered_{};  ///< A direct-mapped cache.
};

}  // namespace shmup::detail

#pragma once

#include "app/render/graphics.hpp"
#include "app/render/renderer.hpp"

// Turns a frame's draw list into the window's picture, in this order: the render targets; the screen's
// layers; pixel art's enlargement; the screen's effects; the turn by quarters; the overlays. A frame that
// needs none of the middle steps is drawn straight into the window. Any other is drawn into scratch buffers,
// which last while each frame uses them. An effect copies its region aside, and draws it back through its
// shader.

namespace shmup::detail {

class Compositor {
public:
    Compositor(Graphics& graphics, const Renderer& renderer, Colour background)
        : graphics_(graphics), renderer_(renderer), background_(background) {}

    /// Draws the frame into the window or, given one of the window's size, into a buffer.
    FrameStats draw(DrawList& list, const ScreenLayout& layout, FrameBuffer* window = nullptr);
    /// Carries out what the list draws into render targets, and takes it off the list: targets keep their
    /// pixels, so a screenshot must not make anything be drawn twice.
    void draw_targets(DrawList& list);

private:
    using Batches = std::span<DrawBatch* const>;
    using Scratch = std::shared_ptr<FrameBuffer>;

    struct PooledBuffer {
        Scratch buffer;
        bool used = true;  ///< In this frame.
    };

    /// A buffer that nobody else holds. Its pixels are undefined.
    Scratch scratch(Vektor2D size, Sampling sampling = Sampling::smooth);
    /// Returns the screen's batches.
    Batches draw_and_remove_targets(DrawList& list);
    Scratch draw_screen_apart(DrawList& list, Batches batches, const ScreenLayout& layout);
    void draw_layers(DrawList& list, Batches batches, const Output& output);
    void draw_batches(DrawList& list, Batches batches, const Output& output);
    /// Draws the first batch together with those after it that can share its call. Returns how many it drew.
    std::size_t draw_run(DrawList& list, Batches batches, const Output& output);
    void post_process(DrawList& list, const Placement& place, FrameBuffer& buffer);
    void add_bloom(const BoundEffect& bloom, float scale, FrameBuffer& buffer, const Rect& region);
    /// Fills a new buffer from another, through a ready-made shader if one is named.
    Scratch filtered(const FrameBuffer& from, Vektor2D size, const ShaderEffect& effect = {});
    /// Makes `pass_` stretch a whole buffer over `region`, without blending.
    DrawBatch& pass_over(const Rect& region, const FrameBuffer& from);

    Graphics& graphics_;
    Renderer renderer_;
    Colour background_;
    std::vector<PooledBuffer> pool_;
    DrawBatch pass_, merged_;
    BoundEffect pass_effect_;
};

}  // namespace shmup::detail

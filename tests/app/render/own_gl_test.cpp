#include <shmup/projectiles/projectiles.hpp>

#include "app/render/test_gl.hpp"
#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

using OwnGl = Drawing;

void clear_to_red() {
    test_gl().ClearColor(1, 0, 0, 1);
    test_gl().Clear(GL_COLOR_BUFFER_BIT);
}

/// Changes all the state that a careless renderer might.
void leave_state_changed() {
    const TestGl& gl = test_gl();
    for (const GLenum feature :
         {GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP})
        gl.Enable(feature);
    gl.CullFace(GL_FRONT_AND_BACK);
    gl.DepthFunc(GL_NEVER);
    gl.StencilFunc(GL_NEVER, 0, 0);
    gl.LogicOp(GL_CLEAR);
    gl.BlendFunc(GL_ZERO, GL_ONE);
    gl.BlendEquation(GL_MIN);
    gl.ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    gl.PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    gl.Viewport(0, 0, 1, 1);
    gl.Scissor(0, 0, 1, 1);
    gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    for (const GLenum setting : {GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH}) gl.PixelStorei(setting, 1);
    GLuint sampler = 0;
    gl.GenSamplers(1, &sampler);
    for (GLuint unit = 0; unit < 4; ++unit) {
        gl.BindSampler(unit, sampler);
        gl.ActiveTexture(GL_TEXTURE0 + unit);
        gl.BindTexture(GL_TEXTURE_2D, 0);
    }
}

TEST_F(OwnGl, DrawsInItsPlaceInTheOrderWithinItsViewportWithADepthBuffer) {
    float depth = 0;
    canvas.on_layer(2).rect({{10, 10}, {20, 20}}, {.colour = rgb(green)});
    app.canvas({.viewport = Rect{{0, 0}, {50, 40}}}).on_layer(1).draw_gl([&] {
        clear_to_red();
        test_gl().ReadPixels(110, 90, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    });
    canvas.fill(rgb(blue));
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.count(green), 100);
    EXPECT_EQ(shot.count(red, Rect{{0, 0}, {50, 40}}), 50 * 40 - 100);
    EXPECT_EQ(shot.count(blue), 200 * 160 - 50 * 40);
    EXPECT_EQ(depth, 1);
}

TEST_F(OwnGl, OurStateIsRestoredForDrawingAndLoading) {
    Projectiles projectiles;
    projectiles.spawn({}, {.position = {40, 0}});
    const auto scene = [&] {
        EXPECT_TRUE(succeeded(app.add_sprite("reloaded", image_of({"rg", "by"}))));
        canvas.gradient(app.screen(), rgb(blue), rgb(red, 0.5F));
        canvas.sprite("reloaded", {0, 0}, {.scale = {20, 20}});
        canvas.draw(projectiles);
        canvas.post_process(ShaderEffect::bloom());
        return finish_frame();
    };
    const Screenshot clean = scene();
    canvas.draw_gl(leave_state_changed);
    app.draw_gl(leave_state_changed);
    EXPECT_EQ(pixels_that_differ(scene(), clean, 0), 0);
    EXPECT_EQ(pixels_that_differ(scene(), clean, 0), 0);
}

TEST(Window, AnOverlayCoversTheBarsAndTheEffectsOnceAFrame) {
    App app = own_app({.size = {40, 40}, .window_size = Vektor2D(100, 40), .screen_rotation = 90});
    EXPECT_EQ(app.glfw_window(), glfwGetCurrentContext());
    int calls = 0;
    app.draw_gl([&] {
        clear_to_red();
        ++calls;
    });
    app.post_process(ShaderEffect::crt());
    EXPECT_EQ(shown_by(app).count(red), 100 * 40);
    EXPECT_EQ(calls, 1);
    EXPECT_EQ(screenshot_of(app).count(red), 40 * 40);
    EXPECT_EQ(shown_by(app).count(red), 0);
}

}  // namespace
}  // namespace shmup::test

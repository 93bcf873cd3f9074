#include <shmup/projectiles/projectiles.hpp>

#include "app/render/effect_shaders.hpp"
#include "app/render/test_gl.hpp"
#include "app/shared_window.hpp"
#include "support/memory_folder.hpp"

namespace shmup::test {
namespace {

constexpr const char* paint_code =
    "uniform vec4 colour;\nvec4 shade(vec2 uv) { return colour * source(uv).a; }";
constexpr const char* swap_code = "vec4 shade(vec2 uv) { return source(uv).grba; }";
constexpr const char* mirror_code = "vec4 shade(vec2 uv) { return source(vec2(1.0 - uv.x, uv.y)); }";

class Shaders : public Drawing {
protected:
    void SetUp() override {
        ASSERT_TRUE(succeeded(app.add_atlas({.image = image_of({"wrgw", "wbyw"}),
                                             .pixels_per_unit = 0.1F,
                                             .smooth = false,
                                             .sprites = {{"four", {1, 0, 2, 2}}, {"plain", {0, 0, 1, 2}}}})));
        ASSERT_TRUE(succeeded(app.add_shader("paint", paint_code)));
        ASSERT_TRUE(succeeded(app.add_shader("swap", swap_code)));
    }

    /// What a sprite looks like through that code.
    Screenshot shaded_by(const std::string& code, std::vector<ShaderEffect::Uniform> uniforms = {}) {
        EXPECT_TRUE(succeeded(app.add_shader("trial", code)));
        canvas.with_shader({"trial", std::move(uniforms)}).sprite("four", {0, 0});
        return finish_frame();
    }

    Error error_of(const std::string& code) {
        const Result<void> result =
            app.load_shader("paint", memory_folder({{"bad.glsl", code}}) / "bad.glsl");
        EXPECT_FALSE(result) << code;
        return result ? Error{} : result.error();
    }
};

TEST_F(Shaders, TwoDrawsInOneFrameEachKeepTheirOwnUniforms) {
    ShaderEffect effect{"paint", {{"colour", rgb(red)}, {"unused", 1}}};
    canvas.with_shader(effect).sprite("plain", {-60, 0});
    effect.uniforms = {{"colour", rgb(blue)}};
    const Canvas blues = canvas.with_shader(effect);
    blues.sprite("plain", {-30, 0});
    blues.sprite("plain", {0, 0}, {.tint = rgb(white, 0.5F)});
    canvas.with_shader({"paint"}).sprite("plain", {30, 0});
    canvas.sprite("plain", {60, 0});
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.at({-60, 0}), red);
    EXPECT_EQ(shot.at({-30, 0}), blue);
    EXPECT_TRUE(same_colour(shot.at({0, 0}), 0x000080)) << "the tint comes after the shader";
    EXPECT_EQ(shot.at({30, 0}), black) << "what is left out is zero";
    EXPECT_EQ(shot.at({60, 0}), white);
    EXPECT_EQ(stats.draw_calls, 4);
}

TEST_F(Shaders, SeeOneFrameFromItsBottomLeftAndTheCanvasUnits) {
    const Screenshot mirrored = shaded_by(mirror_code);
    canvas.sprite("four", {0, 0}, {.scale = {-1, 1}});
    EXPECT_EQ(pixels_that_differ(mirrored, finish_frame()), 0);
    EXPECT_EQ(shaded_by("vec4 shade(vec2 uv) { return source(vec2(-3.0)); }").count(blue), 400);
    EXPECT_EQ(shaded_by("vec4 shade(vec2 uv) { return vec4(source_size() / 255.0, 0, 1); }").at({0, 0}),
              0x020200U);
    EXPECT_EQ(shaded_by("vec4 shade(vec2 uv) { return source(uv + uv_offset(vec2(10, 0))); }").at({-5, 5}),
              green);

    ASSERT_TRUE(succeeded(app.add_shader(
        "spot", "vec4 shade(vec2 uv) { return vec4(distance(canvas_point(), vec2(510, 5)) < 3.0); }")));
    const Canvas turned = app.canvas({.centre = {500, 0}, .zoom = 2, .angle = 30});
    turned.with_shader({"spot"}).backdrop("plain");
    EXPECT_TRUE(near(finish_frame().centre_of(white).value(), turned.to_screen({510, 5}), 0.3F));
    turned.post_process({"spot"});
    EXPECT_TRUE(near(finish_frame().centre_of(white).value(), turned.to_screen({510, 5}), 0.3F));
}

TEST_F(Shaders, TakeEveryKindOfUniform) {
    const Screenshot shot = shaded_by(R"(
        uniform int count; uniform bool on; uniform ivec2 pair; uniform vec3 tint; uniform float glow[3];
        uniform mat2 turn;
        vec4 shade(vec2 uv) {
            bool right = count == 7 && on && pair == ivec2(-2, 5) && tint == vec3(0, 0, 1) && glow[1] == 0.5 &&
                         glow[2] == 0.0 && turn * vec2(1, 0) == vec2(1, 2);
            return vec4(!right, right, 0, 1);
        })",
                                      {{"count", 7},
                                       {"on", 1},
                                       {"pair", Vektor2D(-2, 5)},
                                       {"tint", rgb(blue)},
                                       {"glow", std::array{9.0F, 0.5F}},
                                       {"turn", std::array{1.0F, 2.0F, 3.0F, 4.0F, 5.0F}}});
    EXPECT_EQ(shot.at({0, 0}), green);
}

TEST_F(Shaders, TakeVariablesOfAnyNumberTypeAndListsOfNumbersOrVectors) {
    const std::vector<Vektor2D> lamps{{1, 2}, {3, 4}};
    const Screenshot shot =
        shaded_by(R"(
        uniform int count; uniform bool lit; uniform vec2 at, lamps[2];
        vec4 shade(vec2 uv) {
            bool right = count == 2 && lit && at == vec2(5, 6) && lamps[1] == vec2(3, 4);
            return vec4(!right, right, 0, 1);
        })",
                  {{"count", lamps.size()}, {"lit", !lamps.empty()}, {"at", {5.0F, 6.0F}}, {"lamps", lamps}});
    EXPECT_EQ(shot.at({0, 0}), green);
}

TEST_F(Shaders, SampleSpritesAndTargetsTheSameWayUp) {
    const std::string code =
        "uniform sampler2D a, b;\nvec4 shade(vec2 uv) { return texture(a, uv) + texture(b, uv); }";
    canvas.sprite("four", {0, 0});
    const Screenshot plain = finish_frame();
    EXPECT_EQ(pixels_that_differ(shaded_by(code, {{"b", "four"}}), plain), 0);
    ASSERT_TRUE(succeeded(app.add_render_target("copy", {.size = {20, 20}})));
    app.canvas_on("copy").sprite("four", {0, 0});
    EXPECT_EQ(pixels_that_differ(shaded_by(code, {{"a", "copy"}, {"b", "never loaded"}}), plain), 0);
}

TEST_F(Shaders, ShadeBulletsInOneCallAndLeaveShapesAlone) {
    Projectiles projectiles;
    for (const float x : {-40.0F, 40.0F})
        projectiles.spawn({.kind = {.look = "plain"}}, {.position = {x, 0}});
    const Canvas shaded = canvas.with_shader({"paint", {{"colour", rgb(green)}}});
    shaded.draw(projectiles);
    shaded.circle({0, 0}, 9, {.colour = rgb(red)});
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.count(green), 400);
    EXPECT_EQ(shot.at({0, 0}), red);
    EXPECT_EQ(stats.draw_calls, 2);
}

TEST_F(Shaders, PostProcessWhatIsBelowOrOneLayerOrTheWholeScreen) {
    const auto reds = [&] {
        for (const int layer : {0, 1, 2})
            canvas.on_layer(layer).circle({40 * layer - 40, 0}, 15, {.colour = rgb(red)});
    };
    const auto seen = [&] {
        const Screenshot shot = finish_frame();
        return std::vector{shot.at({-40, 0}), shot.at({0, 0}), shot.at({40, 0})};
    };
    reds();
    canvas.on_layer(1).post_process({"swap"});
    EXPECT_EQ(seen(), (std::vector{green, green, red}));
    canvas.on_layer(1).post_process_layer({"swap"});
    reds();
    EXPECT_EQ(seen(), (std::vector{red, green, red}));
    app.post_process({"swap"});
    reds();
    EXPECT_EQ(seen(), (std::vector{green, green, green}));

    ASSERT_TRUE(succeeded(app.add_shader("mirror", mirror_code)));
    canvas.rect({{10, 10}, {20, 20}}, {.colour = rgb(red)});
    canvas.rect({{-20, 10}, {-10, 20}}, {.colour = rgb(red)});
    const Canvas right = app.canvas({.viewport = Rect{{0, 0}, {100, 50}}});
    right.post_process({"mirror"});
    right.post_process({"swap"});
    const Screenshot shot = screenshot_of(app);
    EXPECT_EQ(shot.centre_of(green), Vektor2D(85, 15));
    EXPECT_EQ(shot.centre_of(red), Vektor2D(-15, 15));
    EXPECT_EQ(pixels_that_differ(shown_by(app), shot, 0), 0);
}

TEST_F(Shaders, AnErrorNamesItsFileAndLineHoweverTheFileWasSaved) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        for (std::string code : {"", "\xEF\xBB\xBF"}) {
            for (const char* line : {"// Grün", "", "vec4 shade(vec2 uv) {", "    return sorce(uv);", "}"})
                code.append(line).append(end);
            const Error error = error_of(code);
            EXPECT_TRUE(error.file.ends_with("bad.glsl"));
            EXPECT_EQ(error.line, 4) << to_string(error);
            EXPECT_NE(error.cause.find("sorce"), std::string::npos) << error.cause;
            EXPECT_NE(error.excerpt.find("return sorce"), std::string::npos);
        }
    }
    canvas.with_shader({"paint", {{"colour", rgb(red)}}}).sprite("plain", {0, 0});
    EXPECT_EQ(finish_frame().at({0, 0}), red) << "the shader of that name stays";
}

TEST_F(Shaders, UsualMistakesAreExplained) {
    const auto expect = [&](const std::string& code, int line, const char* words) {
        const Error error = error_of(code);
        EXPECT_EQ(error.line, line) << to_string(error);
        EXPECT_NE(error.cause.find(words), std::string::npos) << to_string(error);
    };
    expect("", 0, "vec4 shade(vec2 uv)");
    expect("#version 330\nvoid main() {}", 1, "leave out #version");
    expect("\nvoid main() {}", 2, "main");
    expect("vec4 shade(vec2 uv) {\n  return source(uv);\n\n", 2, "syntax");
    expect("\nuniform float gain = 2.0;\nvec4 shade(vec2 uv) { return vec4(gain); }", 2, "initialiser");
    expect("uniform samplerCube sky;\nvec4 shade(vec2 uv) { return texture(sky, uv.xyx); }", 1, "'sky'");
    expect(std::string(2 * mebibyte, ' '), 0, "MiB");
    EXPECT_EQ(app.load_shader("paint", "absent.glsl").error().file, "absent.glsl");
    EXPECT_FALSE(app.add_shader({}, swap_code));

    canvas.with_shader({"never loaded"}).sprite("plain", {0, 0});
    EXPECT_TRUE(same_colour(finish_frame().at({0, 0}), 0xFF40FF));
}

TEST(ShaderLogs, EachDriversErrorsAreRead) {
    for (const char* log :
         {"0:11(2): warning: unused\n0:12(5): error: no such thing\n", "0(12) : error C1008: no such thing\n",
          "WARNING: 0:11: unused\nERROR: 0:12: no such thing\nERROR: 1 compilation errors."}) {
        const Error error = detail::shader_error(log, "one\n  two\nthree", 10);
        EXPECT_EQ(error.line, 2) << log;
        EXPECT_EQ(error.cause, "no such thing");
    }
    const Error cut =
        detail::shader_error("(0) : error C0000: no end at token \"<EOF>\"\n", "one\ntwo\n", 10);
    EXPECT_EQ(cut.line, 2);
    EXPECT_EQ(cut.cause, "no end at token \"<EOF>\"");
    EXPECT_EQ(detail::shader_error("Out of registers.\n", "one", 10).cause, "Out of registers.");
}

TEST_F(Shaders, EverySourceAlsoCompilesAsGlslEs300) {
    ASSERT_TRUE(glfwExtensionSupported("GL_ARB_ES3_compatibility"));
    const auto builds = [](const detail::ProgramSource& source) {
        EXPECT_TRUE(source.fragment.starts_with("#version 300 es\n") &&
                    source.vertex.starts_with("#version 300 es\n"));
        return succeeded(detail::build_program(test_gl(), source));
    };
    constexpr auto web = detail::GlslDialect::web;
    for (std::size_t i = 0; i < detail::shader_count; ++i)
        EXPECT_TRUE(builds(program_source(static_cast<detail::Shader>(i), web))) << i;
    for (const detail::ReadyShader& ready : detail::ready_shaders())
        EXPECT_TRUE(builds(effect_source(ready.code, false, web))) << ready.code;
    for (const bool bullets : {false, true}) EXPECT_TRUE(builds(effect_source(paint_code, bullets, web)));
    EXPECT_FALSE(builds(effect_source("vec4 shade(vec2 uv) { return 2 * source(uv); }", false, web)))
        << "GLSL ES does not convert an int to a float";

    const std::string manual = read_file(SOURCE_FOLDER "/docs/shaders.md").value();
    const std::string_view fence = "```glsl\n";
    ASSERT_NE(manual.find(fence), std::string::npos);
    for (std::size_t at = manual.find(fence); at != std::string::npos; at = manual.find(fence, at)) {
        at += fence.size();
        const std::string code = manual.substr(at, manual.find("```", at) - at);
        EXPECT_TRUE(builds(effect_source(code, false, web))) << code;
        EXPECT_TRUE(succeeded(app.add_shader("trial", code)));
    }
}

}  // namespace
}  // namespace shmup::test

// Tunes a bullet pattern while it plays, with Dear ImGui drawn over the game. Each slider is a value that the
// pattern reads by name, and the pattern's own text can be edited too.

#include <array>

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <shmup/shmup.hpp>
using namespace shmup;

constexpr char first_pattern[] = R"(value arms, pace, twist, gap
var spin = 0
loop {
    ring arms toward spin speed pace
    spin += twist
    wait gap
})";

struct Slider {
    const char* name;
    float value, low, high;
    const char* format;
};

struct Tuner {
    World world{{.playfield = {.half_size = {240, 320}}}};
    ActorId boss = world.spawn({.shape = Circle{12}, .faction = Faction{1}, .position = {0, 80}});
    std::array<Slider, 4> sliders{{{"arms", 5, 1, 36, "%.0f"},
                                   {"pace", 2, 0.5F, 8, "%.1f"},
                                   {"twist", 11, -30, 30, "%.1f"},
                                   {"gap", 6, 1, 30, "%.0f"}}};
    std::array<char, 4096> text{};
    ScriptId running;
    std::string error;

    Tuner() {
        std::string_view(first_pattern).copy(text.data(), text.size());
        restart();
    }

    /// While the text has an error, the last good pattern plays on.
    void restart() {
        const Result<Script> script = compile_pattern(text.data());
        error = script ? "" : to_string(script.error());
        if (!script) return;
        world.scripts().stop(running);
        running = world.start(*script, boss);
    }

    void step() {
        for (const Slider& slider : sliders) world.scripts().set_value(slider.name, slider.value);
        world.step();
    }

    void show_panel() {
        ImGui::SetNextWindowPos({8, 8}, ImGuiCond_Once);
        ImGui::SetNextWindowSize({290, 380}, ImGuiCond_Once);
        ImGui::Begin("Pattern");
        for (Slider& slider : sliders)
            ImGui::SliderFloat(slider.name, &slider.value, slider.low, slider.high, slider.format);
        if (ImGui::InputTextMultiline("##text", text.data(), text.size(), {-1, 150})) restart();
        ImGui::Text("%d bullets", static_cast<int>(world.projectiles().bullet_count()));
        ImGui::TextWrapped("%s", error.c_str());
        ImGui::End();
    }
};

int main() {
    auto app = App::open({.title = "Pattern tuner"}).value();
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    // The backend passes each event on to the app's own callbacks.
    ImGui_ImplGlfw_InitForOpenGL(app.glfw_window(), true);
    ImGui_ImplOpenGL3_Init();

    Tuner tuner;
    while (app.next_frame()) {
        while (app.next_tick()) tuner.step();
        app.draw(tuner.world);

        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        tuner.show_panel();
        ImGui::Render();
        app.draw_gl([] { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); });
    }
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

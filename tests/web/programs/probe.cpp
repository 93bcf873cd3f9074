// Tells the tests what a game sees in the browser. It prints each event, and keeps its state in
// `window.probe`. It does what the page asks for in `window.probeAsks`, and prints the outcome.

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>

#include <emscripten.h>

#include <shmup/shmup.hpp>

using namespace shmup;

namespace {

void say(const std::string& line) {
    std::puts(line.c_str());
}

template <class T>
void say_outcome(const Result<T>& result) {
    say(result ? "done" : to_string(result.error()));
}

void say_events(const App& app) {
    if (const std::optional<Button> button = app.any_pressed()) say("press " + to_string(*button));
    if (!app.typed().empty()) say("typed " + std::string(app.typed()));
    if (app.wheel() != 0) say("wheel " + std::to_string(std::lround(app.wheel())));
    if (app.pressed(Key::f9)) say("F9 is mine");
}

void publish(const std::string& name, double value) {
    emscripten_run_script(("(window.probe ||= {})." + name + " = " + std::to_string(value)).c_str());
}

void use_saves(const std::string& verb, const std::string& game, const std::string& text) {
    const SaveFolder folder = game == "own" ? SaveFolder("my saves") : SaveFolder::open(game).value();
    if (verb == "write") say_outcome(folder.write("save", text + std::string("\0\xFF", 2)));
    if (verb == "fill") say_outcome(folder.write("save", std::string(12 * mebibyte, 'x')));
    if (verb == "remove") say_outcome(folder.remove("save"));
    if (verb == "aside") say_outcome(folder.set_aside("save"));
    if (verb == "stream") say(std::ofstream((folder.path() / "streamed").text()) << text ? "done" : "failed");
    if (verb != "read") return;
    std::string bytes = folder.read(text).value().value_or("nothing");
    if (bytes.ends_with(std::string("\0\xFF", 2))) bytes.replace(bytes.size() - 2, 2, ", whole");
    say(bytes);
}

void obey(App& app) {
    const auto word = [] {
        return std::string(emscripten_run_script_string("window.probeAsks?.shift() ?? ''"));
    };
    const std::string verb = word();
    if (verb.empty()) return;
    const std::string first = word(), second = word();
    if (verb == "quit") return app.quit();
    if (verb == "throw") return require_success(app.load_atlas("lost <b>.toml"));
    if (verb == "abort") std::abort();
    if (verb == "full") {
        app.set_full_screen(first == "on");
        return say("done");
    }
    if (verb == "label") return say(button_label(find_button(first).value()));
    if (verb == "shader") return say_outcome(app.add_shader("asked", first, "asked.glsl"));
    if (verb == "toml") return say_outcome(parse_toml(first, "asked.toml"));
    if (verb == "assets") {
        const std::vector<FilePath> files = list_folder(program_folder().value() / "assets").value();
        return say(read_file(files.at(0)).value());
    }
    use_saves(verb, first, second);
}

/// The left half is red, the top right quarter a green target that a shader turns blue, and the rest black.
void draw_quarters(App& app) {
    app.canvas_on("target").fill(rgb(0x00FF00));
    const Canvas screen = app.canvas();
    screen.rect({{-200, -150}, {0, 150}}, {.colour = rgb(0xFF0000)});
    screen.with_shader({"swap", {{"gain", 1}}}).sprite("target", {100, 75});
    app.post_process({"swap", {{"gain", 0}}});
}

int play(App& app) {
    require_success(app.add_render_target("target", {.size = {200, 150}}));
    require_success(app.add_shader(
        "swap",
        "uniform float gain; vec4 shade(vec2 uv) { return mix(source(uv), source(uv).rbga, gain); }"));
    int frames = 0, ticks = 0, ticks_unfocused = 0;
    while (app.next_frame()) {
        for (; app.next_tick(); ++ticks) {
            say_events(app);
            ticks_unfocused += app.focused() ? 0 : 1;
        }
        obey(app);
        if (app.pressed(Key::pause)) say_outcome(app.save_screenshot("shot.png"));
        draw_quarters(app);
        for (const auto& [name, value] :
             std::initializer_list<std::pair<const char*, double>>{{"frames", ++frames},
                                                                   {"ticks", ticks},
                                                                   {"ticksUnfocused", ticks_unfocused},
                                                                   {"mouseX", app.mouse().x},
                                                                   {"mouseY", app.mouse().y},
                                                                   {"mouseHeld", app.held(MouseButton::left)},
                                                                   {"stickX", app.input().stick().x},
                                                                   {"stickY", app.input().stick().y},
                                                                   {"pad", app.pad_connected(0)},
                                                                   {"fullScreen", app.full_screen()}})
            publish(name, value);
    }
    if (emscripten_run_script_int("window.probeSavesAtEnd ?? 0") != 0)
        use_saves("write", "one", "at the end");
    return emscripten_run_script_int("window.probeStatus ?? 0");
}

}  // namespace

int main(int argc, char** argv) {
    AppOptions options{.size = {400, 300}, .background = rgb(0x000000)};
    if (argc > 1) options.frame_limit = std::atoi(argv[1]);
    App app = App::open(options).value();
    // The loop is reached through a pointer and inside a `try`, as a user's may be.
    const std::function<int(App&)> loop = play;
    try {
        return loop(app);
    } catch (const std::bad_alloc&) {
        return 2;
    }
}

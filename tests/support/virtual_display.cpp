#include "virtual_display.hpp"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <sstream>
#include <thread>

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace shmup::test {

bool eventually(const std::function<bool()>& condition, int seconds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(40));
    }
    return true;
}

std::uint32_t Screenshot::at(Vektor2D place) const {
    const auto column = static_cast<int>(std::floor(static_cast<float>(width) / 2 + place.x));
    const int row = height - 1 - static_cast<int>(std::floor(static_cast<float>(height) / 2 + place.y));
    if (column >= 0 && column < width && row >= 0 && row < height) return pixels[row * width + column];
    ADD_FAILURE() << place.x << "," << place.y << " is outside the screenshot";
    return 0;
}

std::vector<Vektor2D> Screenshot::find(std::uint32_t colour, std::optional<Rect> region,
                                       int tolerance) const {
    std::vector<Vektor2D> places;
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            const std::uint32_t pixel = pixels[row * width + column];
            const auto close = [&](int shift) {
                return std::abs(static_cast<int>(pixel >> shift & 255) -
                                static_cast<int>(colour >> shift & 255)) <= tolerance;
            };
            if (!close(16) || !close(8) || !close(0)) continue;
            const Vektor2D place = 0.5F * Vektor2D(2 * column + 1 - width, height - 2 * row - 1);
            if (!region || region->contains(place)) places.push_back(place);
        }
    }
    return places;
}

int Screenshot::count(std::uint32_t colour, std::optional<Rect> region, int tolerance) const {
    return static_cast<int>(find(colour, region, tolerance).size());
}

std::optional<Vektor2D> Screenshot::centre_of(std::uint32_t colour, std::optional<Rect> region,
                                              int tolerance) const {
    const std::vector<Vektor2D> places = find(colour, region, tolerance);
    if (places.empty()) return std::nullopt;
    glm::dvec2 sum(0, 0);
    for (const Vektor2D place : places) sum += glm::dvec2(place);
    return Vektor2D(sum / static_cast<double>(places.size()));
}

void Screenshot::save(const std::filesystem::path& file) const {
    std::ofstream stream(file, std::ios::binary);
    stream << "P6 " << width << ' ' << height << " 255\n";
    for (const std::uint32_t pixel : pixels)
        for (const int shift : {16, 8, 0}) stream.put(static_cast<char>(pixel >> shift));
}

Background::Background(const std::string& line) {
    const std::string script = "exec env " + line + " </dev/null >" + shell_word(folder_.path() / "out") +
                               " 2>" + shell_word(folder_.path() / "err");
    process_ = fork();
    if (process_ < 0) status_ = -1;
    if (process_ != 0) return;
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
    _exit(127);
}

Background::~Background() {
    for (const int signal : {SIGTERM, SIGKILL}) {
        if (!running()) return;
        kill(process_, signal);
        finish(10);
    }
}

bool Background::running() {
    int status = 0;
    if (!status_ && waitpid(process_, &status, WNOHANG) != 0)
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return !status_;
}

std::string Background::out() const {
    return contents_of(folder_.path() / "out");
}

std::string Background::err() const {
    return contents_of(folder_.path() / "err");
}

Finished Background::finish(int seconds) {
    eventually([&] { return !running(); }, seconds);
    return {status_.value_or(-1), out(), err()};
}

// Keys repeat only after 4 seconds, so that a busy machine does not make two taps of one.
VirtualDisplay::VirtualDisplay(int width, int height)
    : server_("Xvfb -displayfd 1 -nolisten tcp -noreset -nocursor -ardelay 4000 -screen 0 " +
              std::to_string(width) + "x" + std::to_string(height) + "x24 -fbdir " +
              shell_word(folder_.path())) {
    // Xvfb picks a free display number, and prints it when it is ready.
    eventually([&] { return server_.out().ends_with('\n') || !server_.running(); });
    const std::string number = server_.out();
    if (number.empty())
        ADD_FAILURE() << "Xvfb did not start: " << server_.err();
    else
        name_.append(":").append(number, 0, number.size() - 1);
}

std::string VirtualDisplay::run(const std::string& line) const {
    const Finished done = run_command("export DISPLAY=" + name_ + " LC_ALL=C.UTF-8; " + line);
    EXPECT_EQ(done.status, 0) << line << ": " << done.err;
    return done.out;
}

void VirtualDisplay::tap(const std::string& keys) const {
    run("xdotool key " + keys);
}

void VirtualDisplay::hold(const std::string& keys) const {
    run("xdotool keydown " + keys);
}

void VirtualDisplay::release(const std::string& keys) const {
    run("xdotool keyup " + keys);
}

void VirtualDisplay::type(const std::string& text) const {
    run("xdotool type -- " + shell_word(text));
}

std::optional<std::string> VirtualDisplay::window() const {
    const std::string found = run("xdotool search --onlyvisible --name . || true");
    if (found.empty()) return std::nullopt;
    return found.substr(0, found.find('\n'));
}

VirtualDisplay::Area VirtualDisplay::window_area() const {
    std::string text = run("xdotool search --onlyvisible --name . getwindowgeometry --shell || true");
    std::replace_if(
        text.begin(), text.end(), [](char letter) { return letter > '9'; }, ' ');
    Area area;
    std::string id;
    std::istringstream(text) >> id >> area.left >> area.top >> area.width >> area.height;
    return area;
}

Screenshot VirtualDisplay::screenshot() const {
    const Area area = window_area();
    // Xvfb keeps its screen in an XWD file: a header of big-endian words, a palette, then the pixels.
    const std::string file = contents_of(folder_.path() / "Xvfb_screen0");
    if (file.size() < 100) return {};
    const auto word = [&](int index) {
        int value = 0;
        for (int i = 0; i < 4; ++i) value = value << 8 | static_cast<unsigned char>(file[4 * index + i]);
        return value;
    };
    const int start = word(0) + 12 * word(19), row_bytes = word(12);
    Screenshot shot{area.width, area.height};
    shot.pixels.resize(static_cast<std::size_t>(area.width) * area.height);
    const int first = std::max(area.left, 0), last = std::min(area.left + area.width, word(4));
    for (int y = std::max(area.top, 0); first < last && y < std::min(area.top + area.height, word(5)); ++y)
        std::memcpy(&shot.pixels[(y - area.top) * area.width + first - area.left],
                    &file[start + y * row_bytes + 4 * first], std::size_t{4} * (last - first));
    for (std::uint32_t& pixel : shot.pixels) pixel &= 0xFFFFFFU;
    return shot;
}

void VirtualDisplay::move_mouse(Vektor2D place) const {
    const Area area = window_area();
    run("xdotool mousemove " + std::to_string(area.left + area.width / 2 + static_cast<int>(place.x)) + " " +
        std::to_string(area.top + area.height / 2 - static_cast<int>(place.y)));
}

WindowedProgram::WindowedProgram(const VirtualDisplay& display, const std::string& line)
    : Background("-u WAYLAND_DISPLAY DISPLAY=" + display.name() + " " + line), display_(display) {}

bool WindowedProgram::wait_for_window() {
    const auto has_drawn = [&] {
        const std::vector<std::uint32_t> pixels = screenshot().pixels;
        return std::any_of(pixels.begin(), pixels.end(), [](std::uint32_t pixel) { return pixel != 0; });
    };
    if (!eventually([&] { return !running() || has_drawn(); }) || !running()) return false;
    display_.run("xdotool windowfocus --sync " + display_.window().value_or(""));
    return true;
}

}  // namespace shmup::test

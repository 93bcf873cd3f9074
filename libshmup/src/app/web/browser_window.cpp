
#include <utility>

#include "app/input/devices.hpp"
#include "app/platform/main_window.hpp"
#include "app/web/browser.hpp"

namespace shmup::detail {
namespace {

Vektor2D ask_page(void (*question)(float*)) {
    std::array<float, 2> answer{};
    question(answer.data());
    return {answer[0], answer[1]};
}

DeviceEvent device_event(BrowserEvent event, double value) {
    using Kind = DeviceEvent::Kind;
    const auto key = [&] { return slot_of(static_cast<Key>(value)); };
    const auto mouse = [&] { return slot_of(static_cast<MouseButton>(value)); };
    switch (event) {
        case BrowserEvent::key_press: return {Kind::press, key()};
        case BrowserEvent::key_repeat: return {Kind::repeat, key()};
        case BrowserEvent::key_release: return {Kind::release, key()};
        case BrowserEvent::mouse_press: return {Kind::press, mouse()};
        case BrowserEvent::mouse_release: return {Kind::release, mouse()};
        case BrowserEvent::letter: return {.kind = Kind::letter, .letter = static_cast<char32_t>(value)};
        default: return {.kind = Kind::wheel, .notches = static_cast<float>(value)};
    }
}

/// The page's canvas. The page sets its size, and the browser the pace of its frames.
class BrowserWindow final : public MainWindow {
public:
    explicit BrowserWindow(const AppOptions& options)
        : MainWindow(options), pixels_(ask_page(shmup_web_fit_buffer)) {
        shmup_web_set_full_screen(options.full_screen);
    }
    ~BrowserWindow() override { shmup_web_close(); }

    GLFWwindow* handle() const override { return nullptr; }
    int usual_frame_limit() const override { return 1000; }
    void swap_buffers() override {}

    void poll_events(Devices& devices) override {
        blurred_ = false;
        double value = 0;
        for (BrowserEvent event{}; (event = shmup_web_next_event(&value)) != BrowserEvent::none;) {
            if (event == BrowserEvent::blur)
                blurred_ = true;
            else if (event == BrowserEvent::close)
                close();
            else
                devices.queue().add(device_event(event, value));
        }
        if (blurred_) devices.on_focus(false);
        devices.on_focus(shmup_web_focused());
        pixels_ = ask_page(shmup_web_fit_buffer);
    }
    void claim(Button button) override {
        if (!std::holds_alternative<Key>(button) || slot_of(button) >= key_slots) return;
        if (!std::exchange(claimed_[slot_of(button)], true)) shmup_web_claim_key(slot_of(button));
    }
    Vektor2D mouse() const override { return ask_page(shmup_web_mouse) * pixels_; }
    bool focused() const override { return !blurred_ && shmup_web_focused(); }
    bool minimised() const override { return false; }
    bool closed() const override { return closed_; }
    void close() override { closed_ = true; }

    void set_title(const std::string& title) override { shmup_web_set_title(title.c_str()); }
    bool full_screen() const override { return shmup_web_full_screen(); }
    void set_full_screen(bool full) override { shmup_web_set_full_screen(full); }
    Vektor2D size() const override {
        return glm::clamp(ask_page(shmup_web_canvas_size), allowed_sizes.min, allowed_sizes.max);
    }
    void set_size(Vektor2D /*size*/) override {}
    std::vector<std::string> monitor_names() const override { return {"Browser"}; }
    int monitor() const override { return 0; }
    void set_monitor(int /*index*/) override {}

private:
    Vektor2D pixels() const override { return pixels_; }

    Vektor2D pixels_;
    std::array<bool, key_slots> claimed_{};
    /// Whether the focus was lost since the last frame. A hidden tab has no frames, so this is how it shows.
    bool blurred_ = false;
    bool closed_ = false;
};

}  // namespace

Result<std::unique_ptr<MainWindow>> MainWindow::open_on_platform(const AppOptions& options) {
    if (shmup_web_is_open()) return failure({.cause = "a window is open already"});
    const Vektor2D size =
        options.window_size.value_or(turned_size(options.size, quarter_turns_in(options.screen_rotation)));
    if (!shmup_web_open(options.title.c_str(), size.x, size.y, options.full_screen_keys))
        return failure({.cause = "no WebGL 2"});
    return std::make_unique<BrowserWindow>(options);
}

}  // namespace shmup::detail

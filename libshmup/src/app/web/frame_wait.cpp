#include "app/app_parts.hpp"
#include "app/platform/display_clock.hpp"
#include "app/web/browser.hpp"

namespace shmup {
namespace {

void claim_bound_buttons(detail::MainWindow& window, const Bindings& bindings) {
    const auto claim = [&](const std::vector<Button>& buttons) {
        for (const Button button : buttons) window.claim(button);
    };
    for (const Directions* ways : {&bindings.stick, &bindings.aim})
        for (const auto* buttons : {&ways->left, &ways->right, &ways->down, &ways->up}) claim(*buttons);
    for (const ActionBinding& binding : bindings.actions) claim(binding.buttons);
}

}  // namespace

double App::Parts::wait_for_frame() {
    for (const Bindings& player : bindings) claim_bound_buttons(*window, player);
    static detail::DisplayClock display;  // One for the page, as its animation frames are.
    // A frame that comes a moment early is taken, since the next one would be far later.
    constexpr double slack = 0.001;
    while (true) {
        const double now = display.time_of(detail::shmup_web_wait_for_frame());
        devices.read_pads(now);
        if (now + slack >= clock.next_frame_at()) return now;
    }
}

}  // namespace shmup

#include <algorithm>

#include <GLFW/glfw3.h>

#include "app/app_parts.hpp"
#include "app/desktop/sleep.hpp"

namespace shmup {

double App::Parts::wait_for_frame() {
    // Gamepads send no events, so the wait is cut into short sleeps, with a poll after each.
    constexpr double longest_sleep = 0.004;
    while (true) {
        const double now = glfwGetTime();
        devices.read_pads(now);
        const double left = clock.next_frame_at() - now;
        if (left <= 0) return now;
        detail::sleep_precisely(std::min(left, longest_sleep));
    }
}

}  // namespace shmup

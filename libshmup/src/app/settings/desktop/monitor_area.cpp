#include "app/settings/monitor_area.hpp"

#include <GLFW/glfw3.h>

namespace shmup::detail {

std::optional<Vektor2D> monitor_work_area(int monitor) {
    int count = 0, width = 0, height = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    if (monitor < count) glfwGetMonitorWorkarea(monitors[monitor], nullptr, nullptr, &width, &height);
    return Vektor2D(width, height);
}

}  // namespace shmup::detail
